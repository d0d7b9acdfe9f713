"""The contextual model as ``information_status`` sees it."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from thinc.api import Model

from spacy_lfis.models.encoder.encoder import notices
from spacy_lfis.models.threads import one_thread
from spacy_lfis.status.mentions.arrays import Array, softmax
from spacy_lfis.status.mentions.descriptions import NP_TYPES, Mentions
from spacy_lfis.status.mentions.evidence import NISSIM_CLASSES, Evidence, Judgements
from spacy_lfis.status.mentions.phrases import Phrases
from spacy_lfis.status.mentions.words import Words
from spacy_lfis.status.model.contextual import network, weights
from spacy_lfis.status.model.contextual.features import (
    Encoded,
    WidePairs,
    likeness,
    placeholder_inputs,
)
from spacy_lfis.status.model.features.discourse import Discourse
from spacy_lfis.status.model.features.words import Text
from spacy_lfis.status.model.layers import OPS, Choices, sigmoid
from spacy_lfis.status.model.small import network as small
from spacy_lfis.status.model.small import prediction
from spacy_lfis.status.model.small.model import no_gradient, small_model_in

NAME = "contextual_status"
_GENERAL, _OBSCURITY = NISSIM_CLASSES.index(("mediated", "general")), 5.0


class ContextualReading:
    def __init__(self, model: Model, words: Words) -> None:
        self._model, self._parts = model, weights.parts_of(model)
        self._text = Text(words, self._parts.lexicon, Encoded(self._parts.encoder, words))
        with one_thread():
            self._vectors = prediction.encode(model, self._text)
        self._text.encoded = None

    def find_mentions(self, *, sure_only: bool) -> Phrases:
        with one_thread():
            return prediction.find_mentions(self._model, self._text, self._vectors, sure_only)

    def placeholders(self, by_rule: Array) -> Array:
        words, found = self._text.words, by_rule.copy()
        if len(rows := np.flatnonzero(words.lower.among("it"))):
            inputs = placeholder_inputs(words, rows, by_rule).reading(self._vectors)
            with one_thread():
                found[rows] |= prediction.run(self._model.get_ref("placeholder"), inputs)[:, 0] > 0
        return found

    def weigh(self, mentions: Mentions) -> Evidence:
        parts = self._parts
        with one_thread():
            discourse = Discourse(self._text, mentions)
            inputs = discourse.inputs().reading(self._vectors)
            vectors = prediction.run(self._model.get_ref("mention"), inputs)
            pairs = WidePairs(discourse)
            blocks = prediction.blocks(len(vectors), prediction.MENTION_BLOCK)
            weighed = (self._weigh(pairs, vectors, block) for block in blocks)
            outputs, status, nissim, *ranked = map(np.concatenate, zip(*weighed, strict=True))
        antecedents, antecedent_chances, anchors, anchor_chances = ranked
        # Context makes any place or firm sound well known, even one too rare for the lexicon.
        is_obscure = (mentions.np_type == NP_TYPES["proper"]) & (
            self._text.entry[mentions.head] == 0
        )
        nissim[is_obscure, _GENERAL] -= _OBSCURITY
        judgements = Judgements(
            softmax(nissim / parts.nissim.temperature),
            parts.nissim.mediated_weight,
            sigmoid(outputs[:, network.ANAPHOR]),
            outputs[:, network.RELATION].argmax(axis=1),
            likeness(discourse, anchors, antecedents[:, 0]),
            _own_subtypes(parts.own_subtypes, outputs[:, network.OWN]),
        )
        return Evidence(
            status,
            sigmoid(outputs[:, small.KNOWN]),
            sigmoid(outputs[:, small.EVENT]),
            outputs[:, small.ENTITY_TYPE].argmax(axis=1),
            antecedents,
            antecedent_chances,
            anchors,
            anchor_chances,
            discourse.gender,
            parts.gum,
            judgements,
        )

    def _weigh(self, pairs: WidePairs, vectors: Array, block: slice) -> tuple[Array, ...]:
        later, earlier = pairs.candidates(block)
        scored = np.zeros((0, network.ANCHOR_SUMMARY.stop), dtype=np.float32)
        if len(later):
            inputs = pairs.inputs(later, earlier).reading(vectors)
            scored = prediction.run(self._model.get_ref("pair"), inputs)
        links, anchors = (
            Choices(later - block.start, scored[:, column], len(vectors[block]))
            for column in (small.ANTECEDENT, small.ANCHOR)
        )
        inputs = network.status_inputs(vectors[block], links, anchors, scored)
        outputs = self._model.get_ref("status").predict(inputs)
        return (
            outputs,
            small.status_scores(outputs, links),
            network.nissim_scores(outputs, links),
            *prediction.ranked(links, earlier),
            *prediction.ranked(anchors, earlier),
        )


def build_model() -> Model[Words, ContextualReading]:
    stages = network.build_stages()
    attrs = {
        "shape": {"depth": network.DEPTH},
        "save": weights.save,
        "load": weights.load,
        "notices": notices,
        "saved_instead": small_model_in,
        "trainer": "spacy_lfis.training.contextual.fine_tuning",
    }
    layers = list(stages.values())
    return Model(NAME, _forward, layers=layers, refs=dict(stages), attrs=attrs, ops=OPS)


def _forward(
    model: Model, words: Words, is_train: bool
) -> tuple[ContextualReading, Callable[..., Any]]:
    return ContextualReading(model, words), no_gradient


def _own_subtypes(
    taught: Sequence[tuple[str, str | None]], scores: Array
) -> dict[str, list[str | None]]:
    found = {}
    for label in {label for label, subtype in taught if subtype}:
        columns = [n for n, (other, _) in enumerate(taught) if other == label]
        best = scores[:, columns].argmax(axis=1).tolist()
        found[label] = [taught[columns[n]][1] for n in best]
    return found
