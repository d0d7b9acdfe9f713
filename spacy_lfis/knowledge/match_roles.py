"""The ways in which a text can relate two nodes as one edge of a pattern does."""

from collections.abc import Iterator
from typing import NamedTuple

from spacy_lfis.knowledge.match_words import ENTAILED, EXACT, LIKELY
from spacy_lfis.knowledge.referents import said_of
from spacy_lfis.lexicon.circumstances import AT_PLACE, AT_TIME, EXEMPLIFYING
from spacy_lfis.lexicon.question_words import (
    CALLING,
    EQUATING,
    OWNING,
    PLACING,
    SERVING,
    SUPPORTING,
)
from spacy_lfis.lexicon.values import Date
from spacy_lfis.lexicon.verbs import ERGATIVE, GIVING, SAYING, SYMMETRIC
from spacy_lfis.semantics.graph import Edge, Node, Role
from spacy_lfis.semantics.scope import is_time

# A role, and the other labels that it likely answers to. Most pair a verb with its noun.
_ALTERNATIONS: dict[str, tuple[str, ...]] = {
    Role.SUBJECT: (Role.POSSESSOR, "of", "by"),
    Role.OBJECT: (Role.POSSESSOR, "of", Role.COMPOUND, Role.COMPLEMENT),
    Role.COMPLEMENT: (Role.OBJECT, "as", "to"),
    Role.INDIRECT_OBJECT: ("to", "for"),
    Role.POSSESSOR: (Role.SUBJECT, Role.OBJECT, Role.COMPOUND, "in"),
    Role.COMPOUND: (Role.MODIFIER, Role.POSSESSOR, Role.OBJECT, "of", "for", "in"),
    Role.MODIFIER: (Role.COMPOUND, "of"),
    Role.ATTRIBUTE: (Role.COMPLEMENT, Role.OBJECT),
    "of": (Role.OBJECT, Role.SUBJECT, Role.COMPOUND, Role.MODIFIER, "in", "for"),
    "by": (Role.SUBJECT,),
    "as": (Role.COMPLEMENT,),
}


class Path(NamedTuple):
    """From a node to one that fills a role of it."""

    label: str
    target: Node
    strength: float
    via: Node | None = None
    """The verb that the path runs through, such as *is* in *Ada is a nurse*."""


def identity(node: Node) -> list[Node]:
    """The node, its appositions, and what they refer to."""
    own = node.apposed()
    earlier = (same for one in own for other in one.antecedents for same in other.apposed())
    return list(dict.fromkeys([*own, *earlier]))


def paths(node: Node) -> Iterator[Path]:
    """Under each label that a pattern may give the role, and to each member of a group."""
    same = identity(node)
    yield from (Path(Role.SAME, other, EXACT) for other in same[1:])
    for source in (*same, *(group for one in same for group in one.sources(Role.MEMBER))):
        for edge in source.edges:
            if edge.role is not Role.MEMBER or source is node:
                for label, strength in _labels(edge):
                    yield from _spread(label, edge, strength)
            if source.pos == "v" and edge.marker in AT_TIME:  # "Fell at the siege of 1702"
                own = edge.target.targets("of", "in", Role.COMPOUND, Role.ADJUNCT, Role.POSSESSOR)
                for date in (n for n in own if isinstance(n.value, Date) and not edge.denied):
                    yield from (Path(label, date, LIKELY) for label in (*AT_TIME, Role.OBLIQUE))
        for edge in source.incoming:
            if edge.source.pos == "v" and not edge.denied:
                yield from _through_verb(edge)
            if source.pos == "a" and source.word.endswith(("ed", "n")):  # "The stolen bike"
                noun = source.target(Role.SUBJECT) or edge.source
                yield Path(
                    Role.OBJECT, noun, LIKELY, edge.source if edge.source.pos == "v" else None
                )


def _spread(label: str, edge: Edge, strength: float, via: Node | None = None) -> Iterator[Path]:
    found = (
        [] if edge.denied else [(edge.target, min(strength, LIKELY) if edge.choice else strength)]
    )
    for target, own in found:
        yield from (Path(label, other, own, via) for other in target.apposed())
        yield from (Path(Role.MEASURE, size, own, via) for size in target.targets(Role.MEASURE))
        if edge.source in target.targets(Role.RELATIVE, "to"):  # "Ada was the first to sell it"
            bearer = said_of(target)
            found += [(bearer, min(own, ENTAILED))] if bearer and bearer is not target else []
        own = min(own, LIKELY) if target.word == "or" else own
        found += [(e.target, own) for e in target.out(Role.MEMBER) if not e.denied]
        if label != Role.SAME:  # "Critics such as Bo agreed" says that Bo did.
            later = (n for n in target.targets(*EXEMPLIFYING) if n.head_start > target.head_start)
            found += [(example, min(own, ENTAILED)) for example in later if target.is_thing]


