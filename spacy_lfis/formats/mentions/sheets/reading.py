"""A mention table as a spreadsheet saves it: its rows, by document."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, zip_longest
from unicodedata import normalize

from spacy_lfis.doc.edits import DELETED, REMOVALS, Edit, Links
from spacy_lfis.doc.labels import LABELS, NON_REFERENTIAL_KEY, RELATIONS
from spacy_lfis.doc.marks import Extent, Mark
from spacy_lfis.errors import LfisValueError
from spacy_lfis.formats.documents.grids import SENTENCES, read_grids
from spacy_lfis.formats.mentions.marked import label_and_subtype, yes_or_no
from spacy_lfis.formats.reading.files import InputFile
from spacy_lfis.formats.reading.grid import HEADER_SEARCH_ROWS, Grid
from spacy_lfis.formats.reading.problems import LineError, Problems
from spacy_lfis.formats.reading.records import Failure, folded, is_filler
from spacy_lfis.formats.shown import Shown
from spacy_lfis.formats.tables import TABLES

NONE = "none"
"""Says that a cell is to be emptied, where a blank might only be one that was not filled in."""
EDIT = "edit"
"""The viewer's column. In its table every filled cell is an edit, and no blank one is."""
MISSING = re.compile(r"NA|<NA>|NaN|nan|NULL|null|None|#?N/A|n/a|\\N|[-–—]")
"""What R, pandas and Excel write for an empty cell, and read as one."""

_NAMES = {"document", "other_fields", *TABLES["mentions"].columns}
_COLUMNS = {folded(name): name for name in _NAMES}
_WORDS = ("text", "antecedent", "document", "speaker")
_REMOVALS = {folded(NON_REFERENTIAL_KEY): NON_REFERENTIAL_KEY, "delete": DELETED, DELETED: DELETED}
_REMOVED = re.compile(rf"({'|'.join(REMOVALS)}):(\d{{1,12}})-(\d{{1,12}})")
_ROW_NUMBERS = re.compile(r"|Unnamed: 0|X|\.\.\.1")
_NUMBER = re.compile(
    r"(\d{1,12})(?:[.,]0{1,2})?|([1-9]\d{0,2}(?:[.,\s'’]\d{3}){1,3})(?:[.,]0{1,2})?"
)
_MADE_INERT = re.compile(r"'(?=[\t\r]|\s*[=+\-@＝＋－＠])")


@dataclass(frozen=True, slots=True)
class SheetRow:
    """Its methods raise ``LfisValueError``, which the caller names by ``line``."""

    line: int
    cells: dict[str, str]
    """Stripped, and only of our columns that the table has."""
    others: dict[str, str]
    """The user's own columns, and those of the input."""
    shown: Shown | None

    def number(self, column: str) -> int | None:
        return _number(self.cells.get(column, ""), column)

    def numbers(self, column: str) -> list[int]:
        """Several are joined by ``+`` or ``;``."""
        cells = re.split(r"\s*[+;]\s*", self.cells.get(column, "").lower().replace(NONE, ""))
        return [number for cell in cells if (number := _number(cell, column)) is not None]

    def extent(self) -> tuple[int, int] | None:
        start, end = self.number("start_char"), self.number("end_char")
        return None if start is None or end is None else (start, end)

    def antecedent_extents(self) -> Links:
        starts, ends = self.numbers("antecedent_start_char"), self.numbers("antecedent_end_char")
        if starts and ends and len(starts) != len(ends):
            raise LfisValueError("its antecedents do not have as many ends as starts")
        return tuple(zip(starts, ends, strict=False))

    def status(self) -> tuple[str, str | None]:
        """A label or one of ``REMOVALS``, and the subtype."""
        written = self.cells.get("status", "")
        if not written:
            raise LfisValueError("its status is empty: use old, mediated, new or delete")
        if folded(written) in _REMOVALS:
            return _REMOVALS[folded(written)], None
        label, subtype = label_and_subtype(written)
        return label, subtype or self._detail("subtype")

    def relation(self) -> str | None:
        relation = self._detail("relation")
        if relation and relation not in RELATIONS:
            raise LfisValueError(f"{relation!r} is not a relation: use {', '.join(RELATIONS)}")
        return relation

    def flag(self, column: str) -> bool | None:
        return yes_or_no(self.cells.get(column, ""), column)

    def decimal(self, column: str) -> float | None:
        written = self.cells.get(column, "").replace(",", ".")
        return float(written) if re.fullmatch(r"\d{1,12}(\.\d+)?", written) else None

    def with_details(self, mark: Mark) -> Mark:
        """The mention with what the row's derived cells say of it."""
        shares = [p for label in LABELS if (p := self.decimal(f"p_{label}")) is not None]
        corrected = bool(self.flag("corrected"))
        return replace(
            mark,
            confidence=self.decimal("confidence"),
            link_confidence=self.decimal("link_confidence"),
            probabilities=tuple(shares) if len(shares) == len(LABELS) else None,
            reason=self.cells.get("reason", ""),
            corrected=corrected,
            checked=mark.checked or corrected,
            line=self.line,
        )

    def _detail(self, column: str) -> str | None:
        word = self.cells.get(column, "").lower()
        return None if word in ("", NONE) else word


