"""What chains are built from: the antecedents that a model leans to, where they agree."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from spacy_lfis.lexicon.words import lexicon
from spacy_lfis.status.mentions.arrays import Array, range_sums
from spacy_lfis.status.mentions.descriptions import (
    NP_TYPES,
    PERSONS,
    ROLES,
    Mentions,
    relativised_nouns,
)
from spacy_lfis.status.mentions.evidence import CLASSES, ENTITY_TYPES, IN_LABEL, IS_OLD, Evidence

_ANIMATE = [ENTITY_TYPES.index(name) for name in ("person", "animal")]
_TAKES_THEY_ALONE = """
    any each every no someone somebody anyone anybody everyone everybody nobody person one
    family couple team group crowd staff police
"""
AGGREGATE = CLASSES.index(("mediated", "aggr"))
_NEARBY = 8
_CLEAR_GENDER = 0.6


class Links(NamedTuple):
    """Lists with an entry for each mention."""

    antecedent: list[int]
    """The latest earlier mention of its entity, or -1."""
    members: list[list[int]]
    """The earlier mentions that together make up a plural one."""
    participant: list[str | None]


class Leanings:
    """What the model would say of each mention, as columns.

    ``starts_chain`` marks mentions that must not be linked to an earlier one.
    """

    def __init__(
        self, mentions: Mentions, evidence: Evidence, starts_chain: Array | None = None
    ) -> None:
        self.starts_chain = (
            np.zeros(len(mentions), dtype=bool) if starts_chain is None else starts_chain
        )
        self.scores = evidence.status - 30 * np.outer(evidence.antecedents[:, 0] < 0, IS_OLD)
        merits = evidence.calibration.merits(self.scores)
        self.if_old, if_mediated, if_new = (
            np.where(among, self.scores, -np.inf).argmax(axis=1) for among in IN_LABEL.T
        )
        self.if_first = np.where(merits[:, 1] > merits[:, 2], if_mediated, if_new)
        """Its class, if it turns out to have no antecedent."""
        fits = agree(mentions, evidence, evidence.antecedents)
        self.seems_old = (merits.argmax(axis=1) == 0) & ~self.starts_chain
        # A pronoun still needs an antecedent if the best one does not fit. A full NP may be new.
        self.seems_old &= fits[:, 0] | (mentions.person > 0)
        self.candidates = np.where(self.seems_old[:, None] & fits, evidence.antecedents, -1)
        is_relative = mentions.person == PERSONS["relative"]
        if is_relative.any():
            noun = mentions.headed_by[relativised_nouns(mentions.words)[mentions.head]]
            self.candidates[is_relative] = np.where(noun < mentions.row, noun, -1)[
                is_relative, None
            ]


def agree(mentions: Mentions, evidence: Evidence, earlier: Array) -> Array:
    """For a table of other mentions, with a row for each, which could be the same entity at all."""
    later = mentions.row[:, None]
    is_thing = ~np.isin(evidence.entity_type, _ANIMATE) & (mentions.np_type == NP_TYPES["common"])
    # The network's guess of the type is poor for a word that training seldom showed it.
    is_thing &= ~mentions.words.lemma.map(lexicon().persons.__contains__)[mentions.head].astype(
        bool
    )
    is_thing |= PERSONS.among(mentions.person, "it")
    is_he_or_she = PERSONS.among(mentions.person, "he she")
    clashes = is_he_or_she[later] & (
        (is_thing | mentions.is_plural)[earlier]
        | (evidence.gender[later] * evidence.gender[earlier] < -_CLEAR_GENDER)
    )
    # "A scientist and a mother" can describe one person. Elsewhere a coordination is several.
    is_group = mentions.is_group & ~mentions.is_clause
    is_several = is_group & ~ROLES.among(mentions.role, "predicative apposition")
    is_one = ~mentions.is_plural & np.isin(evidence.entity_type, _ANIMATE)
    is_one &= ~PERSONS.among(mentions.person, "you relative")
    clashes |= (is_several[later] & is_one[earlier]) | (is_one[later] & is_several[earlier])
    return (earlier >= 0) & ~clashes


class SplitAntecedents:
    """*A nurse met a pilot. They shared a taxi.*"""

    def __init__(
        self, mentions: Mentions, evidence: Evidence, chain_of: list[int], leanings: Leanings
    ) -> None:
        words, head = mentions.words, mentions.head
        self._mentions = mentions
        self._chain_of = chain_of
        self._anchors = evidence.anchors
        seems_aggregate = ~leanings.seems_old & (leanings.if_first == AGGREGATE)
        self._seems_aggregate = (seems_aggregate & ~mentions.is_group).tolist()
        self._is_they = (mentions.person == PERSONS["they"]).tolist()
        self._sentence = words.sentence[head]
        # "A customer may ask a clerk if they ..." is about one person, so only reports count.
        past_verbs = range_sums(
            words.tagged("VBD"), words.sentence_start[head], words.sentence_end[head]
        )
        is_vague = words.lower.among(_TAKES_THEY_ALONE)
        self._is_individual = (
            np.isin(evidence.entity_type, _ANIMATE)
            & ~mentions.is_plural
            & ~PERSONS.among(mentions.person, "i you it this relative")
            & ~(is_vague[mentions.start] | is_vague[head])
            & (mentions.parent < 0)
            & (past_verbs > 0)
        )

    def members(self, mention: int, antecedent: int) -> list[int]:
        """Two or more earlier mentions that together are this one, or none."""
        if self._seems_aggregate[mention]:
            options = [n for n in self._anchors[mention, :2].tolist() if n >= 0]
        elif self._is_they[mention] and antecedent >= 0 and self._is_individual[antecedent]:
            nearby = range(max(antecedent - _NEARBY, 0), min(antecedent + _NEARBY, mention))
            sentence = self._sentence[antecedent]
            options = [
                n for n in nearby if self._is_individual[n] and self._sentence[n] == sentence
            ]
        else:
            return []
        members = sorted({self._chain_of[n]: n for n in sorted(options)}.values())
        start, end, parent = self._mentions.start, self._mentions.end, self._mentions.parent
        are_apart = all(
            end[a] <= start[b] and (parent[a] < 0 or parent[a] != parent[b])
            for a, b in pairwise([*members, mention])
        )
        return members if len(members) > 1 and are_apart else []
