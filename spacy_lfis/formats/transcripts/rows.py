"""A table with a row for each turn, as one document for each conversation."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import zip_longest
from statistics import median
from typing import Any

from spacy_lfis.formats.reading.records import (
    ColumnError,
    Item,
    Notice,
    ReadOptions,
    Record,
    find_column,
    folded,
    listed,
)
from spacy_lfis.formats.transcripts.cues import Cue, in_time_order, to_record
from spacy_lfis.formats.transcripts.switchboard import has_markup, without_markup
from spacy_lfis.text.stamps import seconds

_STARTS = ("start", "starttime", "begin", "begintime", "onset", "tmin", "xmin", "time", "timestamp")
_ENDS = ("end", "endtime", "stop", "offset", "tmax", "xmax")
_PER_SECOND = {"": 1, "s": 1, "sec": 1, "seconds": 1, "ms": 1000, "msec": 1000}
_GROUPS = tuple("conversation dialog interview session recording transcript file doc".split())
_SLOWEST_PACE = 30
"""Seconds a word."""


def join_turns(items: Iterable[Item], options: ReadOptions) -> Iterator[Item]:
    """A conversation's rows need not be adjacent, so a file is held until its last row."""
    sheets: dict[str, list[Record]] = defaultdict(list)
    for item in items:
        if not isinstance(item, Record) or item.corrected or item.mentions:
            yield item  # A corrected document is whole, and no turn of another.
            continue
        if not sheets[item.source]:
            _speaker(item, options, required=True)
        sheets[item.source].append(item)
    for rows in sheets.values():
        yield from _conversations(rows, options)


def _speaker(row: Record, options: ReadOptions, required: bool = False) -> tuple[str | None, str]:
    """The column's name, and the row's cell."""
    wanted = options.speaker_column or "speaker"
    column = find_column(row.fields, wanted, "--speaker-column")
    if column is None and required:
        raise ColumnError(f"no {wanted!r} among {listed(row.fields)}; check --speaker-column")
    cell = row.fields[column] if column else None
    return column, "" if cell is None else str(cell).strip().removesuffix(":")


def _conversations(rows: list[Record], options: ReadOptions) -> Iterator[Item]:
    first = rows[0]
    groups: dict[str, list[Record]] = defaultdict(list)
    name = first.source
    for row in rows:
        name = str(row.id).strip() if row.has_id else name
        groups[name].append(row)
    for row in rows:
        column, time = _time(row.fields, _STARTS)
        if column and time is None and (cell := str(row.fields[column] or "").strip()):
            reason = f"{cell[:40]!r} in {column!r} is no time into a recording"
            yield Notice(row.where, f"{reason}, so such turns get no turn_start")
            break
    if not any(row.has_id for row in rows):
        for column in first.fields:
            if folded(column).startswith(_GROUPS) and _varies(rows, column):
                hint = f"--id-column {column!r} makes one for each of its values"
                yield Notice(first.source, f"all rows are one document; {hint}")
    elif unnamed := [row for row in rows if not row.has_id and row.text.strip()]:
        yield Notice(unnamed[0].where, "rows with no id go on the conversation above them")
    elif len(groups) == len(rows) > 1:
        reason = "each row has an id of its own, so each is a document"
        yield Notice(first.source, f"{reason}; --id-column names the column of conversations")
    for name, group in groups.items():
        yield from _conversation(name, group, options)


def _conversation(name: str, rows: list[Record], options: ReadOptions) -> Iterator[Item]:
    first = rows[0]
    rows = [row for row in rows if row.text.strip()] or rows
    cues: list[Cue] = []
    unnamed = []
    for row in rows:
        column, speaker = _speaker(row, options)
        if not speaker and row.text.strip():
            unnamed.append(row)
        others = {key: value for key, value in row.fields.items() if key != column}
        times = _time(others, _STARTS)[1], _time(others, _ENDS)[1]
        cues.append(Cue(speaker or (cues[-1].speaker if cues else None), row.text, *times, others))
    if unnamed:
        yield Notice(unnamed[0].where, "rows with no speaker are given to the speaker above them")
    if _are_milliseconds(cues):
        yield Notice(first.where, "its times are read as milliseconds: nobody speaks so slowly")
        cues = [
            replace(cue, start_time=_thousandth(cue.start_time), end_time=_thousandth(cue.end_time))
            for cue in cues
        ]
    if (ordered := in_time_order(cues)) != cues:
        yield Notice(first.where, f"the rows of {name!r} were put in the order of their times")
    if any(has_markup(cue.text) for cue in cues):
        yield Notice(first.where, "left out what Switchboard's markup marks, such as false starts")
        ordered = list(without_markup(ordered))
    shared = {key: value for key, value in cues[0].metadata.items() if not _varies(rows, key)}
    record = to_record(first.source, ordered, shared)
    yield replace(record, id=first.id if first.has_id else name, line=first.line)


def _are_milliseconds(cues: list[Cue]) -> bool:
    """Whisper and ELAN write milliseconds under a plain ``start``. The pace of speech tells."""
    column, _ = _time(cues[0].metadata, _STARTS)
    # A chat log's timestamps count seconds, however far apart.
    if not column or folded(column) not in _STARTS[:5] or ":" in str(cues[0].metadata[column]):
        return False
    paces = []
    for cue, following in zip_longest(cues, cues[1:]):
        end = cue.end_time or (following and following.start_time)
        if end and cue.start_time is not None:
            paces.append((end - cue.start_time) / max(len(cue.text.split()), 1))
    return bool(paces) and _SLOWEST_PACE < median(paces) < 1000 * _SLOWEST_PACE


def _thousandth(time: float | None) -> float | None:
    return time and time / 1000


def _varies(rows: list[Record], column: str) -> bool:
    return any(row.fields.get(column) != rows[0].fields.get(column) for row in rows)


def _time(cells: Mapping[str, Any], names: tuple[str, ...]) -> tuple[str | None, float | None]:
    """The first column that is named for it, as ``start (ms)`` is, and the cell in seconds."""
    by_name = {folded(key).replace("(", "").replace(")", ""): key for key in cells}
    for name in names:
        for unit, per_second in _PER_SECOND.items():
            if key := by_name.get(name + unit):
                time = seconds(str(cells[key]))
                return key, None if time is None else time / per_second
    return None, None
