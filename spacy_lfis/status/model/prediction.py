"""Runs the network on a batch, a block of rows at a time, so that memory stays small."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import pairwise

import numpy as np
from thinc.api import Model

from spacy_lfis.doc.labels import OLD
from spacy_lfis.status.mentions.arrays import Array, sigmoid, softmax
from spacy_lfis.status.mentions.descriptions import Mentions
from spacy_lfis.status.mentions.phrases import Phrases, balanced, uncrossed
from spacy_lfis.status.mentions.predictions import (
    FIRST_CLASSES,
    GUM_CLASSES,
    IS_OLD,
    Class,
    Predictions,
)
from spacy_lfis.status.mentions.words import Words
from spacy_lfis.status.model import network as outputs
from spacy_lfis.status.model.features.discourse import Discourse
from spacy_lfis.status.model.features.edges import END, START, Sites
from spacy_lfis.status.model.features.inferability import inferability_inputs
from spacy_lfis.status.model.features.pairs import Pairs
from spacy_lfis.status.model.features.words import (
    Text,
    context_inputs,
    pleonastic_inputs,
    word_categories,
    word_inputs,
)
from spacy_lfis.status.model.layers import Choices, Inputs, blocks
from spacy_lfis.status.model.network import Network

_BLOCK, _MENTION_BLOCK = 1024, 256
_RANKS = 5
_LIKELY_HEAD, _LIKELY_SPAN = 0.4, 0.45
_AS_FIRST = [GUM_CLASSES.index(pair) for pair in GUM_CLASSES if pair[0] != OLD][:3]
"""GUM's new, com and inf, which answer to Nissim's new, general and bridging."""


class Reading:
    """The network's vectors for a batch of words, and what its later stages make of them.

    Call it inside ``one_thread()``.
    """

    def __init__(self, network: Network, words: Words) -> None:
        self.network, self.text = network, Text(words, network.lexicon)
        encoded = network.encoded(words)
        categories = word_categories(self.text)
        parts = list(blocks(words.doc, _BLOCK))
        inputs = (word_inputs(self.text, categories, rows, encoded) for rows in parts)
        self.vectors = _stacked(network.stages["words"], inputs, len(words))
        context = context_inputs(words).reading(self.vectors)
        # A word reads only its own sentence, so blocks of whole sentences can change in place.
        cuts = np.unique(words.sentence_start[[rows.start for rows in parts]]).tolist()
        for stage in network.context_stages:
            for start, end in pairwise([*cuts, len(words)]):
                self.vectors[start:end] += run(stage, context[start:end])

    def find_mentions(self, *, sure_only: bool) -> Phrases:
        """In text order, and none crossing another. ``sure_only`` drops those of doubtful edges."""
        sites, stages = Sites(self.text), self.network.stages
        probability = sigmoid(run(stages["site"], sites.inputs().reading(self.vectors))[:, 0])
        likely = np.flatnonzero(probability > _LIKELY_HEAD)
        probability = probability[likely]
        edges = {START: np.zeros_like(likely), END: np.zeros_like(likely)}
        for block in blocks(self.text.words.doc[sites.word[likely]], _MENTION_BLOCK):
            for side, name in ((START, "start"), (END, "end")):
                owner, edge = sites.options(likely[block], side)
                inputs = sites.edge_inputs(likely[block][owner], edge, side).reading(self.vectors)
                choices = Choices(owner, stages[name].predict(inputs)[:, 0], len(likely[block]))
                edges[side][block] = edge[choices.best]
                probability[block] *= choices.shares[choices.best]
        order = np.argsort(-probability, kind="stable")
        if sure_only:
            order = order[probability[order] > _LIKELY_SPAN]
        found = Phrases(edges[START], edges[END] + 1)[order]
        first = np.unique(found.keys, return_index=True)[1]
        return uncrossed(balanced(self.text.words, uncrossed(found[first], -first)).ordered())

    def pleonastic(self, by_rule: Array) -> Array:
        """Which words refer to nothing: those that the rules found, and more cases of *it*."""
        words, found = self.text.words, by_rule.copy()
        rows, stage = np.flatnonzero(words.lower.among("it")), self.network.stages.get("pleonastic")
        if len(rows) and stage:
            inputs = pleonastic_inputs(words, rows, by_rule).reading(self.vectors)
            found[rows] |= run(stage, inputs)[:, 0] > 0
        return found

    def predict(self, mentions: Mentions) -> Predictions:
        """On one or more mentions, which need not be those that it found."""
        network, discourse = self.network, Discourse(self.text, mentions)
        vectors = run(network.stages["mention"], discourse.inputs().reading(self.vectors))
        pairs = Pairs(discourse)
        parts = map(partial(self._score, pairs, vectors), blocks(mentions.doc, _MENTION_BLOCK))
        scored, gum, nissim, *ranked = map(np.concatenate, zip(*parts, strict=True))
        antecedents, antecedent_chances, anchors, anchor_chances = ranked
        del pairs, vectors, parts  # The inferability stage's inputs would add to them at the peak.
        gum[antecedents[:, 0] < 0] -= 30 * IS_OLD
        gum, nissim = gum / network.gum_temperature, nissim / network.nissim_temperature
        if network.knows_nissim:
            is_old, first = softmax(nissim)[:, 0], nissim[:, 1:]
        else:
            is_old, first = softmax(gum)[:, IS_OLD].sum(axis=1), gum[:, _AS_FIRST]
        if stage := network.stages.get("inferability"):
            first = run(stage, inferability_inputs(discourse))
        first = np.pad(softmax(first), ((0, 0), (0, len(FIRST_CLASSES) - first.shape[1])))
        return Predictions(
            gum=softmax(gum),
            is_old=is_old,
            first=first,
            is_event=sigmoid(scored[:, outputs.EVENT]),
            is_generic=sigmoid(scored[:, outputs.GENERIC]),
            is_anaphor=sigmoid(scored[:, outputs.ANAPHOR]),
            relation=scored[:, outputs.RELATION].argmax(axis=1),
            entity_type=scored[:, outputs.ENTITY_TYPE].argmax(axis=1),
            antecedents=antecedents,
            antecedent_chances=antecedent_chances,
            anchors=anchors,
            anchor_chances=anchor_chances,
            own_subtypes=_own_subtypes(network.own_subtypes, scored[:, outputs.OWN]),
            link_weights=network.link_weights,
            anchor_weights=network.anchor_weights,
        )

    def _score(self, pairs: Pairs, vectors: Array, block: slice) -> tuple[Array, ...]:
        stages, doc = self.network.stages, pairs.discourse.mentions.doc[block]
        later, earlier = pairs.candidates(block)
        scored = np.zeros((0, outputs.ANCHOR_SUMMARY.stop), dtype=np.float32)
        if len(later):
            scored = stages["pair"].predict(pairs.inputs(later, earlier).reading(vectors))
        links = Choices(later - block.start, scored[:, outputs.ANTECEDENT], len(doc))
        anchors = Choices(later - block.start, scored[:, outputs.ANCHOR], len(doc), True)
        inputs = self.network.status_inputs(doc, vectors[block], links, anchors, scored)
        found = stages["status"].predict(inputs)
        return (
            found,
            *outputs.status_scores(found, links),
            *links.ranked(earlier, _RANKS),
            *anchors.ranked(earlier, _RANKS),
        )


def run(stage: Model, inputs: Inputs) -> Array:
    return _stacked(stage, (inputs[rows] for rows in blocks(inputs.doc, _BLOCK)), len(inputs))


def _stacked(stage: Model, parts: Iterable[Inputs], size: int) -> Array:
    """The stage's outputs for all the parts, without holding each part's as well."""
    width = len(stage.get_param("output_bias" if "output" in stage.param_names else "bias"))
    stacked, done = np.empty((size, width), np.float32), 0
    for inputs in parts:
        stacked[done : done + len(inputs)] = stage.predict(inputs)
        done += len(inputs)
    return stacked


def _own_subtypes(taught: Sequence[Class], scores: Array) -> dict[str, list[str | None]]:
    found = {}
    for label in {label for label, subtype in taught if subtype}:
        columns = [n for n, (other, _) in enumerate(taught) if other == label]
        best = scores[:, columns].argmax(axis=1).tolist()
        found[label] = [taught[columns[n]][1] for n in best]
    return found
