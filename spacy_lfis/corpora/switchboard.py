"""Unlabelled dialogues of the Switchboard Dialog Act Corpus, with a line for each utterance."""

from collections.abc import Iterator
from pathlib import Path


def read_dialogues(folder: Path) -> Iterator[list[tuple[str, str]]]:
    """Each utterance after its speaker."""
    for path in sorted(folder.glob("*.txt")):
        lines = (line.partition(":") for line in path.read_text(encoding="utf-8").splitlines())
        yield [(speaker, text.strip()) for speaker, _, text in lines if text.strip()]
