"""How related two words are, and how rare one is, by the sense tagger's static word vectors."""

from functools import cache, lru_cache

import numpy as np

from spacy_lfis.models.senses.inventory import unpack_strings
from spacy_lfis.models.senses.model import SHIPPED
from spacy_lfis.models.senses.vectors import unit


def relatedness(first: str, second: str) -> float:
    """A cosine, or 0 for an unknown word. Opposites are related too, so it proves nothing.

    >>> relatedness("sing", "perform") > 0.3 > relatedness("sell", "paint")
    True
    """
    return max(float(vector(first) @ vector(second)), 0.0)


def rarity(word: str) -> float:
    """From near 0 for *the* to 1 for a word that is seldom or never seen."""
    rows, _, weights = _table()
    return float(weights[rows.get(word, 0)])


@lru_cache(maxsize=1 << 12)
def vector(word: str) -> np.ndarray:
    """Of length 1, or 0 for an unknown word. That of a phrase is the mean of its words'."""
    rows, vectors, _ = _table()
    parts = [word] if word in rows else word.replace("-", "_").split("_")
    return unit(unit(vectors[[rows.get(part, 0) for part in parts]]).sum(axis=0))


@cache
def _table() -> tuple[dict[str, int], np.ndarray, np.ndarray]:
    with np.load(SHIPPED) as file:
        rows = {word: row for row, word in enumerate(unpack_strings(file["vocabulary"]))}
        return rows, file["words"], file["weights"]
