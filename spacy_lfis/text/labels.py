"""Speakers' labels in typed text. What recurs in a label's place is a speaker, however spelled.

A layout is a place for a name on its line: before a colon, after a stamp, in brackets. The name
itself may be any short text. Its spelling matters only for one that occurs once.
"""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize

from spacy.lang.en.stop_words import STOP_WORDS

from spacy_lfis.text.stamps import (
    BARE_STAMP,
    ENCLOSED_STAMP,
    LINE_END,
    LINE_START,
    SPACE,
    STAMP,
    is_unspoken,
)

_INDENT = rf"{LINE_START}(?:{SPACE}|\ufeff|\x1b\[[0-9;]*m)*+"
_NAME = r"(?P<name>(?![-–—>])[^\s:：][^:：\t\r\n]{0,79}?(?<=\S))"
_BOLD = r"(?:\*\*?|__)?+"
_ASIDE = rf"(?:{SPACE}*+(?!{ENCLOSED_STAMP})[\[(](?P<aside>[^\])\r\n]{{1,200}})[\])])?"
_WHO = rf"{_BOLD}(?P<open>[\[(])?{_NAME}(?(open)[\])]){_BOLD}{_ASIDE}"
_BEFORE = rf"(?:(?P<before>(?>{STAMP}))(?:{SPACE}*+(?:[-–—|]|:(?!\d)))?{SPACE}*+)"
_AFTER = rf"(?:{SPACE}*+(?:[-–—|,]{SPACE}++)?(?P<after>{ENCLOSED_STAMP}|(?<!\S){BARE_STAMP}))"
_LEAD = rf"(?P<lead>\d{{1,4}}[.)]?{SPACE}++(?=[A-Z\[])|>>{SPACE}*+|[-–—]{SPACE}*+)?"
_COLON = r"[:：](?!//|(?<=\d:)\d)"
_WORDS_BELOW = rf"{SPACE}*+{LINE_END}(?=\s*+(?!{STAMP})\S)"


class _Layout(NamedTuple):
    pattern: re.Pattern[str]
    is_plain: bool
    """Ordinary prose can match it, so it counts only if much of the file does."""


def _layout(pattern: str, is_plain: bool = False) -> _Layout:
    return _Layout(re.compile(_INDENT + pattern), is_plain)


_WITH_COLON = _layout(
    rf"(?=[^\r\n]{{1,400}}?[:：]){_LEAD}{_BEFORE}?+{_WHO}{_AFTER}?{SPACE}*+{_COLON}(?:\*\*|__(?=\s))?"
)
_LAYOUTS = (
    _WITH_COLON,
    _layout(rf"(?=[^:\r\n]{{1,300}}:\d){_WHO}{_AFTER}{SPACE}*+{LINE_END}"),
    _layout(rf"{_BEFORE}{_WHO}(?<![.,?!]){_WORDS_BELOW}"),
    _layout(rf"(?=[\d:.,]++ -->){_BEFORE}[\r\n]++{_NAME}(?<![.,?!]){_WORDS_BELOW}"),
    _layout(rf"{_BEFORE}?+{_NAME}{SPACE}*?\t(?=\S)"),
    _layout(rf"{_LEAD}{_BEFORE}?+[\[(<{{]{_NAME}[\])>}}](?!\S)", is_plain=True),
    _layout(rf"{_BEFORE}?+{_NAME} ?[–—]++(?= \S)", is_plain=True),
    _layout(rf"{_BEFORE}?+{_NAME}(?: ?[;>]| [-|]++)(?= \S)", is_plain=True),
    _layout(r"(?P<name>[QA]|[A-Z]{3,}(?: [A-Z]+){0,3})\.(?= \S)(?! [A-Z]+:)", is_plain=True),
    _layout(
        rf"(?<![^\r\n][\r\n])(?<![^\r\n]\r\n){_WHO}(?<![.,?!]){SPACE}*+(?=(?:\r\n?|\n)\S)", True
    ),
)
_STAMP_ABOVE = re.compile(rf"{_INDENT}(?P<stamp>{STAMP}){SPACE}*+[\r\n]\s*+\Z")
_STAMP_BELOW = re.compile(
    rf"\s*+(?P<stamp>(?P<sure>{ENCLOSED_STAMP}|(?=\d+:\d+:){BARE_STAMP}(?=\s))|{BARE_STAMP}(?=\s))"
)
_HEADINGS = frozenset(
    "agenda aim attendees attention background caution comment comments conclusion context date "
    "description disclaimer duration edit error example file hint important key language length "
    "location n.b nb note notes notice p.s participants place problem ps reason reminder result "
    "setting source speakers step summary time tip title topic transcriber transcript update "
    "venue warning".split()
)
_DATE = re.compile(r"^\d{1,4}[/.-]\d\d?[/.-]\d{1,4}\b|\d\w*,? (\w+,? )?(19|20)\d\d(,| at)?$")
_NO_NAME = re.compile(r"[?!]|\s(19|20)\d\d\b|^[\W\d]{3,}$|^[\W_]+$")
"""A question, a year, a number or a sign."""
_LONGEST_STAMP_LINE = 100


