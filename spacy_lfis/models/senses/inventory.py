"""Every WordNet 3.0 sense key, and what the model knows about those that have rivals."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Any

import numpy as np

from spacy_lfis.lexicon.entries import Entry, entry_of, spellings, tag_counts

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

    def to_arrays(self) -> dict[str, np.ndarray]:
        arrays = {name: getattr(self, name) for name in _ARRAYS}
        return {"keys": pack_strings(self.keys), **arrays}

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, np.ndarray]) -> "Inventory":
        return cls(unpack_strings(arrays["keys"]), *(arrays[name] for name in _ARRAYS))


_ARRAYS = ("counts", "synsets", "capitalised", "frames", "parents")


def pack_strings(strings: list[str]) -> np.ndarray:
    return np.frombuffer("\n".join(strings).encode(), np.uint8)


def unpack_strings(array: np.ndarray) -> list[str]:
    return array.tobytes().decode().split("\n")


def build_inventory(wordnet: Any) -> tuple[Inventory, list[Any]]:
    """The inventory of an open WordNet, and the synset behind each row."""
    # Where a synset lists a word with and without its capital, the index has one key: the first.
    by_entry: dict[Entry, dict[Any, Any]] = defaultdict(dict)
    for synset in wordnet.all_synsets():
        for lemma in synset.lemmas():
            by_entry[entry_of(lemma.key())].setdefault(synset, lemma)

    rivals: list[Any] = []
    alone: list[Any] = []
    for (name, pos), lemmas in sorted(by_entry.items()):
        if len(lemmas) == 1:
            alone.extend(lemmas.values())
        else:
            in_order = dict.fromkeys(lemma.synset() for lemma in wordnet.lemmas(name, pos))
            rivals.extend(lemmas[synset] for synset in in_order)

    used = {lemma.synset() for lemma in rivals}
    synsets = [synset for synset in wordnet.all_synsets() if synset in used]
    rows = {synset: row for row, synset in enumerate(synsets)}
    parents: dict[Any, int] = {}
    counts = tag_counts(wordnet)
    inventory = Inventory(
        keys=[lemma.key() for lemma in rivals + alone],
        counts=np.array([counts.get(lemma.key(), 0) for lemma in rivals], np.uint16),
        synsets=np.array([rows[lemma.synset()] for lemma in rivals], np.uint16),
        capitalised=np.array([not lemma.name().islower() for lemma in rivals]),
        frames=np.array([sum(1 << f - 1 for f in set(lemma.frame_ids())) for lemma in rivals]),
        parents=np.array(
            [parents.setdefault(_parent(s), len(parents)) for s in synsets], np.uint16
        ),
    )
    return inventory, synsets


def _parent(synset: Any) -> Any:
    above = synset.similar_tos() if synset.pos() == "s" else synset.hypernyms()
    return min(above or synset.instance_hypernyms(), default=synset)
