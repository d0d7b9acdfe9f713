"""The probability that an answer is right: logistic regression over named features.

``python -m recipes.questions`` fits the weights.
"""

import json
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from math import exp, log
from operator import mul
from pathlib import Path
from typing import NamedTuple

from spacy_lfis.doc.versions import require_version

FILE = Path(__file__).parent / "data" / "ranker.json"
VERSION = 3
_WIDEST_MARGIN = 3.0


class Features(NamedTuple):
    """A share is of the question's words, each weighted by its rarity in the Doc."""

    matched_words: float
    """The logarithm of how many of them the sentence has."""
    related_words: float
    """The share for which it has only a word with a similar vector."""
    context: float
    """The share that it lacks, and the sentences just before it have."""
    elsewhere: float
    """The share that it lacks, and any other sentence has."""
    better_sentence: float
    """How much more another sentence has."""
    other_filler: float
    """The share whose place another word has taken."""
    role: float
    """The phrase has the role that is asked for, with the word that it is asked of."""
    paraphrased_role: float
    """It has that role with a related verb."""
    role_alone: float
    """It has that role, but the sentence lacks the rest of the question."""
    preposition: float
    """It follows the preposition of *in which city* or *made of*."""
    nearness: float
    adjacency: float
    """To the matched words, in edges and in characters."""
    narrow_type: float
    """The question is after a time or an amount, which few phrases are."""
    circumstance: float
    """The phrase is plainly the time, place, reason or manner that is asked for."""
    wrong_type: float
    unknown_sort: float
    """Nothing shows that it is a river, for *which river*."""
    names_sort: float
    """*The Teel River*, for *which river*."""
    like_sort: float
    """*Catholicism*, for *which religion*, by their vectors."""
    is_name: float
    """A name or a term, where the question is after one."""
    is_pronoun: float
    is_antecedent: float
    """It stands in for a description that has the role: *Acme*, for *the firm*."""
    is_bracketed: float
    repeats_question: float
    """The share of its own words that the question has."""
    only_repeats: float
    """*The old river*, for *which old river*."""
    is_clause: float
    length: float


class Candidate(NamedTuple):
    sentence: int
    pivot: int
    """Where the word that it answers for starts."""
    start: int
    end: int
    is_complete: bool
    """It has the role and the type, in a sentence with nearly all of the question."""
    features: Features


class Ranked(NamedTuple):
    candidate: Candidate
    score: float
    margin: float
    """Its log odds against silence and the phrases that it competes with."""

    @property
    def evidence(self) -> tuple[float, ...]:
        features = self.candidate.features
        return self.score, self.margin, features.is_name, features.matched_words, 1.0


@dataclass(frozen=True)
class Ranker:
    weights: dict[str, float]
    silence: float
    """The score of giving no answer, with which the phrases compete."""
    calibration: list[float]
    """The weights of ``Ranked.evidence``, which give the log odds that an answer is right."""
    yes_no: float
    """How often a *yes* or *no* was right."""

    def rank(self, candidates: Iterable[Candidate]) -> list[Ranked]:
        """Best first. Of a sentence's phrases that overlap, only the best is kept."""
        weights = [self.weights[name] for name in Features._fields]
        scored = ((sum(map(mul, weights, one.features)), one) for one in candidates)
        kept: list[tuple[float, Candidate]] = []
        taken: dict[int, list[Candidate]] = defaultdict(list)
        for score, new in sorted(scored, key=lambda pair: -pair[0]):
            if not any(new.start < old.end and old.start < new.end for old in taken[new.sentence]):
                taken[new.sentence].append(new)
                kept.append((score, new))
        odds: dict[object, float] = defaultdict(float)
        for score, candidate in kept:
            for contest in (None, candidate[:2]):
                odds[contest] += exp(score)
                odds[contest, candidate.start] += exp(score)
        ranked = []
        for score, candidate in kept:
            # A text may tell of several such events, and one does not make another wrong.
            contest = candidate[:2] if candidate.is_complete else None
            against = exp(self.silence) + odds[contest] - odds[contest, candidate.start]
            ranked.append(Ranked(candidate, score, min(score - log(against), _WIDEST_MARGIN)))
        return ranked

    def probability(self, ranked: Ranked) -> float:
        return 1 / (1 + exp(-sum(map(mul, self.calibration, ranked.evidence))))


@cache
def load_ranker() -> Ranker:
    stored = json.loads(FILE.read_bytes())
    require_version(stored.pop("version"), VERSION, "The ranker of answers")
    return Ranker(**stored)
