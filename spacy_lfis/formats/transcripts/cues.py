"""Stretches of speech, from whatever format, as one text with a line for each turn."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import accumulate
from typing import Any

from spacy_lfis.formats.reading.records import Notice, Record
from spacy_lfis.text.abbreviations import ends_sentence
from spacy_lfis.text.labels import find_labels
from spacy_lfis.text.turns import Names, Turn, label_details, label_doubts, with_unspoken

_LONGEST_PAUSE = 1.0
"""Seconds. Where nothing is punctuated, a longer silence ends a turn."""


@dataclass(frozen=True, slots=True)
class Cue:
    speaker: str | None
    text: str
    start_time: float | None = None
    end_time: float | None = None
    metadata: Mapping[str, Any] = field(default_factory=dict)
    carries_on: bool = False
    """It has no label of its own, so whoever spoke last is still speaking."""

    def pause_after(self, last: "Cue") -> float:
        """In seconds."""
        return (self.start_time or 0) - (last.end_time or 0)


def to_record(name: str, cues: Iterable[Cue], fields: Mapping[str, Any] | None = None) -> Record:
    """A turn for each cue. The text is the talk as one would type it: ``Name: words``."""
    names = Names()
    lines, turns, reached = [], [], 0
    for cue in cues:
        if not (words := cue.text.strip()):
            continue
        speaker = names.of(cue.speaker or "") or None
        lines.append(f"{speaker}: {words}\n" if speaker else f"{words}\n")
        reached += len(lines[-1])
        end = reached - 1
        turns.append(
            Turn(speaker, end - len(words), end, cue.start_time, cue.end_time, cue.metadata)
        )
    text = "".join(lines)
    record = Record(name, text, name, fields=dict(fields or {}))
    return with_turns(record, [with_unspoken(text, turn) for turn in turns])


def with_turns(record: Record, turns: Sequence[Turn]) -> Record:
    """The record with its turns. Their metadata's keys become fields, to get table columns."""
    varying = dict.fromkeys(name for turn in turns for name in turn.metadata or ())
    return replace(record, turns=tuple(turns), fields=varying | record.fields)


def in_time_order(cues: list[Cue]) -> list[Cue]:
    """A cue with no time stays behind the one that it follows."""
    times, latest = [], 0.0
    for cue in cues:
        latest = latest if cue.start_time is None else cue.start_time
        times.append(latest)
    return [cues[i] for i in sorted(range(len(cues)), key=times.__getitem__)]


def with_typed_speakers(name: str, cues: list[Cue]) -> tuple[list[Cue], list[Notice]]:
    """Take ``Name:`` from the start of each cue that has it, and no speaker yet."""
    lines = ["" if cue.speaker else " ".join(cue.text.split()) for cue in cues]
    text = "\n".join(lines)
    labels, passed_over = find_labels(text)
    is_sparse = len(labels) == 1 or 4 * len(labels) < len(lines)
    if labels and labels[0].start and is_sparse and len({x.key for x in labels}) == len(labels):
        # Else one "Listen: ..." would be the speaker of all that follows.
        labels, passed_over = [], [*labels, *passed_over]
    by_start = {label.start: label for label in labels}
    labelled, start = [], 0
    for cue, line in zip(cues, lines, strict=True):
        if label := by_start.get(start):
            words, metadata = line[label.end - start :], label_details(label).metadata
            cue = replace(cue, speaker=label.name, text=words, metadata=metadata, carries_on=False)
        labelled.append(cue)
        start += len(line) + 1
    doubts = label_doubts(text, labels, passed_over, lines=False)
    return labelled, [Notice(name, doubt) for doubt in doubts]


def joined(cues: list[Cue]) -> Iterator[Cue]:
    """Cues are cut to fit a screen or a breath: put together those of one turn or sentence."""
    punctuated = any(ends_sentence(cue.text) for cue in cues)
    spoken = accumulate(
        cues, lambda last, cue: replace(cue, speaker=last.speaker) if cue.carries_on else cue
    )
    return merged(spoken, partial(_goes_on, punctuated=punctuated))


def merged(cues: Iterable[Cue], goes_on: Callable[[Cue, Cue], bool]) -> Iterator[Cue]:
    """One cue for each run in which every cue goes on from the one before."""
    runs: list[list[Cue]] = []
    for cue in cues:
        if not (runs and goes_on(runs[-1][-1], cue)):
            runs.append([])
        runs[-1].append(cue)
    for run in runs:
        words = " ".join(word for cue in run for word in cue.text.split())
        # Subtitles mark a sentence that runs on with dots on both sides of the cut.
        words = re.sub(r"(?:\.\.\.|…) (?:\.\.\.|…) ?", " ", words)
        yield replace(run[0], text=words, end_time=run[-1].end_time)


def _goes_on(last: Cue, cue: Cue, punctuated: bool) -> bool:
    if cue.speaker != last.speaker or not (cue.speaker or cue.carries_on):
        return False
    if (cue.speaker and cue.carries_on) or cue.text.lstrip().startswith(("...", "…")):
        return True
    if cue.metadata or ends_sentence(last.text, cue.text):
        return False
    return punctuated or cue.pause_after(last) < _LONGEST_PAUSE
