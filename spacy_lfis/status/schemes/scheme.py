"""What the two schemes' labellers share: chains, probabilities, and reasons that are true."""

from abc import ABC, abstractmethod
from typing import Any

from spacy_lfis.doc.labels import LABELS
from spacy_lfis.status.coreference.candidates import Expectations, Links
from spacy_lfis.status.mentions.descriptions import Mentions
from spacy_lfis.status.mentions.predictions import Predictions
from spacy_lfis.status.mentions.verdicts import Verdict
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
        self.verdicts = mentions.blank_verdicts()

    @abstractmethod
    def label(self, links: Links, bridges: Bridges) -> list[Verdict]:
        """A verdict for each mention."""

    def link(self, links: Links) -> None:
        """Give each verdict its chain, antecedents and participant."""
        verdicts = self.verdicts
        rows = zip(links.antecedent, links.members, links.confidence, strict=True)
        for n, (antecedent, members, confidence) in enumerate(rows):
            if antecedent >= 0:
                verdicts[n].continue_chain(verdicts[antecedent])
            elif members:
                verdicts[n].antecedents = tuple(verdicts[member] for member in members)
            verdicts[n].link_confidence = confidence if verdicts[n].antecedents else None
            verdicts[n].participant = links.participant[n]

    def bridge(self, n: int, bridges: Bridges) -> str | None:
        """Give a first mention its relation and any likely anchor. Returns the reason, if any."""
        verdict = self.verdicts[n]
        verdict.relation = bridges.relation[n]
        if verdict.relation is None:
            return None
        if bridges.anchor[n] < 0:
            return f"{_BRIDGED[verdict.relation]} something earlier, but no one anchor is likely"
        verdict.antecedents = (self.verdicts[bridges.anchor[n]],)
        verdict.link_confidence = bridges.confidence[n]
        return f"{_BRIDGED[verdict.relation]} an NP {self.distance(verdict)}"

    def distance(self, verdict: Verdict) -> str:
        """Where its last antecedent stands."""
        sentence = self.mentions.words.sentence
        apart = int(sentence[verdict.head] - sentence[verdict.antecedents[-1].head])
        return {0: "in this sentence", 1: "in the previous sentence"}.get(
            apart, f"{apart} sentences earlier"
        )

    def why_old(self, verdict: Verdict) -> str:
        if len(verdict.antecedents) > 1:
            return f"sums up {len(verdict.antecedents)} NPs, the last {self.distance(verdict)}"
        return f"last mentioned {self.distance(verdict)}"

    def why_first(self, verdict: Verdict, is_known: bool) -> str:
        """Its form, which is most of what makes a first mention known to the hearer or not."""
        is_plain = verdict.np_type in ("pronoun", "proper")
        form = _FORMS[verdict.np_type if is_plain else verdict.determiner]
        taken = "taken" if is_known else "not taken"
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


def decide(verdict: Verdict, is_old: bool, p_old: float, p_mediated: float) -> None:
    """Set the probabilities, and the likeliest label. ``p_mediated`` is given a first mention.

    Where the links disagree with ``p_old``, they win, and the probabilities follow.
    """
    if is_old != seems_old(p_old, p_mediated):
        p_old = 1 - OVERRULED if is_old else OVERRULED
    chances = p_old, (1 - p_old) * p_mediated, (1 - p_old) * (1 - p_mediated)
    verdict.probabilities, verdict.label = chances, LABELS[chances.index(max(chances))]


def seems_old(p_old: Any, p_mediated: Any) -> Any:
    """Whether old is the likeliest label. For numbers or arrays."""
    return p_old >= (1 - p_old) * (0.5 + abs(p_mediated - 0.5))
