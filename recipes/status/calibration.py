"""Fits what turns the network's scores into probabilities, on documents that it has not learned."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from recipes.status.sources import Example
from spacy_lfis.doc.labels import MEDIATED
from spacy_lfis.doc.marks import UNDEFINED, Mark
from spacy_lfis.status.annotations import by_doc
from spacy_lfis.status.coreference.candidates import Links
from spacy_lfis.status.coreference.linking import link_mentions
from spacy_lfis.status.labelling import SCHEMES
from spacy_lfis.status.mentions.arrays import Array, logit, sigmoid, softmax
from spacy_lfis.status.mentions.descriptions import Mentions
from spacy_lfis.status.mentions.kinds import with_known_kinds
from spacy_lfis.status.mentions.predictions import GUM_CLASSES, Predictions
from spacy_lfis.status.mentions.words import Words
from spacy_lfis.status.model.layers import parameters_of
from spacy_lfis.status.model.network import ANAPHOR, GUM, Network
from spacy_lfis.status.model.prediction import Reading
from spacy_lfis.status.schemes.anchors import best_anchors
from spacy_lfis.training.status.targets import UNKNOWN, Annotation, Targets, align

_TEMPERATURES = np.arange(0.7, 3.01, 0.05).round(2).tolist()


class _Run(NamedTuple):
    mentions: Mentions
    targets: Targets
    predictions: Predictions


def calibrate(
    network: Network,
    genres: Sequence[Example],
    labelled: Sequence[Example],
    mediated_odds: Mapping[str, float],
) -> None:
    """On the dev parts of those two sources. Links and anchors go by people's labels, in GUM."""
    network.gum_temperature = network.nissim_temperature = 1.0
    _, targets, predictions = _run(network, genres)
    same_label = np.array([[a == b for a, _ in GUM_CLASSES] for b, _ in GUM_CLASSES])
    network.gum_temperature = _temperature(predictions.gum, targets.gum @ same_label)
    known = targets.gum.any(axis=1)
    scores, shifts = np.log(predictions.gum[known] + 1e-12), np.zeros(len(GUM_CLASSES))
    # Training draws other corpora too, so move each label's total to what GUM has of it.
    for _ in range(10):
        totals = softmax((scores + shifts) / network.gum_temperature).sum(axis=0) @ same_label
        shifts += np.log(((targets.gum @ same_label).sum(axis=0) + 1) / (totals + 1))
    is_mediated = np.array([label == MEDIATED for label, _ in GUM_CLASSES])
    shifts += is_mediated * network.gum_temperature * np.log(mediated_odds["gum"])
    status = parameters_of(network.stages["status"])
    status["output_bias"][GUM] += shifts

    _, targets, predictions = _run(network, labelled or genres)
    is_old = np.column_stack([predictions.is_old, 1 - predictions.is_old])
    truth = np.column_stack([targets.nissim[:, 0], targets.first.any(axis=1)])
    network.nissim_temperature = _temperature(is_old, truth)
    is_new = np.column_stack([predictions.first[:, 0], 1 - predictions.first[:, 0]])
    truth = np.column_stack([targets.first[:, 0], targets.first[:, 1:].any(axis=1)])
    stage, temperature = network.stages["inferability"], _temperature(is_new, truth)
    for name in ("output", "output_bias"):
        stage.set_param(name, stage.get_param(name) / temperature)
    stage.get_param("output_bias")[0] -= np.log(mediated_odds["nissim"])

    _, targets, predictions = _run(network, genres)
    known = targets.is_anaphor != UNKNOWN
    odds = logit(predictions.is_anaphor[known, None])
    bias, slope = logistic_regression(odds, targets.is_anaphor[known])
    status["output"][ANAPHOR] *= slope
    status["output_bias"][ANAPHOR] = slope * status["output_bias"][ANAPHOR] + bias
    _fit_confidences(network, _run(network, genres), _run_on_own_mentions(network, genres))


def _fit_confidences(network: Network, given: _Run, found: _Run) -> None:
    """The component labels a user's mentions as well as its own, so links are fitted on both."""
    tables = []
    for run in (found, given):
        entity, links = run.targets.entity, _links(run)
        antecedent = np.array(links.antecedent)
        is_judged = (antecedent >= 0) & (entity != UNKNOWN)
        tables.append((links.features[is_judged], (entity == entity[antecedent])[is_judged]))
    features, is_right = map(np.concatenate, zip(*tables, strict=True))
    network.link_weights = logistic_regression(features, is_right)
    anchor, features = best_anchors(given.mentions, given.predictions, links)
    is_judged = (anchor >= 0) & (antecedent < 0) & (given.targets.is_anaphor != UNKNOWN)
    is_right = (given.targets.anchors == entity[anchor, None]).any(axis=1)
    network.anchor_weights = logistic_regression(features[is_judged], is_right[is_judged])


def _run_on_own_mentions(network: Network, examples: Sequence[Example]) -> _Run:
    """A mention that the corpus lacks, or has with other edges, is an entity apart."""
    words = Words([doc for doc, _ in examples])
    phrases = Reading(network, words).find_mentions(sure_only=True)
    extents = by_doc(words, phrases, map(words.extent, phrases.start, phrases.end))
    own = []
    for (doc, annotation), found in zip(examples, extents, strict=True):
        chains = {mark.extent: mark.chain for mark in annotation.marks}
        own.append((doc, Annotation([Mark(*at, UNDEFINED, chains.get(at, at)) for at in found])))
    return _run(network, own)


def _run(network: Network, examples: Sequence[Example]) -> _Run:
    docs, annotations = zip(*examples, strict=True)
    words = Words(docs)
    mentions, marks = align(words, [annotation.marks for annotation in annotations])
    predictions = with_known_kinds(mentions, Reading(network, words).predict(mentions))
    return _Run(mentions, Targets(mentions, marks, annotations), predictions)


def _links(run: _Run) -> Links:
    expectations = SCHEMES["nissim"](run.mentions, run.predictions).expectations
    return link_mentions(run.mentions, run.predictions, expectations)


def _temperature(probabilities: Array, is_right: Array) -> float:
    """The one under which the right classes are likeliest."""
    known = is_right.any(axis=1)
    scores, is_right = np.log(probabilities[known] + 1e-12), is_right[known]

    def likelihood(temperature: float) -> float:
        return np.log((softmax(scores / temperature) * is_right).sum(axis=1) + 1e-9).sum()

    return max(_TEMPERATURES, key=likelihood)


def logistic_regression(features: Array, truth: Array, prior: float = 0.1) -> tuple[float, ...]:
    """A logistic regression's intercept and weights, by Newton's method with an L2 prior."""
    table = np.column_stack([np.ones(len(features)), features])
    weights = np.zeros(table.shape[1])
    for _ in range(20):
        chances = sigmoid(table @ weights)
        curvature = (table.T * chances * (1 - chances)) @ table + prior * np.eye(len(weights))
        weights -= np.linalg.solve(curvature, table.T @ (chances - truth) + prior * weights)
    return tuple(weights.round(3).tolist())
