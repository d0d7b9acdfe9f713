"""What the model knows about words that training never showed it.

The lexicon gives a word a small vector and a WordNet noun class. It is saved with the weights, so
the model needs no vectors from the pipeline that it joins.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from spacy.strings import hash_string  # type: ignore[attr-defined]

from spacy_lfis.status.mentions.arrays import Array
from spacy_lfis.status.mentions.words import Strings

NOUN_CLASSES = 27
"""None, and WordNet's 26 files of nouns."""
NAME_FLAG = 32
"""Added to the class of a word that WordNet knows as a name, such as *Paris*."""
UNIT = 255
"""The length of a stored vector. Whole numbers make dot products exact on every machine."""

_FEMALE = "she her woman girl mother sister"
_MALE = "he him man boy father brother"


@dataclass(frozen=True)
class Lexicon:
    """Row 0 stands for an unknown word. The others follow ``keys``, the sorted hashes."""

    keys: Array
    vectors: Array
    noun_classes: Array

    @cached_property
    def femininity(self) -> Array:
        """How much nearer each word is to *she* than to *he*: 0.4 for *Mary*, -0.3 for *John*."""
        female, male = (
            self.vectors[self.find(Strings(words, np.arange(len(words))))].sum(
                axis=0, dtype=np.int32
            )
            for words in (_FEMALE.split(), _MALE.split())
        )
        axis = (female - male).astype(np.int32)
        scale = UNIT * max(float(np.linalg.norm(axis)), 1)
        return (np.einsum("ij,j->i", self.vectors, axis) / scale).astype(np.float32)

    def find(self, strings: Strings) -> Array:
        keys = np.array([hash_string(string) for string in strings.distinct], dtype=np.uint64)
        at = np.minimum(np.searchsorted(self.keys, keys), len(self.keys) - 1)
        return np.where(self.keys[at] == keys, at + 1, 0)[strings.index]
