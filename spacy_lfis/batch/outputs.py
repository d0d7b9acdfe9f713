"""The output formats. Workers render batches to bytes, and a writer makes one file of those."""

import csv
import gzip
import io
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, NamedTuple, Protocol

from spacy.tokens import Doc, DocBin

from spacy_lfis.data.annotations import Annotations
from spacy_lfis.formats import jsonl, text
from spacy_lfis.formats.forms import fol, prolog
from spacy_lfis.formats.reading.records import Record
from spacy_lfis.formats.tables import TABLES, Row
from spacy_lfis.formats.viewer import html

_EXTENSIONS = {
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".json": "jsonl",
    ".csv": "csv",
    ".tsv": "tsv",
    ".parquet": "parquet",
    ".pl": "prolog",
    ".pro": "prolog",
    ".prolog": "prolog",
    ".fol": "fol",
    ".html": "html",
    ".htm": "html",
    ".spacy": "spacy",
}
_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@＝＋－＠]")
_PLAIN_NUMBER = re.compile(r"-[0-9]+(\.[0-9]+)?")
_ROW_GROUP_ROWS = 20_000


class Annotated(NamedTuple):
    number: int
    """From 1, in input order."""
    record: Record
    doc: Doc


class Writer(Protocol):
    def write(self, data: bytes, /) -> None: ...

    def close(self) -> None: ...


def format_of(path: Path | None) -> str:
    name = path.name.lower().removesuffix(".gz") if path else ""
    return _EXTENSIONS.get(Path(name).suffix, "text")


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
    def is_table(self) -> bool:
        return self.format in ("csv", "tsv", "parquet")

    @property
    def is_container(self) -> bool:
        """Its batches cannot simply follow one another."""
        return self.format in ("parquet", "spacy")

    @property
    def is_binary(self) -> bool:
        return self.is_container or self.gzipped

    @property
    def columns(self) -> dict[str, type]:
        own = {"document": str, **TABLES[self.table].columns}
        last = ["other_fields"] if self.open_ended else []
        return own | dict.fromkeys(jsonl.carried_names(self.carried, [*own, *last]) + last, str)

    def header(self) -> bytes:
        if self.is_table:
            return self._encoded(self._delimited([tuple(self.columns)]))
        if self.format == "prolog":
            return self._encoded(prolog.header())
        return self._encoded(html.header() if self.format == "html" else "")

    def footer(self) -> bytes:
        return self._encoded(html.footer() if self.format == "html" else "")

    def render(self, documents: Sequence[Annotated]) -> bytes:
        if self.format == "spacy":
            return DocBin(store_user_data=True, docs=map(_with_record, documents)).to_bytes()
        if self.format == "parquet":
            return _arrow_batch(list(self._rows(documents)), self.columns)
        if self.is_table:
            return self._encoded(self._delimited(self._rows(documents)))
        if self.format == "jsonl":
            return self._packed(b"".join(map(_json_line, documents)))
        return self._encoded("".join(map(self._block, documents)))

    def writer(self, file: IO[bytes]) -> Writer:
        if self.format == "spacy":
            return _DocBinWriter(file, self.gzipped)
        if self.format == "parquet":
            return _ParquetWriter(file, self.columns)
        return _PlainWriter(file, self.header(), self.footer())

    def _encoded(self, content: str) -> bytes:
        return self._packed(content.encode("utf-8"))

    def _packed(self, data: bytes) -> bytes:
        # Gzip members in a row are one gzip file.
        return gzip.compress(data, compresslevel=4, mtime=0) if self.gzipped else data

    def _block(self, document: Annotated) -> str:
        number, record, doc = document
        name = _as_text(record.id) or ""
        match self.format:
            case "html":
                return html.document_block(Annotations(doc), name)
            case "prolog":
                return prolog.document_block(doc, number, name)
            case "fol":
                return fol.document_block(doc, number, name)
            case _:
                return text.to_listing(Annotations(doc), name)

    def _rows(self, documents: Iterable[Annotated]) -> Iterator[Row]:
        for _, record, doc in documents:
            carried = [_as_text(record.fields.get(name)) for name in self.carried]
            if self.open_ended:
                others = {k: v for k, v in record.fields.items() if k not in self.carried}
                carried.append(_as_text(others or None))
            name = _as_text(record.id)
            for row in TABLES[self.table].rows(Annotations(doc)):
                yield name, *row, *carried

    def _delimited(self, rows: Iterable[Row]) -> str:
        buffer = io.StringIO()
        writer = csv.writer(buffer, delimiter="\t" if self.format == "tsv" else ",")
        writer.writerows([_inert(c) if isinstance(c, str) else c for c in row] for row in rows)
        return buffer.getvalue()


