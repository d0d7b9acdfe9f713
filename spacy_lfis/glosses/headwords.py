"""Binds a headword's variables into the form of its definition."""

from dataclasses import replace
from itertools import count

from spacy_lfis.doc.form import Event, LogicalForm
from spacy_lfis.glosses.revision import renamed, variables, without
from spacy_lfis.glosses.unwrapping import EVENT, OBJECT, SELF, main_event
from spacy_lfis.lexicon.pronouns import INDEFINITE
from spacy_lfis.lexicon.words import lexicon
from spacy_lfis.logic.kinds import INTRODUCING

_PLACEHOLDERS = {word for word, pronoun in INDEFINITE.items() if pronoun.quantifier == "some"}
_PRONOUNS = {
    "v": dict.fromkeys(["one", "oneself", "you", "yourself", "itself"], SELF) | {"it": OBJECT},
    "a": dict.fromkeys(["it", "itself"], SELF),
}
_OBJECT_SHARE = 40
"""A verb that has an object this often, in percent, is taken to want one."""
_RESULTATIVE = frozenset({"make", "render", "keep", "declare", "pronounce", "leave", "set"})


def bind(form: LogicalForm, pos: str, transitive: bool) -> tuple[tuple[str, ...], LogicalForm]:
    """The head's arguments and the finished body."""
    if pos == "v":
        form = _bind_verb(form, transitive)
    elif pos == "n" and {SELF, EVENT}.isdisjoint(used := variables(form)):
        # The parser took the definition for a clause. Its first phrase is the headword's.
        form = renamed(form, dict.fromkeys([v for v in used if v[0] == "x"][:1], SELF))
    return _numbered(_bind_pronouns(form, pos), pos)


def _bind_verb(form: LogicalForm, transitive: bool) -> LogicalForm:
    """Makes the main verb the headword's event, and finds a place for a transitive one's object."""
    if main := main_event(form) or next((event.variable for event in form.events), None):
        form = renamed(form, {main: EVENT})
    if not transitive:
        return form
    members = _members(form, EVENT)
    placed = {predicate.args[0] for predicate in form.predicates if OBJECT in predicate.args}
    # In "throw stones at or attack", one verb has its place and the other wants the same object.
    wanting = members - placed if not placed or placed & members else set()
    for event in form.events:
        if event.variable in wanting and _lacks_object(event):
            form = _with_object(form, event)
    if OBJECT in variables(form):
        return form
    placeholders = [p.args[0] for p in form.predicates if p.name in _PLACEHOLDERS]
    return renamed(form, dict.fromkeys(placeholders[:1], OBJECT))


def _members(form: LogicalForm, group: str) -> set[str]:
    groups = {p.args[0]: p.args[1:] for p in form.predicates if p.rule == "coordination"}
    members, pending = set(), [group]
    while pending:
        members.add(variable := pending.pop())
        pending += groups.pop(variable, ())
    return members


def _lacks_object(event: Event) -> bool:
    if event.object or event.complement or event.voice == "passive":
        return False
    if event.predicatives:
        return event.name in _RESULTATIVE
    share = lexicon().object_share.get(event.name.partition("_")[0], 100)
    return event.name not in ("be", "become") and share >= _OBJECT_SHARE


def _with_object(form: LogicalForm, event: Event) -> LogicalForm:
    """In *make thick*, the adjective too is said of the missing object."""
    predicates = list(form.predicates)
    for i, predicate in enumerate(predicates):
        args = predicate.args
        if predicate.pos == "v" and args[0] == event.variable:
            predicates[i] = replace(predicate, args=(*args[:2], OBJECT, *args[2:]))
        elif i in event.predicatives and args[0] == SELF:
            predicates[i] = replace(predicate, args=(OBJECT, *args[1:]))
    events = (replace(e, object=OBJECT) if e is event else e for e in form.events)
    return replace(form, predicates=tuple(predicates), events=tuple(events))


def _bind_pronouns(form: LogicalForm, pos: str) -> LogicalForm:
    """In *wash oneself* and *fry until it curls*, the pronoun is one of the head's variables."""
    meanings = _PRONOUNS.get(pos, {})
    used = {SELF, *variables(form)}
    modified = {p.args[0] for p in form.predicates if p.rule not in ("noun", "pronoun")}
    pronouns = {
        i: p
        for i, p in enumerate(form.predicates)
        if meanings.get(p.name) in used and p.args[0] not in modified
        if p.name != "one" or _is_agent(form, p.args[0])
    }
    names = {p.args[0]: meanings[p.name] for p in pronouns.values()}
    return renamed(without(form, pronouns), names)


def _is_agent(form: LogicalForm, variable: str) -> bool:
    """As in *one's hair* and *what one wants*, but not *a larger one*."""
    return any(
        p.args[1:2] == (variable,) for p in form.predicates if p.pos == "v" or p.name == "'s"
    )


def _numbered(form: LogicalForm, pos: str) -> tuple[tuple[str, ...], LogicalForm]:
    """The head's variables come first, and the rest in the notation's order."""
    used = variables(form)
    if pos == "v":
        head = [EVENT, SELF, OBJECT] if OBJECT in used else [EVENT, SELF]
    else:
        head = [EVENT] if pos == "r" or EVENT in used else [SELF]
    introduced = (p.args[0] for p in form.predicates if p.rule in INTRODUCING)
    numbers = {"e": count(1), "x": count(1)}
    names = {v: f"{v[0]}{next(numbers[v[0]])}" for v in dict.fromkeys((*head, *introduced, *used))}
    return tuple(names[variable] for variable in head), renamed(form, names)
