"""Excel workbooks. Each sheet is read as a CSV file would be."""

import datetime
import io
import warnings
from collections.abc import Iterator
from typing import Any

import openpyxl

from spacy_lfis.formats.reading.files import InputFile
from spacy_lfis.formats.reading.grid import read_grid
from spacy_lfis.formats.reading.records import (
    ColumnError,
    Item,
    Notice,
    ReadOptions,
    listed,
)


def read(file: InputFile, options: ReadOptions) -> Iterator[Item]:
    sheets = [sheet for sheet in _open(file).worksheets if next(_rows(sheet), None)]
    refusals: dict[str, ColumnError] = {}
    for sheet in sheets:
        source = f"{file.name}[{sheet.title}]" if len(sheets) > 1 else file.name
        try:
            yield from read_grid(_rows(sheet), source, options)
        except ColumnError as error:
            refusals[sheet.title] = error
    if refusals and len(refusals) == len(sheets):
        raise next(iter(refusals.values()))
    if refusals:
        yield Notice(file.name, f"left out the sheets that lack the columns: {listed(refusals)}")


def is_ours(file: InputFile) -> bool:
    """Whether the workbook is one of our tables."""
    book = _open(file)
    _, header = next(_rows(book.worksheets[0]), (0, []))
    return "sentences" in book.sheetnames and header[:1] == ["document"]


def _open(file: InputFile) -> Any:
    with warnings.catch_warnings(action="ignore"):  # They are about styles and the like.
        return openpyxl.load_workbook(io.BytesIO(file.data()), read_only=True, data_only=True)


def _rows(sheet: Any) -> Iterator[tuple[int, list[str]]]:
    sheet.reset_dimensions()  # Some programs state a wrong size.
    for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
        if any(value is not None for value in values):
            yield number, [_as_text(value) for value in values]


def _as_text(value: Any) -> str:
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        value = value.date()
    if isinstance(value, float):
        return f"{value:.15g}"
    return "" if value is None else str(value)