def _json_line(document: Annotated) -> bytes:
    _, record, doc = document
    return jsonl.to_line(Annotations(doc), record.id, record.text, record.fields)


def _as_text(value: Any) -> str | None:
    if value is None or isinstance(value, str):
        return value
    return json.dumps(value, ensure_ascii=False, default=str)


def _inert(cell: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running the cell as a formula.

    >>> _inert("=1+1"), _inert("-5")
    ("'=1+1", '-5')
    """
    return "'" + cell if _FORMULA.match(cell) and not _PLAIN_NUMBER.fullmatch(cell) else cell


def _with_record(document: Annotated) -> Doc:
    _, record, doc = document
    doc.user_data.update(id=record.id, fields=record.fields)
    if record.text != doc.text:
        doc.user_data["text"] = record.text
    return doc


class _PlainWriter:
    def __init__(self, file: IO[bytes], header: bytes, footer: bytes) -> None:
        self._file = file
        self._footer = footer
        file.write(header)

    def write(self, data: bytes) -> None:
        self._file.write(data)

    def close(self) -> None:
        self._file.write(self._footer)


class _DocBinWriter:
    """A DocBin is one compressed object, so it alone is held whole in memory."""

    def __init__(self, file: IO[bytes], gzipped: bool) -> None:
        self._file = file
        self._gzipped = gzipped
        self._docs = DocBin(store_user_data=True)

    def write(self, data: bytes) -> None:
        self._docs.merge(DocBin(store_user_data=True).from_bytes(data))

    def close(self) -> None:
        data = self._docs.to_bytes()
        self._file.write(gzip.compress(data, compresslevel=0, mtime=0) if self._gzipped else data)


def _arrow_schema(columns: dict[str, type]) -> Any:
    import pyarrow as arrow

    types = {str: arrow.string(), int: arrow.int64(), float: arrow.float64(), bool: arrow.bool_()}
    fields = [(name, types[kind]) for name, kind in columns.items()]
    return arrow.schema(fields, metadata={jsonl.VERSION_KEY: str(jsonl.FORMAT_VERSION)})


def _arrow_batch(rows: list[Row], columns: dict[str, type]) -> bytes:
    import pyarrow as arrow

    values = list(zip(*rows, strict=True)) or [()] * len(columns)
    return arrow.record_batch(values, schema=_arrow_schema(columns)).serialize().to_pybytes()


class _ParquetWriter:
    def __init__(self, file: IO[bytes], columns: dict[str, type]) -> None:
        from pyarrow.parquet import ParquetWriter

        self._schema = _arrow_schema(columns)
        self._file = file
        # Arrow ends its file even when it is dropped, which would make a failed run look whole.
        self._buffer = io.BytesIO()
        self._writer = ParquetWriter(self._buffer, self._schema)
        self._batches: list[Any] = []

    def write(self, data: bytes) -> None:
        from pyarrow.ipc import read_record_batch

        self._batches.append(read_record_batch(data, self._schema))
        if sum(map(len, self._batches)) >= _ROW_GROUP_ROWS:
            self._flush()

    def _flush(self) -> None:
        from pyarrow import Table

        self._writer.write_table(Table.from_batches(self._batches, self._schema))
        self._batches = []
        self._pass_on()

    def _pass_on(self) -> None:
        self._file.write(self._buffer.getvalue())
        self._buffer.seek(0)
        self._buffer.truncate()

    def close(self) -> None:
        self._flush()
        self._writer.close()
        self._pass_on()
