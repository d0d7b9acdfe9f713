"""Builds the sense inventory from WordNet."""

import re
from collections import defaultdict
from typing import Any

import numpy as np

from spacy_lfis.lexicon.entries import Entry, entry_of
from spacy_lfis.models.senses.inventory import Inventory

_POSITION_MARK = re.compile(r"\((a|p|ip)\)")


def build_inventory(wordnet: Any) -> tuple[Inventory, list[Any]]:
    """The inventory of an open WordNet, and the synset behind each row."""
    # Where a synset lists a word with and without its capital, the index has one key: the first.
    by_entry: dict[Entry, dict[Any, Any]] = defaultdict(dict)
    for synset in wordnet.all_synsets():
        for lemma in synset.lemmas():
            by_entry[entry_of(lemma.key())].setdefault(synset, lemma)

    ambiguous: list[Any] = []
    alone: list[Any] = []
    for (name, pos), lemmas in sorted(by_entry.items()):
        if len(lemmas) == 1:
            alone.extend(lemmas.values())
        else:
            in_order = dict.fromkeys(lemma.synset() for lemma in wordnet.lemmas(name, pos))
            ambiguous.extend(lemmas[synset] for synset in in_order)

    used = {lemma.synset() for lemma in ambiguous}
    synsets = [synset for synset in wordnet.all_synsets() if synset in used]
    rows = {synset: row for row, synset in enumerate(synsets)}
    parents: dict[Any, int] = {}
    counts = tag_counts(wordnet)
    inventory = Inventory(
        keys=[lemma.key() for lemma in ambiguous + alone],
        counts=np.array([counts.get(lemma.key(), 0) for lemma in ambiguous], np.uint16),
        synsets=np.array([rows[lemma.synset()] for lemma in ambiguous], np.uint16),
        capitalised=np.array([not lemma.name().islower() for lemma in ambiguous]),
        frames=np.array([sum(1 << f - 1 for f in set(lemma.frame_ids())) for lemma in ambiguous]),
        parents=np.array(
            [parents.setdefault(_parent(s), len(parents)) for s in synsets], np.uint16
        ),
    )
    return inventory, synsets


def _parent(synset: Any) -> Any:
    above = synset.similar_tos() if synset.pos() == "s" else synset.hypernyms()
    return min(above or synset.instance_hypernyms(), default=synset)


def tag_counts(wordnet: Any) -> dict[str, int]:
    """By sense key. NLTK's ``count`` misses the keys that this file writes as ``some(a):00``."""
    with wordnet.open("cntlist.rev") as file:
        rows = map(str.split, _POSITION_MARK.sub("", file.read()).splitlines())
    return {key: int(count) for key, _, count in rows}
