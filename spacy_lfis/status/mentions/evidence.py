"""What a model tells ``information_status``. Schemes and chains read this, and never a model."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from spacy_lfis.doc.labels import LABELS
from spacy_lfis.status.mentions.arrays import Array, softmax
from spacy_lfis.status.mentions.descriptions import Mentions
from spacy_lfis.status.mentions.phrases import Phrases

# Trained weights depend on the order of these names.
CLASSES = (
    ("new", None),
    ("old", "act"),
    ("old", "inact"),
    ("mediated", "com"),
    ("mediated", "inf"),
    ("mediated", "aggr"),
)
"""GUM's statuses."""
NISSIM_CLASSES = (
    ("old", None),
    ("new", None),
    *(("mediated", subtype) for subtype in ("general", "bridging", "set", "poss", "aggregation")),
)
"""Nissim's statuses. Her kinds of old follow from the NP's form and its antecedent."""
ENTITY_TYPES = tuple(
    "person place organization object event time substance animal plant abstract".split()
)
IS_OLD = np.array([label == "old" for label, _ in CLASSES])
IN_LABEL = np.array([[label == other for other in LABELS] for label, _ in CLASSES])


@dataclass(frozen=True)
class Calibration:
    temperature: float = 1.0
    mediated_weight: float = 1.0
    """Favours the rare class when a label is chosen. It does not change the confidence."""

    def probabilities(self, scores: Array) -> Array:
        """A column for each of ``LABELS``, from a column for each of ``CLASSES``."""
        return (softmax(scores / self.temperature)[:, :, None] * IN_LABEL).sum(axis=1)

    def merits(self, scores: Array) -> Array:
        return self.probabilities(scores) * [1, self.mediated_weight, 1]


@dataclass(frozen=True)
class Judgements:
    """What only a model that has learned Nissim's scheme and bridging can say of each mention."""

    nissim: Array
    """The probability of each of ``NISSIM_CLASSES``."""
    mediated_weight: float
    """Against new, when a label is chosen."""
    is_anaphor: Array
    """The probability that it depends on an anchor."""
    relation: Array
    """A position in ``RELATIONS``, if it does."""
    likeness: Array
    """For each of its anchors, the cosine of the two nouns' vectors, or NaN."""
    own_subtypes: Mapping[str, Sequence[str | None]]
    """For each label whose subtypes a user has taught, the subtype if it gets that label."""


@dataclass(frozen=True)
class Evidence:
    """What a model believes, with a row for each mention."""

    status: Array
    """A score for each of ``CLASSES``."""
    is_known: Array
    """The probability that a name is generally known."""
    is_event: Array
    """The probability that the antecedent is a clause."""
    entity_type: Array
    """A position in ``ENTITY_TYPES``, or -1."""
    antecedents: Array
    """The rows of the best few earlier mentions of its entity, best first and padded with -1."""
    antecedent_chances: Array
    """For each of those, the probability that it is the same entity, given that one is."""
    anchors: Array
    """Likewise, of the earlier mentions that it may be inferred from."""
    anchor_chances: Array
    """For each of those, the probability that it is the anchor, given that there is one."""
    gender: Array
    """From -1 for *he* to 1 for *she*."""
    calibration: Calibration = Calibration()
    judgements: Judgements | None = None


class Reading(Protocol):
    """What a model's forward pass makes of a batch of ``Words``."""

    def find_mentions(self, *, sure_only: bool) -> Phrases:
        """In text order, and none crossing another. ``sure_only`` drops those of doubtful edges."""

    def placeholders(self, by_rule: Array) -> Array:
        """Which words are an *it* that refers to nothing, given the rules' verdict on each."""

    def weigh(self, mentions: Mentions) -> Evidence:
        """On one or more mentions, which need not be those that it found."""
