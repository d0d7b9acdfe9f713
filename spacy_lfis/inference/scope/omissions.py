"""What a formula leaves out because its boxes, constants or roles already say it.

Each atom saved counts: the time that NLTK's resolution prover takes multiplies with every one.
"""

from spacy_lfis.data.form import Event, Predicate
from spacy_lfis.inference.scope.outline import Outline, is_condition, slots
from spacy_lfis.inference.scope.standing import Place, is_fact, is_timeless
from spacy_lfis.inference.scope.symbols import constant

# These are the negation itself, or would narrow it: "has not left yet" denies any leaving.
_POLARITY_ADVERBS = frozenset(
    "never no_longer nowhere neither no not ever yet at_all anymore either even still also".split()
)
# "Did not go because it rained" denies the going, where "did not go when it rained" does not.
_OUTSIDE_NEGATION = frozenset("because so since as although though even_though whereas".split())
_UNRESTRICTED = frozenset("something anything everything nothing".split())
# With no "of", these range over a set that the sentence does not give, so their atom stays.
_PARTITIVES = frozenset("all each none neither any some".split())


def is_implied(predicate: Predicate, outline: Outline) -> bool:
    name, first, last = predicate.name, predicate.args[0], predicate.args[-1]
    if predicate.rule == "noun":
        return outline.name(outline.whole(first)) == constant(name)
    if predicate.rule == "pronoun":
        has_of = any(word.name == "of" for word in outline.words(first, "preposition"))
        return name in _UNRESTRICTED or (name in _PARTITIVES and has_of)
    events = outline.events_of(first)
    negated = any(event.negated for event in events)
    if predicate.pos == "r":
        return negated and name in _POLARITY_ADVERBS
    if predicate.rule == "subordinator":
        return is_condition(predicate) or (negated and name in _OUTSIDE_NEGATION)
    if predicate.rule == "infinitive":
        return any(last in slots(event) for event in events)
    return name == "by" and any(e.voice == "passive" and e.subject == last for e in events)


def equates(event: Event, place: Place, outline: Outline) -> bool:
    """*Ana is a nurse*. What is said of a group (*are partners*) need not hold of a member."""
    return (
        event.name == "be"
        and is_fact(event, place)
        and event.subject in outline.entities
        and event.subject not in outline.groups
        and (event.object or "e")[0] == "x"
    )


def is_bare_copula(event: Event, place: Place, outline: Outline) -> bool:
    """A present *be* that only joins its subject to a noun or adjective needs no event."""
    if not is_timeless(event, place) or event.obliques or event.complement:
        return False
    if not (equates(event, place, outline) if event.object else event.predicatives):
        return False
    return all(
        predicate is outline.verbs[event.variable]
        or predicate.rule == "coordination"
        or is_implied(predicate, outline)
        for predicate in outline.form.predicates
        if event.variable in predicate.args
    )
