"""The losses of the network's decisions. Each function adds their gradients to the stages'."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from thinc.api import Model

from spacy_lfis.status.mentions.arrays import Array, sigmoid, softmax
from spacy_lfis.status.mentions.predictions import IS_OLD
from spacy_lfis.status.model import network as outputs
from spacy_lfis.status.model.features import inferability, words
from spacy_lfis.status.model.layers import Backprop, Choices, Inputs, dropout_mask
from spacy_lfis.status.model.network import Network
from spacy_lfis.training.status.batches import Batch, Question, Statuses
from spacy_lfis.training.status.targets import UNKNOWN, Targets

Losses = Counter[str]
"""Summed, by the decision's name."""

# Hiding lemmas and word vectors makes a stage rely on what also holds for unseen words.
_LEMMA_DROPOUT, _VECTOR_DROPOUT, _ENCODER_DROPOUT = 0.5, 0.2, 0.15
_SIDE_WEIGHT, _BRIDGING_WEIGHT, _GENERIC_WEIGHT = 0.4, 1.5, 3.0


def learn(network: Network, batch: Batch, *, nissim_moves_links: bool = True) -> Losses:
    """For every stage but ``inferability``.

    The odds of an antecedent are part of those of old. Unless the loss of a status reaches them,
    the two can run away from each other, and only strong weight decay holds them.
    """
    vectors, backprop = _encode(network, batch)
    gradient, losses = np.zeros_like(vectors), Losses()
    for name, question in batch.questions.items():
        if stage := network.stages.get(name):
            gradient += _answer(stage, question, vectors, losses, name)
    if batch.mentions and batch.statuses and len(batch.statuses.owner):
        found, backprop_mentions = network.stages["mention"].begin_update(
            batch.mentions.reading(vectors)
        )
        gradient += backprop_mentions(
            _learn_statuses(network, batch.statuses, found, losses, nissim_moves_links)
        )
    backprop(gradient)
    return losses


def _learn_statuses(
    network: Network, batch: Statuses, vectors: Array, losses: Losses, nissim_moves_links: bool
) -> Array:
    """For the ``pair`` and ``status`` stages. Returns the gradient of the mentions' ``vectors``."""
    targets, owner = batch.targets, batch.owner
    scored, backprop_pairs = network.stages["pair"].begin_update(batch.pairs.reading(vectors))
    links, anchors = (
        Choices(owner, scored[:, column], len(batch.rows), batch.may_abstain)
        for column in (outputs.ANTECEDENT, outputs.ANCHOR)
    )
    d_scored = np.zeros_like(scored)
    has_entity = (targets.entity != UNKNOWN) & targets.is_checked
    has_label = (targets.gum.any(axis=1) | targets.nissim.any(axis=1)) & targets.is_checked
    d_scored[:, outputs.ANTECEDENT], loss = links.gradient(batch.corefer, has_entity | has_label)
    is_anchor = (targets.anchors[owner] == batch.earlier_entity[:, None]).any(axis=1)
    counts = (targets.is_anaphor == 0) | (anchors.total(is_anchor.astype(int)) > 0)
    d_anchors, anchor_loss = anchors.gradient(is_anchor, counts & has_entity)
    d_scored[:, outputs.ANCHOR] = (
        _BRIDGING_WEIGHT if batch.may_abstain else _SIDE_WEIGHT
    ) * d_anchors
    losses.update({"links": loss, "anchors": anchor_loss})
    if not batch.may_abstain:
        return backprop_pairs(d_scored)

    doc = batch.inferability.doc
    inputs = network.status_inputs(doc, vectors[batch.rows], links, anchors, scored)
    found, backprop_status = network.stages["status"].begin_update(inputs)
    d_found = _status_gradient(network, found, links, targets, losses)
    d_own, d_summaries = np.hsplit(backprop_status(d_found), [vectors.shape[1]])
    d_link_summary, d_anchor_summary = np.hsplit(d_summaries[owner], 2)
    d_scored[:, outputs.LINK_SUMMARY] = d_link_summary * links.shares[:, None]
    d_scored[:, outputs.ANCHOR_SUMMARY] = d_anchor_summary * anchors.shares[:, None]
    d_old = d_found[:, outputs.GUM] @ IS_OLD
    if nissim_moves_links:
        d_old += d_found[:, outputs.NISSIM] @ outputs.IS_OLD_IN_NISSIM
    d_scored[:, outputs.ANTECEDENT] += links.shares * d_old[owner]
    gradient = backprop_pairs(d_scored)
    gradient[batch.rows] += d_own
    return gradient


