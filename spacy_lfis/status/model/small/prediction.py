"""Runs the network on a batch, a block of rows at a time, so that memory stays small."""

from collections.abc import Iterator
from itertools import chain, pairwise
from typing import Any

import numpy as np
from thinc.api import Model

from spacy_lfis.status.mentions.arrays import Array
from spacy_lfis.status.mentions.evidence import Evidence
from spacy_lfis.status.mentions.phrases import Phrases, balanced, uncrossed
from spacy_lfis.status.model.features.discourse import Discourse
from spacy_lfis.status.model.features.edges import END, START, Sites
from spacy_lfis.status.model.features.pairs import Pairs
from spacy_lfis.status.model.features.words import (
    Text,
    context_inputs,
    word_categories,
    word_inputs,
)
from spacy_lfis.status.model.layers import Choices, Inputs, sigmoid
from spacy_lfis.status.model.lexicon import UNIT
from spacy_lfis.status.model.small import network

_BLOCK = 1024
MENTION_BLOCK = 256
_RANKS = 5
_LIKELY_HEAD = 0.4
_LIKELY_SPAN = 0.45


def encode(model: Model, text: Text) -> Array:
    """A vector for each word in its sentence."""
    categories, stage = word_categories(text), model.get_ref("words")
    inputs = (word_inputs(text, categories, rows) for rows in blocks(len(text.words), _BLOCK))
    vectors = _stacked(map(stage.predict, inputs), len(text.words))
    context = context_inputs(text.words).reading(vectors)
    # A word reads only its own sentence, so blocks of whole sentences can change in place.
    cuts = np.unique(text.words.sentence_start[::_BLOCK]).tolist()
    for n in range(model.attrs["shape"]["depth"]):
        for start, end in pairwise([*cuts, len(vectors)]):
            vectors[start:end] += run(model.get_ref(f"context{n}"), context[start:end])
    return vectors


def find_mentions(model: Model, text: Text, vectors: Array, sure_only: bool) -> Phrases:
    sites = Sites(text)
    probability = sigmoid(run(model.get_ref("site"), sites.inputs().reading(vectors))[:, 0])
    likely = np.flatnonzero(probability > _LIKELY_HEAD)
    probability = probability[likely]
    edges = {START: np.zeros_like(likely), END: np.zeros_like(likely)}
    for block in blocks(len(likely), MENTION_BLOCK):
        for side, name in ((START, "start"), (END, "end")):
            owner, edge = sites.options(likely[block], side)
            inputs = sites.edge_inputs(likely[block][owner], edge, side).reading(vectors)
            choices = Choices(owner, model.get_ref(name).predict(inputs)[:, 0], len(likely[block]))
            edges[side][block] = edge[choices.best]
            probability[block] *= choices.shares[choices.best]
    order = np.argsort(-probability, kind="stable")
    if sure_only:
        order = order[probability[order] > _LIKELY_SPAN]
    found = Phrases(edges[START], edges[END] + 1)[order]
    first = np.unique(found.keys, return_index=True)[1]
    return uncrossed(balanced(text.words, uncrossed(found[first], -first)).ordered())


def weigh_mentions(model: Model, discourse: Discourse, word_vectors: Array) -> Evidence:
    vectors = run(model.get_ref("mention"), discourse.inputs().reading(word_vectors))
    pairs = Pairs(discourse)
    parts = []
    for block in blocks(len(vectors), MENTION_BLOCK):
        rows = discourse.mentions.row[block]
        later, earlier = pairs.candidates(block)
        scored = np.zeros((0, network.SUMMARY.stop), dtype=np.float32)
        if len(later):
            scored = run(model.get_ref("pair"), pairs.inputs(later, earlier).reading(vectors))
        owner = later - rows[0]
        links = Choices(owner, scored[:, network.ANTECEDENT], len(rows))
        anchors = Choices(owner, scored[:, network.ANCHOR], len(rows))
        best_anchors, chances = ranked(anchors, earlier)
        outputs = model.get_ref("status").predict(
            network.status_inputs(vectors[block], links, scored)
        )
        parts.append(
            (
                network.status_scores(outputs, links),
                sigmoid(outputs[:, network.KNOWN]),
                sigmoid(outputs[:, network.EVENT]),
                outputs[:, network.ENTITY_TYPE].argmax(axis=1),
                *ranked(links, earlier),
                best_anchors,
                chances * _relatedness(discourse, block, best_anchors),
                discourse.gender[block],
            )
        )
    columns: Iterator[Any] = map(np.concatenate, zip(*parts, strict=True))
    return Evidence(*columns)


def _relatedness(discourse: Discourse, block: slice, anchors: Array) -> Array:
    """From 0 to 1. The network alone favours the nearest NP, be it *hands* for *the windows*."""
    ours, theirs = discourse.head_vector[block], discourse.head_vector[anchors]
    cosines = np.einsum("ij,ikj->ik", ours, theirs) / UNIT**2
    return np.clip((cosines - 0.1) / 0.15, 0, 1) * ~discourse.is_pronoun[anchors]


def ranked(choices: Choices, options: Array) -> tuple[Array, Array]:
    """Each chooser's best options, and their probabilities."""
    starts, owner, choosers = choices.starts[:-1], choices.owner, np.arange(choices.size)
    counts = np.diff(choices.starts)
    table = np.full((choices.size, counts.max(initial=1)), -np.inf)
    table[owner, np.arange(len(owner)) - starts[owner]] = choices.scores
    places = np.empty((choices.size, _RANKS), np.intp)
    for rank in range(_RANKS):  # Much quicker than sorting them all.
        best = table.argmax(axis=1)
        table[choosers, best] = -np.inf
        places[:, rank] = np.where(rank < counts, starts + best, -1)
    return np.append(options, -1)[places], np.append(choices.probabilities, 0)[places]


def run(stage: Model, inputs: Inputs) -> Array:
    size = len(inputs)
    return _stacked((stage.predict(inputs[block]) for block in blocks(size, _BLOCK)), size)


def _stacked(parts: Iterator[Array], size: int) -> Array:
    """As ``np.concatenate`` of the blocks, without holding them all as well."""
    first = next(parts)
    stacked = np.empty((size, first.shape[1]), first.dtype)
    for block, part in zip(blocks(size, _BLOCK), chain([first], parts), strict=True):
        stacked[block] = part
    return stacked


def blocks(size: int, step: int) -> Iterator[slice]:
    return (slice(start, start + step) for start in range(0, size, step))
