"""A form as the viewer shows it: the notation, and after each verb what the notation leaves out."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from spacy_lfis.doc.form import Event, LogicalForm
from spacy_lfis.lexicon.complementation import REPORTING
from spacy_lfis.lexicon.operators import NEGATIVE_PRONOUNS

_VARIABLE = re.compile(r"([ex]\d+)")
_NEGATIVE_WORDS = NEGATIVE_PRONOUNS | {"never", "no_longer", "nowhere"}
_DENYING = ("without", "instead_of", "rather_than")
_MOODS = {"question": "questioned", "order": "ordered"}


class Variable(NamedTuple):
    name: str
    words: str
    """Ranges of characters, as in ``4-9 12-15``."""
    is_first: bool


class Mark(NamedTuple):
    kind: str
    """One of ``wording.MARKS``."""
    text: str


class ShownPredicate(NamedTuple):
    parts: list[str | Variable]
    marks: list[Mark]


def shown_predicates(form: LogicalForm) -> Iterator[ShownPredicate]:
    places = _places(form)
    marks = _Marks(form)
    seen: set[str] = set()
    for position, predicate in enumerate(form.predicates):
        name, _, args = str(predicate).rpartition("(")
        parts: list[str | Variable] = [f"{name}("]
        for part in _VARIABLE.split(args):
            is_variable = _VARIABLE.fullmatch(part)
            parts.append(Variable(part, places[part], part not in seen) if is_variable else part)
            seen.add(part)
        yield ShownPredicate(parts, marks.at(position))


def _places(form: LogicalForm) -> dict[str, str]:
    places = {one.variable: f"{one.start_char}-{one.end_char}" for one in form.entities}
    places |= {p.args[0]: f"{p.start_char}-{p.end_char}" for p in form.predicates if p.pos == "v"}
    groups = {
        name: " ".join(places[member] for member in members if member in places)
        for name, members in _groups(form).items()
    }
    return defaultdict(str, groups | places)


def _groups(form: LogicalForm) -> dict[str, tuple[str, ...]]:
    return {p.args[0]: p.args[1:] for p in form.predicates if p.rule == "coordination"}


class _Marks:
    def __init__(self, form: LogicalForm) -> None:
        self._predicates = form.predicates
        self._denied = set(form.denied)
        self._events = {event.variable: event for event in form.events}
        self._negators = {
            entity.variable: entity.determiner
            for entity in form.entities
            if entity.determiner in ("no", "neither")
        }
        for p in form.predicates:
            if p.name in _NEGATIVE_WORDS or p.name in _DENYING:
                self._negators[p.args[-1]] = p.name.replace("_", " ")
        groups = _groups(form)
        self._reporters: dict[str | None, str] = {}
        for event in form.events:
            if event.name in REPORTING:
                for clause in (event.object, event.complement):
                    reported = (clause, *groups.get(clause or "", ()))
                    self._reporters |= dict.fromkeys(reported, event.name)

    def at(self, position: int) -> list[Mark]:
        predicate = self._predicates[position]
        if predicate.pos == "v" and (event := self._events.get(predicate.args[0])):
            return list(self._of_event(event, position in self._denied))
        return [Mark("negated", "negated")] if position in self._denied else []

    def _of_event(self, event: Event, is_denied: bool) -> Iterator[Mark]:
        if event.negated or is_denied:
            # Naming the word shows that `never(e1)` and the mark are one negation, not two.
            near = (event.variable, event.subject, event.object, event.indirect_object)
            words = [self._negators[v] for v in (*near, *event.obliques) if v in self._negators]
            yield Mark("negated", f"negated by “{words[0]}”" if words else "negated")
        if event.modal:
            yield Mark("modal", f"modal: {event.modal.replace('_', ' ')}")
        if mood := _MOODS.get(event.mood):
            yield Mark(mood, mood)
        elif not event.asserted and event.variable in self._reporters:
            yield Mark("reported", f"reported: {self._reporters[event.variable]}")
        elif not event.asserted:
            yield Mark("not asserted", "not asserted")
