"""Binds a headword's variables into the forms of its definition.

While a body is built, its variables have working names: ``SELF`` for what the headword is said of,
``OBJECT`` and ``EVENT`` for a verb's, and the sentence's own names with a part number for the rest.
"""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from spacy_lfis.logic.form import Event, LogicalForm, Predicate
from spacy_lfis.logic.revision import joined, moved, renamed, without
from spacy_lfis.wordnet.definitions import Carrier, Part
from spacy_lfis.wordnet.lexicon import lexicon

SELF, OBJECT, EVENT = "x-self", "x-object", "e-self"
_ACTOR = "x-actor"

_INTRODUCING = ("noun", "pronoun", "compound", "verb", "coordination")
_PLACEHOLDERS = frozenset({"something", "someone", "somebody"})
_LISTED_VERBS = re.compile(r"[\w-]+(?:, [\w-]+)*,? (?:or|and) (\w+)")
_GENERIC = frozenset({"one", "oneself", "you", "yourself"})
_OBJECT_SHARE = 40
"""A verb that has an object this often, in percent, is taken to want one."""
_RESULTATIVE = frozenset({"make", "render", "keep", "declare", "pronounce", "leave", "set"})


def fits(form: LogicalForm, carrier: Carrier, pos: str) -> bool:
    """Whether the parser read the definition as its part of speech demands."""
    added = [p for p in form.predicates if p.end_char <= carrier.opening]
    own = [p for p in form.predicates if p.head_char >= carrier.opening and p.pos != "r"]
    if not own or pos == "r":
        return True
    if pos == "n":
        # Not so in "It is making music", nor where the parser sees a clause after "It is".
        objects = [p.slots[2] for p in added if p.pos == "v" and len(p.slots) > 2]
        return bool(objects) and (objects[0][0] == "x" or own[0].pos == "v")
    subjects = {p.args[0] for p in added}
    if pos == "a":
        return own[0].pos != "v" or not subjects.isdisjoint(own[0].args)
    # "Decree or ordain" are both verbs, whatever the tagger thinks.
    starts = {own[0].head_char}
    listed = _LISTED_VERBS.match(carrier.text, carrier.opening)
    if listed and listed[1] in lexicon().verb_share:
        starts.add(listed.start(1))
    return starts <= {p.head_char for p in own if p.pos == "v" and subjects.intersection(p.args)}


def _working_names(added: Collection[Predicate], carrier: Carrier, pos: str) -> dict[str, str]:
    """What the variables of a carrier's own words stand for."""
    verb = next((p for p in added if p.pos == "v"), None)
    is_copula = verb is None or verb.name == "be"
    names = {
        p.args[0]: OBJECT if p.head_char in carrier.objects else SELF if is_copula else _ACTOR
        for p in added
    }
    if verb is not None and pos == "r":
        names[verb.args[0]] = EVENT
    elif verb is not None:
        # What is said of the verb, and what it has as its object, is the headword's.
        names[verb.args[0]] = SELF
        names.update((v, SELF) for v in verb.slots[2:] if v[0] == "x")
        if not is_copula and len(verb.slots) == 3 and verb.slots[2][0] == "e":
            names.update(dict.fromkeys(verb.slots[::2], EVENT))
    return names


def unwrap(form: LogicalForm, carrier: Carrier, pos: str) -> LogicalForm:
    """A carrier's form less the added words, with the offsets of the definition."""
    added = {
        i: p
        for i, p in enumerate(form.predicates)
        if p.end_char <= carrier.opening or p.head_char in carrier.objects
    }
    names = _working_names(added.values(), carrier, pos)
    carrying = {p.args[0] for p in added.values() if p.pos == "v"}
    for event in form.events:
        if event.variable in carrying and event.negated:
            form = replace(form, denied=tuple(sorted({*form.denied, *_claims(form, event)})))
    form, emptied = _without_members(form, carrying)
    names |= {group: names.get(member, member) for group, member in emptied.items()}
    groups = (
        i
        for i, p in enumerate(form.predicates)
        if p.rule == "coordination" and p.args[0] in emptied
    )
    form = renamed(without(form, {*added, *groups}), lambda v: names.get(v, v))
    # A definition has no tense, and the carrier's "will" is not its own.
    events = (
        replace(e, tense=None, modal=None if e.modal == "will" else e.modal) for e in form.events
    )
    return moved(replace(form, events=tuple(events)), carrier.places.__getitem__)


