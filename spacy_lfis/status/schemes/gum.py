"""Statuses in GUM's scheme."""

import numpy as np

from spacy_lfis.doc.labels import LABELS, MEDIATED
from spacy_lfis.doc.marks import Mark
from spacy_lfis.status.coreference.candidates import Expectations
from spacy_lfis.status.mentions.descriptions import PERSONS, Mentions
from spacy_lfis.status.mentions.predictions import GUM_CLASSES, Predictions
from spacy_lfis.status.schemes.scheme import OVERRULED, Scheme, decide, seems_old, why_first

_IN_LABEL = {label: np.array([label == other for other, _ in GUM_CLASSES]) for label in LABELS}


class Gum(Scheme):
    def __init__(self, mentions: Mentions, predictions: Predictions) -> None:
        super().__init__(mentions, predictions)
        shares = {label: predictions.gum * among for label, among in _IN_LABEL.items()}
        old, mediated, new = (shares[label].sum(axis=1) for label in LABELS)
        self._p_old, self._p_mediated = old, mediated / np.maximum(mediated + new, 1e-30)
        subtypes = np.array([subtype for _, subtype in GUM_CLASSES])
        self._subtype = {
            label: subtypes[(shares[label] + among).argmax(axis=1)]
            for label, among in _IN_LABEL.items()
        }
        # GUM's annotators are split on a first "I", but the situation does supply it.
        is_speaker = mentions.person == PERSONS["i"]
        self._p_mediated[is_speaker] = np.maximum(self._p_mediated[is_speaker], 0.55)
        self._subtype[MEDIATED][is_speaker] = "com"
        starts_chain = mentions.words.lower.among("another")[mentions.start]
        is_old = seems_old(old, self._p_mediated)
        self.expectations = Expectations(old, is_old, starts_chain, np.zeros_like(is_old))

    def label_one(self, n: int, mark: Mark) -> None:
        is_split = bool(self.links.members[n])
        p_mediated = max(float(self._p_mediated[n]), is_split * (1 - OVERRULED))
        decide(mark, self.links.antecedent[n] >= 0, float(self._p_old[n]), p_mediated)
        mark.subtype = "aggr" if is_split else self._subtype[mark.label][n]
        mark.reason = self.why_old(n) if mark.antecedents else self.bridge(n) or why_first(mark)
