"""Short texts with the plain cases of each status, made by filling the slots of written ones."""

import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from random import Random

from spacy_lfis.corpora.nissim import CODES
from spacy_lfis.doc.labels import MEDIATED, NEW, OLD
from spacy_lfis.doc.marks import UNDEFINED, Extent, Mark
from spacy_lfis.errors import LfisValueError
from spacy_lfis.status.mentions.predictions import Class
from spacy_lfis.training.status.targets import Annotation

VERSION = "# status-patterns 2"
_UNANCHORED = "u"
_SLOT = re.compile(r"\{([a-z]+)(\d?)(?:\.([a-z]+))?\}")
_MARK = re.compile(r"\[|\|([a-z])(\d?)(?:<(\d))?\]")
_FIRST_LETTER = re.compile(r"(?:^|[.?] )\[*[a-z]")
_A_BEFORE_VOWEL = re.compile(r"\ba(?= [aeiou])")


def written(path: Path, copies: int, seed: int = 0) -> Iterator[tuple[str, Annotation]]:
    version, *lines = path.read_text(encoding="utf-8").splitlines()
    if version != VERSION:
        raise LfisValueError(f"{path} does not start with {VERSION!r}.")
    lists: dict[str, list[str]] = {}
    tables: dict[str, list[dict[str, list[str]]]] = {}
    patterns, columns, rows = [], [], None
    for line in lines:
        name, _, rest = line[2:].partition(":")
        if line.startswith("@"):
            lists[name] = _items(rest)
        elif line.startswith("="):
            columns, rows = _items(rest, ";"), tables.setdefault(name, [])
        elif not line or line.startswith("#"):
            rows = None
        elif rows is not None:
            rows.append(dict(zip(columns, map(_items, line.split(";")), strict=True)))
        else:
            patterns.append(line)
    random = Random(seed)
    for pattern in patterns * copies:
        yield labelled(_filled(pattern, lists, tables, random))


def labelled(marked: str) -> tuple[str, Annotation]:
    """
    >>> text, annotation = labelled("[A hut|n1] fell. [The roof|p<1] held.")
    >>> text, annotation.marks[1].relation, annotation.marks[1].antecedents
    ('A hut fell. The roof held.', 'part', ((0, 5),))
    """
    text, reached, opened, loners = "", 0, [], count(10)
    marks: list[Mark] = []
    statuses, its, unsure = dict[Extent, list[Class]](), {}, set()
    latest: dict[str, Extent] = {}
    for found in _MARK.finditer(marked):
        text, reached = text + marked[reached : found.start()], found.end()
        code, entity, anchor = found.groups()
        if not code:
            opened.append(len(text))
            continue
        at = opened.pop(), len(text)
        if text[at[0] :].lower() == "it":
            its[at[0]] = code == "x"
        if code == "x":
            continue
        label, subtype, relation = (MEDIATED, "", "") if code == _UNANCHORED else CODES[code]
        statuses[at] = [(label, subtype or None)]
        if code == "s" and not anchor:
            relation = ""
            unsure.add(at)
        in_gum = OLD if entity in latest else NEW if code in "nm" else UNDEFINED
        chain, anchors = (
            int(entity) if entity else next(loners),
            (latest[anchor],) if anchor else (),
        )
        marks.append(Mark(*at, in_gum, chain, anchors, relation=relation or None, checked=True))
        latest |= {entity: at} if entity else {}
    unbridged = statuses.keys() - unsure
    annotation = Annotation(marks, nissim=statuses, unbridged=unbridged, pleonastic=its)
    return text + marked[reached:], annotation


def _items(text: str, separator: str = ",") -> list[str]:
    return [item.strip() for item in text.split(separator)]


def _filled(
    pattern: str,
    lists: dict[str, list[str]],
    tables: dict[str, list[dict[str, list[str]]]],
    random: Random,
) -> str:
    """A slot has one value throughout, and ``job2`` has another than ``job``. So with rows."""
    rows = {name: random.sample(table, min(2, len(table))) for name, table in tables.items()}
    orders = {name: random.sample(items, len(items)) for name, items in lists.items()}

    def value(slot: re.Match[str]) -> str:
        name, number, column = slot.groups()
        if column:
            return random.choice(rows[name][bool(number)][column])
        return orders[name][int(number or 0)]

    while _SLOT.search(pattern):
        pattern = _SLOT.sub(value, pattern)
    pattern = _A_BEFORE_VOWEL.sub("an", " ".join(pattern.split()))
    return _FIRST_LETTER.sub(lambda found: found[0].upper(), pattern)
