"""What chains are built from: the predicted antecedents, single or split."""

from typing import NamedTuple

import numpy as np

from spacy_lfis.lexicon.pronouns import INDEFINITE
from spacy_lfis.status.mentions.arrays import Array, range_sums
from spacy_lfis.status.mentions.descriptions import PERSONS, Mentions, relativised_nouns
from spacy_lfis.status.mentions.predictions import Predictions

_TAKES_THEY_ALONE = {
    *INDEFINITE,
    *"any each every no person one family couple team group crowd staff police".split(),
}
_NEARBY = 8


class Expectations(NamedTuple):
    """What a scheme expects of each mention, before any is linked."""

    p_old: Array
    seems_old: Array
    starts_chain: Array
    """Whether its form rules out an antecedent."""
    is_generic: Array


class Links(NamedTuple):
    """An entry for each mention."""

    antecedent: list[int]
    """The latest earlier mention of its entity, or -1."""
    members: list[list[int]]
    """The earlier mentions that together make up a plural one."""
    chain: Array
    participant: list[str | None]
    is_generic: list[bool]
    features: Array
    """Those of the regression that gives ``confidence``."""
    confidence: list[float]


def find_candidates(mentions: Mentions, predictions: Predictions, expected: Expectations) -> Array:
    """Each mention's predicted antecedents, or -1 if it needs none."""
    needs_one = expected.seems_old & ~expected.starts_chain
    candidates = np.where(needs_one[:, None], predictions.antecedents, -1)
    is_relative = mentions.person == PERSONS["relative"]
    if is_relative.any():
        noun = mentions.headed_by[relativised_nouns(mentions.words)[mentions.head]]
        candidates[is_relative] = np.where(noun < mentions.row, noun, -1)[is_relative, None]
    return candidates


class SplitAntecedents:
    """*A nurse met a pilot. They shared a taxi.*"""

    def __init__(self, mentions: Mentions, predictions: Predictions, chain_of: list[int]) -> None:
        words, head = mentions.words, mentions.head
        self._mentions = mentions
        self._chain_of = chain_of
        self._best = predictions.antecedents[:, 0]
        self._sentence = words.sentence[head]
        # "A customer may ask a clerk if they ..." is about one person, so only reports count.
        past_verbs = range_sums(
            words.tagged("VBD"), words.sentence_start[head], words.sentence_end[head]
        )
        is_vague = words.lower.among(_TAKES_THEY_ALONE)
        self._is_individual = (
            predictions.of_type("person animal")
            & ~mentions.is_plural
            & ~PERSONS.among(mentions.person, "i you it this relative")
            & ~(is_vague[mentions.start] | is_vague[head])
            & (mentions.parent < 0)
            & (past_verbs > 0)
        )

    def members(self, mention: int) -> list[int]:
        """Two or more earlier mentions that together are this *they*, or none."""
        antecedent = self._best[mention]
        if antecedent < 0 or not self._is_individual[antecedent]:
            return []
        nearby = range(max(antecedent - _NEARBY, 0), min(antecedent + _NEARBY, mention))
        sentence = self._sentence[antecedent]
        options = (n for n in nearby if self._is_individual[n] and self._sentence[n] == sentence)
        members = sorted({self._chain_of[n]: n for n in options}.values())
        is_after = self._mentions.end[members[-1]] <= self._mentions.start[mention]
        return members if len(members) > 1 and is_after else []
