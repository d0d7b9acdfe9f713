"""WordNet 3.0's multi-word nouns and verbs, in lower case and joined by ``_``."""

import gzip
from functools import cache
from pathlib import Path

_DATA = Path(__file__).parent / "data"


@cache
def noun_collocations() -> frozenset[str]:
    return _read("noun")


@cache
def verb_collocations() -> frozenset[str]:
    return _read("verb")


@cache
def noun_openings() -> frozenset[str]:
    """Every run of words with which a longer noun starts: ``point`` and ``point_of``."""
    openings = set()
    for collocation in noun_collocations():
        while (collocation := collocation.rpartition("_")[0]) and collocation not in openings:
            openings.add(collocation)
    return frozenset(openings)


def _read(word_class: str) -> frozenset[str]:
    packed = (_DATA / f"{word_class}_collocations.txt.gz").read_bytes()
    return frozenset(gzip.decompress(packed).decode().split("\n"))
