"""QA-SRL Gold Standard: people's questions about each verb, and the spans that answer them."""

import csv
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

_DOMAINS = ("wikinews", "wikipedia")
_BETWEEN_ANSWERS = "~!~"


@dataclass(frozen=True)
class Question:
    text: str
    wh: str
    """The question word, in lower case: ``who``, ``what``, ``how long``."""
    answers: tuple[range, ...]
    """Positions in the sentence's words."""


@dataclass(frozen=True)
class Sentence:
    id: str
    words: list[str]
    questions: dict[int, list[Question]] = field(default_factory=dict)
    """By the position of their verb."""


def read_qasrl(folder: Path, split: str) -> Iterator[Sentence]:
    """The sentences of ``dev`` or ``eval`` (the corpus's *test*) that have questions.

    A split whose files are not under the folder has none.
    """
    part = "test" if split == "eval" else split
    for domain in _DOMAINS:
        sentences = {
            row["qasrl_id"]: Sentence(row["qasrl_id"], row["tokens"].split())
            for row in _rows(folder, f"{domain}.{part}.full.csv")
        }
        for row in _rows(folder, f"{domain}.{part}.gold.csv") if sentences else ():
            spans = (span.split(":") for span in row["answer_range"].split(_BETWEEN_ANSWERS))
            answers = tuple(range(int(start), int(end)) for start, end in spans)
            questions = sentences[row["qasrl_id"]].questions.setdefault(int(row["verb_idx"]), [])
            questions.append(Question(row["question"], row["wh"].lower(), answers))
        yield from (sentence for sentence in sentences.values() if sentence.questions)


def _rows(folder: Path, name: str) -> list[dict[str, str]]:
    path = min(folder.rglob(name), default=None)
    if path is None:
        return []
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))
