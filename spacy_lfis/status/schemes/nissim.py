"""Statuses in the scheme of Nissim et al. (2004).

The network says how likely an NP is to be old, generic or an event, and what a first mention is.
Rules add what the scheme defines: participants and relative pronouns are old, a pronoun under a
quantifier is bound, and an NP is mediated by an old or mediated possessor, member or set in it.
"""

import numpy as np

from spacy_lfis.doc.labels import MEDIATED, NEW, RELATIONS
from spacy_lfis.doc.marks import Mark
from spacy_lfis.status.coreference.candidates import Expectations
from spacy_lfis.status.mentions.descriptions import PERSONS, Mentions
from spacy_lfis.status.mentions.predictions import FIRST_CLASSES, Predictions
from spacy_lfis.status.schemes import nissim_cues as cues
from spacy_lfis.status.schemes.scheme import (
    OVERRULED,
    Scheme,
    decide,
    distance,
    seems_old,
    why_first,
)

SUBTYPE_OF_RELATION = {x: "set" if x in ("set", "comparison") else "bridging" for x in RELATIONS}
_UNANCHORED = {
    "general": None,
    "bridging": "inferable from what was said, but no one anchor is likely",
    "set": "in a set that is under discussion, but no one anchor is likely",
    "func_value": "a value on a scale that was just named",
}
"""The subtypes that need no NP inside, with their reasons where no relation was found."""
_PARTICIPANTS = {
    "i": "the one who speaks or writes these words",
    "we": "a group that includes the one who speaks or writes these words",
    "you": "whoever is being addressed",
}
_EVENT = "refers to what a clause described"
_DEFINED_ODDS = 4.0
"""How far an old or mediated NP inside another raises the odds that the outer one is mediated."""
_SURELY_OLD = 0.9
"""Above this, even an indefinite NP is linked, so that a user's labels can teach that."""
_CLAUSE_IS_RIGHT = 0.5
"""A guess at how often the latest clause is the whole of what *that* refers to."""


class Nissim(Scheme):
    def __init__(self, mentions: Mentions, predictions: Predictions) -> None:
        super().__init__(mentions, predictions)
        self._person = [PERSONS.names[code] for code in mentions.person.tolist()]
        p_mediated = 1 - predictions.first[:, 0]
        self._p_old, self._p_mediated = predictions.is_old.tolist(), p_mediated.tolist()
        free = [FIRST_CLASSES.index((MEDIATED, subtype)) for subtype in _UNANCHORED]
        self._subtype = np.array(list(_UNANCHORED))[predictions.first[:, free].argmax(axis=1)]
        is_old = seems_old(predictions.is_old, p_mediated)
        self._clauses = cues.clauses_referred_to(mentions, predictions, is_old)
        is_old |= cues.take_up_indefinites(mentions, predictions.antecedents[:, 0])
        self._inner = cues.inner_anchors(mentions)
        self._scales = cues.scales_measured(mentions)
        self._is_quantified = cues.are_quantified(mentions).tolist()
        starts_chain = cues.start_entities(mentions) & (predictions.is_old < _SURELY_OLD)
        starts_chain[list(self._clauses)] = True
        is_generic = cues.are_generic(mentions, predictions)
        self.expectations = Expectations(predictions.is_old, is_old, starts_chain, is_generic)

    def label_one(self, n: int, mark: Mark) -> None:
        if self._is_bound(n):
            decide(mark, False, 0.0, max(self._p_old[n], mark.link_confidence or 0, 0.6))
            mark.subtype, mark.reason = "bound", "varies with a quantifier before it"
        elif found := self._as_old(n, mark):
            mark.subtype, mark.reason = found
            is_certain = self._person[n] in ("i", "we", "you", "they", "relative")
            decide(mark, True, 1.0 if is_certain else self._p_old[n], self._p_mediated[n])
        else:
            self._label_first(n, mark)

    def _is_bound(self, n: int) -> bool:
        """*Everyone took his coat.*"""
        if self._person[n] not in ("he", "she", "it", "they") or self.links.antecedent[n] < 0:
            return False
        first = self.links.chain[n]
        return self.sentence[first] == self.sentence[n] and self._is_quantified[first]

    def _as_old(self, n: int, mark: Mark) -> tuple[str, str] | None:
        """The subtype and the reason, if it is old."""
        person = self._person[n]
        if self.links.is_generic[n] and mark.antecedents:
            return "ident_generic", f"goes on from a generic pronoun {self.where_linked(n)}"
        if self.links.is_generic[n]:
            return "generic", "stands for people at large, or for people who are not named"
        if person in _PARTICIPANTS:
            return "general", _PARTICIPANTS[person]
        if person == "relative":
            return "relative", "repeats the noun that its clause is on"
        if n in self._clauses:
            extent, sentence = self._clauses[n]
            mark.antecedents = (extent,)
            mark.link_confidence = round(self._p_old[n] * _CLAUSE_IS_RIGHT, 3)
            return "event", f"{_EVENT} {distance(self.sentence[n] - sentence)}"
        if not mark.antecedents:
            return None
        if self.mentions.is_clause[self.targets[n][0]]:
            return "event", f"{_EVENT} {self.where_linked(n)}"
        return "ident", self.why_old(n)

    def _label_first(self, n: int, mark: Mark) -> None:
        p_mediated = self._p_mediated[n]
        inner = next((x for x in self._inner.get(n, ()) if self.marks[x.row].label != NEW), None)
        if inner:
            p_mediated *= _DEFINED_ODDS / (1 + (_DEFINED_ODDS - 1) * p_mediated)
        has_anchor = self.bridges.anchor[n] >= 0 and self._subtype[n] != "func_value"
        if has_anchor or n in self._scales:
            p_mediated = max(p_mediated, 1 - OVERRULED)
        decide(mark, False, self._p_old[n], p_mediated)
        if mark.label == NEW:
            mark.relation, mark.reason = self.bridges.relation[n], why_first(mark)
        elif n in self._scales:
            mark.subtype, mark.reason = "func_value", _UNANCHORED["func_value"] or ""
            self.link(n, [self._scales[n]], p_mediated)
        elif inner and not (has_anchor and inner.subtype == "bridging"):
            mark.subtype, mark.reason = inner.subtype, inner.reason
            if not self._leads_to(inner.row, n):
                self.link(n, [inner.row], p_mediated)
        elif self._subtype[n] != "func_value" and (reason := self.bridge(n)):
            mark.subtype, mark.reason = SUBTYPE_OF_RELATION[mark.relation or ""], reason
        else:
            # Before anything has been said, there is nothing to infer from.
            has_context = (
                self.mentions.words.doc_starts[self.mentions.doc[n]] < self.mentions.start[n]
            )
            is_inferred = has_context and self._person[n] == "none"
            mark.subtype = str(self._subtype[n]) if is_inferred else "general"
            mark.reason = _UNANCHORED[mark.subtype] or why_first(mark)

    def _leads_to(self, inner: int, outer: int) -> bool:
        """Whether links lead from an NP inside ``outer`` to it. None comes back from before it."""
        reached = [inner]
        for n in reached:
            reached += [m for m in self.targets.get(n, ()) if m >= outer and m not in reached]
        return outer in reached
