"""The heads' losses and gradients, for joint training and fine-tuning alike."""

from collections.abc import Sequence

import numpy as np
from thinc.api import Model

from spacy_lfis.status.mentions.arrays import Array
from spacy_lfis.status.mentions.descriptions import NP_TYPES, ROLES, Mentions
from spacy_lfis.status.mentions.dummy_it import placeholders
from spacy_lfis.status.mentions.evidence import ENTITY_TYPES, IS_OLD
from spacy_lfis.status.mentions.non_referential import expletives
from spacy_lfis.status.mentions.words import Words
from spacy_lfis.status.model.contextual import network
from spacy_lfis.status.model.contextual.features import WidePairs, placeholder_inputs
from spacy_lfis.status.model.contextual.weights import parts_of
from spacy_lfis.status.model.features.discourse import Discourse
from spacy_lfis.status.model.features.words import Text
from spacy_lfis.status.model.layers import Choices
from spacy_lfis.status.model.small import network as small
from spacy_lfis.training.contextual.goals import Goals, Lesson
from spacy_lfis.training.small.learning import (
    LEXICON_DROPOUT,
    SIDE_WEIGHT,
    begin,
    binary_loss,
    class_loss,
    encode,
    learn_mentions,
)
from spacy_lfis.training.small.targets import UNKNOWN, align

_BRIDGING_WEIGHT = 1.5


def learn(
    model: Model, words: Words, encoded: Array, lessons: Sequence[Lesson]
) -> tuple[Array, dict[str, float]]:
    """Add to the heads' gradient. Returns that of the encoder's vectors, and the summed losses."""
    text = Text(words, parts_of(model).lexicon, encoded).forgetting(LEXICON_DROPOUT)
    vectors, backprop = encode(model, text)
    gradient, losses = _learn_placeholders(model, words, lessons, vectors)
    mentions, gold = align(words, [lesson.mentions for lesson in lessons])
    if len(mentions):
        if all(lesson.is_whole for lesson in lessons):
            d_finding, losses["mentions"] = learn_mentions(model, text, mentions, vectors)
            gradient += d_finding
        goals = Goals(mentions, gold, lessons)
        kept = _as_in_either_scheme(mentions)
        if kept.any():
            goals.select(kept)
            mentions = Mentions(words, mentions.phrases[kept])
        gradient += _learn_statuses(model, Discourse(text, mentions), goals, vectors, losses)
    return backprop(gradient), losses


def _as_in_either_scheme(mentions: Mentions) -> Array:
    """In some Docs, hide the clauses and noun modifiers that the default scheme does not label."""
    chance = np.random.random(len(mentions.words.docs))[mentions.doc]
    is_modifier = (mentions.role == ROLES["modifier"]) & (mentions.np_type != NP_TYPES["proper"])
    return ~(mentions.is_clause & (chance < 0.5)) & ~(is_modifier & (chance < 0.25))


def _learn_placeholders(
    model: Model, words: Words, lessons: Sequence[Lesson], vectors: Array
) -> tuple[Array, dict[str, float]]:
    rows = np.flatnonzero(words.lower.among("it"))
    places = zip(words.doc[rows].tolist(), words.start_char[rows].tolist(), strict=True)
    truth = np.array([lessons[doc].placeholders.get(at, UNKNOWN) for doc, at in places], dtype=int)
    if (truth == UNKNOWN).all():
        return np.zeros_like(vectors), {}
    inputs = placeholder_inputs(words, rows, expletives(words) | placeholders(words))
    scores, backprop = begin(model, "placeholder", inputs.reading(vectors))
    d_scores, loss = binary_loss(scores[:, 0], truth)
    return backprop(d_scores[:, None]), {"it": loss}


