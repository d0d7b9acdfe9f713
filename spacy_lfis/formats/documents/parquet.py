"""A table as Parquet. Each batch travels as an Arrow record batch."""

import io
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import IO

import pyarrow as arrow
from pyarrow.parquet import ParquetFile, ParquetWriter

from spacy_lfis.formats.jsonl import FORMAT_VERSION, VERSION_KEY
from spacy_lfis.formats.reading.files import InputFile
from spacy_lfis.formats.reading.grid import Line
from spacy_lfis.formats.writing import Annotated, Output

_TYPES = {str: arrow.string(), int: arrow.int64(), float: arrow.float64(), bool: arrow.bool_()}
_ROW_GROUP_ROWS = 20_000


def read_rows(file: InputFile) -> Iterator[Line]:
    """The columns' names and then each row, as text."""
    table = ParquetFile(io.BytesIO(file.data))
    rows = (row.values() for batch in table.iter_batches(256) for row in batch.to_pylist())
    for line, values in enumerate(chain([table.schema_arrow.names], rows), 1):
        yield line, ["" if value is None else str(value) for value in values]


def render(documents: Sequence[Annotated], output: Output) -> bytes:
    values = list(zip(*output.rows(documents), strict=True)) or [()] * len(output.columns)
    return arrow.record_batch(values, schema=_schema(output)).serialize().to_pybytes()


def assemble(batches: Iterable[bytes], file: IO[bytes], output: Output) -> None:
    schema = _schema(output)
    with ParquetWriter(file, schema) as writer:
        group = []
        for batch in batches:
            group.append(arrow.ipc.read_record_batch(batch, schema))
            if sum(map(len, group)) >= _ROW_GROUP_ROWS:
                writer.write_table(arrow.Table.from_batches(group, schema))
                group = []
        writer.write_table(arrow.Table.from_batches(group, schema))


def _schema(output: Output) -> arrow.Schema:
    fields = [(name, _TYPES[kind]) for name, kind in output.columns.items()]
    return arrow.schema(fields, metadata={VERSION_KEY: str(FORMAT_VERSION)})
