"""Nissim's scheme from a model that has learned it. Rules add only what the scheme defines."""

from dataclasses import replace

import numpy as np

from spacy_lfis.doc.labels import MEDIATED, NEW, Verdict
from spacy_lfis.status.mentions.arrays import Array, softmax
from spacy_lfis.status.mentions.descriptions import Mentions
from spacy_lfis.status.mentions.evidence import (
    IS_OLD,
    NISSIM_CLASSES,
    Calibration,
    Evidence,
    Judgements,
)
from spacy_lfis.status.schemes.anchors import Bridges
from spacy_lfis.status.schemes.nissim import BRIDGED, UNIQUE, Layer, Ruling
from spacy_lfis.status.schemes.nissim_cues import Cues

_SUBTYPES = [subtype for _, subtype in NISSIM_CLASSES]
_FREE = [_SUBTYPES.index(subtype) for subtype in ("general", "bridging", "set")]
"""The kinds of mediated that need no NP inside."""
_DEFINED_ODDS = 12.0
"""How far a known possessor, member or set inside an NP raises its odds of being mediated."""
_UNINTRODUCED = "a pronoun with no antecedent, whose referent the hearer is taken to know"
_REASONS = {
    "general": "first mention, but known from the situation or the world",
    "bridging": "first mention, but the hearer can infer it, though no one NP anchors it",
    "set": "another member or part of a set that is under discussion",
}


def in_nissims_terms(evidence: Evidence, judgements: Judgements) -> Evidence:
    """GUM's scores, with the odds of being old that the model gives in this scheme."""
    shares = softmax(evidence.status / evidence.calibration.temperature) + 1e-12
    old = shares[:, IS_OLD].sum(axis=1, keepdims=True)
    first = shares[:, ~IS_OLD].sum(axis=1, keepdims=True)
    p_old = judgements.nissim[:, :1]
    scaled = np.where(IS_OLD, shares / old * p_old, shares / first * (1 - p_old))
    return replace(evidence, status=np.log(scaled + 1e-12), calibration=Calibration())


class LearnedLayer(Layer):
    def __init__(
        self,
        mentions: Mentions,
        verdicts: list[Verdict],
        cues: Cues,
        evidence: Evidence,
        bridges: Bridges,
        judgements: Judgements,
    ) -> None:
        super().__init__(mentions, verdicts, cues, evidence, bridges.anchor)
        self.relation = bridges.relation
        first: Array = judgements.nissim[:, 1:] + 1e-9
        self.p_new = (first[:, 0] / first.sum(axis=1)).tolist()
        """Given that the mention is a first one."""
        self.weight = judgements.mediated_weight
        self.subtype = [_SUBTYPES[_FREE[n]] for n in judgements.nissim[:, _FREE].argmax(axis=1)]
        # Before the first full NP has ended, there is nothing to infer from.
        first_end = np.full(len(mentions.words.docs), len(mentions.words))
        np.minimum.at(
            first_end, mentions.doc[mentions.person == 0], mentions.end[mentions.person == 0]
        )
        for n in np.flatnonzero(mentions.start < first_end[mentions.doc]).tolist():
            self.subtype[n] = "general"

    def anchored(self, n: int) -> Ruling | None:
        ruling = super().anchored(n)
        odds = _DEFINED_ODDS * (1 - self.p_new[n]) / self.p_new[n]
        if ruling is None or odds < 1:
            return None
        return ruling._replace(confidence=self.p_first[n] * odds / (1 + odds))

    def implied(self, n: int) -> Ruling | None:
        p_mediated, relation = 1 - self.p_new[n], self.relation[n]
        if self.cues.is_unique[n]:
            p_mediated = 1 - self.p_new[n] / _DEFINED_ODDS
        if p_mediated * self.weight < 1 - p_mediated and not relation:
            return None
        confidence = self.p_first[n] * p_mediated
        if relation:
            subtype, reason = BRIDGED[relation]
            anchors = (self.verdicts[self.anchor[n]],) if self.anchor[n] >= 0 else ()
            return Ruling(MEDIATED, subtype, confidence, reason, anchors)
        if self.cues.is_unique[n]:
            return Ruling(MEDIATED, "general", confidence, UNIQUE)
        if self.person[n] != "none":
            return Ruling(MEDIATED, "general", confidence, _UNINTRODUCED)
        subtype = self.subtype[n] or "general"
        if subtype == "general" and self.cues.is_name[n]:
            return Ruling(MEDIATED, subtype, confidence, "a name that the hearer is taken to know")
        return Ruling(MEDIATED, subtype, confidence, _REASONS[subtype])

    def new(self, n: int) -> Ruling:
        reason = "first mention, and nothing earlier implies it"
        if self.person[n] != "none":
            reason = "a pronoun with no antecedent, which may point forward"
        return Ruling(NEW, None, self.p_first[n] * self.p_new[n], reason)
