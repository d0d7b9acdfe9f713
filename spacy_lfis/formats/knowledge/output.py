"""The outputs that need every document before their first row.

A worker renders each document's facts as JSON, and the names are joined when the file is assembled.
"""

import gzip
from collections.abc import Iterable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from functools import cache
from typing import IO, Any, cast

from pydantic import TypeAdapter
from spacy.util import minibatch

from spacy_lfis.formats.catalogue import WRITABLE
from spacy_lfis.formats.knowledge.patterns import read_pattern
from spacy_lfis.formats.tables import carried_names
from spacy_lfis.formats.writing import Annotated, Output, as_text
from spacy_lfis.knowledge.collection import (
    ENTITY_COLUMNS,
    TRIPLE_COLUMNS,
    Collection,
    Row,
    Source,
    facts_of,
    match_columns,
)
from spacy_lfis.knowledge.search import Search

_BATCH_ROWS = 5_000


@dataclass(frozen=True, slots=True)
class CollectionOutput(Output):
    """``table`` is ``entities``, ``triples`` or ``matches``."""

    aliases: tuple[tuple[str, tuple[str, ...]], ...] = ()
    pattern: str = ""
    factuality: tuple[str, ...] = ("fact",)

    @property
    def is_container(self) -> bool:
        return True

    def header(self) -> bytes:
        return b""

    def footer(self) -> bytes:
        return b""

    def render(self, documents: Sequence[Annotated]) -> bytes:
        search = self._search()
        sources = [
            Source(
                one.number,
                one.name,
                {name: as_text(cell) for name, cell in one.record.fields.items()},
                facts_of(one.doc, search),
            )
            for one in documents
        ]
        return _codec().dump_json(sources)

    def assemble(self, batches: Iterable[bytes], file: IO[bytes]) -> None:
        sources = (source for batch in batches for source in _codec().validate_json(batch))
        collection = Collection(sources, dict(self.aliases))
        packed = gzip.GzipFile("", "wb", 4, file, mtime=0) if self.gzipped else nullcontext(file)
        with packed as stream:
            if WRITABLE[self.format].table:
                self._write_table(collection, cast(IO[bytes], stream))
            else:
                self._writer.write(collection, stream)

    def _search(self) -> Search | None:
        return read_pattern(self.pattern, self.factuality) if self.table == "matches" else None

    def _write_table(self, collection: Collection, file: IO[bytes]) -> None:
        carried = list(dict.fromkeys(name for one in collection.sources for name in one.fields))
        if search := self._search():
            own, found = match_columns(search), collection.match_rows(search)
        elif self.table == "triples":
            own, found = TRIPLE_COLUMNS, collection.triple_rows()
        else:
            own, found, carried = ENTITY_COLUMNS, collection.entity_rows(), []
        columns = own | dict.fromkeys(carried_names(carried, own), str)
        output = _Rows(self.format, self.table, cells=tuple(columns.items()))
        rows = ((*row, *map(fields.get, carried)) for row, fields in found)
        batches = map(output.render, minibatch(rows, _BATCH_ROWS))
        if output.is_container:
            output.assemble(batches, file)
        else:
            file.write(output.header())
            file.writelines(batches)


@dataclass(frozen=True, slots=True)
class _Rows(Output):
    """Gives a table's writer finished rows in the place of documents."""

    cells: tuple[tuple[str, type], ...] = ()

    @property
    def columns(self) -> dict[str, type]:
        return dict(self.cells)

    def rows(self, documents: Iterable[Any]) -> Iterator[Row]:
        if self.format != "parquet":
            return iter(documents)
        # A Parquet column has one type, so a value is text there.
        kinds = self.columns.values()
        return (
            tuple(as_text(c) if kind is str else c for c, kind in zip(row, kinds, strict=True))
            for row in documents
        )


@cache
def _codec() -> TypeAdapter[list[Source]]:
    return TypeAdapter(list[Source])