def _claims(form: LogicalForm, copula: Event) -> list[int]:
    """The positions of what a copula asserts."""
    said = (copula.variable, copula.object)
    return [*copula.predicatives, *(i for i, p in enumerate(form.predicates) if p.args[0] in said)]


def _without_members(form: LogicalForm, members: set[str]) -> tuple[LogicalForm, dict[str, str]]:
    """Takes the carrier's verb out of its group. Also gives each group that is left with one."""
    predicates, emptied, alternatives = list(form.predicates), {}, list(form.alternatives)
    for i, group in enumerate(predicates):
        if group.rule == "coordination" and members.intersection(group.args[1:]):
            rest = [v for v in group.args[1:] if v not in members]
            predicates[i] = replace(group, args=(group.args[0], *rest))
            if len(rest) < 2:
                emptied[group.args[0]] = (rest or group.args[1:])[0]
            if group.name == "or":
                alternatives.append((tuple(range(i)), tuple(range(i + 1, len(predicates)))))
    return replace(form, predicates=tuple(predicates), alternatives=tuple(alternatives)), emptied


def join_parts(forms: Sequence[LogicalForm], parts: Sequence[Part]) -> LogicalForm:
    """*Of* and *relating to Greece* as one form, in which both have Greece as their object."""
    if len(forms) == 1:
        return forms[0]
    shared = _first_object(forms[-1])
    forms = (
        [
            renamed(form, lambda v, n=n: v if "-" in v else f"{v}/{n}")  # type: ignore[misc]
            for n, form in enumerate(forms[:-1])
        ]
        + [forms[-1]]
    )
    forms = [renamed(form, lambda v: shared if v == OBJECT else v) for form in forms]
    last = parts[-2]
    name = last.conjunction or "or"
    verbs = [variable for form in forms if (variable := _main_event(form))]
    if len(verbs) > 1:
        forms = _with_group(forms, verbs, name, last.end)
    whole = joined(forms)
    if name != "or":
        return whole
    choices, size = [], 0
    for form in forms:
        choices.append(tuple(size + i for i, p in enumerate(form.predicates) if SELF in p.args))
        size += len(form.predicates)
    events = (replace(e, asserted=False) if e.variable in verbs else e for e in whole.events)
    alternatives = (tuple(filter(None, choices)), *whole.alternatives)
    return replace(whole, events=tuple(events), alternatives=alternatives)


def _with_group(
    forms: list[LogicalForm], verbs: list[str], name: str, at: int
) -> list[LogicalForm]:
    *earlier, last = forms
    for i, group in enumerate(last.predicates):
        if group.rule == "coordination" and (group.name, group.args[0]) == (name, verbs[-1]):
            group = replace(group, args=(verbs[-1], *verbs[:-1], *group.args[1:]))
            predicates = (*last.predicates[:i], group, *last.predicates[i + 1 :])
            return [*earlier, replace(last, predicates=predicates)]
    end = at + 1 + len(name)
    group = Predicate(name, None, ("e-group", *verbs), at + 1, end, "coordination", 0, at + 1)
    return [*earlier, LogicalForm((group,)), last]


