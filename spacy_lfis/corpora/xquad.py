"""XQuAD's English file: SQuAD's paragraphs, with people's questions and answers."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

_WHOLE = "xquad.en.json"


class Passage(NamedTuple):
    text: str | list[str]
    """A paragraph, or one sentence's words."""
    questions: list[tuple[str, list[str]]]
    """Each with its answers."""
    article: int = 0
    """Its position in the split."""


def read_xquad(folder: Path, split: str) -> Iterator[Passage]:
    """``dev`` is the first article and every other one after it, and ``eval`` is the rest.

    The folder holds the whole corpus, or else ``xquad-dev.en.json`` or ``xquad-test.en.json``.
    """
    part = "test" if split == "eval" else split
    path = min(folder.rglob(_WHOLE), default=folder / f"xquad-{part}.en.json")
    if not path.is_file():
        return
    articles = json.loads(path.read_bytes())["data"]
    articles = articles[split == "eval" :: 2] if path.name == _WHOLE else articles
    for number, article in enumerate(articles):
        for paragraph in article["paragraphs"]:
            questions = [
                (entry["question"], [answer["text"] for answer in entry["answers"]])
                for entry in paragraph["qas"]
            ]
            yield Passage(paragraph["context"], questions, number)
