"""CSV and TSV: documents as spreadsheets save them, and our tables."""

import csv
import io
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice, product
from typing import NamedTuple

from spacy_lfis.formats.reading.files import STREAM_ERRORS, InputFile, unreadable
from spacy_lfis.formats.reading.grid import (
    HEADER_SEARCH_ROWS,
    SERIAL,
    Grid,
    Header,
    Line,
    find_header,
)
from spacy_lfis.formats.reading.records import Failure, Notice, ReadOptions, folded, too_long
from spacy_lfis.formats.tables import Row
from spacy_lfis.formats.writing import Annotated, Output

_DELIMITERS = ",;\t|"
_NO_DELIMITER = "\x1f"
_ROW_NAME = re.compile(r'("[^"]*"|\d+(?!,\d))([,;\t|])(?! )')
_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@＝＋－＠]")
_PLAIN_NUMBER = re.compile(r"-[0-9]+(\.[0-9]+)?")


class Layout(NamedTuple):
    delimiter: str
    padded: bool = False
    """A space follows each delimiter, and is no part of the cell."""
    header: Header | None = None


def find_layout(head: str, column: str) -> Layout:
    """The delimiter that yields the column. ``csv.Sniffer`` is misled by titles and by prose.

    >>> find_layout("Survey, 2020\\n\\nid;Text\\n1;Yes, please.\\n", "text").delimiter
    ';'
    """
    lines = list(islice(io.StringIO(head, newline=""), HEADER_SEARCH_ROWS))
    found = []
    if folded(column) in folded("".join(lines)):
        for padded, delimiter in product((False, True), _DELIMITERS):
            rows = _rows(lines, Layout(delimiter, padded), "", ReadOptions())
            grid = [row if isinstance(row, list) else [] for _, row in rows]
            if header := find_header(grid, column):
                if len(header.cells) > 1:
                    padded = padded or all(cell[:1] == " " for cell in header.cells[1:])
                    found.append(Layout(delimiter, padded, header))
                elif not padded:
                    found.append(Layout(_NO_DELIMITER, False, header))
    commonest = max(_DELIMITERS, key=lambda mark: sum(mark in line for line in lines[:10]))
    return max(found, key=_merit, default=Layout(commonest))


def _merit(layout: Layout) -> tuple[bool, int, int]:
    assert layout.header is not None
    return layout.header.convincing, -layout.header.position, len(layout.header.cells) > 1


def read_delimited(file: InputFile, column: str) -> Grid:
    """All the rows of a table whose header names the column."""
    layout = find_layout(file.head, column)
    rows = _rows(file.lines(), layout, file.name, file.options)
    return Grid(file.name, rows, layout.delimiter.replace(_NO_DELIMITER, ","))


def _rows(
    lines: Iterable[str | None], layout: Layout, source: str, options: ReadOptions
) -> Iterator[Line]:
    """What ``csv.reader`` gives, except that a stray quote costs no row but its own."""
    csv.field_size_limit(2**31 - 1)  # The feeder enforces the real limit.
    delimiter, feeder, noted = layout.delimiter, _Feeder(lines, options.max_raw_chars), False
    reader = csv.reader(feeder, delimiter=delimiter, skipinitialspace=layout.padded, strict=True)
    while True:
        line = feeder.start_row()
        where = f"{source}:{line}"
        try:
            cells: list[str] | None = next(reader)
        except StopIteration:
            return
        except STREAM_ERRORS as error:
            yield line, unreadable(where, error)
            return
        except _RowTooLong:
            # Inside a cell there is no telling where the next row starts.
            is_lost = len(feeder.taken) > 1
            yield line, Failure(where, too_long(options) + "; the rest is not read" * is_lost)
            if is_lost:
                return
            continue
        except csv.Error:
            cells = _misquoted(feeder, delimiter)
        if cells is None:
            reason = 'a quoted cell does not end where it should; inside quotes, write " as ""'
            yield line, Failure(where, reason)
            continue
        if delimiter == _NO_DELIMITER and (named := _ROW_NAME.match(feeder.taken[0])):
            cells = next(csv.reader(feeder.taken, delimiter=named[2]))  # As R writes them.
        split = [taken.rstrip("\r\n").split(delimiter) for taken in feeder.taken]
        if len(split) > 1 and len(cells) > 1 and all(len(row) == len(cells) for row in split):
            # Each line would do as a row, so two stray quotes may have paired up.
            are_numbered = all(SERIAL.fullmatch(row[0]) for row in split)
            if delimiter == "\t" and are_numbered:
                feeder.keep_first_line_only()
                cells = split[0]
            elif (delimiter == "\t" or are_numbered) and not noted:
                noted = True
                message = (
                    f"double quotes join {len(split)} lines into one row; if they are part of the "
                )
                message += 'text, quote each cell and write " as ""'
                yield line, Notice(where, message)
        yield line, cells


def _misquoted(feeder: "_Feeder", delimiter: str) -> list[str] | None:
    row = "".join(feeder.taken).rstrip()
    if row.count('"') % 2 == 0 and row.endswith('"'):
        with suppress(csv.Error):  # Spaces after the last closing quote.
            return next(csv.reader([row], delimiter=delimiter, strict=True))
    feeder.keep_first_line_only()
    # Such files often have no quoting: the marks belong to the text.
    is_unquoted = delimiter in ("\t", _NO_DELIMITER)
    return feeder.taken[0].rstrip("\r\n").split(delimiter) if is_unquoted else None


class _RowTooLong(csv.Error):
    pass


class _Feeder:
    """Feeds lines to ``csv.reader``, and can take back those that a stray quote swallowed."""

    def __init__(self, lines: Iterable[str | None], limit: int) -> None:
        self.taken: list[str] = []
        self._lines = iter(lines)
        self._limit = limit
        self._line = 1
        self._size = 0
        self._returned: deque[str] = deque()

    def __iter__(self) -> "_Feeder":
        return self

    def __next__(self) -> str:
        line = self._returned.popleft() if self._returned else next(self._lines)
        self.taken.append(line or "")
        self._size += len(line or "")
        if line is None or self._size > self._limit:
            raise _RowTooLong
        return line

    def start_row(self) -> int:
        self._line += len(self.taken)
        self.taken, self._size = [], 0
        return self._line

    def keep_first_line_only(self) -> None:
        self._returned.extendleft(reversed(self.taken[1:]))
        del self.taken[1:]


def header(output: Output) -> str:
    return _delimited([tuple(output.columns)], output)


def render(documents: Sequence[Annotated], output: Output) -> str:
    return _delimited(output.rows(documents), output)


def _delimited(rows: Iterable[Row], output: Output) -> str:
    buffer = io.StringIO()
    writer = csv.writer(buffer, delimiter="\t" if output.format == "tsv" else ",")
    writer.writerows([_inert(c) if isinstance(c, str) else c for c in row] for row in rows)
    return buffer.getvalue()


def _inert(cell: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running the cell as a formula.

    >>> _inert("=1+1"), _inert("-5")
    ("'=1+1", '-5')
    """
    return "'" + cell if _FORMULA.match(cell) and not _PLAIN_NUMBER.fullmatch(cell) else cell
