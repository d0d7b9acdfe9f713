"""Every WordNet 3.0 sense key, and what the model knows about those of ambiguous words."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import cached_property
from itertools import groupby

import numpy as np

from spacy_lfis.lexicon.entries import Entry, entry_of, spellings

FRAME_COUNT = 35


@dataclass(frozen=True)
class Inventory:
    """A sense is a position in ``keys``.

    The senses of an entry are adjacent and in WordNet's order. Entries with several senses come
    first, and the arrays cover those alone.
    """

    keys: list[str]
    counts: np.ndarray
    """How often WordNet's editors saw the sense tagged."""
    synsets: np.ndarray
    """A row of the sense vectors. Rows are in the order of WordNet's files."""
    capitalised: np.ndarray
    frames: np.ndarray
    """Verb frames, as bits."""
    parents: np.ndarray
    """Per synset row, a number for its hypernym, or for the head of its adjective cluster."""

    @cached_property
    def entries(self) -> dict[Entry, range]:
        entries, start = {}, 0
        for entry, keys in groupby(self.keys, entry_of):
            entries[entry] = range(start, start := start + len(list(keys)))
        return entries

    @cached_property
    def files(self) -> np.ndarray:
        """Each sense's lexicographer file, such as 5 for noun.animal."""
        return np.array([int(key.rsplit(":", 4)[1]) for key in self.keys[: len(self.counts)]])

    def senses(self, name: str, pos: str) -> range:
        """Empty for a word that WordNet lacks."""
        for lemma in spellings(name):
            if senses := self.entries.get((lemma, pos)):
                return senses
        return range(0)

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, np.ndarray]) -> "Inventory":
        others = (arrays[field.name] for field in fields(cls)[1:])
        return cls(unpack_strings(arrays["keys"]), *others)


def unpack_strings(array: np.ndarray) -> list[str]:
    return array.tobytes().decode().split("\n")
