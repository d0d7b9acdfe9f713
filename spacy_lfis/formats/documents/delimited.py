"""Documents from CSV and TSV files, as spreadsheets save them."""

import csv
import io
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from spacy_lfis.formats.reading.files import InputFile
from spacy_lfis.formats.reading.records import (
    ColumnError,
    Failure,
    Item,
    ReadOptions,
    Record,
    find_column,
    folded,
    from_row,
    is_filler,
    listed,
    same_name,
    too_long,
)
from spacy_lfis.formats.tables import Row
from spacy_lfis.formats.writing import Annotated, Output

_DELIMITERS = ",;\t|"
_NO_DELIMITER = "\x1f"
_HEADER_SEARCH_LINES = 50
_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@＝＋－＠]")
_PLAIN_NUMBER = re.compile(r"-[0-9]+(\.[0-9]+)?")


@dataclass(frozen=True, slots=True)
class Header:
    line: int
    cells: list[str]
    delimiter: str
    padded: bool
    """A space follows each delimiter, and is no part of the cell."""
    convincing: bool
    """The rows below have its shape. A title can hold the word *text* too, but is not so."""

    @property
    def names(self) -> list[str]:
        """The cells as distinct names."""
        names: list[str] = []
        for position, cell in enumerate(self.cells, 1):
            name = cell.strip() or f"column_{position}"
            while name in names:
                name += f"_{position}"
            names.append(name)
        return names


def find_header(head: str, text_column: str) -> Header | None:
    """The first row that names the text column, under whichever delimiter makes it do so.

    >>> find_header("Survey, 2020\\n\\nid;Text\\n1;Yes, please.\\n", "text")
    Header(line=3, cells=['id', 'Text'], delimiter=';', padded=False, convincing=True)
    """
    lines = list(islice(io.StringIO(head, newline=""), _HEADER_SEARCH_LINES))
    candidates = []
    for index, line in enumerate(lines):
        if folded(text_column) not in folded(line):
            continue
        for delimiter in _DELIMITERS:
            reader = csv.reader(lines[index:], delimiter=delimiter, skipinitialspace=True)
            cells = next(reader)
            if not any(same_name(cell, text_column) for cell in cells):
                continue
            rows = [row for row in reader if any(row)]
            fitting = sum(len(row) == len(cells) for row in rows)
            convincing = sum(map(bool, cells)) > 1 and 2 * fitting > len(rows)
            padded = len(cells) > 1 and line.count(delimiter + " ") >= len(cells) - 1
            used = delimiter if len(cells) > 1 else _NO_DELIMITER
            candidates.append(Header(index + 1, cells, used, padded, convincing))
    return max(candidates, key=lambda header: header.convincing, default=None)


def read(file: InputFile, options: ReadOptions) -> Iterator[Item]:
    # The row feeder below enforces the real limit.
    csv.field_size_limit(2**31 - 1)
    if not file.head.strip():
        return
    wanted = options.text_column or "text"
    header = find_header(file.head, wanted)
    if header is None:
        reason = (
            f"no column is named {wanted!r} (found {listed(_likely_header(file.head))}); "
            "--text-column names the column of texts, in a header row"
        )
        yield Failure(f"{file.name}:1", reason, needs_flag=True)
        return
    feeder = _Feeder(file, options)
    rows = _rows(feeder, header)
    # Read again through the feeder, which knows the encoding better than the head does.
    _, cells = next(rows)
    if isinstance(cells, list):
        header = replace(header, cells=cells)
    try:
        _check_columns(header, options)
    except ColumnError as error:
        yield Failure(f"{file.name}:{header.line}", str(error), needs_flag=True)
        return
    number = 0
    for line, cells in rows:
        if isinstance(cells, str):
            number += 1
            yield Failure(f"{file.name}:{line}", cells)
        elif not is_filler("".join(cells)) and cells != header.cells:
            number += 1
            yield _from_cells(cells, header, file.name, line, number, options)


def _likely_header(head: str) -> list[str]:
    rows = [re.split(f"[{_DELIMITERS}]", line) for line in head.splitlines()[:10]]
    rows = [[cell.strip(' "') for cell in row if cell.strip()] for row in rows]
    return next((row for row in rows if len(row) > 1), rows[0] if rows else [])