def column_key(name: str) -> str:
    """R makes ``My.code`` of ``My code``."""
    return folded(name).replace(".", "")


def as_saved(cell: str) -> object:
    """Equal for cells that a spreadsheet makes alike, such as 7 and ``007``."""
    try:
        return float(cell)
    except ValueError:
        return normalize("NFC", cell).casefold()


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
    file: InputFile
    rows: dict[str, list[SheetRow]]
    """By document, whose name is empty if the table gives none."""
    sentences: dict[str, list[SheetRow]]
    """From the second sheet of our workbook."""

    def removed(self, name: str) -> dict[Extent, Edit]:
        """The phrases that were taken out of a document before the workbook was written."""
        cells = (row.others.get("removed", "") for row in self.sentences.get(name, ()))
        found = _REMOVED.findall(" ".join(cells))
        return {(int(a), int(b)): {"status": status, "checked": True} for status, a, b in found}


def read_sheet(file: InputFile) -> Sheet:
    tables, sentences = {}, None
    for grid in read_grids(file, "status", hidden=True):
        if grid.title == SENTENCES:
            sentences = _rows(grid, "sentence")
        elif (rows := _rows(grid, "status")) is not None:
            tables[grid.title] = rows
    if not tables:
        raise LfisValueError(
            f"{file.name} is not a mention table: no header row names status with start_char, "
            "mention or text. Nor is it JSON Lines, CoNLL-U, WebAnno TSV or a DocBin."
        )
    if len(tables) > 1:
        raise LfisValueError(
            f"{file.name} has several mention tables ({', '.join(tables)}): keep one."
        )
    return Sheet(file, tables.popitem()[1], sentences or {})


def _rows(grid: Grid, needed: str) -> dict[str, list[SheetRow]] | None:
    """None if no row is a header."""
    found = (row for row in islice(grid.rows, HEADER_SEARCH_ROWS) if _is_header(row[1], needed))
    line, header = next(found, (0, None))
    if not isinstance(header, list):
        return None
    names = [_COLUMNS.get(column_key(cell)) or cell.strip() for cell in header]
    if twice := [name for name, count in Counter(names).items() if name and count > 1]:
        raise LineError(grid.source, line, f"several columns are named {twice[0]}: keep one")
    documents: dict[str, list[SheetRow]] = {}
    problems = Problems(grid.source)
    document = ""
    for line, cells in _body(grid, header, problems):
        with problems.at(line):
            row = _row(line, names, cells)
            naming = [row.cells[name] for name in ("text", "shown") if name in row.cells]
            if naming and set(naming) <= {"", "-"} and not row.cells.get("status"):
                continue  # Totals, units or a remark.
            # A row that was added below another is in the same document.
            document = row.cells.get("document") or ("" if row.shown else document)
            documents.setdefault(document, []).append(row)
    problems.raise_any()
    return documents


def _is_header(cells: object, needed: str) -> bool:
    names = {_COLUMNS.get(column_key(cell)) for cell in cells} if isinstance(cells, list) else set()
    return needed in names and not names.isdisjoint(("start_char", "mention", "text", "shown"))


def _body(grid: Grid, header: list[str], problems: Problems) -> Iterator[tuple[int, list[str]]]:
    for line, cells in grid.rows:
        if isinstance(cells, Failure):
            problems.append((line, cells.reason))
        elif not isinstance(cells, list) or is_filler("".join(cells)) or cells == header:
            continue
        elif grid.delimiter and "".join(cells[len(header) :]).strip():
            problems.append((line, f"{len(cells)} cells under a header of {len(header)}"))
        else:
            yield line, cells


def _row(line: int, names: Sequence[str], cells: Sequence[str]) -> SheetRow:
    ours, others = {}, {}
    is_sparse = "shown" in names and "mention" not in names
    for position, (name, cell) in enumerate(zip_longest(names, cells, fillvalue=""), 1):
        cell = cell.strip()
        cell = cell[1:] if _MADE_INERT.match(cell) else cell
        if name in _NAMES or (name == EDIT and is_sparse):
            ours[name] = "" if name not in _WORDS and MISSING.fullmatch(cell) else cell
        elif (name or cell) and not (position == 1 and _ROW_NUMBERS.fullmatch(name)):
            others[name or f"column_{position}"] = cell
    return SheetRow(line, ours, others, Shown.parse(ours["shown"]) if ours.get("shown") else None)
