"""A table as an Excel workbook, made to be corrected. No cell is ever a formula."""

import errno
import io
import json
import re
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment, Font
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation

from spacy_lfis.doc.annotations import Annotations
from spacy_lfis.doc.edits import REMOVALS
from spacy_lfis.doc.labels import LABELS, RELATIONS
from spacy_lfis.errors import LfisValueError
from spacy_lfis.formats.documents.grids import SENTENCES
from spacy_lfis.formats.tables import Row
from spacy_lfis.formats.writing import Annotated, Output

FORMAT_VERSION = 1

READING_COLUMNS = {
    "left_context": 60,
    "text": 28,
    "right_context": 36,
    "status": 16,
    "checked": 11,
    "subtype": 14,
    "antecedent": 28,
    "relation": 12,
    "speaker": 12,
    "document": 16,
}
"""Those that a sample opens with, and their widths. Its other columns are folded away."""

_MOST_ROWS = 1_048_576
_LONGEST_CELL = 32_767
_SENTENCE_COLUMNS = ("document", "sentence", "turn", "speaker", "start_char", "text", "removed")
_CHOICES = {
    "status": (*LABELS, "non-referential", "delete"),
    "relation": RELATIONS,
    "checked": ("yes", "no"),
}
_WIDE = ("text", "antecedent", "reason", "left_context", "right_context", "predicate")
# XML has no place for most of these, and it would shorten a CR LF.
_UNWRITABLE = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]")


def render(documents: Sequence[Annotated], output: Output) -> bytes:
    sheets = [list(output.rows(documents))]
    if output.table == "mentions":
        sheets.append([row for document in documents for row in _sentences(document)])
    cells = (cell for rows in sheets for row in rows for cell in row if isinstance(cell, str))
    if any(len(cell) > _LONGEST_CELL for cell in cells):
        raise LfisValueError(f"Excel holds {_LONGEST_CELL:,} characters a cell; write CSV instead")
    return json.dumps(sheets).encode()


def _sentences(document: Annotated) -> Iterator[Row]:
    """With the text, and the phrases that people have removed, the workbook stands by itself."""
    found = Annotations(document.doc)
    removed = defaultdict(list)
    for key, edit in sorted(found.corrections.edits.items()) if found.is_corrected else ():
        if edit.get("status") in REMOVALS:
            removed[found.sentence_at(key[0])].append("{}:{}-{}".format(edit["status"], *key))
    for number, (start, end, _) in enumerate(found.sentences):
        place = document.name, number, *found.turn_at(start), start
        yield *place, found.text[start:end], " ".join(removed[number]) or None


def assemble(batches: Iterable[bytes], file: IO[bytes], output: Output) -> None:
    """openpyxl spools each sheet through ``tempfile``. Users' text belongs beside the output."""
    place, usual = Path(str(getattr(file, "name", ""))), tempfile.tempdir
    with tempfile.TemporaryDirectory(dir=place.parent if place.is_file() else None) as folder:
        tempfile.tempdir = folder
        try:
            file.write(_workbook(batches, output))
        finally:
            tempfile.tempdir = usual


def _workbook(batches: Iterable[bytes], output: Output) -> bytes:
    book = Workbook(write_only=True)
    book.properties.creator, book.properties.version = "spacy_lfis", str(FORMAT_VERSION)
    is_sample = output.table == "sample"
    try:
        title = "mentions" if is_sample else output.table
        sheets = [_Sheet(book, title, list(output.columns), is_sample)]
        if output.table == "mentions":
            sheets.append(_Sheet(book, SENTENCES, _SENTENCE_COLUMNS))
        for batch in batches:
            for sheet, rows in zip(sheets, json.loads(batch), strict=True):
                sheet.extend(rows)
        for sheet in sheets:
            sheet.finish()
    except BaseException as error:
        for unfinished in book.worksheets:
            with suppress(Exception):
                unfinished.close()
        # That is lxml's word for a failed write, where openpyxl finds lxml installed.
        if type(error).__name__ == "SerialisationError":
            raise OSError(errno.ENOSPC, "no room for the workbook's sheets") from None
        raise
    # In memory, or a full disk would leave an open archive that complains when it is collected.
    book.save(packed := io.BytesIO())
    return packed.getvalue()


class _Sheet:
    def __init__(
        self, book: Workbook, title: str, columns: Sequence[str], for_reading: bool = False
    ) -> None:
        self._sheet = book.create_sheet(title)
        self._letters = {name: get_column_letter(n) for n, name in enumerate(columns, 1)}
        self._rows, self._for_reading = 1, for_reading
        self._sheet.freeze_panes = "A2"
        for name, letter in self._letters.items():
            column = self._sheet.column_dimensions[letter]
            column.width = 40 if name in _WIDE else len(name) + 5
            if for_reading and name in READING_COLUMNS:
                column.width = READING_COLUMNS[name]
            elif for_reading:
                column.hidden, column.outlineLevel = True, 1
        header = list(map(self._cell, columns))
        for cell in header:
            cell.font = Font(bold=True)
        self._sheet.append(header)

    def extend(self, rows: Sequence[Row]) -> None:
        self._rows += len(rows)
        if self._rows > _MOST_ROWS:
            raise LfisValueError(f"Excel holds {_MOST_ROWS:,} rows a sheet; write CSV instead")
        for row in rows:
            cells = [self._cell(c) if isinstance(c, str) else c for c in row]
            if self._for_reading:
                for cell, side in zip(cells, ("right", "center", "left"), strict=False):
                    cell.alignment = Alignment(horizontal=side, wrap_text=True)
                cells[1].font = Font(bold=True)
            self._sheet.append(cells)

    def finish(self) -> None:
        self._sheet.auto_filter.ref = f"A1:{get_column_letter(len(self._letters))}{self._rows}"
        for name, choices in _CHOICES.items():
            if self._sheet.title == "mentions":
                # Only a warning, since `correct` takes a few more words, such as "x".
                rule = DataValidation("list", f'"{",".join(choices)}"', errorStyle="warning")
                rule.allow_blank = rule.showErrorMessage = True
                rule.add("{0}2:{0}{1}".format(self._letters[name], _MOST_ROWS))
                self._sheet.data_validations.append(rule)
        self._sheet.close()

    def _cell(self, text: str) -> Any:
        cell = WriteOnlyCell(self._sheet, _UNWRITABLE.sub(" ", text))
        cell.data_type = "s"
        if text.startswith(("=", "+", "-", "@")):
            cell.quotePrefix = True  # It stays text even when the cell is edited.
        return cell