def _check_columns(header: Header, options: ReadOptions) -> None:
    text_name = find_column(header.names, options.text_column or "text", "--text-column")
    if [cell.strip() for cell in header.cells].count(text_name or "") > 1:
        twins = [name for name in header.names if name.startswith(text_name or "")]
        raise ColumnError(
            f"several columns are named {text_name!r}; rename all but one of {listed(twins)}, "
            "and give its name to --text-column"
        )
    id_name = find_column(header.names, options.id_column or "id", "--id-column")
    if options.id_column and id_name is None:
        names = listed(header.names)
        raise ColumnError(f"no {options.id_column!r} among {names}; check --id-column")


def _from_cells(
    cells: list[str], header: Header, source: str, line: int, number: int, options: ReadOptions
) -> Item:
    width = len(header.cells)
    if "".join(cells[width:]).strip():
        reason = (
            f"{len(cells)} cells under a header of {width}; "
            f"a cell that holds {header.delimiter!r} needs double quotes around it"
        )
        return Failure(f"{source}:{line}", reason)
    cells = cells + [""] * (width - len(cells))
    row = {
        name: cell
        for name, title, cell in zip(header.names, header.cells, cells, strict=False)
        if title.strip() or cell.strip()
    }
    item = from_row(row, source, line, number, options)
    if isinstance(item, Record) and not item.text.strip():
        return Failure(item.where, "no text: its cell is empty")
    return item


class _RowTooLong(csv.Error):
    pass


class _Feeder:
    """Feeds lines to ``csv.reader``, and can take back those that a stray quote swallowed."""

    def __init__(self, file: InputFile, options: ReadOptions) -> None:
        self.options = options
        self.taken: list[str | None] = []
        self.first_line = 1
        self._size = 0
        self._returned: deque[str | None] = deque()
        self._lines = file.lines(options.max_raw_chars)

    def __iter__(self) -> "_Feeder":
        return self

    def __next__(self) -> str:
        line = self._returned.popleft() if self._returned else next(self._lines)
        self.taken.append(line)
        self._size += len(line or "")
        if line is None or self._size > self.options.max_raw_chars:
            raise _RowTooLong
        return line

    def start_row(self) -> None:
        self.first_line += len(self.taken)
        self.taken = []
        self._size = 0

    def keep_first_line_only(self) -> None:
        self._returned.extendleft(reversed(self.taken[1:]))
        del self.taken[1:]


def _rows(feeder: _Feeder, header: Header) -> Iterator[tuple[int, list[str] | str]]:
    """From the header on, each row's first line with its cells, or with what is wrong."""
    for _ in range(header.line - 1):
        next(feeder)
    reader = csv.reader(
        feeder, delimiter=header.delimiter, skipinitialspace=header.padded, strict=True
    )
    while True:
        feeder.start_row()
        cells: list[str] | str
        try:
            cells = next(reader)
        except StopIteration:
            return
        except _RowTooLong:
            cells = too_long(feeder.options)
            if len(feeder.taken) > 1:
                # Inside a cell there is no telling where the next row starts.
                yield feeder.first_line, f"{cells}; the rest of the file is not read"
                return
        except csv.Error:
            cells = _misquoted(feeder, header)
        yield feeder.first_line, cells


def _misquoted(feeder: _Feeder, header: Header) -> list[str] | str:
    row = "".join(filter(None, feeder.taken))
    if row.count('"') % 2 == 0 and row.rstrip().endswith('"'):
        try:  # Spaces after the last closing quote.
            return next(csv.reader([row.rstrip()], delimiter=header.delimiter, strict=True))
        except csv.Error:
            pass
    feeder.keep_first_line_only()
    cells = (feeder.taken[0] or "").rstrip("\r\n").split(header.delimiter)
    if header.delimiter in ("\t", _NO_DELIMITER) and len(cells) == len(header.cells):
        return cells  # Such files often have no quoting: the marks belong to the text.
    return 'a quoted cell does not end where it should; inside quotes, write " as ""'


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
