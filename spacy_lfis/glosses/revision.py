"""Edits of a finished form that keep its events, entities and positions consistent."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from spacy_lfis.doc.form import Entity, Event, LogicalForm, Predicate

_Placed = TypeVar("_Placed", Predicate, Event, Entity)


def variables(form: LogicalForm) -> list[str]:
    """In the order of their first use."""
    return list(dict.fromkeys(arg for predicate in form.predicates for arg in predicate.args))


def renamed(form: LogicalForm, names: Mapping[str, str]) -> LogicalForm:
    """With new names for some variables. Two that get one name become one."""

    def name(variable: str) -> str:
        return names.get(variable, variable)

    def slot(variable: str | None) -> str | None:
        return variable and name(variable)

    return replace(
        form,
        predicates=tuple(replace(p, args=tuple(map(name, p.args))) for p in form.predicates),
        entities=tuple(replace(entity, variable=name(entity.variable)) for entity in form.entities),
        events=tuple(
            replace(
                event,
                variable=name(event.variable),
                subject=name(event.subject),
                object=slot(event.object),
                indirect_object=slot(event.indirect_object),
                complement=slot(event.complement),
                obliques=tuple(map(name, event.obliques)),
            )
            for event in form.events
        ),
    )


def moved(form: LogicalForm, place: Callable[[int], int]) -> LogicalForm:
    """With each character offset replaced by ``place(offset)``."""

    def move(item: _Placed) -> _Placed:
        names = (name for name in ("start_char", "end_char", "head_char") if hasattr(item, name))
        offsets: dict[str, Any] = {name: place(getattr(item, name)) for name in names}
        return replace(item, **offsets)

    return replace(
        form,
        predicates=tuple(map(move, form.predicates)),
        events=tuple(map(move, form.events)),
        entities=tuple(map(move, form.entities)),
    )


def without(form: LogicalForm, positions: Container[int]) -> LogicalForm:
    """Less some predicates, and the events and entities that they introduce."""
    kept = [i for i in range(len(form.predicates)) if i not in positions]
    gone = [p for i, p in enumerate(form.predicates) if i in positions]
    verbs = {p.args[0] for p in gone if p.pos == "v"}
    heads = {(p.args[0], p.head_char) for p in gone}
    form = _repositioned(form, {old: new for new, old in enumerate(kept)})
    return replace(
        form,
        predicates=tuple(form.predicates[i] for i in kept),
        events=tuple(event for event in form.events if event.variable not in verbs),
        entities=tuple(e for e in form.entities if (e.variable, e.head_char) not in heads),
    )


def joined(forms: Sequence[LogicalForm]) -> LogicalForm:
    """The conjunction of forms. A variable that two of them use is shared."""
    whole = LogicalForm(())
    for form in forms:
        size = len(whole.predicates)
        form = _repositioned(form, {i: size + i for i in range(len(form.predicates))})
        whole = LogicalForm(
            whole.predicates + form.predicates,
            whole.events + form.events,
            whole.entities + form.entities,
            whole.alternatives + form.alternatives,
            whole.denied + form.denied,
        )
    return whole


def _repositioned(form: LogicalForm, positions: dict[int, int]) -> LogicalForm:
    def new(old: Iterable[int]) -> tuple[int, ...]:
        return tuple(positions[i] for i in old if i in positions)

    alternatives = (tuple(filter(None, map(new, choices))) for choices in form.alternatives)
    return replace(
        form,
        events=tuple(replace(e, predicatives=new(e.predicatives)) for e in form.events),
        alternatives=tuple(choices for choices in alternatives if len(choices) > 1),
        denied=new(form.denied),
    )
