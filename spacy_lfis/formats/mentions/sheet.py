"""A mention table as a spreadsheet saves it: its rows, by document."""

import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from spacy_lfis.doc.labels import NON_REFERENTIAL_KEY, RELATIONS
from spacy_lfis.errors import LfisValueError
from spacy_lfis.formats.catalogue import WRITABLE
from spacy_lfis.formats.documents.delimited import read_cells
from spacy_lfis.formats.mentions.marked import LineError, label_and_subtype
from spacy_lfis.formats.reading.files import InputFile
from spacy_lfis.formats.reading.grid import HEADER_SEARCH_ROWS, Line
from spacy_lfis.formats.reading.records import Failure, ReadOptions, folded, is_filler

DERIVED = """
    np_type determiner grammatical_role governing_verb logical_role preposition voice person number
    animacy definiteness
    """.split()
"""The columns that someone may well edit, though they are made anew."""

_EDITABLE = """
    document sentence turn speaker mention start_char end_char text status subtype relation chain
    antecedent antecedent_mention antecedent_start_char antecedent_end_char
    """.split()
_COLUMNS = {folded(name): name for name in (*_EDITABLE, *DERIVED)}
# What R, pandas and Excel write for an empty cell.
_NOTHING = re.compile(r"NA|<NA>|NaN|nan|NULL|null|None|#?N/A|n/a|\\N|[-–—]")
_NUMBER = re.compile(
    r"(\d{1,12})(?:[.,]0{1,2})?|([1-9]\d{0,2}(?:[.,\s'’]\d{3}){1,3})(?:[.,]0{1,2})?"
)
_MADE_INERT = re.compile(r"'(?=[\t\r]|\s*[=+\-@＝＋－＠])")


@dataclass(frozen=True, slots=True)
class SheetRow:
    """Its methods raise ``LfisValueError``, which the caller names by ``line``."""

    line: int
    cells: dict[str, str]
    """Stripped, and only of the columns that the table has."""

    def number(self, column: str) -> int | None:
        return _number(self.cells.get(column, ""), column)

    def numbers(self, column: str) -> list[int]:
        """Several are joined by ``+`` or ``;``."""
        cells = re.split(r"\s*[+;]\s*", self.cells.get(column, ""))
        return [number for cell in cells if (number := _number(cell, column)) is not None]

    def extent(self, prefix: str = "") -> tuple[int, int] | None:
        start, end = self.number(f"{prefix}start_char"), self.number(f"{prefix}end_char")
        return None if start is None or end is None else (start, end)

    def status(self) -> tuple[str, str | None]:
        written = self.cells.get("status", "")
        if not written:
            raise LfisValueError("its status is empty: use old, mediated or new, or delete the row")
        if folded(written) == folded(NON_REFERENTIAL_KEY):
            return NON_REFERENTIAL_KEY, None
        label, subtype = label_and_subtype(written)
        return label, subtype or self.cells.get("subtype", "").lower() or None

    def relation(self) -> str | None:
        relation = self.cells.get("relation", "").lower()
        if relation and relation not in RELATIONS:
            raise LfisValueError(f"{relation!r} is not a relation: use {', '.join(RELATIONS)}")
        return relation or None


def _number(cell: str, column: str) -> int | None:
    """
    >>> [_number(cell, "") for cell in ("12", "12.0", "1,204", "")]
    [12, 12, 1204, None]
    """
    if not cell:
        return None
    if not (found := _NUMBER.fullmatch(cell)):
        raise LfisValueError(f"{column} is {cell!r}, and should be a whole number")
    return int(re.sub(r"\D", "", found[1] or found[2]))


@dataclass
class Sheet:
    source: str
    rows: dict[str, list[SheetRow]]
    """By document, whose name is empty if the table gives none."""
    sentences: dict[str, list[SheetRow]]
    """From the second sheet of our workbook."""


def read_sheet(file: InputFile) -> Sheet:
    if file.start.startswith(b"PK\x03\x04"):
        return _read_workbook(file)
    if file.start.startswith(b"\xd0\xcf\x11\xe0"):
        raise LfisValueError(f"{file.name} is an old Excel file: save it as .xlsx or CSV.")
    is_parquet = file.start.startswith(b"PAR1")
    lines = _parquet_lines(file) if is_parquet else read_cells(file, "status", ReadOptions())[1]
    rows = _rows(lines, "status", file.name)
    if rows is None:
        raise _no_header(file.name)
    return Sheet(file.name, rows, {})


