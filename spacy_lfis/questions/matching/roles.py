"""What fills a role of a verb, or of the noun or adjective that stands for one.

Each filler comes with its fit: 1 where the form says so outright, and less where it is inferred.
"""

from collections.abc import Iterator
from typing import NamedTuple

from spacy_lfis.questions.facts.equations import NAMING
from spacy_lfis.questions.graph import (
    BARE,
    COMPLEMENT,
    CORE,
    INFINITIVE,
    MEMBER,
    MODIFIER,
    OBJECT,
    OWNER,
    PART,
    RECIPIENT,
    SAME,
    SUBJECT,
    Link,
    Node,
    identity,
    members,
)
from spacy_lfis.questions.sorts import (
    categories,
    is_measure,
    is_time,
)
from spacy_lfis.questions.words import verb_of
from spacy_lfis.syntax.english import words


class Filler(NamedTuple):
    node: Node
    fit: float
    link: Link | None = None
    """Given where the answer should begin with the link's preposition."""


# Prepositions that one may ask with while the text has another.
_KINDRED = [
    words("in at on within inside during throughout into across among"),
    words("to into onto toward towards"),
    words("on upon onto about over regarding"),
    words("from out_of off"),
    words("with by through via"),
    words("for because_of due_to"),
    words("like such_as as including"),
    words("of from"),
    words("before prior_to"),
    words("after following"),
]
_ALTERNATIONS = {
    (RECIPIENT, "to"): 0.9, (RECIPIENT, "for"): 0.8, ("to", RECIPIENT): 1.0,
    ("for", RECIPIENT): 0.8, (OBJECT, RECIPIENT): 0.85, (RECIPIENT, OBJECT): 0.8,
    (OBJECT, COMPLEMENT): 0.9, (COMPLEMENT, OBJECT): 0.8, (COMPLEMENT, INFINITIVE): 0.9,
    (INFINITIVE, COMPLEMENT): 0.9, (COMPLEMENT, "as"): 0.85, ("as", COMPLEMENT): 0.85,
    ("by", SUBJECT): 0.95, ("for", INFINITIVE): 0.8, ("to", COMPLEMENT): 0.75,
    ("to", INFINITIVE): 0.75, ("for", COMPLEMENT): 0.7, (OBJECT, INFINITIVE): 0.7,
    (COMPLEMENT, RECIPIENT): 0.8, (RECIPIENT, COMPLEMENT): 0.8, (OBJECT, "that"): 0.9,
    ("of", OWNER): 1.0, (OWNER, "of"): 0.95, ("of", PART): 0.9, (PART, "of"): 0.9,
    (PART, OWNER): 0.9, (OWNER, PART): 0.85, (PART, MODIFIER): 1.0, (MODIFIER, PART): 1.0,
    ("of", MODIFIER): 0.6, (PART, SAME): 1.0, (SAME, PART): 0.8,
}  # fmt: skip
_OF_NOUNS = {
    SUBJECT: {"by": 0.95, OWNER: 0.85, "of": 0.7, PART: 0.6},
    OBJECT: {"of": 0.95, PART: 0.8, OWNER: 0.7, "on": 0.7, "to": 0.65, INFINITIVE: 0.7},
}
_NAMED_WITH_OF = words("city town village state colony province island kingdom name title")
_CONTAINING = words("include contain involve feature")
_LIGHT_VERBS = {
    SUBJECT: words("make give take have do conduct perform carry_out launch lead begin issue use"),
    OBJECT: words("suffer undergo receive get"),
}
_MUTUAL = words("be marry meet equal resemble border adjoin divorce")


def fillers(pivot: Node, label: str) -> list[Filler]:
    """The best first."""
    return sorted(_fillers(pivot, label), key=lambda filler: -filler.fit)


