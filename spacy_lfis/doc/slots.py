"""Which slot of which verb a noun phrase fills, and under which preposition."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from spacy.tokens import Span, Token

from spacy_lfis.doc.form import SLOTS, Event, LogicalForm

_STEPS_TO_GOVERNOR = 6


class Slot(NamedTuple):
    event: Event | None = None
    role: str | None = None
    preposition: str | None = None


class Slots:
    """For one form. The members of a coordination share the group's slots."""

    def __init__(self, form: LogicalForm) -> None:
        verb_chars = {p.args[0]: p.head_char for p in form.predicates if p.pos == "v"}
        self._members = {p.args[0]: p.args[1:] for p in form.predicates if p.rule == "coordination"}
        self._slots: dict[str, dict[int, Slot]] = defaultdict(dict)
        for event in form.events:
            filled = [(getattr(event, slot), slot) for slot in SLOTS]
            filled += [(variable, "oblique") for variable in event.obliques]
            verb_char = verb_chars.get(event.variable, -1)
            for filler, role in filled:
                for variable in self._with_members(filler):
                    self._slots[variable].setdefault(verb_char, Slot(event, role))
        self._prepositions: dict[str, list[tuple[int, str, str]]] = defaultdict(list)
        for p in form.predicates:
            if p.rule == "preposition":
                for variable in self._with_members(p.args[-1]):
                    self._prepositions[variable].append((p.head_char, p.args[0], p.name))

    def of(self, variable: str, span: Span, head: Token) -> Slot:
        """What lies inside the phrase, such as its own relative clause, does not govern it."""
        inside = range(span.start_char, span.end_char)
        slots = self._slots.get(variable, {})
        outside = [char for char in slots if char not in inside]
        if len(outside) > 1:
            above = (token.idx for token in islice(head.ancestors, _STEPS_TO_GOVERNOR))
            outside = [char for char in above if char in outside] or outside
        event, role, _ = slots[outside[0]] if outside else Slot()
        options = [one for one in self._prepositions.get(variable, ()) if one[0] not in inside]
        if event and (role != "oblique" or any(one[1] == event.variable for one in options)):
            options = [one for one in options if one[1] == event.variable]
        return Slot(event, role, options[0][2] if options else None)

    def _with_members(self, variable: str | None) -> Iterator[str]:
        found = [variable] if variable else []
        seen = set(found)
        for current in found:
            found += [member for member in self._members.get(current, ()) if member not in seen]
            seen.update(self._members.get(current, ()))
            yield current
