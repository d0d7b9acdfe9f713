"""The one way to read a table: CSV, TSV, Excel or Parquet, as rows of text."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice

from spacy_lfis.errors import LfisError, LfisValueError
from spacy_lfis.formats.catalogue import WRITABLE
from spacy_lfis.formats.documents.delimited import read_delimited
from spacy_lfis.formats.reading.files import OLD_OFFICE, PARQUET, STREAM_ERRORS, ZIP, InputFile
from spacy_lfis.formats.reading.grid import HEADER_SEARCH_ROWS, Grid, Line, read_grid
from spacy_lfis.formats.reading.records import (
    ColumnError,
    Item,
    Notice,
    ReadOptions,
    folded,
    listed,
)

SENTENCES = "sentences"
"""The sheet of our workbook that holds the text."""

_OUR_COLUMNS = (
    {"status", "shown"},
    {"document", "startchar", "status"},
    {"document", "predicate", "args"},
    {"document", "oldshare"},
)


class NoTextError(ColumnError):
    def __init__(self, source: str) -> None:
        super().__init__(
            f"{source} is a table of ours, which lacks the text between its phrases; "
            "`spacy-lfis correct ANNOTATED TABLE -o OUTPUT.jsonl` joins it with its annotated file"
        )


def read_grids(file: InputFile, column: str, *, hidden: bool = False) -> Iterator[Grid]:
    """A grid for each sheet, or the one of another table, whose ``column`` tells the delimiter.

    ``hidden`` keeps the sheets, rows and columns that Excel does not show.

    >>> import io
    >>> file = InputFile(io.BytesIO(b"id;text\\n1;Yes, it did.\\n"), "a.csv", ReadOptions())
    >>> [list(grid.rows) for grid in read_grids(file, "text")]
    [[(1, ['id', 'text']), (2, ['1', 'Yes, it did.'])]]
    """
    if file.start.startswith(OLD_OFFICE):
        raise LfisValueError(f"{file.name} is an old or a locked Excel file: save it as .xlsx.")
    if file.start.startswith(ZIP):
        from spacy_lfis.formats.documents.excel import read_sheets

        for grid in _guarded(read_sheets(file, hidden), file):
            yield replace(grid, rows=_limited(grid.rows, file))
    elif file.start.startswith(PARQUET):
        yield Grid(file.name, _limited(WRITABLE["parquet"].writer().read_rows(file), file))
    else:
        yield read_delimited(file, column)


def _limited(rows: Iterator[Line], file: InputFile) -> Iterator[Line]:
    """Both formats store a repeated cell once, so a small file can hold any amount of text."""
    size = 0
    for line, cells in _guarded(rows, file):
        file.check_inflation(len(file.data), size := size + sum(map(len, cells)) + len(cells))
        yield line, cells


def _guarded(parts: Iterator, file: InputFile) -> Iterator:
    try:
        yield from parts
    except (LfisError, *STREAM_ERRORS):
        raise
    except Exception as error:  # The ZIP, XML and Parquet libraries have errors of their own.
        raise LfisValueError(f"{file.name} cannot be read as a table: {error}") from None


def read(file: InputFile, options: ReadOptions) -> Iterator[Item]:
    """A document for each row. Sheets that lack the columns are left out, unless all do."""
    refusals: dict[str, ColumnError] = {}
    count = 0
    for grid in read_grids(file, options.text_column or "text"):
        count += 1
        first = list(islice(grid.rows, HEADER_SEARCH_ROWS))
        if not options.text_column and _has_our_header(first):
            raise NoTextError(file.name)
        try:
            yield from read_grid(replace(grid, rows=chain(first, grid.rows)), options)
        except ColumnError as error:
            refusals[grid.title] = error
    if refusals and len(refusals) == count:
        raise next(iter(refusals.values()))
    if refusals:
        yield Notice(file.name, f"left out the sheets that lack the columns: {listed(refusals)}")


def is_ours(file: InputFile) -> bool:
    """Whether the table is one that we wrote, or WebAnno TSV."""
    if b"#FORMAT=WebAnno" in file.start[:20]:
        return True
    grids = read_grids(file, "document", hidden=True)
    return any(_has_our_header(islice(grid.rows, HEADER_SEARCH_ROWS)) for grid in grids)


def _has_our_header(rows: Iterable[Line]) -> bool:
    headers = (set(map(folded, cells)) for _, cells in rows if isinstance(cells, list))
    return any(ours <= header for header in headers for ours in _OUR_COLUMNS)