@dataclass(frozen=True, slots=True)
class Label:
    name: str
    start: int
    end: int
    stamp: str | None = None
    aside: str | None = None
    is_listed: bool = False
    """A bullet or a number stands before it."""

    @property
    def key(self) -> str:
        return name_key(self.name)


@lru_cache(maxsize=1 << 10)
def name_key(name: str) -> str:
    """What two spellings of one speaker's name have in common.

    >>> name_key("Ａｎｎ  LEE.")
    'ann lee'
    """
    return " ".join(normalize("NFKC", name).casefold().split()).rstrip(".")


def find_labels(text: str) -> tuple[list[Label], list[Label]]:
    """The labels that name speakers, and those that look like one but are taken as words.

    >>> taken, others = find_labels("bo@x.org: Hi.\\nWarning: loud.\\nbo@x.org: Bye.")
    >>> [label.name for label in taken], [label.name for label in others]
    (['bo@x.org', 'bo@x.org'], ['Warning'])
    """
    lines = sum(1 for line in text.splitlines() if line.strip())
    found = {layout: _candidates(layout, text, 0, len(text)) for layout in _LAYOUTS}
    likely = {layout: _speakers(labels, lines) for layout, labels in found.items()}
    habits = [
        layout
        for layout, labels in likely.items()
        if layout is _WITH_COLON
        or _is_habit(layout, labels, len(found[layout]), len(likely[_WITH_COLON]), lines, text)
    ]
    habits.sort(key=lambda layout: -len(likely[layout]))
    known = {label.key for label in likely[habits[0]]}
    if habits[0] is not _WITH_COLON:  # Then text before a colon is a label only if it recurs.
        counts = Counter(label.key for label in likely[_WITH_COLON])
        likely[_WITH_COLON] = [
            x for x in likely[_WITH_COLON] if x.key in known or counts[x.key] > 1
        ]
    by_line: dict[int, Label] = {}
    for layout in dict.fromkeys([*habits, *_LAYOUTS]):
        strays = (one for one in found[layout] if one.key in known and not layout.is_plain)
        for label in likely[layout] if layout in habits else strays:
            by_line.setdefault(label.start, label)
    taken: list[Label] = []
    for _, label in sorted(by_line.items()):
        if not taken or label.start >= taken[-1].end:
            taken.append(label)
    doubtful = {
        label.start: label
        for layout in reversed(_LAYOUTS)
        for label in found[layout]
        if label.start not in by_line
        and (label.key in known or (layout is _WITH_COLON and _could_be_name(label.name)))
    }
    return _with_nearby_stamps(text, _told_apart(taken)), list(doubtful.values())


def labels_of(name: str, text: str, start: int, end: int) -> list[tuple[int, int]]:
    """Where this speaker's label stands again inside ``text[start:end]``."""
    if len(text[start:end].strip().splitlines()) < 2 or name not in text[start:end]:
        return []
    found = (one for layout in _LAYOUTS[:-1] for one in _candidates(layout, text, start, end))
    return [(label.start, label.end) for label in found if label.name == name]


def _candidates(layout: _Layout, text: str, start: int, end: int) -> list[Label]:
    labels = []
    for match in layout.pattern.finditer(text, start, end):
        parts = match.groupdict()
        name, stamp = " ".join(match["name"].split()), parts.get("before") or parts.get("after")
        is_mark = layout.is_plain and (is_unspoken(f"({name})") or name.isdigit())
        is_spelled = layout is _WITH_COLON or any(map(str.isalnum, name))  # Such as "???:".
        if is_spelled and not (is_mark or _DATE.search(name)):
            labels.append(
                Label(name, *match.span(), stamp, parts.get("aside"), bool(parts.get("lead")))
            )
    return labels


