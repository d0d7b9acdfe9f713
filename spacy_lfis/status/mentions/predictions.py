"""What the network says of each mention. Chains and schemes read this, and never the network."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from spacy_lfis.doc.labels import MEDIATED, NEW, OLD
from spacy_lfis.status.mentions.arrays import Array, sigmoid

Class = tuple[str, str | None]
"""A label and a subtype."""

# Trained weights depend on the order of these names.
GUM_CLASSES: Sequence[Class] = (
    (NEW, None),
    *((OLD, subtype) for subtype in ("act", "inact")),
    *((MEDIATED, subtype) for subtype in ("com", "inf", "aggr")),
)
FIRST_CLASSES: Sequence[Class] = (
    (NEW, None),
    *(
        (MEDIATED, subtype)
        for subtype in "general bridging set poss aggregation func_value".split()
    ),
)
"""What a first mention can be in Nissim's scheme."""
ENTITY_TYPES = tuple(
    "person place organization object event time substance animal plant abstract".split()
)
IS_OLD = np.array([label == OLD for label, _ in GUM_CLASSES])


@dataclass(frozen=True)
class Predictions:
    """Each array has a row for each mention."""

    gum: Array
    """The probability of each of ``GUM_CLASSES``."""
    is_old: Array
    """The probability that it is old in Nissim's scheme."""
    first: Array
    """The probability of each of ``FIRST_CLASSES``, given that it is not old."""
    is_event: Array
    """The probability that its antecedent is a clause, given that it is old."""
    is_generic: Array
    """For *you*, *we* and *they*, the probability that it means people at large."""
    is_anaphor: Array
    """The probability that it is a bridging anaphor."""
    relation: Array
    """A position in ``RELATIONS``, given that it is one."""
    entity_type: Array
    """A position in ``ENTITY_TYPES``."""
    antecedents: Array
    """The rows of its best few candidate antecedents, best first and padded with -1."""
    antecedent_chances: Array
    """For each of those, the probability that it is the antecedent, given that there is one."""
    anchors: Array
    """The rows of its best few candidate anchors."""
    anchor_chances: Array
    """For each of those, the probability that it is the anchor, and not another or none."""
    own_subtypes: Mapping[str, Sequence[str | None]]
    """For each label whose subtypes a user has taught, the subtype if it gets that label."""
    link_weights: Sequence[float]
    anchor_weights: Sequence[float]
    """Of the logistic regressions that give an antecedent's and an anchor's confidence."""

    def of_type(self, names: str) -> Array:
        """Whether each mention's entity type is one of these."""
        return np.isin(self.entity_type, [ENTITY_TYPES.index(name) for name in names.split()])


def regress(features: Array, weights: Sequence[float]) -> Array:
    """A logistic regression's probabilities. The first weight is its intercept."""
    return sigmoid(weights[0] + (features * weights[1:]).sum(axis=1))