def _learn_statuses(
    model: Model, discourse: Discourse, goals: Goals, word_vectors: Array, losses: dict[str, float]
) -> Array:
    size, pairs = len(discourse.mentions), WidePairs(discourse)
    later, earlier = pairs.candidates(slice(None))
    # A corpus that marks only some entities says nothing of the other candidates.
    is_judged = goals.is_whole[later] | (
        np.minimum(goals.entity[later], goals.entity[earlier]) != UNKNOWN
    )
    later, earlier = later[is_judged], earlier[is_judged]
    if not len(later):
        return np.zeros_like(word_vectors)
    vectors, backprop_mentions = begin(model, "mention", discourse.inputs().reading(word_vectors))
    scored, backprop_pairs = begin(model, "pair", pairs.inputs(later, earlier).reading(vectors))
    may_abstain = bool(goals.is_whole.all())
    links, anchors = (
        Choices(later, scored[:, column], size, may_abstain)
        for column in (small.ANTECEDENT, small.ANCHOR)
    )
    d_scored = np.zeros_like(scored)

    has_entity = goals.entity != UNKNOWN
    has_label = goals.classes.any(axis=1) | goals.nissim.any(axis=1)
    # Without chains, all that is known of an old mention is that some candidate is right.
    is_old = (goals.classes @ IS_OLD) | goals.nissim[:, 0]
    corefer = np.where(
        has_entity[later], goals.entity[later] == goals.entity[earlier], is_old[later]
    )
    d_scored[:, small.ANTECEDENT], losses["links"] = links.gradient(corefer, has_entity | has_label)

    is_anchor = (goals.anchors[later] == goals.entity[earlier, None]).any(axis=1)
    counts = (goals.is_anaphor == 0) | (anchors.total(is_anchor.astype(int)) > 0)
    d_anchors, losses["anchors"] = anchors.gradient(is_anchor, counts & has_entity)
    d_scored[:, small.ANCHOR] = (_BRIDGING_WEIGHT if may_abstain else SIDE_WEIGHT) * d_anchors
    if not may_abstain:
        return backprop_mentions(backprop_pairs(d_scored))

    inputs = network.status_inputs(vectors, links, anchors, scored)
    outputs, backprop_status = begin(model, "status", inputs)
    d_outputs = _output_gradient(model, outputs, links, goals, losses)
    width = vectors.shape[1]
    d_vectors, d_summaries = np.hsplit(backprop_status(d_outputs), [width])
    d_links, d_anchors = np.hsplit(d_summaries[later], 2)
    d_scored[:, network.LINK_SUMMARY] = d_links * links.shares[:, None]
    d_scored[:, network.ANCHOR_SUMMARY] = d_anchors * anchors.shares[:, None]
    d_scored[:, small.ANTECEDENT] += links.shares * (d_outputs[:, small.STATUS] @ IS_OLD)[later]
    return backprop_mentions(d_vectors + backprop_pairs(d_scored))


def _output_gradient(
    model: Model, outputs: Array, links: Choices, goals: Goals, losses: dict[str, float]
) -> Array:
    gradient = np.zeros_like(outputs)
    is_type = goals.entity_type[:, None] == np.arange(len(ENTITY_TYPES))
    for part, is_right in ((small.ENTITY_TYPE, is_type), (network.RELATION, goals.relation)):
        gradient[:, part] = SIDE_WEIGHT * class_loss(outputs[:, part], is_right)[0]
    for column, truth in ((small.KNOWN, goals.is_known), (small.EVENT, goals.is_event)):
        gradient[:, column] = SIDE_WEIGHT * binary_loss(outputs[:, column], truth)[0]
    d_anaphor, losses["anaphors"] = binary_loss(outputs[:, network.ANAPHOR], goals.is_anaphor)
    gradient[:, network.ANAPHOR] = _BRIDGING_WEIGHT * d_anaphor
    gum, nissim = small.status_scores(outputs, links), network.nissim_scores(outputs, links)
    gradient[:, small.STATUS], losses["gum"] = class_loss(gum, goals.classes)
    gradient[:, network.NISSIM], losses["nissim"] = class_loss(nissim, goals.nissim)
    if labels := [label for label, _ in parts_of(model).own_subtypes]:
        # A subtype competes only with those of its own label.
        own = slice(network.OWN.start, network.OWN.start + len(labels))
        is_rival = np.array(labels)[goals.own, None] == labels
        is_right = goals.own[:, None] == np.arange(len(labels))
        gradient[:, own], losses["own"] = class_loss(outputs[:, own] - 99 * ~is_rival, is_right)
    return gradient
