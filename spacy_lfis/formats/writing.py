"""What a format's writer is given, and the bytes that come of it."""

import gzip
import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from types import ModuleType
from typing import IO, Any, NamedTuple, cast

from spacy.tokens import Doc

from spacy_lfis.doc.annotations import Annotations
from spacy_lfis.formats.catalogue import WRITABLE
from spacy_lfis.formats.reading.records import Record
from spacy_lfis.formats.tables import TABLES, Row, carried_names


class Annotated(NamedTuple):
    number: int
    """From 1, in input order."""
    record: Record
    doc: Doc

    @property
    def name(self) -> str:
        """The document's id, as text."""
        return as_text(self.record.id) or ""


@dataclass(frozen=True, slots=True)
class Output:
    format: str = "text"
    table: str = "mentions"
    gzipped: bool = False
    carried: tuple[str, ...] = ()
    """The inputs' other columns, which a table repeats on each row."""
    open_ended: bool = False
    """Columns that ``carried`` lacks may still come, and go in a last column as JSON."""

    @property
    def columns(self) -> dict[str, type]:
        own = {"document": str, **TABLES[self.table].columns}
        last = ["other_fields"] if self.open_ended else []
        return own | dict.fromkeys(carried_names(self.carried, [*own, *last]) + last, str)

    def rows(self, documents: Iterable[Annotated]) -> Iterator[Row]:
        """The cells under ``columns``."""
        for _, record, doc in documents:
            name = as_text(record.id)
            for row, fields in TABLES[self.table].rows_with_fields(Annotations(doc), record.fields):
                carried = [as_text(fields.get(key)) for key in self.carried]
                if self.open_ended:
                    others = {k: v for k, v in fields.items() if k not in self.carried}
                    carried.append(as_text(others or None))
                yield name, *row, *carried

    @property
    def is_container(self) -> bool:
        """Its batches cannot simply follow one another, and need ``assemble``."""
        return hasattr(self._writer, "assemble")

    def header(self) -> bytes:
        return self._packed(self._writer.header(self)) if hasattr(self._writer, "header") else b""

    def footer(self) -> bytes:
        return self._packed(self._writer.footer(self)) if hasattr(self._writer, "footer") else b""

    def render(self, documents: Sequence[Annotated]) -> bytes:
        return self._packed(self._writer.render(documents, self))

    def assemble(self, batches: Iterable[bytes], file: IO[bytes]) -> None:
        if not self.gzipped:
            return self._writer.assemble(batches, file, self)
        with gzip.GzipFile("", "wb", compresslevel=4, fileobj=file, mtime=0) as packed:
            return self._writer.assemble(batches, cast(IO[bytes], packed), self)

    @property
    def _writer(self) -> ModuleType:
        return WRITABLE[self.format].writer()

    def _packed(self, content: str | bytes) -> bytes:
        data = content.encode() if isinstance(content, str) else content
        if self.gzipped and not self.is_container:
            # Gzip members in a row are one gzip file.
            return gzip.compress(data, compresslevel=4, mtime=0)
        return data


def as_text(value: Any) -> str | None:
    if value is None or isinstance(value, str):
        return value
    return json.dumps(value, ensure_ascii=False, default=str)
