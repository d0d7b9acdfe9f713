"""The cells of an Excel workbook, as the text that Excel shows."""

import datetime
import io
import re
import warnings
from collections.abc import Iterator
from itertools import islice
from typing import Any
from xml.parsers import expat

import openpyxl
from openpyxl.utils.escape import unescape

from spacy_lfis.formats.reading.files import InputFile
from spacy_lfis.formats.reading.grid import Grid, Line
from spacy_lfis.formats.reading.records import Notice, listed

_MOST_ROWS = 1_048_576


def read_sheets(file: InputFile, hidden: bool) -> Iterator[Grid]:
    """The sheets that hold anything. Without ``hidden``, a note names what is out of sight."""
    with warnings.catch_warnings(action="ignore"):  # They are about styles and the like.
        book = openpyxl.load_workbook(io.BytesIO(file.data), read_only=True, data_only=True)
    sheets = [sheet for sheet in book.worksheets if next(_rows(sheet, set(), set()), None)]
    shown = [sheet for sheet in sheets if hidden or sheet.sheet_state == "visible"]
    if others := [sheet.title for sheet in sheets if sheet not in shown]:
        file.notices.append(Notice(file.name, f"left out the hidden sheets: {listed(others)}"))
    for sheet in shown:
        source = f"{file.name}[{sheet.title}]" if len(shown) > 1 else file.name
        rows, columns = (set(), set()) if hidden else _hidden(sheet)
        for name, numbers in (("rows", rows), ("columns", columns)):
            if numbers:
                message = f"left out the hidden {name}, from number {min(numbers)} on"
                file.notices.append(Notice(source, message))
        yield Grid(source, _rows(sheet, rows, columns), title=sheet.title)


def _hidden(sheet: Any) -> tuple[set[int], set[int]]:
    """The numbers of the hidden rows and columns, which openpyxl drops when it streams."""
    rows: set[int] = set()
    columns: set[int] = set()

    def opened(tag: str, attributes: dict[str, str]) -> None:
        size = attributes.get("ht") or attributes.get("width", "")
        # One that is dragged to under a point or a character is out of sight too.
        if attributes.get("hidden") in ("1", "true") or re.fullmatch(r"0(\.\d*)?", size):
            if tag.endswith("row") and "r" in attributes:
                rows.add(int(attributes["r"]))
            elif tag.endswith("col"):
                columns.update(range(int(attributes["min"]), int(attributes["max"]) + 1)[:16_384])

    parser = expat.ParserCreate()
    parser.StartElementHandler = opened
    with sheet._get_source() as source:
        parser.ParseFile(source)
    return rows, columns


def _rows(sheet: Any, hidden_rows: set[int], hidden_columns: set[int]) -> Iterator[Line]:
    sheet.reset_dimensions()  # Some programs state a wrong size.
    for number, row in enumerate(islice(sheet.iter_rows(), _MOST_ROWS), 1):
        cells = [_shown(cell) for n, cell in enumerate(row, 1) if n not in hidden_columns]
        if number not in hidden_rows and any(cells):
            yield number, cells


def _shown(cell: Any) -> str:
    match value := cell.value:
        case None:
            return ""
        case str():
            return unescape(value)
        case float():
            return f"{value:.15g}"
        case datetime.datetime() if value.time() == datetime.time():
            return str(value.date())
        # Excel stores a typed 0:12 as twelve minutes, and shows it without seconds.
        case datetime.time() if not (value.second or re.search("[sS]|AM/PM", cell.number_format)):
            return f"{value.hour}:{value.minute:02}"
        case datetime.timedelta() if value.days > 0 and not value.seconds % 60:
            return "{}:{:02}".format(*divmod(int(value.total_seconds()) // 60, 60))
    return str(value)
