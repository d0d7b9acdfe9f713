"""The project's corpus of sentences with their logical forms."""

import csv
from dataclasses import dataclass
from pathlib import Path

from spacy_lfis.doc.form import LogicalForm
from spacy_lfis.formats.forms.senseval import from_senseval


@dataclass(frozen=True)
class Pair:
    id: str
    sentence: str
    form: LogicalForm


def read_pairs(path: Path) -> list[Pair]:
    with path.open(encoding="utf-8", newline="") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        return [Pair(row["id"], row["sentence"], from_senseval(row["form"])) for row in rows]
