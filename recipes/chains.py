"""Coreference without statuses: TNE (Elazar et al. 2022) and LitBank (Bamman et al. 2020)."""

import gzip
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

_BRACKET = re.compile(r"(\()?(\d+)(\))?")


class Story(NamedTuple):
    text: str
    mentions: list[tuple[int, int, int]]
    """A start and an end in characters, and an entity."""
    owners: dict[int, set[int]]
    """By a mention's start, the entities that it is understood to be *of*."""


class Excerpt(NamedTuple):
    sentences: list[list[str]]
    mentions: list[tuple[int, int, int]]
    """A start and an end in words, and an entity. Only people, places and organisations."""


def read_tne(folder: Path) -> Iterator[Story]:
    """The training stories. Their NPs stop before any prepositional phrase."""
    (path,) = folder.rglob("train*.jsonl.gz")
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        for story in map(json.loads, lines):
            entity = {np: n for n, chain in enumerate(story["coref"]) for np in chain["members"]}
            nps = story["nps"].values() if isinstance(story["nps"], dict) else story["nps"]
            linked = (np for np in nps if np["id"] in entity)
            mentions = [(np["first_char"], np["last_char"], entity[np["id"]]) for np in linked]
            start, owners = {np["id"]: np["first_char"] for np in nps}, defaultdict(set)
            for link in story["np_relations"]:
                if link["preposition"].endswith("of") and link["complement"] in entity:
                    owners[start[link["anchor"]]].add(entity[link["complement"]])
            yield Story(story["text"], mentions, dict(owners))


def read_litbank(folder: Path) -> Iterator[Excerpt]:
    for path in sorted(folder.glob("*.conll*")):
        with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as file:
            rows = [line.decode("utf-8").rstrip("\r\n").split("\t") for line in file]
        blocks = [list(rows) for is_words, rows in groupby(rows, lambda r: len(r) > 3) if is_words]
        opened, mentions = defaultdict(list), []
        for i, row in enumerate(row for block in blocks for row in block):
            for opens, entity, closes in _BRACKET.findall(row[-1]):
                if opens:
                    opened[entity].append(i)
                if closes:
                    mentions.append((opened[entity].pop(), i + 1, int(entity)))
        yield Excerpt([[row[3] for row in block] for block in blocks], mentions)
