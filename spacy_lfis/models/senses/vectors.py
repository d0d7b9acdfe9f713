"""Words and synsets in one vector space, stored as small integers."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import cached_property

import numpy as np

from spacy_lfis.models.senses.inventory import unpack_strings


def unit(vectors: np.ndarray) -> np.ndarray:
    """Each vector at length 1, or left at 0."""
    vectors = vectors.astype(np.float32, copy=False)
    lengths = np.sqrt(np.einsum("...i,...i", vectors, vectors))[..., None]
    return vectors / np.maximum(lengths, 1e-4)


@dataclass(frozen=True)
class Vectors:
    """Row 0 of the words is the unknown word, and all zeros. Earlier dimensions carry more."""

    vocabulary: list[str]
    words: np.ndarray
    weights: np.ndarray
    """How much each word says of a topic: rare words say more."""
    meanings: np.ndarray
    """Per synset, what it is: its definition, blended with those of its nearest relatives."""
    company: np.ndarray
    """Per synset, the words that WordNet uses around it."""

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.vocabulary)}

    @property
    def width(self) -> int:
        return self.words.shape[1]

    def word(self, lemma: str, form: str) -> int:
        return self._rows.get(lemma) or self._rows.get(form, 0)

    def weighted(self, rows: np.ndarray) -> np.ndarray:
        return unit(self.words[rows]) * self.weights[rows, None]

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, np.ndarray]) -> "Vectors":
        others = (arrays[field.name] for field in fields(cls)[1:])
        return cls(unpack_strings(arrays["vocabulary"]), *others)
