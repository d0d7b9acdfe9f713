"""Multi-CAST English (Schiborr 2023): oral histories, labelled in a scheme close to Nissim's."""

import csv
import re
from collections.abc import Iterator, Mapping
from difflib import SequenceMatcher
from itertools import accumulate, groupby
from pathlib import Path

from spacy_lfis.corpora.switchboard import Labelled, Talk
from spacy_lfis.doc.labels import MEDIATED, NEW, OLD

_INTERVIEWER = "[INTERVIEWER]"
_EMPTY = "∅"
_LABELS = {"new": NEW, "bridging": MEDIATED, "unused": MEDIATED}
_PARTICIPANT = re.compile(r"\.[12]")


def read_histories(folder: Path) -> Iterator[Talk]:
    """With labels on the heads of referring expressions."""
    (path,) = folder.rglob("utterances.csv")
    with path.open(encoding="utf-8", newline="") as file:
        for name, rows in groupby(csv.DictReader(file), lambda row: row["Text_ID"]):
            history, seen = Talk(name, [], []), set[str]()
            for row in rows:
                speaker = "interviewer" if _INTERVIEWER in row["Primary_Text"] else "narrator"
                text = row["Primary_Text"].replace(_INTERVIEWER, "").strip()
                number = len(history.utterances)
                history.labels.extend(
                    Labelled(number, *word) for word in _labelled(row, text, seen)
                )
                if text:
                    history.utterances.append((speaker, text))
            yield history


def _labelled(row: Mapping[str, str], text: str, seen: set[str]) -> Iterator[tuple[int, int, str]]:
    """An unspoken argument has no letters, and so no label, but its referent has then come up."""
    words, grammar, referents, novelty = (
        row[column].split("\t") for column in ("Analyzed_Word", "graid", "refind", "isnref")
    )
    places = _align([word.replace("[INT]", "") for word in words], text)
    for place, code, referent, kind in zip(places, grammar, referents, novelty, strict=True):
        if referent != _EMPTY:
            label = OLD if referent in seen or _PARTICIPANT.search(code) else _LABELS.get(kind)
            seen.add(referent)
            if place and label:
                yield place[0], place[-1] + 1, label


def _align(words: list[str], text: str) -> Iterator[list[int]]:
    """Where each word's letters stand in the text."""
    offsets = [n for n, character in enumerate(text) if character.isalpha()]
    letters = [[c.lower() for c in word if c.isalpha()] for word in words]
    ours, theirs = [c for word in letters for c in word], [text[n].lower() for n in offsets]
    whole = [(0, 0, len(ours))]
    blocks = (
        whole
        if ours == theirs
        else SequenceMatcher(None, ours, theirs, autojunk=False).get_matching_blocks()
    )
    place = {i + step: offsets[j + step] for i, j, size in blocks for step in range(size)}
    for word, end in zip(letters, accumulate(map(len, letters)), strict=True):
        yield [place[n] for n in range(end - len(word), end) if n in place]