def _parquet_lines(file: InputFile) -> Iterator[Line]:
    WRITABLE["parquet"].writer()  # It names the extra, if that is missing.
    from pyarrow.parquet import ParquetFile

    table = ParquetFile(io.BytesIO(file.data())).read()
    rows = (row.values() for row in table.to_pylist())
    return _as_lines([table.column_names, *rows])


def _as_lines(rows: Iterable[Iterable[object]]) -> Iterator[Line]:
    for line, cells in enumerate(rows, 1):
        yield line, ["" if cell is None else str(cell) for cell in cells]


def _no_header(source: str) -> LfisValueError:
    return LfisValueError(
        f"{source} is not a mention table: no header row names status with start_char, mention or "
        "text. Nor is it JSON Lines, CoNLL-U, WebAnno TSV or a DocBin."
    )


def _read_workbook(file: InputFile) -> Sheet:
    from openpyxl import load_workbook

    try:
        book = load_workbook(io.BytesIO(file.data()), read_only=True, data_only=True)
        grids = {}
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # Some programs state them wrongly.
            grids[sheet.title] = list(_as_lines(sheet.iter_rows(values_only=True)))
    except LfisValueError:
        raise
    except Exception as error:  # The ZIP and XML libraries each have errors of their own.
        raise LfisValueError(f"{file.name} cannot be read as an Excel workbook: {error}") from None
    tables = {
        title: rows
        for title, grid in grids.items()
        if (rows := _rows(grid, "status", file.name, is_ragged=True)) is not None
    }
    if not tables:
        raise _no_header(file.name)
    if len(tables) > 1:
        raise LfisValueError(
            f"{file.name} has several mention tables ({', '.join(tables)}): keep one."
        )
    sentences = _rows(grids.get("sentences", []), "sentence", file.name, is_ragged=True)
    return Sheet(file.name, tables.popitem()[1], sentences or {})


def _rows(
    lines: Iterable[Line], needed: str, source: str, is_ragged: bool = False
) -> dict[str, list[SheetRow]] | None:
    """None if no row is a header."""
    lines = iter(lines)
    found = (row for row in islice(lines, HEADER_SEARCH_ROWS) if _is_header(row[1], needed))
    line, header = next(found, (0, None))
    if not isinstance(header, list):
        return None
    names = [_COLUMNS.get(folded(cell)) for cell in header]
    if twice := [name for name, count in Counter(names).items() if name and count > 1]:
        raise LineError(source, [(line, f"several columns are named {twice[0]}: keep one")])
    documents: dict[str, list[SheetRow]] = {}
    problems: list[tuple[int, str]] = []
    document = ""
    for line, cells in _body(lines, header, is_ragged, problems):
        own = {name: _cell(name, cell) for name, cell in zip(names, cells, strict=False) if name}
        # A row that was added below another is in the same document.
        document = own.get("document") or document
        documents.setdefault(document, []).append(SheetRow(line, own))
    if problems:
        raise LineError(source, problems)
    return documents


def _is_header(cells: object, needed: str) -> bool:
    names = {_COLUMNS.get(folded(cell)) for cell in cells} if isinstance(cells, list) else set()
    return needed in names and not names.isdisjoint(("start_char", "mention", "text"))


def _body(
    lines: Iterable[Line], header: Sequence[str], is_ragged: bool, problems: list[tuple[int, str]]
) -> Iterator[tuple[int, Iterable[str]]]:
    for line, cells in lines:
        if isinstance(cells, Failure):
            problems.append((line, cells.reason))
        elif not isinstance(cells, list) or is_filler("".join(cells)) or cells == header:
            continue
        elif "".join(cells[len(header) :]).strip() and not is_ragged:
            problems.append((line, f"{len(cells)} cells under a header of {len(header)}"))
        else:
            yield line, chain(cells, [""] * len(header))


def _cell(column: str, cell: str) -> str:
    cell = cell.strip()
    if column in ("text", "document", "speaker"):
        return cell[1:] if _MADE_INERT.match(cell) else cell
    return "" if _NOTHING.fullmatch(cell) else cell[bool(_MADE_INERT.match(cell)) :]
