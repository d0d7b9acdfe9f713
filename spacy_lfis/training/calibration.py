"""Fits the two numbers that turn a status model's scores into labels and confidences."""

from collections.abc import Sequence

import numpy as np
from thinc.api import Model

from spacy_lfis.doc.labels import LABELS, MEDIATED
from spacy_lfis.errors import LfisValueError
from spacy_lfis.scoring.gold import GoldMention
from spacy_lfis.scoring.statuses import prf
from spacy_lfis.status.mentions.arrays import Array, softmax
from spacy_lfis.status.mentions.evidence import IN_LABEL, NISSIM_CLASSES, Calibration
from spacy_lfis.status.mentions.words import Words
from spacy_lfis.status.model.contextual.model import NAME
from spacy_lfis.status.model.contextual.weights import parts_of
from spacy_lfis.training.small.targets import align

_TEMPERATURES = np.arange(0.7, 3.01, 0.05).round(2).tolist()
_WEIGHTS = np.arange(1.0, 2.51, 0.1).round(1).tolist()
_NISSIM_WEIGHTS = [1.0, 0.8, 1.25, 0.6, 1.6, 0.5, 2.0, 0.4, 2.5]
# How much a point of F for the mediated class is worth in points of accuracy.
_WORTH_OF_MEDIATED = 0.1
_IN_NISSIMS_LABEL = np.array([[label == other for other in LABELS] for label, _ in NISSIM_CLASSES])


def calibrate(
    model: Model, scheme: str, words: Words, gold: Sequence[Sequence[GoldMention]]
) -> Calibration:
    """Fit it to mentions that training has not seen, and set it in the model."""
    mentions, aligned = align(words, gold)
    labelled = np.array([mention.label is not None for mention in aligned], dtype=bool)
    if not labelled.any():
        raise LfisValueError("Calibration needs labelled mentions, and these examples have none.")
    evidence = model.predict(words).weigh(mentions)
    truth = np.array([LABELS.index(mention.label) for mention in aligned if mention.label])
    if model.name != NAME:
        fitted = model.attrs["calibration"] = _for_gum(evidence.status[labelled], truth)
    elif scheme == "gum":
        fitted = parts_of(model).gum = _for_gum(evidence.status[labelled], truth)
    else:
        parts = parts_of(model)
        scores = np.log(evidence.judgements.nissim[labelled] + 1e-12) * parts.nissim.temperature
        fitted = parts.nissim = _for_nissim(scores, truth)
    return fitted


def _for_gum(scores: Array, truth: Array) -> Calibration:
    def merit(calibration: Calibration) -> float:
        guesses = calibration.merits(scores).argmax(axis=1)
        mediated = _f(guesses == LABELS.index(MEDIATED), truth == LABELS.index(MEDIATED))
        return (guesses == truth).mean() + _WORTH_OF_MEDIATED * mediated

    temperature = _temperature(scores, IN_LABEL, truth)
    return max((Calibration(temperature, weight) for weight in _WEIGHTS), key=merit)


def _for_nissim(scores: Array, truth: Array) -> Calibration:
    """Its weight sets mediated against new alone, so that the mean of their F scores is best."""
    temperature = _temperature(scores, _IN_NISSIMS_LABEL, truth)
    chances = softmax(scores / temperature) @ _IN_NISSIMS_LABEL

    def merit(weight: float) -> float:
        first = np.where(chances[:, 1] * weight > chances[:, 2], 1, 2)
        guesses = np.where(chances.argmax(axis=1) == 0, 0, first)
        return _f(guesses == 1, truth == 1) + _f(guesses == 2, truth == 2)

    return Calibration(temperature, max(_NISSIM_WEIGHTS, key=merit))


def _f(guessed: Array, true: Array) -> float:
    return prf((guessed & true).sum(), guessed.sum(), true.sum())["f"]


def _temperature(scores: Array, in_label: Array, truth: Array) -> float:
    def likelihood(temperature: float) -> float:
        probabilities = softmax(scores / temperature) @ in_label
        return np.log(probabilities[np.arange(len(truth)), truth] + 1e-9).mean()

    return max(_TEMPERATURES, key=likelihood)
