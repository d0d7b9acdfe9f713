"""Switchboard dialogues whose datives Bresnan et al. (2007) labelled for givenness. Score only."""

import gzip
import json
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple


class Argument(NamedTuple):
    """A dative's theme or recipient. Offsets are in its utterance."""

    utterance: int
    start_char: int
    end_char: int
    label: str


class Dialogue(NamedTuple):
    name: str
    utterances: list[tuple[str, str]]
    """Each after its speaker."""
    arguments: list[Argument]


def read_datives(folder: Path) -> Iterator[Dialogue]:
    """The dialogues of each ``*.jsonl.gz``, with old, mediated or new on pronouns and full NPs."""
    for path in sorted(folder.glob("*.jsonl.gz")):
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            for record in map(json.loads, lines):
                utterances = [(speaker, text) for speaker, text in record["turns"]]
                arguments = [Argument(*label) for label in record["labels"]]
                yield Dialogue(record["dialogue"], utterances, arguments)
