"""Fits the two numbers that turn the network's scores into labels and confidences."""

from collections.abc import Sequence

import numpy as np
from spacy.training import Example

from spacy_lfis.data.labels import LABELS, MEDIATED
from spacy_lfis.errors import LfisValueError
from spacy_lfis.mentions.evidence import Calibration
from spacy_lfis.mentions.words import Words
from spacy_lfis.scoring.gold import read_gold
from spacy_lfis.scoring.statuses import prf
from spacy_lfis.status.pipe import InformationStatus
from spacy_lfis.training.small.targets import align

_TEMPERATURES = np.arange(0.7, 2.01, 0.05).round(2).tolist()
_WEIGHTS = np.arange(1.0, 2.51, 0.1).round(1).tolist()
# How much a point of F for the mediated class is worth in points of accuracy.
_WORTH_OF_MEDIATED = 0.1


def calibrate(component: InformationStatus, examples: Sequence[Example]) -> Calibration:
    """On parsed examples that training has not seen, with their gold mentions."""
    words = Words([example.predicted for example in examples])
    gold = [read_gold(example.reference, component.spans_key) for example in examples]
    mentions, aligned = align(words, gold)
    labelled = np.array([mention.label is not None for mention in aligned], dtype=bool)
    if not labelled.any():
        raise LfisValueError("Calibration needs labelled mentions, and these examples have none.")
    scores = component.model.predict(words).weigh(mentions).status[labelled]
    truth = np.array([LABELS.index(mention.label) for mention in aligned if mention.label])

    def likelihood(temperature: float) -> float:
        probabilities = Calibration(temperature).probabilities(scores)
        return np.log(probabilities[np.arange(len(truth)), truth] + 1e-9).mean()

    def merit(calibration: Calibration) -> float:
        guesses = calibration.merits(scores).argmax(axis=1)
        guessed, true = guesses == LABELS.index(MEDIATED), truth == LABELS.index(MEDIATED)
        mediated = prf((guessed & true).sum(), guessed.sum(), true.sum())["f"]
        return (guesses == truth).mean() + _WORTH_OF_MEDIATED * mediated

    temperature = max(_TEMPERATURES, key=likelihood)
    return max((Calibration(temperature, weight) for weight in _WEIGHTS), key=merit)
