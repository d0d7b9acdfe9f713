"""A document as the viewer lays it out: paragraphs, sentences, and phrases around their words."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from spacy_lfis.doc.annotations import Annotations
from spacy_lfis.formats.text import one_line
from spacy_lfis.formats.viewer.forms import ShownPredicate, shown_predicates
from spacy_lfis.text.stamps import STAMP

_TALLEST = 5
"""Phrases nested deeper than this are drawn no taller."""
_LINE_BREAK = re.compile(r"\r\n|[\r\n\v\f\x85\u2028\u2029]")
_BLANK_LINE = re.compile(r"\n\s*\n|\r\s*\r(?!\n)|\u2029")
_BULLET = re.compile(r"(?<!\S)(?:[-*+•‣◦▪·]|#+|\(?\d\d?[.)])$")
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")


@dataclass(slots=True)
class Phrase:
    start: int
    end: int
    label: str
    height: int = 0


class Piece(NamedTuple):
    kind: str
    """A phrase's ``open`` or ``close``, a ``word``, a ``space``, or an ``aside``."""
    text: str = ""
    char: int = 0
    phrase: Phrase | None = None


class Sentence(NamedTuple):
    pieces: list[Piece]
    height: int
    predicates: list[ShownPredicate]


@dataclass(slots=True)
class Paragraph:
    heading: str = ""
    """A speaker's label, as typed."""
    time: str = ""
    sentences: list[Sentence] = field(default_factory=list)


def paragraphs(found: Annotations, typed: str) -> list[Paragraph]:
    """``typed`` has the labels, bullets and stamps that are spaces in the Doc's own text."""
    phrases = _phrases_by_sentence(found)
    laid_out: list[Paragraph] = []
    reached, last_turn = 0, None
    last_line: list[Piece] = []
    for number, (start, end, form) in enumerate(found.sentences):
        if start == end:
            continue
        gap = typed[reached:start]
        trailing, leading = _around_line_break(gap) if laid_out else ("", gap)
        last_line += _aside(f" {trailing}") if _shown(trailing) else []
        leading = _shown(leading)
        turn, speaker = found.turn_at(start)
        if turn is not None and turn != last_turn:
            bullet = _BULLET.search(leading[-10:])
            label = leading.removesuffix(bullet[0]).rstrip() if bullet else leading
            time = "" if re.search(STAMP, label) else _clock(found, turn)
            laid_out.append(Paragraph(label or speaker or "", time))
            leading = bullet[0] if bullet else ""
        elif not laid_out or leading or _BLANK_LINE.search(gap):
            laid_out.append(Paragraph())
        last_line = _aside(f"{leading} ") if leading else []
        last_line += _pieces(found, typed, start, end, phrases[number])
        height = max((phrase.height for phrase in phrases[number]), default=0)
        predicates = list(shown_predicates(form)) if form else []
        laid_out[-1].sentences.append(Sentence(last_line, height, predicates))
        reached, last_turn = end, turn
    if rest := _shown(typed[reached:]):
        last_line += _aside(f" {rest}")
    return laid_out or [Paragraph(rest)]


def _around_line_break(gap: str) -> tuple[str, str]:
    trailing, *leading = _LINE_BREAK.split(gap, maxsplit=1)
    return trailing, "".join(leading)


def _shown(text: str) -> str:
    return one_line(_COLOUR_CODE.sub("", text).replace("\ufeff", "")).strip()


def _aside(text: str) -> list[Piece]:
    return [Piece("aside", one_line(_COLOUR_CODE.sub("", text)))]


def _clock(found: Annotations, turn: int) -> str:
    time = found.turn_details[turn].start_time
    if time is None:
        return ""
    minutes, seconds = divmod(int(time), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def _phrases_by_sentence(found: Annotations) -> dict[int, list[Phrase]]:
    """Outer phrases first, each with the depth of those inside it."""
    phrases = [Phrase(*mark.extent, mark.label) for mark in found.marks]
    phrases += [Phrase(*extent, "non-referential") for extent in found.non_referential]
    phrases.sort(key=lambda phrase: (phrase.start, -phrase.end))
    later: list[Phrase] = []
    for phrase in reversed(phrases):
        while later and later[-1].start < phrase.end:
            phrase.height = min(max(phrase.height, later.pop().height + 1), _TALLEST)
        later.append(phrase)
    by_sentence = defaultdict(list)
    for phrase in phrases:
        for number in range(found.sentence_at(phrase.start), found.sentence_at(phrase.end - 1) + 1):
            by_sentence[number].append(phrase)
    return by_sentence


def _pieces(
    found: Annotations, typed: str, start: int, end: int, phrases: list[Phrase]
) -> Iterator[Piece]:
    starts, ends = found.tokens
    waiting = phrases[::-1]
    inside: list[Phrase] = []
    first, after = bisect_left(starts, start), bisect_left(starts, end)
    for i in range(first, after):
        if i > first and (gap := typed[ends[i - 1] : starts[i]]):
            yield from [Piece("space")] if gap.isspace() else _aside(gap)
        while waiting and waiting[-1].start <= starts[i]:
            inside.append(waiting.pop())
            yield Piece("open", phrase=inside[-1])
        yield Piece("word", typed[starts[i] : ends[i]].replace("\0", "\ufffd"), starts[i])
        following = starts[i + 1] if i + 1 < after else len(typed)
        ended = next((n for n, phrase in enumerate(inside) if phrase.end <= following), None)
        if ended is not None:
            yield from [Piece("close")] * (len(inside) - ended)
            # Elements cannot cross, so a phrase that outlasts its neighbour goes on in a new one.
            waiting += reversed([phrase for phrase in inside[ended:] if phrase.end > following])
            del inside[ended:]