def learn_inferability(stage: Model, inputs: Inputs, is_right: Array) -> float:
    """Returns the summed loss."""
    scores, backprop = stage.begin_update(_hiding(inputs, inferability.LEXICAL))
    gradient, loss = class_loss(scores, is_right)
    backprop(gradient)
    return loss


def class_loss(scores: Array, is_right: Array) -> tuple[Array, float]:
    """The gradient and the loss. Any class marked right will do, and a row with none is skipped."""
    probabilities = softmax(scores)
    right = (probabilities + 1e-30) * is_right
    mass, counts = right.sum(axis=1, keepdims=True), np.asarray(is_right.any(axis=1))
    gradient = (probabilities - right / np.maximum(mass, 1e-30)) * counts[:, None]
    return gradient.astype(np.float32), float(-np.log(mass[counts]).sum())


def _binary_loss(scores: Array, truth: Array) -> tuple[Array, float]:
    counts = truth != UNKNOWN
    gradient = (sigmoid(scores) - truth) * counts
    loss = np.logaddexp(0, np.where(truth == 1, -scores, scores))[counts].sum()
    return gradient.astype(np.float32), float(loss)


def _hiding(inputs: Inputs, categories: Sequence[int]) -> Inputs:
    """With some codes of those categories replaced by 0, at random."""
    hidden = [
        (
            codes * (np.random.random(len(codes)) > _LEMMA_DROPOUT) if n in categories else codes,
            size,
        )
        for n, (codes, size) in enumerate(inputs.categories)
    ]
    return replace(inputs, categories=hidden)


def _encode(network: Network, batch: Batch) -> tuple[Array, Backprop]:
    inputs = _hiding(batch.words, words.LEXICAL)
    is_known = np.random.random((len(inputs), 1)) > _VECTOR_DROPOUT
    centre = inputs.source.mean(axis=0) if inputs.source.size else 0
    encoded = centre + (inputs.source - centre) * dropout_mask(inputs.source, _ENCODER_DROPOUT)
    inputs = replace(inputs, numbers=inputs.numbers * is_known, source=encoded)
    vectors, backprop_words = network.stages["words"].begin_update(inputs)
    backprops = []
    for stage in network.context_stages:
        change, backprop_context = stage.begin_update(batch.context.reading(vectors))
        vectors = vectors + change
        backprops.append(backprop_context)

    def backprop(gradient: Array) -> Array:
        for backprop_context in reversed(backprops):
            gradient = gradient + backprop_context(gradient)
        return backprop_words(gradient)

    return vectors, backprop


def _answer(stage: Model, question: Question, vectors: Array, losses: Losses, name: str) -> Array:
    scores, backprop = stage.begin_update(question.inputs.reading(vectors))
    if question.owner is None:
        gradient, loss = _binary_loss(scores[:, 0], question.truth)
    else:
        options = Choices(question.owner, scores[:, 0], question.owner[-1] + 1)
        gradient, loss = options.gradient(question.truth, options.has_options)
    losses.update({name: loss})
    return backprop(gradient[:, None])


def _status_gradient(
    network: Network, found: Array, links: Choices, targets: Targets, losses: Losses
) -> Array:
    gradient = np.zeros_like(found)
    gum, nissim = outputs.status_scores(found, links)
    parts: dict[str, tuple[slice | int, float, tuple[Array, float]]] = {
        "gum": (outputs.GUM, 1.0, class_loss(gum, targets.gum)),
        "nissim": (outputs.NISSIM, 1.0, class_loss(nissim, targets.nissim)),
    }
    for name, part, weight, truth in (
        ("types", outputs.ENTITY_TYPE, _SIDE_WEIGHT, targets.entity_type),
        ("relations", outputs.RELATION, _SIDE_WEIGHT, targets.relation),
        ("events", outputs.EVENT, 1.0, targets.is_event),
        ("generics", outputs.GENERIC, _GENERIC_WEIGHT, targets.is_generic),
        ("anaphors", outputs.ANAPHOR, _BRIDGING_WEIGHT, targets.is_anaphor),
    ):
        measure = class_loss if isinstance(part, slice) else _binary_loss
        parts[name] = part, weight, measure(found[:, part], truth)
    if labels := [label for label, _ in network.own_subtypes]:
        # A subtype competes only with those of its own label.
        own = slice(outputs.OWN.start, outputs.OWN.start + len(labels))
        is_rival = np.array(labels)[targets.own, None] == labels
        is_right = targets.own[:, None] == np.arange(len(labels))
        parts["own"] = own, 1.0, class_loss(found[:, own] - 99 * ~is_rival, is_right)
    for name, (part, weight, (its_gradient, loss)) in parts.items():
        gradient[:, part] = weight * its_gradient
        losses.update({name: loss})
    return gradient
