"""Speakers' labels as people and programs type them, and the lines that only look like one."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from spacy_lfis.text.stamps import BARE_STAMP, ENCLOSED_STAMP, LINE_END, LINE_START, SPACE, STAMP

_INDENT = rf"{LINE_START}(?:{SPACE}|\ufeff|\x1b\[[0-9;]*m)*+"
_WORD = r"[\w.'’#&/\u0300-\u036f-]{1,30}"
_NAME = rf"(?P<name>(?=\w){_WORD}(?:,?{SPACE}{{1,2}}{_WORD}){{0,3}}?)"
_CAPITALS = rf"(?P<name>(?![a-z])(?=[^\W\d]){_WORD}(?:,? (?![a-z]){_WORD}){{0,3}}?)"
_ASIDE = rf"(?:{SPACE}*+(?!{ENCLOSED_STAMP})[\[(](?P<aside>[^\])\r\n]{{1,40}})[\])])?"
_BEFORE = rf"(?:(?P<before>{STAMP})(?:{SPACE}*+(?:[-–—|]|:(?!\d)))?{SPACE}*+)"
_AFTER = rf"(?:{SPACE}*+(?:[-–—|,]{SPACE}++)?(?P<after>{ENCLOSED_STAMP}|(?<!\S){BARE_STAMP}))"
_LEAD = rf"(?:(?:\d{{1,4}}[.)]?{SPACE}++(?=[A-Z\[])|>>{SPACE}*+|[-–—]{SPACE}*+(?=[A-Z]))?)"
_BOLD = r"(?:\*\*?|__)?+"
_COLON = r"[:：](?!//|(?<=\d:)\d)"

_WITH_COLON = re.compile(
    rf"{_INDENT}(?P<lead>{_LEAD}){_BEFORE}?{_BOLD}(?P<open>\[)?{_NAME}(?(open)\]){_BOLD}"
    rf"{_ASIDE}{_AFTER}?"
    rf"{SPACE}*+{_COLON}(?:\*\*|__(?=\s))?"
)
# These could be words, so each counts only where it is the file's habit.
_WITHOUT_COLON = [
    re.compile(_INDENT + pattern)
    for pattern in (
        rf"{_BOLD}\[?{_CAPITALS}\]?{_BOLD}{_ASIDE}{_AFTER}{SPACE}*+{LINE_END}",
        rf"{_BEFORE}{_CAPITALS}{_ASIDE}(?<![.,]){SPACE}*+{LINE_END}",
        rf"(?=[\d:.,]++ -->){_BEFORE}[\r\n]++{_CAPITALS}(?<![.,]){SPACE}*+(?=[\r\n]++\S)",
        rf"{_BEFORE}?{_CAPITALS}{SPACE}*?\t(?=\S)",
        rf"{_BEFORE}?<(?P<name>[^\W\d][\w-]{{0,30}})>(?= )",
    )
]
_STAMP_ABOVE = re.compile(rf"{_INDENT}(?P<stamp>{STAMP}){SPACE}*+[\r\n]\s*+\Z")
_STAMP_BELOW = re.compile(
    rf"\s*+(?P<stamp>(?P<sure>{ENCLOSED_STAMP}|(?=\d+:\d+:){BARE_STAMP}(?=\s))|{BARE_STAMP}(?=\s))"
)
_LOOKALIKE = re.compile(
    rf"{_INDENT}{_BEFORE}?(?:"
    rf"[*\[(\"]?(?P<name>(?:(?![a-z]){_WORD},? (?:(?:of|the|and|de|van|von) ){{0,2}}){{0,7}}"
    rf"(?![a-z]){_WORD})[*\])\"]?(?: \([^()\r\n]{{1,200}}\))?{_COLON}"
    rf"|\[?(?P<short>[A-Z]{_WORD}(?: [A-Z\d]{_WORD}?)?)(?:\]| ?[;>]| [-–—]+)(?= [A-Z]))"
)
_HEADINGS = frozenset(
    "agenda aim attendees attention background caution comment comments conclusion context date "
    "description disclaimer duration edit error example file hint important key language length "
    "location n.b. nb note notes notice p.s. participants place problem ps reason reminder result "
    "setting source speakers step summary time tip title topic transcriber transcript update "
    "venue warning".split()
)
_LONGEST_STAMP_LINE = 100


@dataclass(frozen=True, slots=True)
class Label:
    name: str
    start: int
    end: int
    stamp: str | None = None
    aside: str | None = None


def find_labels(text: str) -> tuple[list[Label], list[Label]]:
    """The labels that name speakers, and those that are better taken as words."""
    with_colons = _with_colons(text)
    found = {label.start: label for label in [*_habitual(text, with_colons), *with_colons]}
    candidates = list(_apart(found[start] for start in sorted(found)))
    counts = Counter(label.name.casefold() for label in candidates)
    opens = bool(candidates) and not text[: candidates[0].start].strip()

    def is_speaker(label: Label) -> bool:
        name, first = label.name, candidates[0].name
        recurs = counts[name.casefold()] > 1
        if name.casefold() in _HEADINGS:
            return False
        # A wrapped line can open with "one thing:" or "The point is:". Those do not recur.
        if name.islower() and not first.islower():
            return recurs and " " not in name
        if "," in name:
            return name.istitle() and (recurs or "," in first)
        words = name.split()
        return len(words) == 1 or not words[-1].islower() or recurs or (opens and name == first)

    taken: list[Label] = []
    passed_over: list[Label] = []
    for label in candidates:
        (taken if is_speaker(label) else passed_over).append(label)
    return _with_nearby_stamps(text, taken), passed_over


def find_lookalikes(text: str, speakers: Iterable[str]) -> Iterator[Label]:
    """Lines that open with something like a label, in any shape."""
    known = {name.casefold() for name in speakers}
    found = list(_LOOKALIKE.finditer(text))
    counts = Counter(match["short"] for match in found)
    for match in found:
        name = match["name"] or match["short"]
        if match["name"] or name.casefold() in known or counts[name] > 1 or not known:
            yield Label(name, *match.span())


def _label(match: re.Match[str]) -> Label:
    parts = match.groupdict()
    stamp = parts.get("before") or parts.get("after")
    return Label(" ".join(match["name"].split()), *match.span(), stamp, parts.get("aside"))


def _with_colons(text: str) -> list[Label]:
    found = list(_WITH_COLON.finditer(text))
    counts = Counter(match["name"] for match in found)
    # "- Paint: two tins" is an item of a list, unless the labels are all so.
    all_led = all(match["lead"] for match in found)
    return [_label(one) for one in found if all_led or not one["lead"] or counts[one["name"]] > 1]


def _habitual(text: str, with_colons: list[Label]) -> Iterator[Label]:
    known = {label.name for label in with_colons}
    for pattern in _WITHOUT_COLON:
        labels = [_label(match) for match in pattern.finditer(text)]
        opens = bool(labels) and not text[: labels[0].start].strip() and labels[0].stamp
        recurs = len(labels) > len({label.name for label in labels}) and labels[0].stamp
        if opens or recurs or len(labels) > max(len(with_colons), 1):
            yield from labels
        else:
            yield from (label for label in labels if label.name in known)


def _apart(labels: Iterable[Label]) -> Iterator[Label]:
    reached = 0
    for label in labels:
        if label.start >= reached:
            reached = label.end
            yield label


def _with_nearby_stamps(text: str, labels: list[Label]) -> list[Label]:
    """A stamp may also stand on the line above a label, or before its first word."""
    below = [_STAMP_BELOW.match(text, label.end) for label in labels]
    # One "Bob: 10:30 suits me" is no stamp.
    is_habit = sum(map(bool, below)) > max(len(labels) / 2, 1)
    widened: list[Label] = []
    for label, after in zip(labels, below, strict=True):
        reach = max(widened[-1].end if widened else 0, label.start - _LONGEST_STAMP_LINE)
        if label.stamp is None:
            if before := _STAMP_ABOVE.search(text, reach, label.start):
                label = replace(label, start=before.start(), stamp=before["stamp"])
            elif after and (after["sure"] or is_habit):
                label = replace(label, end=after.end(), stamp=after["stamp"])
        widened.append(label)
    return widened
