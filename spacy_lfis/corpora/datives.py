"""Switchboard dialogues whose datives Bresnan et al. (2007) labelled for givenness. Score only."""

import gzip
import json
from collections.abc import Iterator
from pathlib import Path

from spacy_lfis.corpora.switchboard import Labelled, Talk


def read_datives(folder: Path) -> Iterator[Talk]:
    """The dialogues of each ``*.jsonl.gz``, with labels on themes and recipients."""
    for path in sorted(folder.glob("*.jsonl.gz")):
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            for record in map(json.loads, lines):
                utterances = [(speaker, text) for speaker, text in record["turns"]]
                arguments = [Labelled(*label) for label in record["labels"]]
                yield Talk(record["dialogue"], utterances, arguments)
