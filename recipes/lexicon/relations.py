"""Builds the table of relations, whose format ``spacy_lfis.lexicon.relations`` describes."""

import gzip
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from spacy_lfis.lexicon.relations import Relation

_HEADER = "WordNet 3.0 relations, format 1"
_FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}


def build_relations(wordnet: Any, path: Path) -> None:
    """Write the table from the database files behind NLTK's WordNet reader."""
    rows = {(pos, row[0]): row for pos, name in _FILES.items() for row in _rows(wordnet, name)}
    numbers = {key: number for number, key in enumerate(rows)}
    entries = defaultdict(list)
    with wordnet.open("index.sense") as file:
        for key, offset, rank, uses in map(str.split, file.read().splitlines()):
            word, _, kind = key.partition("%")
            pos = " nvara"[int(kind[0])]
            number = numbers[pos, offset]
            entries[f"{word} {pos} "].append((int(rank), f"{number}:{uses}".removesuffix(":0")))
    lines = [_HEADER, *(_synset_line(row, numbers) for row in rows.values()), ""]
    lines += sorted(key + " ".join(n for _, n in sorted(found)) for key, found in entries.items())
    path.write_bytes(gzip.compress("\n".join(lines).encode(), mtime=0))


def _rows(wordnet: Any, name: str) -> Iterator[list[str]]:
    """The fields of wndb(5WN), less the gloss."""
    with wordnet.open(f"data.{name}") as file:
        lines = file.read().splitlines()
    return (line.partition("|")[0].split() for line in lines if not line.startswith(" "))


def _synset_line(row: list[str], numbers: dict[tuple[str, str], int]) -> str:
    end = 4 + 2 * int(row[3], 16)
    words = [word.partition("(")[0] for word in row[4:end:2]]
    kept = {*Relation, "@i"} - (set() if row[2] == "s" else {Relation.SIMILAR})
    pointers = []
    for start in range(end + 1, end + 1 + 4 * int(row[end]), 4):
        symbol, offset, pos, ends = row[start : start + 4]
        if symbol in kept:
            between = "" if ends == "0000" else f".{int(ends[:2], 16)}.{int(ends[2:], 16)}"
            pointers.append(f"{symbol[0]}{numbers[pos.replace('s', 'a'), offset]}{between}")
    return f"{int(row[1])}|{' '.join(words)}|{' '.join(pointers)}"