def _first_object(form: LogicalForm) -> str:
    own = {
        SELF,
        *(event.variable for event in form.events if SELF in (event.subject, event.object)),
    }
    for predicate in form.predicates:
        if predicate.pos == "v" and predicate.args[0] in own:
            if objects := [v for v in predicate.slots[2:] if v != SELF]:
                return objects[0]
        elif predicate.rule == "preposition" and (
            predicate.args[0] in own or predicate.args[0][0] == "e"
        ):
            return predicate.args[1]
    return OBJECT


def _main_event(form: LogicalForm) -> str | None:
    """The first verb that is said of the headword, or the widest group that it opens."""
    main = next((e.variable for e in form.events if SELF in (e.subject, e.object)), None)
    groups = {p.args[1]: p.args[0] for p in form.predicates if p.rule == "coordination"}
    while main in groups:
        main = groups.pop(main)
    return main


def bind_verb(form: LogicalForm, transitive: bool) -> LogicalForm:
    """Makes the main verb the headword's event, and finds a place for a transitive one's object."""
    main = _main_event(form) or next((event.variable for event in form.events), None)
    form = renamed(form, lambda variable: EVENT if variable == main else variable)
    if not transitive:
        return form
    members, placed = (
        _members(form, EVENT),
        {p.args[0] for p in form.predicates if OBJECT in p.args},
    )
    for event in form.events:
        has_place = placed and (
            event.variable in placed or len(members) == 1 or placed.isdisjoint(members)
        )
        if event.variable in members and not has_place and _lacks_object(event):
            form = _with_object(form, event)
    if any(OBJECT in p.args for p in form.predicates):
        return form
    for predicate in form.predicates:
        if predicate.name in _PLACEHOLDERS:
            return renamed(form, lambda v, found=predicate.args[0]: OBJECT if v == found else v)  # type: ignore[misc]
    return form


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


def bind_pronouns(form: LogicalForm, pos: str) -> LogicalForm:
    """In a verb's definition *one* is its subject and *it* its object. In an adjective's, *it* is
    what the adjective describes."""
    used = {variable for predicate in form.predicates for variable in predicate.args}
    modified = {p.args[0] for p in form.predicates if p.rule not in ("noun", "pronoun")}
    names = {}
    for i, predicate in enumerate(form.predicates):
        name, variable = predicate.name, predicate.args[0]
        if predicate.rule not in ("noun", "pronoun") or variable in modified:
            continue
        is_generic = name in _GENERIC and (name != "one" or _is_agent(form, variable))
        if (
            (pos == "v" and is_generic)
            or (pos in "va" and name == "itself")
            or (pos, name) == ("a", "it")
        ):
            names[i] = SELF
        elif name == "it" and OBJECT in used:
            names[i] = OBJECT
    variables = {form.predicates[i].args[0]: name for i, name in names.items()}
    return renamed(without(form, names), lambda v: variables.get(v, v)) if names else form


def _is_agent(form: LogicalForm, variable: str) -> bool:
    """As in *one's hair* and *what one wants*, but not *a larger one*."""
    return any(
        p.args[1:2] == (variable,) for p in form.predicates if p.pos == "v" or p.name == "'s"
    )


def numbered(form: LogicalForm, pos: str) -> tuple[tuple[str, ...], LogicalForm]:
    """The head's arguments and the body, with the head's variables first and the rest in order."""
    used = [variable for predicate in form.predicates for variable in predicate.args]
    if pos == "v":
        head = [EVENT, SELF, OBJECT] if OBJECT in used else [EVENT, SELF]
    else:
        head = [EVENT] if pos == "r" or EVENT in used else [SELF]
    introduced = (p.args[0] for p in form.predicates if p.rule in _INTRODUCING)
    counts = {"e": 0, "x": 0}
    names: dict[str, str] = {}

    def name(variable: str) -> str:
        if variable not in names:
            counts[variable[0]] += 1
            names[variable] = f"{variable[0]}{counts[variable[0]]}"
        return names[variable]

    for variable in (*head, *introduced, *used):
        name(variable)
    return tuple(map(name, head)), renamed(form, name)
