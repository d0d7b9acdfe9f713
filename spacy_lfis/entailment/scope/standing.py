"""How firmly a sentence stands behind an event, given the place where the event occurs."""

from collections import ChainMap
from dataclasses import dataclass, replace

from spacy_lfis.entailment.formulas import Box, constant
from spacy_lfis.entailment.scope.phrases import Clause, Phrase

_FACTUAL_MODALS = (None, "will", "be_going_to", "going_to")
# "Must not go" is an obligation, where "cannot go" is the lack of an ability.
_MODALS_OVER_NEGATION = frozenset("must should shall may might ought_to had_better".split())


@dataclass(frozen=True, slots=True)
class Place:
    box: Box
    terms: ChainMap[Phrase | Clause, str]
    """What can be referred to from here."""
    bound: "Place | None" = None
    """The scope of the nearest quantifier, which *his mother* must not leave."""
    supposed: bool = False
    """Under *if*, *or* or a quantifier, where the boxes show that an event is not asserted."""
    content: bool = False
    """Inside what is said or wanted, where only an event's standing can show it."""
    uncertain: bool = False
    """Right below an event that is no fact, and that therefore vouches for no clause."""
    real: bool = True
    """Whether what is introduced here exists."""
    denied: bool = False
    tense: str | None = None
    """Of the clause above, which lends it to *escape* in *managed to escape*."""
    lends_tense: bool = False
    """Whether a noun's participle gets it too: *there is a girl playing*."""
    above: frozenset[Clause] = frozenset()

    def at(self, box: Box) -> "Place":
        return replace(self, box=box, terms=self.terms.new_child())

    def supposing(self, box: Box) -> "Place":
        return replace(self, box=box, terms=self.terms.new_child(), supposed=True)

    def negation(self) -> "Place":
        return replace(self.at(self.box.negation()), denied=True)


def is_fact(clause: Clause, place: Place) -> bool:
    """Whether the event really happens, provided that its box holds."""
    is_plain = clause.mood == "statement" and clause.modal in _FACTUAL_MODALS and not clause.hedged
    return is_plain and not place.content and (clause.asserted or place.supposed)


def can_deny(clause: Clause, place: Place) -> bool:
    """Whether a negation of this event is the writer's own claim that there is no such event."""
    if clause.mood != "statement" or clause.modal in _MODALS_OVER_NEGATION:
        return False
    return not _is_unasserted(clause, place)


def standing(clause: Clause, place: Place, negated: bool = False) -> str:
    """A verb's last argument: a bare tense for a fact, and something longer for the rest."""
    parts = []
    if clause.mood != "statement":
        parts.append(clause.mood)
    elif _is_unasserted(clause, place):
        parts.append("unasserted")
    if clause.modal and clause.modal not in _FACTUAL_MODALS:
        parts.append(clause.modal)
    if negated:
        parts.append("not")
    tense = clause.tense or (None if parts else place.tense)
    if tense and not (parts and tense == "present"):
        parts.append(tense)
    if parts == ["not"]:  # A word of NLTK's own.
        parts.append("present")
    if clause.unfinished and tense == "past":
        parts.append("progressive")
    return constant("_".join(parts) or "untensed")


def denied_standing(clause: Clause, place: Place) -> str:
    """The standing of the events that a *not* rules out.

    *Must not leave* rules out *must leave*. *Might not leave* rules out only its being certain.
    """
    is_open = clause.mood == "question" or clause.modal in ("may", "might") or clause.hedged
    is_open |= _is_unasserted(clause, place) and not place.content and clause.mood != "order"
    own = standing(clause, place)
    return f"certain_{own}" if is_open else own


def _is_unasserted(clause: Clause, place: Place) -> bool:
    """For a reason other than its own modal."""
    is_hidden = place.content or clause.hedged or clause.modal in _FACTUAL_MODALS
    return is_hidden and not is_fact(clause, place)
