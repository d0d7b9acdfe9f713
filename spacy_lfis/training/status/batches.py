"""Annotated Docs as each stage's inputs and targets. A batch is made once, and learned often."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from spacy_lfis.status.mentions.arrays import Array
from spacy_lfis.status.mentions.descriptions import NP_TYPES, ROLES, Mentions
from spacy_lfis.status.mentions.pleonastic import pleonastic
from spacy_lfis.status.mentions.predictions import IS_OLD
from spacy_lfis.status.model.features.discourse import Discourse
from spacy_lfis.status.model.features.edges import END, START, Sites
from spacy_lfis.status.model.features.inferability import inferability_inputs
from spacy_lfis.status.model.features.pairs import Pairs
from spacy_lfis.status.model.features.words import (
    Encoded,
    Text,
    context_inputs,
    pleonastic_inputs,
    word_categories,
    word_inputs,
)
from spacy_lfis.status.model.layers import Inputs
from spacy_lfis.training.status.targets import UNKNOWN, Annotation, Targets, align


class Question(NamedTuple):
    """For a stage that reads the words' vectors: yes or no on each row, or a choice of rows."""

    inputs: Inputs
    truth: Array
    owner: Array | None = None
    """For a choice, the chooser of each row."""


@dataclass(frozen=True)
class Statuses:
    """Some of a batch's mentions, with their candidates."""

    rows: Array
    targets: Targets
    inferability: Inputs
    pairs: Inputs
    owner: Array
    """For each pair, the place of its later mention in ``rows``."""
    earlier_entity: Array
    may_abstain: bool

    @property
    def corefer(self) -> Array:
        """Without chains, all that is known of an old mention is that some candidate is right."""
        targets = self.targets
        is_old = (targets.gum & IS_OLD).any(axis=1) | targets.nissim[:, 0]
        entity = targets.entity[self.owner]
        return np.where(entity == UNKNOWN, is_old[self.owner], entity == self.earlier_entity)


@dataclass(frozen=True)
class Batch:
    words: Inputs
    context: Inputs
    questions: dict[str, Question]
    """By stage."""
    mentions: Inputs | None = None
    statuses: Statuses | None = None


def make_batch(text: Text, encoded: Encoded | None, annotations: Sequence[Annotation]) -> Batch:
    """For Docs that have words, with an annotation for each."""
    words, questions = text.words, {}
    inputs = word_inputs(text, word_categories(text), slice(None), encoded)
    its = np.flatnonzero(words.lower.among("it"))
    places = zip(words.doc[its].tolist(), words.start_char[its].tolist(), strict=True)
    truth = np.array([annotations[doc].pleonastic.get(at, UNKNOWN) for doc, at in places])
    if (truth != UNKNOWN).any():
        questions["pleonastic"] = Question(pleonastic_inputs(words, its, pleonastic(words)), truth)
    mentions, marks = align(words, [annotation.marks for annotation in annotations])
    if not len(mentions):
        return Batch(inputs, context_inputs(words), questions)
    if all(annotation.has_all_mentions for annotation in annotations):
        questions |= _finding(text, mentions)
    targets, kept = Targets(mentions, marks, annotations), _as_in_either_scheme(mentions)
    if kept.any():
        mentions, targets = Mentions(words, mentions.phrases[kept]), targets[kept]
    discourse = Discourse(text, mentions)
    rows = np.flatnonzero(targets.is_checked | targets.nissim.any(axis=1))
    pairs = Pairs(discourse)
    later, earlier = pairs.candidates(rows)
    # A corpus that marks only some entities says nothing of the other candidates.
    is_judged = (targets.entity[earlier] != UNKNOWN) | (targets.entity[later] == UNKNOWN)
    later, earlier = later[is_judged], earlier[is_judged]
    statuses = Statuses(
        rows,
        targets[rows],
        inferability_inputs(discourse)[rows],
        pairs.inputs(later, earlier),
        np.searchsorted(rows, later),
        targets.entity[earlier],
        all(annotation.has_all_links for annotation in annotations),
    )
    return Batch(inputs, context_inputs(words), questions, discourse.inputs(), statuses)


def _finding(text: Text, mentions: Mentions) -> dict[str, Question]:
    sites = Sites(text)
    site_of = sites.at(mentions.head, mentions.is_group)
    # Where a wrong parse gives two mentions one site, the smaller has it.
    taken, last = np.unique(site_of[::-1], return_index=True)
    holders = len(mentions) - 1 - last
    questions = {"site": Question(sites.inputs(), np.isin(np.arange(len(sites)), taken) * 1)}
    for side, name, truth in ((START, "start", mentions.start), (END, "end", mentions.last)):
        owner, edge = sites.options(taken, side)
        inputs = sites.edge_inputs(taken[owner], edge, side)
        questions[name] = Question(inputs, edge == truth[holders][owner], owner)
    return questions


def _as_in_either_scheme(mentions: Mentions) -> Array:
    """In some Docs, hide the clauses and noun modifiers that the default scheme does not label."""
    chance = np.random.random(len(mentions.words.docs))[mentions.doc]
    is_modifier = (mentions.role == ROLES["modifier"]) & (mentions.np_type != NP_TYPES["proper"])
    return ~(mentions.is_clause & (chance < 0.5)) & ~(is_modifier & (chance < 0.25))
