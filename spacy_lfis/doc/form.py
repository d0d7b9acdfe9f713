"""The data model: a sentence's predicates, and what the printed notation leaves out.

Variables are strings: ``x1`` for an entity, ``e1`` for an event. Offsets are characters of the Doc.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from pydantic import computed_field

SLOTS = ("subject", "object", "indirect_object", "complement")
"""The fields of an ``Event`` that stand before the ``;`` of its predicate, in their order."""


@dataclass(frozen=True, slots=True)
class Predicate:
    """One conjunct of a form.

    >>> print(Predicate("sleep", "v", ("e1", "x1", "x2"), oblique_count=1))
    sleep:v_(e1, x1; x2)
    """

    name: str
    pos: str | None
    """``n``, ``v``, ``a``, ``r``, or None for pronouns, prepositions and conjunctions."""
    args: tuple[str, ...]
    start_char: int = 0
    end_char: int = 0
    rule: str = ""
    oblique_count: int = 0
    """How many of the last arguments stand after the ``;``."""
    head_char: int = 0
    """Where the head word starts: *gave* in *gave it up*, *school* in *high school*."""
    sense: str | None = None
    """A WordNet 3.0 sense key."""
    sense_number: int | None = None

    @property
    def slots(self) -> tuple[str, ...]:
        """The arguments before the ``;``."""
        return self.args[: len(self.args) - self.oblique_count]

    def __str__(self) -> str:
        suffix = f":{self.pos}_" if self.pos else ""
        sense = f"#{self.sense_number}" if self.sense_number else ""
        args = ", ".join(self.slots)
        if self.oblique_count:
            args += "; " + ", ".join(self.args[-self.oblique_count :])
        return f"{self.name}{suffix}{sense}({args})"


@dataclass(frozen=True, slots=True)
class Event:
    """What a verb says: who fills its slots, and whether the sentence claims that it happens."""

    name: str
    variable: str
    subject: str
    object: str | None = None
    indirect_object: str | None = None
    complement: str | None = None
    """A clause, or a noun said of the object (*elected her mayor*)."""
    obliques: tuple[str, ...] = ()
    negated: bool = False
    """By *not*, by a participant such as *no dog*, or by a verb above it such as *fail*."""
    modal: str | None = None
    """Such as ``must``, ``will`` or ``have_to``."""
    tense: str | None = None
    """``past``, ``present``, ``future``, or None for a verb form that has none."""
    voice: str = "active"
    asserted: bool = True
    """False under *if*, *want*, *say*, *or*, a question or an order. Negation is kept apart."""
    mood: str = "statement"
    """``statement``, ``question`` or ``order``."""
    start_char: int = 0
    end_char: int = 0
    """With ``start_char``, the verb's clause."""
    predicatives: tuple[int, ...] = ()
    """Positions in the form's ``predicates`` that hold only if this event does, though they do not
    name it: *proud* and *of* in *Ana is not proud of him*."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def factuality(self) -> str:
        """``fact`` or ``denied`` where the sentence says whether it happens, and else ``open``.

        >>> Event("sell", "e1", "x1", negated=True).factuality
        'denied'
        """
        return ("denied" if self.negated else "fact") if self.asserted else "open"


@dataclass(frozen=True, slots=True)
class Entity:
    """What the text says about an ``x`` variable that a predicate introduces."""

    name: str
    variable: str
    determiner: str | None = None
    """In lower case, such as ``the``, ``every`` or ``no``."""
    number: str | None = None
    """``singular``, ``plural``, or None where the word does not tell."""
    start_char: int = 0
    end_char: int = 0
    """With ``start_char``, the whole phrase."""
    head_char: int = 0
    """Where the head word starts. For a coordinated group, the conjunction."""


class Word(NamedTuple):
    """A word of the tree that a form was read from. Those of a multi-word item are one."""

    text: str
    tag: str
    dep: str
    head: int
    """A position among the form's words, or -1."""
    start: int
    end: int
    """With ``start``, characters of the form's own ``text``."""
    kind: str
    """The rule of its predicate. A ``silent`` word or a ``gap`` has none."""
    before: str
    """The punctuation that stands before it."""
    features: str
    """For a verb: its implication signature, and any of ``not hedged perfect progressive``."""


@dataclass(frozen=True, slots=True)
class LogicalForm:
    """A sentence as a flat conjunction of predicates. ``str(form)`` gives the Senseval notation."""

    predicates: tuple[Predicate, ...]
    events: tuple[Event, ...] = ()
    entities: tuple[Entity, ...] = ()
    alternatives: tuple[tuple[tuple[int, ...], ...], ...] = ()
    """Each *or* that the string drops: per choice, its positions in ``predicates``."""
    denied: tuple[int, ...] = ()
    """Positions in ``predicates`` under a *not* of their own: *cheap but not light*."""
    text: str = ""
    start_char: int = 0
    words: tuple[Word, ...] = field(default=(), compare=False, repr=False)
    """The tree, from which the meaning graph is built. A form of format 1 has none."""

    @property
    def end_char(self) -> int:
        return self.start_char + len(self.text)

    def __str__(self) -> str:
        return " ".join(map(str, self.predicates))

    def text_of(self, variable: str) -> str | None:
        """The words behind a variable, or None for a participant that the sentence only implies."""
        if not any(variable in predicate.args for predicate in self.predicates):
            raise KeyError(f"{variable!r} is not a variable of {self}")
        extents = list(self._extents(variable))
        if not extents:
            return None
        start = min(start for start, _ in extents) - self.start_char
        end = max(end for _, end in extents) - self.start_char
        return self.text[start:end]

    def _extents(self, variable: str) -> Iterator[tuple[int, int]]:
        referents: dict[str, Event | Entity] = {event.variable: event for event in self.events}
        referents.update((entity.variable, entity) for entity in self.entities)
        groups = {p.args[0]: p.args[1:] for p in self.predicates if p.rule == "coordination"}
        pending = [variable]
        while pending:
            current = pending.pop()
            if current in referents:
                yield referents[current].start_char, referents[current].end_char
            else:
                pending.extend(groups.pop(current, ()))
