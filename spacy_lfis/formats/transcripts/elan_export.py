"""ELAN's tab-delimited export: a row for each annotation, or a column for each tier."""

import csv
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import takewhile

from spacy_lfis.errors import LfisValueError
from spacy_lfis.formats.reading.files import InputFile
from spacy_lfis.formats.reading.records import Item, ReadOptions
from spacy_lfis.formats.transcripts.cues import Cue
from spacy_lfis.formats.transcripts.tiers import Tier, read_tiers
from spacy_lfis.text.stamps import seconds

_TIME = re.compile(r"\d+(?::\d\d){0,3}(?:[.,]\d+)?")
_CELL = re.compile(r'("(?:[^"]|"")*+"|[^\t]*)\t')
_TIME_TITLE = re.compile(r"(?:begin time|end time|duration)\b", re.IGNORECASE)


def read(file: InputFile, options: ReadOptions) -> Iterator[Item]:
    """An export of several files gives a document for each."""
    files: dict[str, dict[tuple[str, str | None], Tier]] = defaultdict(dict)
    titles: list[str] = []
    for number, line in enumerate(file.markup().splitlines(), 1):
        if not line.strip() or line.lstrip('"').startswith("#"):
            continue
        cells = [_unquoted(cell.strip()) for cell in _CELL.findall(line + "\t")]
        if _TIME_TITLE.match(cells[0]):
            titles = cells
            continue
        origin = ""
        while cells[-1].lower().endswith(".eaf"):
            origin = cells.pop()
        annotations = _in_columns(cells, titles) if titles else _in_row(cells, number)
        for name, participant, cue in annotations:
            tier = files[origin].setdefault((name, participant), Tier(name, [], participant))
            tier.cues.append(cue)
    for origin, tiers in files.items():
        name = f"{file.name}#{origin}" if len(files) > 1 else file.name
        yield from read_tiers(name, list(tiers.values()), options)


def _unquoted(cell: str) -> str:
    is_quoted = re.fullmatch(r'"(?:[^"]|"")*+"', cell)
    return next(csv.reader([cell]))[0] if is_quoted else cell


def _in_row(cells: list[str], line: int) -> Iterator[tuple[str, str | None, Cue]]:
    """A tier, perhaps its participant, one or more times, and the words."""
    # A tier or a participant may be called "1".
    first = next((i for i in (1, 2) if _are_times(cells[i : i + 2])), None)
    if first is None:
        raise LfisValueError(f"line {line} lacks the tier, begin and end of ELAN's export")
    times = list(takewhile(_TIME.fullmatch, cells[first:-1]))
    if len(times) > 1:  # Else the annotation is empty, and its tab was trimmed.
        participant = cells[1] if first == 2 else None
        yield cells[0], participant, Cue(None, cells[first + len(times)], *_extent(times))


def _in_columns(cells: list[str], titles: list[str]) -> Iterator[tuple[str, None, Cue]]:
    count = len(list(takewhile(_TIME_TITLE.match, titles)))
    for name, words in zip(titles[count:], cells[count:], strict=False):
        yield name, None, Cue(None, words, *_extent(cells[:count]))


def _are_times(cells: list[str]) -> bool:
    if len(cells) < 2 or not all(map(_TIME.fullmatch, cells)):
        return False
    return cells[1].isdigit() or not cells[0].isdigit()


def _extent(times: list[str]) -> tuple[float | None, float | None]:
    """Begin, end and duration may each come in several notations, in the same order."""
    notation = re.sub(r"\d", "", times[0])
    alike = (_seconds(time) for time in times if re.sub(r"\d", "", time) == notation)
    start, end, *_ = *alike, None
    return start, end


def _seconds(time: str) -> float | None:
    return int(time) / 1000 if time.isdigit() else seconds(time)