def _labels(edge: Edge) -> Iterator[tuple[str, float]]:
    label, verb = edge.label, edge.source
    is_hearer = label == Role.OBJECT and verb.word in SAYING and verb.out(Role.COMPLEMENT)
    if is_hearer:  # "Told reporters that it had closed"
        yield Role.INDIRECT_OBJECT, ENTAILED
    yield label, EXACT
    yield from ((other, LIKELY) for other in _ALTERNATIONS.get(label, ()))
    if edge.role is Role.MARKED:
        yield Role.OBLIQUE, EXACT if not edge.target.is_clause else LIKELY
    elif edge.marker:
        yield edge.marker, EXACT
    if label in ("of", Role.POSSESSOR) and verb.is_thing:
        yield ("of" if label == Role.POSSESSOR else Role.POSSESSOR), ENTAILED
    if label in ("to", Role.INDIRECT_OBJECT) and verb.word in GIVING:
        yield ("to" if label == Role.INDIRECT_OBJECT else Role.INDIRECT_OBJECT), ENTAILED
    if is_time(edge.target) and (label in AT_TIME or label in (Role.OBLIQUE, Role.COMPOUND)):
        yield from ((other, ENTAILED) for other in (*AT_TIME, Role.OBLIQUE))
    elif label in AT_PLACE:
        yield from ((other, LIKELY) for other in (*AT_PLACE, "of"))
    elif label in EXEMPLIFYING:
        yield Role.SAME, LIKELY
    if verb.pos == "v" and label in (Role.SUBJECT, Role.OBJECT):
        other = Role.OBJECT if label == Role.SUBJECT else Role.SUBJECT
        if verb.word in SYMMETRIC and verb.out(other):
            yield other, ENTAILED
        elif verb.word in ERGATIVE and not verb.out(other):
            yield other, LIKELY


def _through_verb(own: Edge) -> Iterator[Path]:
    """*Ada is a nurse*, *the key lies in the box* and *Bo has a cat*, as if they had no verb."""
    verb = own.source
    is_topic = own.role is (Role.OBJECT if verb.passive else Role.SUBJECT)
    is_copula = verb.word in EQUATING
    is_naming = verb.word in CALLING and not verb.out(Role.SUBJECT)
    equates = verb.word in SERVING or is_naming
    for edge in verb.edges:
        if edge is own:
            continue
        roles = {own.label, edge.label}
        if is_copula and roles == {Role.SUBJECT, Role.OBJECT}:
            # "Dogs are animals" does not say that animals are dogs.
            is_sure = verb.word == "be" and (is_topic or own.target.quantifier == "the")
            yield from _spread(Role.SAME, edge, ENTAILED if is_sure else LIKELY, verb)
        elif equates and {Role.COMPLEMENT, "as"} & roles:
            if (Role.OBJECT if verb.passive else Role.SUBJECT) in roles or "to" in roles:
                yield from _spread(Role.SAME, edge, LIKELY, verb)
        elif verb.word == "include" and (own.role, edge.role) == (Role.SUBJECT, Role.OBJECT):
            yield from _spread(Role.SAME, edge, LIKELY, verb)
        elif verb.word in OWNING and (own.role, edge.role) == (Role.OBJECT, Role.SUBJECT):
            for label in (Role.POSSESSOR, "of"):
                yield from _spread(label, edge, ENTAILED, verb)
        elif verb.word in SUPPORTING and own.role is Role.OBJECT:
            labels = [label for label, strength in _labels(edge) if strength >= ENTAILED]
            for label in [SUPPORTING[verb.word]] if edge.role is Role.SUBJECT else labels:
                yield from _spread(label, edge, LIKELY, verb)
        elif edge.role is Role.ATTRIBUTE and own.target in edge.target.targets(Role.SUBJECT):
            yield from _spread(Role.MODIFIER, edge, EXACT if is_copula else LIKELY, verb)
        elif edge.role in (Role.MARKED, Role.OBLIQUE) and (is_copula or verb.word in PLACING):
            if is_copula or (is_topic and (verb.passive or not verb.out(Role.OBJECT))):
                for label, strength in _labels(edge):
                    yield from _spread(label, edge, min(strength, ENTAILED), verb)