def _speakers(labels: list[Label], lines: int) -> list[Label]:
    """Those of one layout's labels that name speakers, supposing that the file uses it."""
    counts = Counter(label.key for label in labels)
    is_every_line = len(labels) >= lines or all(label.stamp for label in labels)
    mostly_names = 2 * sum(_is_name(label.name) for label in labels) > len(labels)
    is_any_spelling = len(labels) > 1 and (is_every_line or not (mostly_names or labels[0].start))
    all_listed = all(label.is_listed for label in labels)

    def is_speaker(label: Label) -> bool:
        # A wrapped line can open with "he said:" or "The point is:".
        is_clause = mostly_names and _is_clause(label.name)
        if counts[label.key] > 1:
            return not is_clause or is_every_line or 5 * counts[label.key] > len(labels)
        if label.key in _HEADINGS or _NO_NAME.search(label.name) or is_clause:
            return False
        if label.is_listed and not all_listed:  # "- Paint: two tins"
            return False
        is_placed = is_any_spelling or not label.start
        return _is_name(label.name) or (is_placed and _could_be_name(label.name))

    return list(filter(is_speaker, labels))


def _is_habit(
    layout: _Layout, labels: list[Label], candidates: int, with_colons: int, lines: int, text: str
) -> bool:
    """Whether the file labels its turns in this layout, which has no colon."""
    if 2 * len(labels) <= candidates:
        return False
    recurs = len(labels) > len({label.key for label in labels})
    opens = not text[: labels[0].start].strip()
    outnumbers = len(labels) > max(with_colons, 1)
    if not layout.is_plain:
        return outnumbers or (bool(labels[0].stamp) and (opens or recurs))
    are_names = all(_is_name(label.name) and not label.name.isupper() for label in labels)
    fills, named = 4 * len(labels) >= lines, opens and are_names
    return outnumbers and ((recurs and (fills or named)) or (named and len(labels) == lines))


def _is_name(name: str) -> bool:
    """*Ann*, *Maria de la Cruz*, *speaker 2* and *bo@x.org* are; *She told Ann* is not."""
    first, *_ = words = name.split()
    if len(words) <= 2 and re.search(r"[@_]|\d$", name):
        return not _is_function_word(first)
    lower = [word for word in words if word.islower()]
    return not (first.islower() or words[-1].islower() or any(len(word) > 3 for word in lower))


def _could_be_name(name: str) -> bool:
    return len(name.split()) <= 4 or _is_name(name)


def _is_clause(name: str) -> bool:
    first, *rest = name.split()
    return (
        bool(rest)
        and not _is_name(name)
        and (_is_function_word(first) or _is_function_word(rest[-1]))
    )


def _is_function_word(word: str) -> bool:
    return word.lower() in STOP_WORDS and word.lower() != "the"


def _told_apart(labels: list[Label]) -> list[Label]:
    """*Bo (Acme)* and *Bo (Borex)* are two people, where both recur and no plain *Bo* speaks."""
    asides: dict[str, Counter[str | None]] = defaultdict(Counter)
    for label in labels:
        asides[label.key][label.aside] += 1
    shared = {k for k, n in asides.items() if len(n) > 1 and not n[None] and min(n.values()) > 1}
    return [
        replace(one, name=f"{one.name} ({one.aside})", aside=None) if one.key in shared else one
        for one in labels
    ]


def _with_nearby_stamps(text: str, labels: list[Label]) -> list[Label]:
    """A stamp may also stand on the line above a label, or before its first word."""
    below = [_STAMP_BELOW.match(text, label.end) for label in labels]
    # One "Bob: 10:30 suits me" is no stamp.
    is_habit = sum(map(bool, below)) > max(len(labels) / 2, 1)
    limits = [label.start for label in labels[1:]] + [len(text)]
    widened: list[Label] = []
    for label, after, limit in zip(labels, below, limits, strict=False):
        reach = max(widened[-1].end if widened else 0, label.start - _LONGEST_STAMP_LINE)
        if label.stamp is None:
            if before := _STAMP_ABOVE.search(text, reach, label.start):
                label = replace(label, start=before.start(), stamp=before["stamp"])
            elif after and after.end() <= limit and (after["sure"] or is_habit):
                label = replace(label, end=after.end(), stamp=after["stamp"])
        widened.append(label)
    return widened
