"""Builds the word and synset vectors from WordNet's own text and an encoder's reading of it."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any

import numpy as np
from scipy import sparse

from spacy_lfis.models.senses.inventory import Inventory
from spacy_lfis.models.senses.vectors import Vectors, unit

Encode = Callable[[Sequence[str]], np.ndarray]

WIDTH = 192
COMPANY_WIDTH = 128
STEP = 0.048
"""Vectors are stored as multiples of this, at about three bits a dimension."""
_COMMON = 150
"""A word in this many glosses has lost half of its squared weight."""
_FUNCTION_WORD = 3000
"""A word in this many glosses (*a*, *in*, *or*) has little to do with its senses in WordNet."""

_CLOSE = "hypernyms instance_hypernyms similar_tos verb_groups".split()
_DISTANT = """
    hyponyms also_sees topic_domains in_topic_domains attributes entailments causes part_holonyms
    part_meronyms member_holonyms member_meronyms substance_holonyms substance_meronyms
""".split()


def build_vectors(wordnet: Any, inventory: Inventory, kept: list[Any], encode: Encode) -> Vectors:
    """Vectors for WordNet's vocabulary and for the synsets in ``kept``.

    The encoder reads each word alone and each kept definition. The other synsets serve only as
    neighbours, and the sum of their words is enough for that.
    """
    graph = _Graph(list(wordnet.all_synsets()))
    rows = [graph.rows[synset] for synset in kept]
    base_form = cache(wordnet.morphy)
    vocabulary = ["", *_vocabulary(wordnet, inventory, base_form)]
    numbers = {word: number for number, word in enumerate(vocabulary)}

    def bags(text: Callable[[Any], str]) -> sparse.csr_array:
        def known(synset: Any) -> set[int]:
            return {numbers.get(w) or numbers.get(base_form(w), 0) for w in _words(text(synset))}

        return _incidence((known(synset) - {0} for synset in graph.synsets), len(vocabulary))

    definitions = bags(lambda synset: synset.definition())
    examples = bags(lambda synset: " ".join(synset.examples()))
    names = bags(lambda synset: " ".join(synset.lemma_names()))
    frequency = (definitions + examples).sum(axis=0)
    weights = np.sqrt(_COMMON / (_COMMON + frequency))[:, None]

    words = _centred(encode(vocabulary[1:]))
    words = np.vstack([np.zeros_like(words[0]), words])
    own = unit(unit(definitions @ (words * weights)) + unit(names @ (words * weights)))
    own[rows] = _centred(encode([_described(synset) for synset in kept]))
    close, derived = graph.links(_related(_CLOSE)), graph.links(_derived)
    linked = graph.links(lambda synset: _related(_CLOSE + _DISTANT)(synset) + _derived(synset))
    meanings = unit(own + 0.4 * unit(close @ own) + (unit(derived @ own) + unit(linked @ own)) / 4)

    # The encoder sees a rare word only as pieces. Its senses say more.
    of_senses = unit(_sense_shares(graph, inventory, numbers) @ meanings)
    words = unit(words + 0.8 * of_senses * (frequency < _FUNCTION_WORD)[:, None])

    used = [unit(bag @ (words * weights)) for bag in (definitions, examples, names)]
    gloss = unit(unit(used[0] + 0.7 * used[1] + 0.5 * used[2]) + 0.5 * own)
    around = unit(linked @ gloss)
    domains = unit(graph.links(_related(["topic_domains"])) @ gloss)
    company = unit(gloss + 0.7 * around + 0.4 * unit(linked @ around) + 0.4 * domains)

    meanings, company = _centred(meanings[rows]), _centred(company[rows])
    both = np.vstack([words, meanings])
    axes = np.linalg.eigh(both.T @ both).eigenvectors[:, ::-1]
    return Vectors(
        vocabulary,
        _quantised(words @ axes[:, :WIDTH]),
        weights[:, 0].astype(np.float16),
        _quantised(meanings @ axes[:, :WIDTH]),
        _quantised(company @ axes[:, :COMPANY_WIDTH]),
    )


class _Graph:
    def __init__(self, synsets: list[Any]) -> None:
        self.synsets = synsets
        self.rows = {synset: row for row, synset in enumerate(synsets)}

    def links(self, related: Callable[[Any], list[Any]]) -> sparse.csr_array:
        rows = ({self.rows[other] for other in related(synset)} for synset in self.synsets)
        return _incidence(rows, len(self.synsets))


def _related(relations: list[str]) -> Callable[[Any], list[Any]]:
    return lambda synset: [other for name in relations for other in getattr(synset, name)()]


def _derived(synset: Any) -> list[Any]:
    return [
        other.synset()
        for lemma in synset.lemmas()
        for other in lemma.derivationally_related_forms() + lemma.pertainyms()
    ]


def _incidence(rows: Iterable[set[int]], width: int) -> sparse.csr_array:
    columns = [sorted(row) for row in rows]
    flat = [column for row in columns for column in row]
    bounds = np.cumsum([0, *map(len, columns)])
    return sparse.csr_array((np.ones(len(flat), np.float32), flat, bounds), (len(columns), width))


def _vocabulary(wordnet: Any, inventory: Inventory, base_form: Callable[[str], str]) -> list[str]:
    """The words of the glosses in their base forms, and every word with several senses."""
    lemmas = {lemma for lemma, _ in inventory.entries}
    used = {
        word
        for synset in wordnet.all_synsets()
        for word in _words(" ".join([synset.definition(), *synset.examples()]))
    }
    ambiguous = (lemma for (lemma, _), senses in inventory.entries.items() if len(senses) > 1)
    bases = {base_form(word) or word for word in used}
    return sorted(bases | (used & lemmas) | set(filter(str.isalpha, ambiguous)))


def _sense_shares(graph: _Graph, inventory: Inventory, words: dict[str, int]) -> sparse.csr_array:
    """Words by synsets: about how often the one means the other."""
    counts = dict(zip(inventory.keys, inventory.counts.tolist(), strict=False))
    cells = [
        (0.5 + counts.get(lemma.key(), 3), words[lemma.name().lower()], row)
        for row, synset in enumerate(graph.synsets)
        for lemma in synset.lemmas()
        if lemma.name().lower() in words
    ]
    shares, *places = zip(*cells, strict=True)
    return sparse.csr_array((shares, places), (len(words), len(graph.synsets)), dtype=np.float32)


def _words(text: str) -> list[str]:
    return re.findall("[a-z]+", text.lower())


def _described(synset: Any) -> str:
    return f"{', '.join(synset.lemma_names()[:4]).replace('_', ' ')}: {synset.definition()}"


def _centred(vectors: np.ndarray) -> np.ndarray:
    return unit(vectors - vectors.mean(axis=0, dtype=np.float32))


def _quantised(vectors: np.ndarray) -> np.ndarray:
    return np.round(unit(vectors) / STEP).astype(np.int8)
