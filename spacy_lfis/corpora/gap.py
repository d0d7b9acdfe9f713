"""GAP (Webster et al. 2018): which of two names, if either, a pronoun stands for."""

import csv
from pathlib import Path
from typing import NamedTuple

_FILES = {"train": "gap-development.tsv", "dev": "gap-validation.tsv", "eval": "gap-test.tsv"}


class Passage(NamedTuple):
    text: str
    pronoun: tuple[int, int]
    is_feminine: bool
    names: list[tuple[tuple[int, int], bool]]
    """Each name's characters, and whether the pronoun stands for it."""


def read_passages(folder: Path, split: str) -> list[Passage]:
    """None, if that split's file is not at hand."""
    path = folder / _FILES[split]
    if not path.is_file():
        return []
    with path.open(encoding="utf-8", newline="") as file:
        return [
            Passage(
                row["Text"],
                _place(row, "Pronoun"),
                row["Pronoun"].lower() in ("she", "her", "hers"),
                [(_place(row, name), row[f"{name}-coref"] == "TRUE") for name in "AB"],
            )
            for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        ]


def _place(row: dict[str, str], column: str) -> tuple[int, int]:
    start = int(row[f"{column}-offset"])
    return start, start + len(row[column])
