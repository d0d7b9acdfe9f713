"""Statuses in the scheme of Nissim et al. (2004).

The network says how likely an NP is to be old, generic or an event, and what a first mention is.
Rules add what the scheme defines: participants and relative pronouns are old, a pronoun under a
quantifier is bound, and an NP is mediated by an old or mediated possessor, member or set in it.
"""

import numpy as np

from spacy_lfis.doc.labels import MEDIATED, NEW, RELATIONS
from spacy_lfis.status.coreference.candidates import Expectations, Links
from spacy_lfis.status.mentions.descriptions import PERSONS, Mentions
from spacy_lfis.status.mentions.predictions import FIRST_CLASSES, Predictions
from spacy_lfis.status.mentions.verdicts import Verdict
from spacy_lfis.status.schemes import nissim_cues as cues
from spacy_lfis.status.schemes.anchors import Bridges
from spacy_lfis.status.schemes.scheme import OVERRULED, Scheme, decide, seems_old

SUBTYPE_OF_RELATION = {x: "set" if x in ("set", "comparison") else "bridging" for x in RELATIONS}
_UNANCHORED = {
    "general": None,
    "bridging": "inferable from what was said, but no one anchor is likely",
    "set": "in a set that is under discussion, but no one anchor is likely",
    "func_value": "a value on a scale that was just named",
}
"""The subtypes that need no NP inside, with their reasons where no relation was found."""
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
        self._clause_heads = set(mentions.head[mentions.is_clause].tolist())
        self._inner = cues.inner_anchors(mentions)
        self._scales = cues.scales_measured(mentions)
        self._is_quantified = cues.are_quantified(mentions).tolist()
        self._row_of = {verdict: n for n, verdict in enumerate(self.verdicts)}
        starts_chain = cues.start_entities(mentions) & (predictions.is_old < _SURELY_OLD)
        starts_chain[list(self._clauses)] = True
        is_generic = cues.are_generic(mentions, predictions)
        is_aggregate = predictions.gum.argmax(axis=1) == predictions.gum.shape[1] - 1
        self.expectations = Expectations(
            predictions.is_old, is_old & ~is_aggregate, starts_chain, is_aggregate, is_generic
        )

    def label(self, links: Links, bridges: Bridges) -> list[Verdict]:
        self.link(links)
        # Inner NPs come first, because an NP can owe its status to them.
        for n in np.lexsort((-self.mentions.start, self.mentions.end)).tolist():
            verdict = self.verdicts[n]
            if self._is_bound(n):
                decide(verdict, False, 0.0, max(self._p_old[n], verdict.link_confidence or 0, 0.6))
                verdict.subtype, verdict.reason = "bound", "varies with a quantifier before it"
            elif found := self._as_old(n, links.is_generic[n]):
                verdict.subtype, verdict.reason = found
                is_certain = self._person[n] in ("i", "we", "you", "they", "relative")
                decide(verdict, True, 1.0 if is_certain else self._p_old[n], self._p_mediated[n])
            else:
                self._label_first(n, bridges)
        return self.verdicts

    def _is_bound(self, n: int) -> bool:
        """*Everyone took his coat.*"""
        first, sentence = self.verdicts[n].first, self.mentions.words.sentence
        if first is None or self._person[n] not in ("he", "she", "it", "they"):
            return False
        is_near = sentence[first.head] == sentence[self.verdicts[n].head]
        return bool(is_near) and self._is_quantified[self._row_of[first]]

    def _as_old(self, n: int, is_generic: bool) -> tuple[str, str] | None:
        """The subtype and the reason, if it is old."""
        verdict, person = self.verdicts[n], self._person[n]
        if is_generic and verdict.antecedents:
            return "ident_generic", f"goes on from a generic pronoun {self.distance(verdict)}"
        if is_generic:
            return "generic", "stands for people at large, or for people who are not named"
        if person in _PARTICIPANTS:
            return "general", _PARTICIPANTS[person]
        if person == "relative":
            return "relative", "repeats the noun that its clause is on"
        if n in self._clauses:
            verdict.antecedents = (self._clauses[n],)
            verdict.link_confidence = self._p_old[n] * _CLAUSE_IS_RIGHT
        if not verdict.antecedents:
            return None
        if n in self._clauses or verdict.antecedents[0].head in self._clause_heads:
            return "event", f"refers to what a clause described {self.distance(verdict)}"
        return "ident", self.why_old(verdict)

    def _label_first(self, n: int, bridges: Bridges) -> None:
        verdict, p_mediated = self.verdicts[n], self._p_mediated[n]
        inner = next((x for x in self._inner.get(n, ()) if self.verdicts[x.row].label != NEW), None)
        if inner:
            p_mediated *= _DEFINED_ODDS / (1 + (_DEFINED_ODDS - 1) * p_mediated)
        has_anchor = bridges.anchor[n] >= 0 and self._subtype[n] != "func_value"
        if has_anchor or n in self._scales:
            p_mediated = max(p_mediated, 1 - OVERRULED)
        decide(verdict, False, self._p_old[n], p_mediated)
        if verdict.label == NEW:
            verdict.relation = bridges.relation[n]
            verdict.reason = self.why_first(verdict, is_known=False)
        elif n in self._scales:
            verdict.subtype, verdict.reason = "func_value", _UNANCHORED["func_value"] or ""
            verdict.antecedents = (self.verdicts[self._scales[n]],)
            verdict.link_confidence = p_mediated
        elif inner and not (has_anchor and inner.subtype == "bridging"):
            verdict.subtype, verdict.reason = inner.subtype, inner.reason
            anchor = self.verdicts[inner.row]
            if not _leads_to(anchor, verdict):
                verdict.antecedents, verdict.link_confidence = (anchor,), p_mediated
        elif self._subtype[n] != "func_value" and (reason := self.bridge(n, bridges)):
            verdict.subtype, verdict.reason = SUBTYPE_OF_RELATION[verdict.relation or ""], reason
        else:
            # Before anything has been said, there is nothing to infer from.
            has_context = self.mentions.words.doc_starts[self.mentions.doc[n]] < verdict.start
            is_inferred = has_context and self._person[n] == "none"
            verdict.subtype = str(self._subtype[n]) if is_inferred else "general"
            verdict.reason = _UNANCHORED[verdict.subtype] or self.why_first(verdict, is_known=True)


_PARTICIPANTS = {
    "i": "the one who speaks or writes these words",
    "we": "a group that includes the one who speaks or writes these words",
    "you": "whoever is being addressed",
}


def _leads_to(start: Verdict, outer: Verdict) -> bool:
    """Whether links lead from an NP inside ``outer`` to it. None comes back from before it."""
    pending, seen = [start], {start}
    for verdict in pending:
        further = [x for x in verdict.antecedents if x.start >= outer.start and x not in seen]
        seen.update(further)
        pending += further
    return outer in seen
