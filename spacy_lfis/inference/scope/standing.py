"""How firmly a sentence stands behind an event, given the place where the event occurs."""

from dataclasses import dataclass, replace

from spacy_lfis.data.form import Event
from spacy_lfis.inference.scope.boxes import Box
from spacy_lfis.inference.scope.symbols import constant

_FACTUAL_MODALS = (None, "will", "be_going_to", "going_to")
# "Must not go" is an obligation, where "cannot go" is the lack of an ability.
_MODALS_OVER_NEGATION = frozenset("must should shall may might ought_to had_better".split())


@dataclass(frozen=True, slots=True)
class Place:
    box: Box
    bound: Box
    """The scope of the nearest quantifier, which *his mother* must not leave."""
    supposed: bool = False
    """Under *if*, *or* or a quantifier, where the boxes show that an event is not asserted."""
    content: bool = False
    """Inside what is said or wanted, where only an event's standing can show it."""
    tense: str | None = None
    """Of the clause above, which lends it to *escape* in *managed to escape*."""

    def at(self, box: Box) -> "Place":
        return replace(self, box=box)

    def supposing(self, box: Box) -> "Place":
        return replace(self, box=box, supposed=True)


def is_fact(event: Event, place: Place) -> bool:
    """Whether the event really happens, provided that its box holds."""
    plain = event.mood == "statement" and event.modal in _FACTUAL_MODALS
    return plain and (event.asserted or (place.supposed and not place.content))


def is_timeless(event: Event, place: Place) -> bool:
    """*The door is open* says what the door is. *Was open* and *seems open* do not."""
    return event.name == "be" and event.tense == "present" and is_fact(event, place)


def can_deny(event: Event, place: Place) -> bool:
    """Whether a negation of this event is the writer's own claim that there is no such event."""
    if event.mood != "statement" or event.modal in _MODALS_OVER_NEGATION:
        return False
    return not _is_unasserted(event, place)


def standing(event: Event, place: Place, negated: bool) -> str:
    """A verb's last argument: a bare tense for a fact, and something longer for the rest."""
    parts = []
    if event.mood != "statement":
        parts.append(event.mood)
    elif _is_unasserted(event, place):
        parts.append("unasserted")
    if event.modal and event.modal not in _FACTUAL_MODALS:
        parts.append(event.modal)
    if negated and not can_deny(event, place):
        parts.append("not")
    if event.tense and not (parts and event.tense == "present"):
        parts.append(event.tense)
    return constant("_".join(parts) or place.tense or "untensed")


def _is_unasserted(event: Event, place: Place) -> bool:
    """For a reason other than its own modal."""
    return not is_fact(event, place) and (place.content or event.modal in _FACTUAL_MODALS)
