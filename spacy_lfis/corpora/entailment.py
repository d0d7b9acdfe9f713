"""Readers for RTE, FOLIO, SICK, FraCaS and MED."""

import csv
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree import ElementTree

import srsly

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


def read_rte(path: Path) -> Iterator[Example]:
    """RTE has two classes, and so no ``no``."""
    for pair in ElementTree.parse(path).getroot().iter("pair"):
        label = (
            "yes" if (pair.get("value") or pair.get("entailment")) in ("TRUE", "YES") else "unknown"
        )
        text, hypothesis = ((pair.findtext(tag) or "").strip() for tag in "th")
        yield Example(f"{path.stem}-{pair.get('id')}", text, hypothesis, label)


def read_folio(path: Path) -> Iterator[Example]:
    read = srsly.read_gzip_jsonl if path.suffix == ".gz" else srsly.read_jsonl
    records: list[Any] = list(read(path))
    for number, record in enumerate(records):
        premises = " ".join(_closed(text) for text in record["premises"] if text.strip())
        label = {"True": "yes", "False": "no"}.get(record["label"], "unknown")
        yield Example(str(number), premises, _closed(record["conclusion"]), label)


def _closed(sentence: str) -> str:
    return sentence.strip() + "." * (not sentence.strip().endswith((".", "?", "!")))


def _rows(path: Path) -> Iterator[dict[str, str]]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        yield from csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
