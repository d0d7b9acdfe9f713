"""Who says which stretch of a text, and when."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy
from spacy.attrs import IDX
from spacy.tokens import Doc, Span

from spacy_lfis.doc.turn_storage import TurnDetails, put_details
from spacy_lfis.text.abbreviations import ends_sentence
from spacy_lfis.text.labels import Label, find_labels, labels_of, name_key
from spacy_lfis.text.stamps import find_unspoken, stamp_times

_NAMED_IN_A_NOTE = 5


class Turn(NamedTuple):
    speaker: str | None
    """None for text before the first label, and where the file names nobody."""
    start: int
    end: int
    start_time: float | None = None
    end_time: float | None = None
    metadata: Mapping[str, Any] | None = None
    unspoken: tuple[tuple[int, int], ...] = ()
    """Stretches of the turn that are not words, such as stamps and ``[laughs]``."""


class Names:
    """One spelling for each speaker: the first, whatever the case and spacing of later ones."""

    def __init__(self) -> None:
        self._spellings: dict[str, str] = {}

    def of(self, name: str) -> str:
        name = " ".join(name.split())
        return self._spellings.setdefault(name_key(name), name)


def turns_after(labels: list[Label], text: str) -> list[Turn]:
    """The words after each label, up to the next.

    >>> text = "Ann: Hi.\\n[01:05] Bo: Hello."
    >>> [turn[:4] for turn in turns_after(find_labels(text)[0], text)]
    [('Ann', 4, 9, None), ('Bo', 20, 27, 65.0)]
    """
    names = Names()
    starts = [label.start for label in labels] + [len(text)]
    turns = [Turn(None, 0, starts[0])] if starts[0] else []
    for label, end in zip(labels, starts[1:], strict=True):
        turns.append(Turn(names.of(label.name), label.end, end, *label_details(label)))
    return [with_unspoken(text, turn) for turn in _whole_sentences(turns, text)]


def _whole_sentences(turns: list[Turn], text: str) -> list[Turn]:
    """Join a speaker's turns that were cut in mid-sentence, if the text has full stops at all."""
    said = [text[turn.start : turn.end].strip() for turn in turns]
    finished = [ends_sentence(*two) for two in zip(said, [*said[1:], ""], strict=False)]
    goes_on = [one.speaker == other.speaker for one, other in pairwise(turns)] + [False]
    last_words = [done for done, more in zip(finished, goes_on, strict=False) if not more]
    if sum(last_words) < 0.8 * len(last_words):
        return turns
    joined = turns[:1]
    for turn, done, more in zip(turns[1:], finished, goes_on, strict=False):
        label = text[joined[-1].end : turn.start]
        if more and not (done or turn.metadata) and f"{turn.speaker}" in label:
            joined[-1] = joined[-1]._replace(end=turn.end, end_time=turn.end_time)
        else:
            joined.append(turn)
    return joined


def label_details(label: Label) -> TurnDetails:
    start_time, end_time = stamp_times(label.stamp or "")
    metadata = {"aside": label.aside} if label.aside else {}
    if label.stamp and start_time is None:
        metadata["stamp"] = label.stamp.strip("[](){}<> ")
    return TurnDetails(start_time, end_time, metadata)


def with_unspoken(text: str, turn: Turn) -> Turn:
    marks = list(find_unspoken(text, turn.start, turn.end))
    marks += labels_of(turn.speaker, text, turn.start, turn.end) if turn.speaker else []
    unspoken, reached = [], 0
    for start, end in sorted(marks):
        if end > reached:
            unspoken.append((max(start, reached), end))
            reached = end
    return turn._replace(unspoken=tuple(unspoken))


def spoken_text(text: str, turns: Iterable[Turn]) -> str:
    """The text at the same offsets, with spaces for what the turns mark as unspoken."""
    parts, reached = [], 0
    for turn in turns:
        for start, end in turn.unspoken:
            parts += [text[reached:start], " " * (end - start)]
            reached = end
    return "".join([*parts, text[reached:]])


def looks_like_transcript(text: str) -> bool:
    start = text[:2000]
    labels, _ = find_labels(start)
    speakers = {label.name for label in labels}
    lines = sum(1 for line in start.splitlines() if line.strip())
    # A timetable has times and titles too, with nothing between them.
    says = [start[one.end : following.start].strip() for one, following in pairwise(labels)]
    is_timed = bool(says) and all(says) and all(label.stamp for label in labels)
    return is_timed or (len(labels) > len(speakers) > 1 and 2 * len(labels) > lines)


def label_doubts(
    text: str, labels: list[Label], passed_over: list[Label], *, lines: bool
) -> list[str]:
    """What the user should check among a text's labels. ``lines`` adds their line numbers."""
    counts = Counter(label.key for label in labels)
    doubts = []
    if passed_over:
        doubts.append(f"read as words, not as a speaker's label: {_list(passed_over, text, lines)}")
    # In a short exchange it is no surprise that someone speaks once.
    if len(labels) > len(counts) and (len(counts) > 2 or len(labels) > 4):
        if once := [label for label in labels if counts[label.key] == 1]:
            doubts.append(f"taken as a speaker, but speaks only once: {_list(once, text, lines)}")
    return doubts


def _list(labels: list[Label], text: str, lines: bool) -> str:
    named = []
    for label in sorted(labels, key=lambda label: label.start)[:_NAMED_IN_A_NOTE]:
        line = len(text[: label.end].splitlines())
        named.append(f"{label.name!r} (line {line})" if lines else repr(label.name))
    more = len(labels) - len(named)
    return ", ".join(named) + (f" and {more:,} more" if more else "")


def set_turns(doc: Doc, turns: Sequence[Turn]) -> None:
    """A turn with a time and no speaker has an empty label."""
    if known := [t for t in turns if t.speaker or t.start_time is not None or t.metadata]:
        doc.spans["turns"] = list(_turn_spans(doc, known))


def _turn_spans(doc: Doc, turns: Sequence[Turn]) -> Iterator[Span]:
    starts = doc.to_array(IDX)
    for turn in turns:
        bounds = numpy.array([turn.start, turn.end], starts.dtype)
        first, last = numpy.searchsorted(starts, bounds).tolist()
        while first < last and doc[first].is_space:
            first += 1
        while first < last and doc[last - 1].is_space:
            last -= 1
        if first < last:
            span = Span(doc, first, last, label=turn.speaker or "")
            put_details(span, TurnDetails(turn.start_time, turn.end_time, turn.metadata or {}))
            yield span
