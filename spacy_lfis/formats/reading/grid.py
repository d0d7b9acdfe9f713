"""Documents from rows of cells under a header, whether a CSV file or a sheet holds them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, dropwhile, islice, pairwise
from typing import NamedTuple

from spacy_lfis.formats.reading.records import (
    ColumnError,
    Failure,
    Item,
    Notice,
    ReadOptions,
    Record,
    find_column,
    from_row,
    is_filler,
    listed,
    same_name,
)

HEADER_SEARCH_ROWS = 50
SERIAL = re.compile(r"[\w.-]{0,40}\d[\w.-]{0,40}")
"""An id such as ``17`` or ``doc_3``. A line that starts with one is a new row."""

_VALUE = re.compile(r"[\s\d]|.*[.!]$")

Line = tuple[int, list[str] | Failure | Notice]
"""The line on which a row starts, with its cells, or else a failure or a note."""


@dataclass(frozen=True, slots=True)
class Grid:
    source: str
    rows: Iterator[Line]
    delimiter: str | None = None
    """None for a sheet, whose rows cannot have too few or too many cells."""
    title: str = ""
    """The name of a sheet."""


class Header(NamedTuple):
    position: int
    cells: list[str]
    convincing: bool
    """Most rows below it are as wide. That tells it from a title with the word *text*."""


def find_header(rows: Sequence[list[str]], column: str) -> Header | None:
    """The row that names the column, below any title. A row of data with that word is skipped.

    >>> find_header([["Survey"], ["id", "Text"], ["1", "Yes."]], "text")
    Header(position=1, cells=['id', 'Text'], convincing=True)
    >>> find_header([["type", "message"], ["text", "Yes."]], "text")
    """
    found = []
    for position, cells in enumerate(rows):
        if any(same_name(cell, column) for cell in cells) and not _is_data(cells, rows[:position]):
            below = [row for row in rows[position + 1 :] if any(row)]
            fitting = sum(len(row) == len(cells) for row in below)
            found.append(Header(position, cells, _filled(cells) > 1 and 2 * fitting > len(below)))
    return max(found, key=lambda header: header.convincing, default=None)


def _is_data(cells: list[str], above: Sequence[list[str]]) -> bool:
    rivals = [row for row in above if len(row) == len(cells) and _filled(row) > 1]
    rivals = [row for row in rivals if _filled(row[1:]) >= _filled(cells[1:])]
    if not rivals:
        return cells[0].isdecimal()
    # Lines such as "Exported,2024-05-01" may stand above a header.
    set_apart = not any(above[-1]) or any(map(_VALUE.match, rivals[0]))
    return any(map(_VALUE.match, cells)) or not set_apart


def _filled(cells: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def read_grid(grid: Grid, options: ReadOptions) -> Iterator[Item]:
    """A document for each row below the header."""
    rows = dropwhile(lambda row: isinstance(row[1], list) and not _filled(row[1]), grid.rows)
    source, delimiter = grid.source, grid.delimiter
    opening = list(islice(rows, HEADER_SEARCH_ROWS))
    top = [cells if isinstance(cells, list) else [] for _, cells in opening]
    if not any(map(_filled, top)):
        yield from (remark for _, remark in opening if isinstance(remark, Failure))
        return
    wanted = options.text_column or "text"
    header = find_header(top, wanted)
    if header is None:
        likely = [cell.strip() for cell in max(top[:10], key=_filled) if cell.strip()]
        raise ColumnError(
            f"no column is named {wanted!r} (found {listed(likely)}); "
            "--text-column names the column of texts, in a header row"
        )
    names = _distinct(header.cells)
    _check_columns(header.cells, names, options)
    if any(_filled(row) >= _filled(header.cells) for row in top[: header.position]):
        message = "taken for the header, so the rows above it are left out"
        yield Notice(f"{source}:{opening[header.position][0]}", message)
    body: Iterable[Line] = (
        (line, cells)
        for line, cells in chain(opening[header.position + 1 :], rows)
        if not isinstance(cells, list) or not (is_filler("".join(cells)) or cells == header.cells)
    )
    if delimiter:
        body = _fitting(body, len(names), delimiter, source)
    number = 0
    for line, cells in body:
        number += not isinstance(cells, Notice)
        if not isinstance(cells, list):
            yield cells
            continue
        named = zip(names, header.cells, cells + [""] * len(names), strict=False)
        row = {name: cell for name, title, cell in named if title.strip() or cell.strip()}
        item = from_row(row, source, line, number, options)
        if isinstance(item, Record) and not item.text.strip() and not options.speaker_column:
            item = Failure(item.where, "no text: its cell is empty")
        yield item


def _distinct(cells: list[str]) -> list[str]:
    names: dict[str, None] = {}
    for position, cell in enumerate(cells, 1):
        name = cell.strip() or f"column_{position}"
        while name in names:
            name += f"_{position}"
        names[name] = None
    return list(names)


def _check_columns(cells: list[str], names: list[str], options: ReadOptions) -> None:
    text_name = find_column(names, options.text_column or "text", "--text-column") or ""
    if [cell.strip() for cell in cells].count(text_name) > 1:
        twins = [name for name in names if name.startswith(text_name)]
        raise ColumnError(
            f"several columns are named {text_name!r}; rename all but one of {listed(twins)}, "
            "and give its name to --text-column"
        )
    if not find_column(names, options.id_column or "id", "--id-column") and options.id_column:
        raise ColumnError(f"no {options.id_column!r} among {listed(names)}; check --id-column")


def _fitting(rows: Iterable[Line], width: int, delimiter: str, source: str) -> Iterator[Line]:
    """Fails a row that is too long, and short ones that may be the parts of one row."""
    continues = noted = False
    for (line, cells), (_, following) in pairwise(chain(rows, [(0, [])])):
        continued, continues = continues, False
        if not isinstance(cells, list) or (
            len(cells) >= width and not "".join(cells[width:]).strip()
        ):
            yield line, cells
            continue
        if isinstance(following, list) and 0 < len(following) < width:
            are_rows = SERIAL.fullmatch(cells[0]) and SERIAL.fullmatch(following[0])
            continues = len(cells) + len(following) - 1 <= width and not are_rows
        where, count = f"{source}:{line}", f"{len(cells)} cells under a header of {width}"
        if len(cells) > width:
            advice = f"put a cell that holds {delimiter!r} in double quotes, or name every column"
            yield line, Failure(where, f"{count}; {advice}")
        elif continued or continues:
            yield line, Failure(where, f"{count}; put a cell with a line break in double quotes")
        else:
            if not noted:
                yield line, Notice(where, f"{count}; in such rows the last cells count as empty")
            noted = True
            yield line, cells
