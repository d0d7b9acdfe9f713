"""Files of forms in the Senseval notation, paired for scoring."""

import json
import re
from dataclasses import dataclass, replace
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from spacy_lfis.doc.form import LogicalForm
from spacy_lfis.errors import LfisValueError
from spacy_lfis.formats.documents.delimited import find_layout
from spacy_lfis.formats.documents.grids import read_grids
from spacy_lfis.formats.forms.senseval import NotationError, from_senseval
from spacy_lfis.formats.reading.files import open_input
from spacy_lfis.formats.reading.grid import HEADER_SEARCH_ROWS, Grid, find_header
from spacy_lfis.formats.reading.records import MAX_CHARS, Failure, ReadOptions, folded, is_filler
from spacy_lfis.scoring.form_examples import joined

_JSON = re.compile(r'\s*\{\s*"')
_FORM_COLUMNS = ("form", "logical_form")
_UNREADABLE = re.compile("[\0\ud800-\udfff]")


class Pair(NamedTuple):
    id: str
    system: LogicalForm | None
    """None for a sentence that was not attempted."""
    gold: LogicalForm


@dataclass(frozen=True)
class _Entry:
    line: int
    id: str | None
    form: LogicalForm | None
    """None for a blank line or cell."""
    from_record: bool = False
    """One sentence of a JSON Lines record, whose id its other sentences share."""


def pair_files(system: Path, gold: Path, max_chars: int = MAX_CHARS) -> list[Pair]:
    """Each gold form with the system's. A fault is a ``ValueError`` that names file and line."""
    ours, theirs = (_read(path, ReadOptions(max_chars=max_chars)) for path in (system, gold))
    if not any(entry.form for entry in theirs):
        raise LfisValueError(f"{gold} holds no forms.")
    if all(entry.id for entry in ours + theirs) and not theirs[0].from_record:
        known = {entry.id for entry in theirs}
        # The ids of `annotate` may be file names, which say nothing about the gold's rows.
        if any(entry.id in known or not entry.from_record for entry in ours):
            return _pair_by_id(_by_id(ours, system), _by_id(theirs, gold), system, gold)
    if len(ours) < _filled_length(theirs) or len(theirs) < _filled_length(ours):
        raise LfisValueError(
            f"{system} has {len(ours)} forms and {gold} has {len(theirs)}, so they cannot pair in "
            "order. Leave a blank line for a sentence not attempted, or give both an id column."
        )
    nothing = _Entry(0, None, None)
    return [
        Pair(their.id or f"line {their.line}", our.form, their.form or LogicalForm(()))
        for our, their in zip_longest(ours, theirs, fillvalue=nothing)
        if our.form or their.form
    ]


def _filled_length(entries: list[_Entry]) -> int:
    return max((count for count, entry in enumerate(entries, 1) if entry.form), default=0)


def _pair_by_id(
    ours: dict[str, _Entry], theirs: dict[str, _Entry], system: Path, gold: Path
) -> list[Pair]:
    for id_, entry in ours.items():
        if id_ not in theirs:
            raise LfisValueError(f"{system}, line {entry.line}: the id {id_!r} is not in {gold}.")
    return [
        Pair(id_, ours[id_].form if id_ in ours else None, entry.form or LogicalForm(()))
        for id_, entry in theirs.items()
    ]


def _by_id(entries: list[_Entry], path: Path) -> dict[str, _Entry]:
    found: dict[str, _Entry] = {}
    for entry in entries:
        first = found.setdefault(str(entry.id), entry)
        if first.line != entry.line:
            raise LfisValueError(
                f"{path}, line {entry.line}: the id {entry.id!r} is also on line {first.line}."
            )
        if first is not entry and first.form and entry.form:
            found[str(entry.id)] = replace(first, form=joined([first.form, entry.form]))
    return found


def _read(path: Path, options: ReadOptions) -> list[_Entry]:
    with open_input(path, options) as file:
        for name in _FORM_COLUMNS:
            if not _JSON.match(file.head) and find_layout(file.head, name).header:
                return _table(next(read_grids(file, name)), name, path)
        numbered = enumerate((line.rstrip("\r\n") for line in file.checked_lines()), 1)
        lines = [(number, line) for number, line in numbered if not line.startswith("# ")]
    filled = [(number, line) for number, line in lines if line.strip()]
    if filled and _JSON.match(filled[0][1]):
        return [entry for number, line in filled for entry in _record(line, path, number)]
    if filled and all(re.match(r"[^\s(]+\t", line) for _, line in filled):
        last = max(line.rstrip("\t").count("\t") for _, line in filled)
        return [_row(line.split("\t"), last, 0, path, number) for number, line in filled]
    return [_Entry(number, None, _form(line, 0, path, number)) for number, line in lines]


def _table(grid: Grid, column: str, path: Path) -> list[_Entry]:
    rows = []
    for number, cells in grid.rows:
        if isinstance(cells, Failure):
            raise LfisValueError(f"{path}, line {number}: {cells.reason}")
        if isinstance(cells, list) and not (is_filler("".join(cells)) or cells[0][:2] == "# "):
            rows.append((number, cells))
    header = find_header([cells for _, cells in rows[:HEADER_SEARCH_ROWS]], column)
    if header is None:
        raise LfisValueError(f"{path} has no header row that names {column!r}.")
    names = list(map(folded, header.cells))
    columns = names.index(folded(column)), names.index("id") if "id" in names else None
    return [_row(cells, *columns, path, number) for number, cells in rows[header.position + 1 :]]


def _row(cells: list[str], column: int, id_column: int | None, path: Path, number: int) -> _Entry:
    cells = cells + [""] * (max(column, id_column or 0) + 1)
    id_ = None if id_column is None else cells[id_column].strip()
    if id_ == "":
        raise LfisValueError(f"{path}, line {number}: the id is empty.")
    offset = sum(len(cell) + 1 for cell in cells[:column])
    return _Entry(number, id_, _form(cells[column], offset, path, number))


def _record(line: str, path: Path, number: int) -> list[_Entry]:
    try:
        record = json.loads(line)
        texts = [sentence["logical_form"] or "" for sentence in record["sentences"]]
        forms = [from_senseval(text) for text in texts]
    except NotationError as error:
        raise LfisValueError(f"{path}, line {number}: {error.problem}") from None
    except (ValueError, KeyError, TypeError):
        raise LfisValueError(
            f"{path}, line {number}: this is not a record that `spacy-lfis annotate` wrote."
        ) from None
    id_ = str(record["id"]) if "id" in record else None
    return [_Entry(number, id_, form, from_record=True) for form in forms]


def _form(text: str, offset: int, path: Path, number: int) -> LogicalForm | None:
    if _UNREADABLE.search(text):
        raise LfisValueError(f"{path}, line {number}: this is not text. Save the file as UTF-8.")
    try:
        return from_senseval(text) if text.strip() else None
    except NotationError as error:
        column = error.column + offset
        raise LfisValueError(f"{path}, line {number}, column {column}: {error.problem}") from None
