"""Fits the default scheme's confidences, and where it draws the line between mediated and new."""

from collections.abc import Sequence

import numpy as np
from thinc.api import Model

from spacy_lfis.data.labels import LABELS
from spacy_lfis.errors import LfisValueError
from spacy_lfis.mentions.arrays import softmax
from spacy_lfis.mentions.evidence import NISSIM_CLASSES, Calibration
from spacy_lfis.mentions.words import Words
from spacy_lfis.models.contextual.weights import parts_of
from spacy_lfis.scoring.gold import GoldMention
from spacy_lfis.training.small.targets import align

_TEMPERATURES = np.arange(0.5, 3.01, 0.05).round(2).tolist()
_IN_LABEL = np.array([[label == other for other in LABELS] for label, _ in NISSIM_CLASSES])


def calibrate(model: Model, words: Words, gold: Sequence[Sequence[GoldMention]]) -> Calibration:
    """On mentions that training has not seen, of which some have labels in Nissim's scheme."""
    mentions, aligned = align(words, gold)
    labelled = [n for n, mention in enumerate(aligned) if mention.label]
    if not labelled:
        raise LfisValueError("Calibration needs labelled mentions, and these examples have none.")
    parts = parts_of(model)
    scores = np.log(model.predict(words).weigh(mentions).judgements.nissim[labelled] + 1e-12)
    scores *= parts.nissim.temperature
    truth = [LABELS.index(mention.label) for mention in aligned if mention.label]

    def likelihood(temperature: float) -> float:
        chances = softmax(scores / temperature) @ _IN_LABEL
        return np.log(chances[np.arange(len(truth)), truth] + 1e-9).mean()

    return Calibration(max(_TEMPERATURES, key=likelihood), parts.nissim.mediated_weight)
