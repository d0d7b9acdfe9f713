"""What the two schemes' labellers share: chains, probabilities, and reasons that are true."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

import numpy as np

from spacy_lfis.doc.labels import LABELS, NEW
from spacy_lfis.doc.marks import Mark, rounded
from spacy_lfis.status.coreference.candidates import Expectations, Links
from spacy_lfis.status.mentions.descriptions import Mentions
from spacy_lfis.status.mentions.predictions import Predictions
from spacy_lfis.status.schemes.anchors import Bridges

OVERRULED = 0.3
"""The probability that is left to the network's answer where a rule overrules it."""
_BRIDGED = {
    "part": "a part of",
    "situation": "associated with",
    "event": "a participant or result of",
    "set": "in a set with",
    "comparison": "picked out by comparison with",
}


class Scheme(ABC):
    """A labeller for one batch. It says what it expects, and then labels given the links."""

    expectations: Expectations

    def __init__(self, mentions: Mentions, predictions: Predictions) -> None:
        self.mentions, self.predictions = mentions, predictions
        self.sentence: list[int] = mentions.words.sentence[mentions.head].tolist()

    def label(self, links: Links, bridges: Bridges) -> list[Mark]:
        """A mark for each mention."""
        self.links, self.bridges = links, bridges
        self.marks = self.mentions.marks(links.antecedent)
        self.targets: dict[int, Sequence[int]] = {}
        """The rows of the mentions that each one is linked to."""
        for n, (antecedent, members) in enumerate(
            zip(links.antecedent, links.members, strict=True)
        ):
            self.marks[n].participant = links.participant[n]
            if antecedent >= 0 or members:
                self.link(n, [antecedent] if antecedent >= 0 else members, links.confidence[n])
        # Inner NPs come first, because an NP can owe its status to them.
        for n in np.lexsort((-self.mentions.start, self.mentions.end)).tolist():
            self.label_one(n, self.marks[n])
        return self.marks

    @abstractmethod
    def label_one(self, n: int, mark: Mark) -> None:
        """Set the label, probabilities, subtype and reason of a mention that has its chain."""

    def link(self, n: int, rows: Sequence[int], confidence: float) -> None:
        mark, self.targets[n] = self.marks[n], rows
        mark.antecedents = tuple([self.marks[row].extent for row in rows])
        mark.link_confidence = round(confidence, 3)

    def bridge(self, n: int) -> str | None:
        """Give a first mention its relation and any likely anchor. Returns the reason, if any."""
        relation = self.marks[n].relation = self.bridges.relation[n]
        if relation is None:
            return None
        if self.bridges.anchor[n] < 0:
            return f"{_BRIDGED[relation]} something earlier, but no one anchor is likely"
        self.link(n, [self.bridges.anchor[n]], self.bridges.confidence[n])
        return f"{_BRIDGED[relation]} an NP {self.where_linked(n)}"

    def where_linked(self, n: int) -> str:
        return distance(self.sentence[n] - self.sentence[self.targets[n][-1]])

    def why_old(self, n: int) -> str:
        if len(self.targets[n]) > 1:
            return f"sums up {len(self.targets[n])} NPs, the last {self.where_linked(n)}"
        return f"last mentioned {self.where_linked(n)}"


def distance(sentences: int) -> str:
    near = {0: "in this sentence", 1: "in the previous sentence"}
    return near.get(sentences, f"{sentences} sentences earlier")


def why_first(mark: Mark) -> str:
    """Its form, which is most of what makes a first mention known to the hearer or not."""
    form = _FORMS[mark.np_type if mark.np_type in ("pronoun", "proper") else mark.determiner]
    taken = "not taken" if mark.label == NEW else "taken"
    return f"{form} with no antecedent, which the hearer is {taken} to know"


_FORMS = {
    "pronoun": "a pronoun",
    "proper": "a name",
    "bare": "a bare NP",
    "indefinite": "an indefinite NP",
    "definite": "a definite NP",
    "demonstrative": "a demonstrative NP",
    "possessive": "a possessed NP",
}


def decide(mark: Mark, is_old: bool, p_old: float, p_mediated: float) -> None:
    """Set the probabilities, and the likeliest label. ``p_mediated`` is given a first mention.

    Where the links disagree with ``p_old``, they win, and the probabilities follow.
    """
    if is_old != seems_old(p_old, p_mediated):
        p_old = 1 - OVERRULED if is_old else OVERRULED
    chances = p_old, (1 - p_old) * p_mediated, (1 - p_old) * (1 - p_mediated)
    mark.label = LABELS[chances.index(max(chances))]
    mark.probabilities = rounded(chances, mark.label)
    mark.confidence = max(mark.probabilities)


def seems_old(p_old: Any, p_mediated: Any) -> Any:
    """Whether old is the likeliest label. For numbers or arrays."""
    return p_old >= (1 - p_old) * (0.5 + abs(p_mediated - 0.5))
