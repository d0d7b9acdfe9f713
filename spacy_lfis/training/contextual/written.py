"""Short texts with the plain cases of each status, made by filling the slots of written ones."""

import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from random import Random

from spacy_lfis.corpora.nissim import CODES
from spacy_lfis.doc.labels import MEDIATED, NEW, OLD
from spacy_lfis.errors import LfisValueError
from spacy_lfis.scoring.gold import GoldMention
from spacy_lfis.training.contextual.goals import Class, Extent, Lesson

VERSION = "# status-patterns 1"
_SLOT = re.compile(r"\{([a-z]+)(\d?)(?:\.([a-z]+))?\}")
_MARK = re.compile(r"\[|\|([a-z])(\d?)(?:<(\d))?\]")
_FIRST_LETTER = re.compile(r"(?:^|[.?] )\[*[a-z]")
_A_BEFORE_VOWEL = re.compile(r"\ba(?= [aeiou])")


def written(path: Path, copies: int, seed: int = 0) -> Iterator[tuple[str, Lesson]]:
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


def labelled(marked: str) -> tuple[str, Lesson]:
    """
    >>> text, lesson = labelled("[A hut|n1] fell. [The roof|p<1] held.")
    >>> text, lesson.mentions[1].relation, lesson.mentions[1].anchors
    ('A hut fell. The roof held.', 'part', (1,))
    """
    text, reached, opened, loners = "", 0, [], count(10)
    gold: list[GoldMention] = []
    statuses, its, unsure = dict[Extent, list[Class]](), {}, set()
    for mark in _MARK.finditer(marked):
        text, reached = text + marked[reached : mark.start()], mark.end()
        code, entity, anchor = mark.groups()
        if not code:
            opened.append(len(text))
            continue
        at = opened.pop(), len(text)
        if text[at[0] :].lower() == "it":
            its[at[0]] = code == "x"
        if code == "x":
            continue
        label, subtype, relation = CODES.get(code, (MEDIATED, "", ""))
        statuses[at] = [(label, subtype or None)]
        if code == "s" and not anchor:
            relation = ""
            unsure.add(at)
        is_repeated = entity and any(other.entity == int(entity) for other in gold)
        mention = GoldMention(*at, OLD if is_repeated else NEW if code in "nm" else None)
        gold.append(
            mention._replace(
                entity=int(entity) if entity else next(loners),
                anchors=(int(anchor),) if anchor else (),
                relation=relation or None,
            )
        )
    return text + marked[reached:], Lesson(gold, True, statuses, statuses.keys() - unsure, its)


def _items(text: str, separator: str = ",") -> list[str]:
    return [item.strip() for item in text.split(separator)]


def _filled(
    pattern: str,
    lists: dict[str, list[str]],
    tables: dict[str, list[dict[str, list[str]]]],
    random: Random,
) -> str:
    """A slot has one value throughout, and ``job2`` has another than ``job``."""
    rows = {name: random.choice(table) for name, table in tables.items()}
    orders = {name: random.sample(items, len(items)) for name, items in lists.items()}

    def value(slot: re.Match[str]) -> str:
        name, number, column = slot.groups()
        return random.choice(rows[name][column]) if column else orders[name][int(number or 0)]

    while _SLOT.search(pattern):
        pattern = _SLOT.sub(value, pattern)
    pattern = _A_BEFORE_VOWEL.sub("an", " ".join(pattern.split()))
    return _FIRST_LETTER.sub(lambda found: found[0].upper(), pattern)
