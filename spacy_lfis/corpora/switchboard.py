"""Unlabelled dialogues of the Switchboard Dialog Act Corpus, with a line for each utterance."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

# "A|words|act", as the corpus is published, or "A: words".
_UTTERANCE = re.compile(r"^(\w+)[:|] *([^|\n]*[^|\s])", re.MULTILINE)


class Labelled(NamedTuple):
    """Some words with people's status. Offsets are in their utterance."""

    utterance: int
    start_char: int
    end_char: int
    label: str


class Talk(NamedTuple):
    """A dialogue of a corpus that labels some of its words."""

    name: str
    utterances: list[tuple[str, str]]
    """Each after its speaker."""
    labels: list[Labelled]


def read_dialogues(folder: Path) -> Iterator[list[tuple[str, str]]]:
    """Each utterance after its speaker."""
    return map(read_dialogue, sorted(folder.glob("*.txt")))


def read_dialogue(path: Path) -> list[tuple[str, str]]:
    return _UTTERANCE.findall(path.read_text(encoding="utf-8"))
