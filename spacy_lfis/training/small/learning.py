"""The losses of the three decisions, and their gradients."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from spacy.tokens import Doc
from spacy.vocab import Vocab
from thinc.api import Model

from spacy_lfis.doc.labels import NEW
from spacy_lfis.models.threads import one_thread
from spacy_lfis.scoring.gold import GoldMention
from spacy_lfis.status.mentions.arrays import Array, softmax
from spacy_lfis.status.mentions.descriptions import Mentions
from spacy_lfis.status.mentions.evidence import ENTITY_TYPES, IS_OLD, Calibration
from spacy_lfis.status.mentions.words import Words
from spacy_lfis.status.model.features.discourse import Discourse
from spacy_lfis.status.model.features.edges import END, START, Sites
from spacy_lfis.status.model.features.pairs import Pairs
from spacy_lfis.status.model.features.words import (
    LEXICAL,
    Text,
    context_inputs,
    word_categories,
    word_inputs,
)
from spacy_lfis.status.model.layers import Choices, Inputs, sigmoid
from spacy_lfis.status.model.small import network, weights
from spacy_lfis.status.model.small.model import lexicon_of
from spacy_lfis.training.small.targets import UNKNOWN, Targets, align

Backprop = Callable[[Array], Array]

_WORD_DROPOUT = 0.5
LEXICON_DROPOUT = 0.2
SIDE_WEIGHT = 0.4
"""For the outputs that only help: anchors, entity types, known names and events."""


def learn(model: Model, words: Words, gold: Sequence[Sequence[GoldMention]], scheme: str) -> float:
    """Add the gradient for a batch to the model's, and return the loss per mention.

    In either scheme it learns the labels as GUM's, since rules make the other from those.
    """
    with one_thread():
        return _learn(model, Text(words, lexicon_of(model)), gold)


def _learn(model: Model, text: Text, gold: Sequence[Sequence[GoldMention]]) -> float:
    mentions, aligned = align(text.words, gold)
    if not len(mentions):
        return 0.0
    text = text.forgetting(LEXICON_DROPOUT)
    vectors, backprop = encode(model, text)
    d_finding, finding_loss = learn_mentions(model, text, mentions, vectors)

    targets = Targets(mentions, aligned)
    # GUM marks a clause only if something refers to it later, which the finder cannot foresee.
    hides_clauses = np.random.random(len(gold)) < 0.5
    kept = ~(mentions.is_clause & hides_clauses[mentions.doc])
    if kept.any():
        targets.select(kept)
        mentions = Mentions(text.words, mentions.phrases[kept])
    d_status, status_loss = _learn_statuses(model, Discourse(text, mentions), targets, vectors)
    backprop(d_finding + d_status)
    return (finding_loss + status_loss) / len(mentions)


def start(model: Model, vocab: Vocab, lexicon: Path | None) -> None:
    """Random weights. Their shapes do not depend on the corpus, so any sentence reveals them."""
    model.attrs["lexicon"] = (
        weights.load_lexicon(Path(lexicon).read_bytes()) if lexicon else weights.bundled_lexicon()
    )
    model.attrs["calibration"] = Calibration()
    for layer in model.walk():
        for name in layer.param_names:
            layer.set_param(name, None)
    tree: dict[str, Any] = {"heads": [1, 1, 1], "deps": ["nsubj", "ROOT", "dobj"]}
    doc = Doc(vocab, ["we", "saw", "it"], tags=["PRP", "VBD", "PRP"], **tree)
    gold = [GoldMention(0, 2, NEW), GoldMention(7, 9, NEW)]
    learn(model, Words([doc]), [gold], "gum")
    for layer in model.walk():
        for name in layer.grad_names:
            layer.get_grad(name).fill(0)


def begin(model: Model, name: str, inputs: Inputs) -> tuple[Array, Backprop]:
    """A stage takes its shape from the first batch that reaches it."""
    stage = model.get_ref(name)
    if not all(layer.has_param("W") for layer in stage.walk() if layer.param_names):
        stage.initialize(X=inputs)
    return stage.begin_update(inputs)


def encode(model: Model, text: Text) -> tuple[Array, Backprop]:
    inputs = word_inputs(text, word_categories(text), slice(None))
    # Hiding lemmas and endings makes the model rely on what also holds for unseen words.
    vectors, backprop_words = begin(model, "words", inputs.hiding(LEXICAL, _WORD_DROPOUT))
    context, backprops = context_inputs(text.words), []
    for n in range(model.attrs["shape"]["depth"]):
        change, backprop_context = begin(model, f"context{n}", context.reading(vectors))
        vectors = vectors + change
        backprops.append(backprop_context)

    def backprop(gradient: Array) -> Array:
        for backprop_context in reversed(backprops):
            gradient = gradient + backprop_context(gradient)
        return backprop_words(gradient)

    return vectors, backprop


def learn_mentions(
    model: Model, text: Text, mentions: Mentions, vectors: Array
) -> tuple[Array, float]:
    sites = Sites(text)
    site_of = sites.at(mentions.head, mentions.is_group)
    # Where a wrong parse gives two mentions one site, the smaller has it.
    taken, last = np.unique(site_of[::-1], return_index=True)
    holders = len(mentions) - 1 - last
    is_mention = np.zeros(len(sites))
    is_mention[taken] = 1
    scores, backprop = begin(model, "site", sites.inputs().reading(vectors))
    d_scores, loss = binary_loss(scores[:, 0], is_mention)
    gradient = backprop(d_scores[:, None])
    for side, name, truth in ((START, "start", mentions.start), (END, "end", mentions.last)):
        owner, edge = sites.options(taken, side)
        inputs = sites.edge_inputs(taken[owner], edge, side).reading(vectors)
        scores, backprop = begin(model, name, inputs)
        choices = Choices(owner, scores[:, 0], len(taken))
        d_scores, edge_loss = choices.gradient(edge == truth[holders][owner], choices.has_options)
        gradient += backprop(d_scores[:, None])
        loss += edge_loss
    return gradient, loss


def _learn_statuses(
    model: Model, discourse: Discourse, targets: Targets, word_vectors: Array
) -> tuple[Array, float]:
    rows, pairs = discourse.mentions.row, Pairs(discourse)
    later, earlier = pairs.candidates(slice(None))
    if not len(later):
        return np.zeros_like(word_vectors), 0.0
    vectors, backprop_mentions = begin(model, "mention", discourse.inputs().reading(word_vectors))
    scored, backprop_pairs = begin(model, "pair", pairs.inputs(later, earlier).reading(vectors))
    links = Choices(later, scored[:, network.ANTECEDENT], len(rows), may_abstain=True)
    anchors = Choices(later, scored[:, network.ANCHOR], len(rows), may_abstain=True)
    outputs, backprop_status = begin(model, "status", network.status_inputs(vectors, links, scored))

    d_outputs = np.zeros_like(outputs)
    is_type = targets.entity_type[:, None] == np.arange(len(ENTITY_TYPES))
    d_status, loss = class_loss(network.status_scores(outputs, links), targets.classes)
    d_outputs[:, network.ENTITY_TYPE] = class_loss(outputs[:, network.ENTITY_TYPE], is_type)[0]
    for column, truth in ((network.KNOWN, targets.is_known), (network.EVENT, targets.is_event)):
        d_outputs[:, column] = binary_loss(outputs[:, column], truth)[0]
    d_outputs *= SIDE_WEIGHT
    d_outputs[:, network.STATUS] = d_status
    d_vectors, d_summary = np.hsplit(backprop_status(d_outputs), [vectors.shape[1]])

    has_entity = targets.entity != UNKNOWN
    is_old = targets.classes @ IS_OLD
    # Without chains, all that is known of an old mention is that some candidate is right.
    corefer = np.where(
        has_entity[later], targets.entity[later] == targets.entity[earlier], is_old[later]
    )
    is_anchor = (targets.anchors[later] == targets.entity[earlier, None]).any(axis=1)
    d_scored = np.zeros_like(scored)
    d_links, link_loss = links.gradient(corefer, has_entity | targets.classes.any(axis=1))
    d_scored[:, network.ANTECEDENT] = d_links + links.shares * (d_status @ IS_OLD)[later]
    d_scored[:, network.ANCHOR] = SIDE_WEIGHT * anchors.gradient(is_anchor, has_entity)[0]
    d_scored[:, network.SUMMARY] = d_summary[later] * links.shares[:, None]
    return backprop_mentions(d_vectors + backprop_pairs(d_scored)), loss + link_loss


def class_loss(scores: Array, is_right: Array) -> tuple[Array, float]:
    """Any class marked right will do. A row with none is skipped."""
    probabilities = softmax(scores)
    right = (probabilities + 1e-30) * is_right
    mass, counts = right.sum(axis=1, keepdims=True), np.asarray(is_right.any(axis=1))
    gradient = (probabilities - right / np.maximum(mass, 1e-30)) * counts[:, None]
    return gradient.astype(np.float32), float(-np.log(mass[counts]).sum())


def binary_loss(scores: Array, truth: Array) -> tuple[Array, float]:
    counts = truth != UNKNOWN
    gradient = (sigmoid(scores) - truth) * counts
    loss = np.logaddexp(0, np.where(truth == 1, -scores, scores))[counts].sum()
    return gradient.astype(np.float32), float(loss)
