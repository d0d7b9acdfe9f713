"""The scheme of Nissim et al. (2004), as a layer over the model's verdicts in GUM's scheme.

GUM calls a first mention new unless the text or the situation implies it. Nissim also counts as
mediated what is generally known, possessed by a known entity or coordinated with one, and as old
the participants, generic and relative pronouns, and plurals with split antecedents.
"""

from typing import NamedTuple

import numpy as np

from spacy_lfis.doc.labels import MEDIATED, NEW, OLD, Verdict
from spacy_lfis.status.mentions.arrays import Array, softmax
from spacy_lfis.status.mentions.descriptions import PERSONS, Mentions
from spacy_lfis.status.mentions.evidence import Evidence
from spacy_lfis.status.schemes.nissim_cues import Cues

# Few definite NPs are mediated in GUM and most are in Nissim's corpus, so their odds are raised.
_DEFINITE_ODDS = 4
UNIQUE = "there is only one, which everyone knows"
_IN_SET = "a member or part of a set that was mentioned before"
_OF_CLAUSE = "refers to what an earlier clause described"
BRIDGED = {
    "part": ("bridging", "a part of something that was mentioned before"),
    "situation": ("bridging", "belongs to a situation that was evoked before"),
    "event": ("bridging", "takes part in, or results from, an event that was mentioned before"),
    "set": ("set", "a member or part of a set that was mentioned before"),
    "comparison": ("set", "picked out by comparison with something that was mentioned before"),
}
"""The subtype and the reason for each relation."""


class Ruling(NamedTuple):
    label: str
    subtype: str | None
    confidence: float
    reason: str
    antecedents: tuple[Verdict, ...] = ()


class Layer:
    def __init__(
        self,
        mentions: Mentions,
        verdicts: list[Verdict],
        cues: Cues,
        evidence: Evidence,
        anchors: Array,
    ) -> None:
        self.mentions, self.verdicts, self.cues = mentions, verdicts, cues
        self.person = [PERSONS.names[code] for code in mentions.person.tolist()]
        self.anchor = anchors.tolist()
        new, act, inact, com, inf, aggr = softmax(
            evidence.status / evidence.calibration.temperature
        ).T
        first = np.maximum(new + com + inf + aggr, 1e-9)
        self.p_old = (act + inact + aggr).tolist()
        self.p_first = np.where(cues.starts_chain, 1, first).tolist()
        # The rest are probabilities given that the mention is a first one.
        can_bridge = cues.is_plain_definite & (np.array(self.anchor) >= 0)
        implied = (com + inf + aggr) * np.where(can_bridge, _DEFINITE_ODDS, 1)
        self.p_implied = (implied / np.maximum(implied + new, 1e-9)).tolist()
        self.can_bridge = can_bridge.tolist()
        self.is_situational = (com > 4 * inf).tolist()

    def apply(self) -> None:
        # Inner NPs come first, because an NP can owe its status to them.
        for n in np.lexsort((-self.mentions.start, self.mentions.end)).tolist():
            v = self.verdicts[n]
            ruling = self.old(n) or self.anchored(n) or self.implied(n) or self.new(n)
            v.label, v.subtype, v.confidence, v.reason, v.antecedents = ruling

    def old(self, n: int) -> Ruling | None:
        verdict, person, cues = self.verdicts[n], self.person[n], self.cues
        links = verdict.antecedents if verdict.subtype != "inf" else ()
        if person in ("i", "we", "you"):
            return Ruling(OLD, "general", 1.0, "a participant in the discourse", links)
        if person == "relative":
            return Ruling(OLD, "relative", 1.0, "a relative pronoun, which repeats its noun", links)
        if cues.is_generic_one[n]:
            return Ruling(OLD, "generic", 1.0, "a generic pronoun, for people at large", links)
        if n in cues.clauses:
            confidence = max(self.p_old[n], 1 - self.p_old[n])
            return Ruling(OLD, "event", confidence, _OF_CLAUSE, (cues.clauses[n],))
        if len(links) > 1:
            return Ruling(OLD, "ident", self.p_old[n], verdict.reason, links)
        if links and links[0].head in cues.clause_heads:
            return Ruling(OLD, "event", self.p_old[n], _OF_CLAUSE, links)
        if links:
            return Ruling(OLD, "ident", self.p_old[n], verdict.reason, links)
        if person == "they":
            return Ruling(
                OLD, "generic", 1.0, "a plural pronoun with no antecedent, for people at large"
            )
        return None

    def anchored(self, n: int) -> Ruling | None:
        """Mediated by an old or mediated NP inside it."""
        cues = self.cues
        for subtype, reason, inner in cues.inner_anchors.get(n, ()):
            anchor = self.verdicts[inner]
            if anchor.label != NEW:
                certainty = 1.0 if anchor.label == OLD else anchor.confidence or 0.0
                return Ruling(MEDIATED, subtype, self.p_first[n] * certainty, reason, (anchor,))
        return None

    def implied(self, n: int) -> Ruling | None:
        """Mediated by common knowledge, or by something said earlier."""
        verdict, cues = self.verdicts[n], self.cues
        if cues.is_unique[n]:
            return Ruling(MEDIATED, "general", self.p_first[n], UNIQUE)
        if cues.sets[n] >= 0:
            return Ruling(MEDIATED, "set", self.p_first[n], _IN_SET, (self.verdicts[cues.sets[n]],))
        confidence = self.p_first[n] * self._p_mediated(n)
        if cues.p_known[n] > 0.5:
            return Ruling(MEDIATED, "general", confidence, "a name that is generally known")
        anchors = (self.verdicts[self.anchor[n]],) if self.anchor[n] >= 0 else ()
        is_inferable = self.can_bridge[n] and self.p_implied[n] > 0.5
        if verdict.label != MEDIATED and not is_inferable:
            return None
        if anchors and cues.picks_from_set(n, self.anchor[n]):
            return Ruling(MEDIATED, "set", confidence, _IN_SET, anchors)
        if (anchors and verdict.subtype == "inf") or (is_inferable and not self.is_situational[n]):
            reason = "first mention, but inferable from what was said before"
            return Ruling(MEDIATED, "bridging", confidence, reason, anchors)
        return Ruling(
            MEDIATED,
            "general",
            confidence,
            "first mention, but known from the situation or the world",
        )

    def new(self, n: int) -> Ruling:
        return Ruling(
            NEW,
            None,
            self.p_first[n] * (1 - self._p_mediated(n)),
            "first mention, and nothing earlier implies it",
        )

    def _p_mediated(self, n: int) -> float:
        return 1 - (1 - self.p_implied[n]) * (1 - self.cues.p_known[n])
