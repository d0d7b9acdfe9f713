"""The sentences that have enough of a question's words to be matched against it."""

from collections import defaultdict
from collections.abc import Iterator
from math import log
from typing import NamedTuple

from spacy_lfis.knowledge.match_words import LIKELY
from spacy_lfis.lexicon.question_words import LIGHT_VERBS
from spacy_lfis.questions.index import Index
from spacy_lfis.questions.question import Question
from spacy_lfis.questions.vectors import rarity
from spacy_lfis.semantics.graph import Node

_CONTEXT_SENTENCES = 4
# Of the question's weight: what a sentence needs, and how far it may be behind the best.
_LEAST_COVERAGE = 0.12
_MOST_BEHIND = 0.5
# Past the best few, a sentence that lacks so much could not win against them.
_FEW, _LEAST_AMONG_MANY = 10, 2 / 3


class Sentence(NamedTuple):
    number: int
    weights: dict[Node, float]
    """How much each word of the question picks out in this Doc."""
    context: set[Node]
    """The question's words that the sentences just before have."""
    known: set[Node]
    """Those that any sentence has."""
    behind: float
    """How much more of the question the Doc's best sentence has."""
    setting: Node | None
    """The date that the text has come to."""


def retrieve(question: Question, index: Index) -> Iterator[Sentence]:
    """Those with the most of the question first, and then in text order."""
    holding = {node: index.sentences_with(node) for node in question.pattern}
    weights = {node: _weight(node, fits) for node, fits in holding.items()}
    total = sum(weights.values())
    coverage: dict[int, float] = defaultdict(float)
    for node, fits in holding.items():
        for number, fit in fits.items():
            coverage[number] += weights[node] * fit / total
    if question.sort and all(node.word == "be" for node in holding):  # "How many dogs are there?"
        coverage = {n: coverage[n] for n in index.sentences_with(question.sort) if n in coverage}
    known = {node for node, fits in holding.items() if max(fits.values(), default=0) >= LIKELY}
    best = max(coverage.values(), default=0.0)
    for place, number in enumerate(sorted(sorted(coverage), key=lambda n: -coverage[n])):
        least = _LEAST_COVERAGE if place < _FEW else _LEAST_AMONG_MANY
        if coverage[number] < max(least, best - _MOST_BEHIND):
            return
        before = range(number - _CONTEXT_SENTENCES, number)
        context = {
            node
            for node, fits in holding.items()
            if node.pos != "v" and any(fits.get(n, 0.0) >= LIKELY for n in before)
        }
        yield Sentence(
            number, weights, context, known, best - coverage[number], index.settings[number]
        )


def _weight(node: Node, fits: dict[int, float]) -> float:
    """Rarity in English times inverse sentence frequency. Some words count for little anywhere."""
    is_slight = node.pos in ("r", "pron") or (node.pos == "v" and node.word in LIGHT_VERBS)
    own = 0.3 if is_slight else 1.0 if node.name else (1 + rarity(node.word)) / 2
    sentences = sum(fit >= LIKELY for fit in fits.values())
    return own / (1 + log(max(sentences, 1)) / 2)
