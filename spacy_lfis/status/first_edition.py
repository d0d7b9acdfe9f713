"""How release 0.2 went from a model's evidence to labels.

A pipeline that it saved is still labelled this way, so that a study's figures can be reproduced.
"""

import numpy as np

from spacy_lfis.doc.labels import Verdict
from spacy_lfis.status.coreference.chains import Leanings, Links, SplitAntecedents
from spacy_lfis.status.mentions.descriptions import PERSONS, Mentions
from spacy_lfis.status.mentions.evidence import Evidence
from spacy_lfis.status.mentions.speakers import Speakers
from spacy_lfis.status.schemes.anchors import best_anchors
from spacy_lfis.status.schemes.gum import decide
from spacy_lfis.status.schemes.nissim import Layer
from spacy_lfis.status.schemes.nissim_cues import Cues


def label(mentions: Mentions, evidence: Evidence, scheme: str) -> list[Verdict]:
    cues = Cues(mentions, evidence) if scheme == "nissim" else None
    leanings = Leanings(mentions, evidence, cues.starts_chain if cues else None)
    chains = _Chains(mentions, Speakers(mentions.words))
    splits = SplitAntecedents(mentions, evidence, chains.chain_of, leanings)
    links = Links([], [], [None] * len(mentions))
    for n, candidates in enumerate(leanings.candidates.tolist()):
        links.members.append(splits.members(n, candidates[0]))
        links.antecedent.append(chains.join(n, [] if links.members[n] else candidates))
    anchors = best_anchors(mentions, evidence)
    probabilities = evidence.calibration.probabilities(leanings.scores)
    verdicts = decide(mentions, leanings, links, anchors, probabilities)
    if cues:
        Layer(mentions, verdicts, cues, evidence, anchors).apply()
    return verdicts


class _Chains:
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
