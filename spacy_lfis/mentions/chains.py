"""Entities as chains of mentions, built from left to right."""

from itertools import pairwise

import numpy as np

from spacy_lfis.lexicon.words import lexicon
from spacy_lfis.mentions.arrays import Array, range_sums
from spacy_lfis.mentions.descriptions import NP_TYPES, PERSONS, ROLES, Mentions
from spacy_lfis.mentions.evidence import ENTITY_TYPES, Evidence
from spacy_lfis.mentions.speakers import Speakers

_ANIMATE = [ENTITY_TYPES.index(name) for name in ("person", "animal")]
_TAKES_THEY_ALONE = """
    any each every no someone somebody anyone anybody everyone everybody nobody person one
    family couple team group crowd staff police
"""
_NEARBY = 8
_CLEAR_GENDER = 0.6


class Chains:
    """Each participant has one chain, no two share one, and no chain mixes *he* and *she*."""

    def __init__(self, mentions: Mentions, speakers: Speakers) -> None:
        head = mentions.head
        is_direct = speakers.quotation[head] == 0
        is_i = is_direct & (mentions.person == PERSONS["i"])
        is_you = is_direct & (mentions.person == PERSONS["you"])
        # Among three or more speakers, the turns do not tell whom "you" means.
        is_sure = is_i | (is_you & (speakers.parties[head] <= 2))
        base = mentions.doc.astype(np.int64) << 32
        speaker, hearer = base + speakers.speaker[head], base + speakers.hearer[head]
        self._participant = np.where(is_sure, np.where(is_i, speaker, hearer), 0).tolist()
        # A quoted "I" is someone else, unless the speaker also appears outside the quotation.
        sentence = mentions.words.sentence[head]
        quotes_another = (mentions.person == PERSONS["i"]) & ~np.isin(sentence, sentence[is_i])
        is_he_or_she = PERSONS.among(mentions.person, "he she")
        is_another = is_you | quotes_another | (is_direct & is_he_or_she)
        self._excluded = np.where(is_another, speaker, -1).tolist()
        self._pronoun = np.where(is_he_or_she, mentions.person, 0).tolist()
        self._is_relative = (mentions.person == PERSONS["relative"]).tolist()
        self._latest: dict[int, int] = {}
        self._pronoun_of: dict[int, int] = {}
        self._owner_of: dict[int, int] = {}
        self._owned_by: dict[int, int] = {}
        self.chain_of: list[int] = []
        """For each mention so far, the first mention of its entity."""

    def join(self, mention: int, candidates: list[int]) -> int:
        """Add the next mention to the first chain open to it. Gives that chain's latest, or -1."""
        participant = self._participant[mention]
        chain = self._owned_by.get(participant)
        if chain is None:
            chain = mention
            for candidate in candidates:
                if candidate >= 0 and self._is_open(self.chain_of[candidate], mention):
                    chain = self.chain_of[candidate]
                    break
            if participant:
                self._owned_by[participant], self._owner_of[chain] = chain, participant
        if self._pronoun[mention]:
            self._pronoun_of[chain] = self._pronoun[mention]
        self.chain_of.append(chain)
        antecedent = self._latest.get(chain, -1)
        if antecedent < 0 or not self._is_relative[mention]:
            self._latest[chain] = mention
        return antecedent

    def _is_open(self, chain: int, mention: int) -> bool:
        owner, pronoun = self._owner_of.get(chain), self._pronoun[mention]
        if owner is not None and (self._participant[mention] or owner == self._excluded[mention]):
            return False
        return not pronoun or self._pronoun_of.get(chain, pronoun) == pronoun


def agree(mentions: Mentions, evidence: Evidence) -> Array:
    """For each ranked antecedent, whether it could be the same entity at all."""
    later, earlier = mentions.row[:, None], evidence.antecedents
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
        self, mentions: Mentions, evidence: Evidence, chains: Chains, seems_aggregate: Array
    ) -> None:
        words, head = mentions.words, mentions.head
        self._mentions = mentions
        self._chain_of = chains.chain_of
        self._anchors = evidence.anchors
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
