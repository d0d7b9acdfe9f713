"""Who says which stretch of a text."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy
from spacy.attrs import IDX
from spacy.tokens import Doc, Span

_LABEL = re.compile(
    r"(?:^|(?<=[\r\n]))(?:[^\S\r\n]|\ufeff|\x1b\[[0-9;]*m)*+"
    r"(?:[\[(]?\d\d?(?::\d\d){1,2}(?:[.,]\d+)?[\])]?[^\S\r\n]+)?"  # A time stamp.
    r"(?P<name>\w[\w.'’#-]{0,30}(?:[^\S\r\n][\w.'’#-]{1,30}){0,3})"
    r"(?:[^\S\r\n]*[\[(][^\])\r\n]{1,40}[\])])?"  # An aside, such as (laughing).
    r"[^\S\r\n]*:(?!//|(?<=\d:)\d)"
)


class Turn(NamedTuple):
    speaker: str | None
    """None for text before the first label."""
    start: int
    end: int


def find_turns(text: str) -> list[Turn]:
    """The words after each ``Name:`` that opens a line, up to the next.

    >>> find_turns("Ann: Hi.\\nBo: Hello.")
    [Turn(speaker='Ann', start=4, end=9), Turn(speaker='Bo', start=12, end=19)]
    """
    labels = list(_LABEL.finditer(text))
    counts = Counter(label["name"] for label in labels)

    def is_speaker(name: str) -> bool:
        # A wrapped line can open with "one thing:" or "The point is:". Those do not recur.
        if name.islower() and not labels[0]["name"].islower():
            return counts[name] > 1 and " " not in name
        words = name.split()
        return len(words) == 1 or not words[-1].islower() or counts[name] > 1 or name == first

    first = labels[0]["name"] if labels and not text[: labels[0].start()].strip() else None
    labels = [label for label in labels if is_speaker(label["name"])]
    starts = [label.start() for label in labels] + [len(text)]
    turns = [Turn(None, 0, starts[0])] if starts[0] else []
    for label, end in zip(labels, starts[1:], strict=True):
        turns.append(Turn(" ".join(label["name"].split()), label.end(), end))
    return turns


def looks_like_transcript(text: str) -> bool:
    start = text[:2000]
    speakers = [turn.speaker for turn in find_turns(start) if turn.speaker]
    lines = sum(1 for line in start.splitlines() if line.strip())
    return len(speakers) > len(set(speakers)) > 1 and 2 * len(speakers) > lines


def set_turns(doc: Doc, turns: Sequence[Turn]) -> None:
    if any(turn.speaker for turn in turns):
        doc.spans["turns"] = list(_turn_spans(doc, turns))


def _turn_spans(doc: Doc, turns: Sequence[Turn]) -> Iterator[Span]:
    starts = doc.to_array(IDX)
    for speaker, start, end in turns:
        first, last = numpy.searchsorted(starts, numpy.array([start, end], starts.dtype)).tolist()
        while first < last and doc[first].is_space:
            first += 1
        while first < last and doc[last - 1].is_space:
            last -= 1
        if speaker and first < last:
            yield Span(doc, first, last, label=speaker)
