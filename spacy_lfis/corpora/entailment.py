"""Readers for SICK, FraCaS and MED."""

import csv
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

_LABELS = {"entailment": "yes", "contradiction": "no", "neutral": "unknown"}


class Example(NamedTuple):
    id: str
    premises: str
    hypothesis: str
    label: str
    """``yes``, ``no`` or ``unknown``."""


def read_sick(path: Path) -> Iterator[Example]:
    for row in _rows(path):
        first, second = (row[f"sentence_{side}"].strip().removesuffix(".") + "." for side in "AB")
        yield Example(row["pair_ID"], first, second, _LABELS[row["entailment_judgment"].lower()])


def read_med(path: Path) -> Iterator[Example]:
    for row in _rows(path):
        yield Example(row["index"], row["sentence1"], row["sentence2"], _LABELS[row["gold_label"]])


def read_fracas(path: Path) -> Iterator[Example]:
    """Less the problems that have no answer."""
    for problem in ElementTree.parse(path).getroot().iter("problem"):
        label = problem.get("fracas_answer")
        if label in ("yes", "no", "unknown"):
            premises = " ".join(word for p in problem.iter("p") for word in (p.text or "").split())
            hypothesis = " ".join((problem.findtext("h") or "").split())
            yield Example(problem.get("id", ""), premises, hypothesis, label)


def _rows(path: Path) -> Iterator[dict[str, str]]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        yield from csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
