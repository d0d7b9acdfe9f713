"""From the forms of carrier sentences to the form of the definition that they carried.

The headword's variables get working names: ``SELF`` for what it is said of, and ``OBJECT`` and
``EVENT`` for a verb's.
"""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from spacy_lfis.doc.form import Event, LogicalForm, Predicate
from spacy_lfis.glosses.definitions import Carrier, Part
from spacy_lfis.glosses.revision import joined, moved, renamed, variables, without

SELF, OBJECT, EVENT = "x-self", "x-object", "e-self"
_ACTOR = "x-actor"


def is_noun_phrase(form: LogicalForm, carrier: Carrier) -> bool:
    """Whether the parser read a noun's definition as the object of the carrier's verb.

    A past participle will also do, since *grown in Peru* is said of the noun.
    """
    verbs = (p for p in form.predicates if p.pos == "v" and p.end_char <= carrier.opening)
    objects = [verb.slots[2] for verb in verbs if len(verb.slots) > 2]
    own = [p for p in form.predicates if p.head_char >= carrier.opening and p.pos != "r"]
    if own and own[0].pos == "v" and not objects:
        return not re.search(r"ing\b", carrier.text[: own[0].end_char])
    return bool(objects) and (objects[0][0] == "x" or (bool(own) and own[0].pos == "v"))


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
    form = renamed(without(form, {*added, *groups}), names)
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
    *earlier, final = forms
    shared = {OBJECT: _first_object(final)}
    forms = [
        renamed(form, {v: f"{v}/{number}" for v in variables(form) if v != SELF} | shared)
        for number, form in enumerate(earlier)
    ]
    forms.append(final)
    last = parts[-2]
    name = last.conjunction or "or"
    verbs = [variable for form in forms if (variable := main_event(form))]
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
    """The object of the first verb or preposition that is said of the headword."""
    for predicate in form.predicates:
        first, *others = predicate.slots
        if predicate.pos == "v" and SELF in others:
            if objects := [variable for variable in others[1:] if variable != SELF]:
                return objects[0]
        elif predicate.rule == "preposition" and (first == SELF or first[0] == "e"):
            return others[0]
    return OBJECT


def main_event(form: LogicalForm) -> str | None:
    """The first verb that is said of the headword, or the widest group that it opens."""
    main = next((e.variable for e in form.events if SELF in (e.subject, e.object)), None)
    groups = {p.args[1]: p.args[0] for p in form.predicates if p.rule == "coordination"}
    while main in groups:
        main = groups.pop(main)
    return main
