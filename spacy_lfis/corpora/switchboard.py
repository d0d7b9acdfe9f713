"""Unlabelled dialogues of the Switchboard Dialog Act Corpus, with a line for each utterance."""

import re
from collections.abc import Iterator
from pathlib import Path

# "A|words|act", as the corpus is published, or "A: words".
_UTTERANCE = re.compile(r"^(\w+)[:|] *([^|\n]*[^|\s])", re.MULTILINE)


def read_dialogues(folder: Path) -> Iterator[list[tuple[str, str]]]:
    """Each utterance after its speaker."""
    return map(read_dialogue, sorted(folder.glob("*.txt")))


def read_dialogue(path: Path) -> list[tuple[str, str]]:
    return _UTTERANCE.findall(path.read_text(encoding="utf-8"))
