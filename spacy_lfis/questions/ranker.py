"""The probability that an answer is right: logistic regression over named features.

``python -m recipes.questions`` fits the weights.
"""

import json
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from math import exp
from pathlib import Path
from typing import NamedTuple

from spacy_lfis.doc.versions import require_version

FILE = Path(__file__).parent / "data" / "ranker.json"
VERSION = 1
_WIDEST_MARGIN = 3.0


class Features(NamedTuple):
    """A share is of the question's words, each weighted by its rarity in the Doc."""

    coverage: float
    """The share that the sentence has."""
    matched_words: float
    """The logarithm of how many those are."""
    doubtful_words: float
    """The share that it has only in some sense: *fired* for *shot*."""
    context: float
    """The share that only the sentences before it have."""
    better_sentence: float
    """How much more another sentence has."""
    other_filler: float
    """The share whose place another word has taken."""
    role: float
    """The phrase has the role that is asked for, with the word that it is asked of."""
    same_clause: float
    """It depends on that word, in whatever role."""
    complete: float
    """It has the role and the type, in a sentence with nearly all of the question."""
    preposition: float
    """It follows the preposition of *in which city* or *made of*."""
    nearness: float
    """To the matched words, in edges."""
    adjacency: float
    """To the matched words, in characters."""
    other_clause: float
    narrow_type: float
    """The question is after a time, place, reason, manner or amount, which few phrases are."""
    wrong_type: float
    unknown_sort: float
    """Nothing shows that it is a river, for *which river*."""
    names_sort: float
    """*The Teel River*, for *which river*."""
    is_name: float
    """For *who* and *which*."""
    is_pronoun: float
    repeats_question: float
    """The share of its own words that the question has."""
    is_clause: float
    is_long: float


class Candidate(NamedTuple):
    sentence: int
    pivot: int
    """Where the word that it answers for starts."""
    start: int
    end: int
    features: Features


class Ranked(NamedTuple):
    candidate: Candidate
    score: float
    margin: float
    """How far it is ahead of silence and of the phrases that it competes with, or behind."""


@dataclass(frozen=True)
class Ranker:
    weights: dict[str, float]
    silence: float
    """The score of giving no answer, with which the phrases compete."""
    scale: float
    lead: float
    bias: float
    """The log odds are ``scale * score + lead * margin + bias``."""
    yes_no: float
    """How often a *yes* or *no* was right."""

    def rank(self, candidates: Iterable[Candidate]) -> list[Ranked]:
        """Best first. Of a sentence's phrases that overlap, only the best is kept."""
        weights = [self.weights[name] for name in Features._fields]
        scored = ((sum(map(float.__mul__, weights, map(float, c.features))), c) for c in candidates)
        kept: list[tuple[float, Candidate]] = []
        taken: dict[int, list[Candidate]] = defaultdict(list)
        for score, new in sorted(scored, key=lambda pair: -pair[0]):
            if not any(new.start < old.end and old.start < new.end for old in taken[new.sentence]):
                taken[new.sentence].append(new)
                kept.append((score, new))
        leaders: dict[object, list[tuple[float, int]]] = defaultdict(list)
        for score, candidate in kept:
            for contest in (None, candidate[:2]):
                if (
                    len(leaders[contest]) < 2
                    and candidate.start not in dict(leaders[contest]).values()
                ):
                    leaders[contest].append((score, candidate.start))
        ranked = []
        for score, candidate in kept:
            # A text may tell of several such events, and one does not make another wrong.
            rivals = leaders[candidate[:2] if candidate.features.complete else None]
            best = max([self.silence, *(own for own, start in rivals if start != candidate.start)])
            ranked.append(Ranked(candidate, score, min(score - best, _WIDEST_MARGIN)))
        return ranked

    def probability(self, ranked: Ranked) -> float:
        return 1 / (1 + exp(-self.scale * ranked.score - self.lead * ranked.margin - self.bias))


@cache
def load_ranker() -> Ranker:
    stored = json.loads(FILE.read_bytes())
    require_version(stored.pop("version"), VERSION, "The ranker of answers")
    return Ranker(**stored)