def _fillers(pivot: Node, label: str) -> Iterator[Filler]:
    if label == SAME:
        yield from _equals(pivot)
    for owner, share in bearers(pivot):
        for link in owner.down:
            if label != SAME or link.label != SAME:
                if fit := link_fit(label, link):
                    yield Filler(link.dependent, fit * share)
    if pivot.pos == "v" and label not in CORE:
        # A parser cannot always tell the verb's preposition from its object's.
        for noun in pivot.below(OBJECT):
            for member in members(noun):
                yield from (Filler(node, 0.8) for node in member.below(label) if label.islower())
    elif pivot.pos == "a" and label in (SUBJECT, OBJECT):
        role = OBJECT if verb_of(pivot.name) and not pivot.name.endswith("ing") else SUBJECT
        if label == role or pivot.name.endswith("ing") or pivot.event:
            for noun in (*pivot.above(MODIFIER), *pivot.below(SUBJECT)):
                yield Filler(noun, 0.9 if label == role else 0.65)
    elif pivot.pos == "n" and label == SUBJECT and categories(pivot)[:1] == ["noun.person"]:
        yield from (Filler(node, 0.95) for node in identity(pivot)[1:])
        yield from (Filler(node, 0.9) for node in pivot.above(PART))
    elif pivot.pos == "n" and label in (SUBJECT, OBJECT) and verb_of(pivot.name):
        yield from (Filler(node, 0.7) for node in pivot.above(PART))
    if pivot.pos == "n" and label in _LIGHT_VERBS:
        yield from _through_light_verbs(pivot, label)


def bearers(pivot: Node) -> Iterator[tuple[Node, float]]:
    """The pivot, and the nodes whose links hold of it too."""
    yield pivot, 1.0
    if pivot.pos == "a":
        yield from ((verb, 0.95) for verb in pivot.above(COMPLEMENT))
    elif pivot.pos == "v":
        yield from ((word, 0.9) for word in pivot.below(COMPLEMENT) if word.pos == "a")
    else:
        yield from ((node, 0.95) for node in (*identity(pivot)[1:], *pivot.above(MEMBER)))


def _equals(pivot: Node) -> Iterator[Filler]:
    for node in identity(pivot)[1:]:
        yield Filler(node, 1.0)
    for group in pivot.above(MEMBER):
        yield from (Filler(node, 0.8) for node in identity(group)[1:])
    if pivot.pos == "n":
        yield from (Filler(node, 0.95) for node in pivot.above(PART) if node.is_name)
        yield from (Filler(node, 0.75) for node in pivot.below("such_as", "including", "like"))
        yield from (Filler(node, 0.8) for node in pivot.below("of") if _names_by_of(pivot, node))


def _names_by_of(noun: Node, other: Node) -> bool:
    """*The city of Lima*, *a population of 2,000*."""
    return is_measure(other) or (other.is_name and noun.name in _NAMED_WITH_OF)


def link_fit(label: str, link: Link) -> float:
    head = link.head
    if head.pos == "n" and label in _OF_NOUNS:
        return 0.0 if is_time(link.dependent) else _OF_NOUNS[label].get(link.label, 0.0)
    if link.label == label:
        return 1.0
    if head.pos == "v" and label in ("of", PART, OWNER) and link.label in (SUBJECT, OBJECT):
        return _OF_NOUNS[link.label][label]
    if {label, link.label} == {SUBJECT, OBJECT}:
        return 0.9 if head.name in _MUTUAL and head.below(OBJECT) else 0.0
    if head.pos == "v" and link.label == OBJECT and head.name.endswith(f"_{label}"):
        return 0.95
    if label == "in" and link.label == SUBJECT and head.name in _CONTAINING:
        return 0.9
    if label == SAME and link.label == PART and not link.dependent.is_name:
        return 0.0
    if label == RECIPIENT and link.label == OBJECT and head.below(RECIPIENT):
        return 0.0
    if label == OBJECT and link.label == COMPLEMENT and head.name not in NAMING:
        # "Told her that he left": what was told is the clause.
        return 0.96 if link.dependent.is_clause else 0.9
    if (label, link.label) in _ALTERNATIONS:
        return _ALTERNATIONS[label, link.label]
    if any(label in kindred and link.label in kindred for kindred in _KINDRED):
        return 0.75
    is_bare = {BARE} < {label, link.label} <= {BARE, "in", "on", "at", "during"}
    return 0.8 if is_bare and is_time(link.dependent) else 0.0


def _through_light_verbs(noun: Node, label: str) -> Iterator[Filler]:
    """Who *makes a decision* decides, and who *suffers a defeat* is defeated."""
    has_own = noun.below(OWNER, "by" if label == SUBJECT else "of")
    for verb in noun.above(OBJECT):
        if verb.name in _LIGHT_VERBS[label] and not has_own:
            yield from (Filler(node, 0.85) for node in verb.below(SUBJECT))
