"""A form as a graph of words, in which questions and statements take one shape.

A variable can stand for several words (*Ana, my old sister*), and any of them may be the answer.
So each word is a node here, and each slot or preposition is a labelled link.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from spacy_lfis.doc.form import Entity, Event, LogicalForm, Predicate
from spacy_lfis.logic import kinds

# Any other label is a preposition or a subordinator.
SUBJECT, OBJECT, RECIPIENT, COMPLEMENT = CORE = ("SUBJECT", "OBJECT", "RECIPIENT", "COMPLEMENT")
MODIFIER, PART, OWNER, MEMBER = "MODIFIER", "PART", "OWNER", "MEMBER"
SAME = "SAME"
"""Two names for one thing: an apposition, *is*, *is called*."""
BARE = "BARE"
"""An oblique with no preposition: *last week*."""
INFINITIVE = "INFINITIVE"
"""One that fills no slot: a purpose, or the *to leave* of *a plan to leave*."""
ALONGSIDE = "ALONGSIDE"
"""A clause that the form does not link: *Smiling, she waved*."""
HOLDERS = (kinds.NOUN, kinds.PRONOUN, kinds.VERB, kinds.COORDINATION)
_WORD_BREAK = re.compile(r"[_\-–/]")


class Link(NamedTuple):
    label: str
    head: "Node"
    dependent: "Node"
    marker: Predicate | None = None
    """The preposition or subordinator."""


@dataclass(eq=False, slots=True, repr=False)
class Node:
    form: LogicalForm
    predicate: Predicate
    name: str
    """The lemma, in lower case."""
    entity: Entity | None = None
    event: Event | None = None
    """For a verb, and for an adjective said through one."""
    denied: bool = False
    is_quoted: bool = False
    """Among someone's words, whatever the form says."""
    clause: "Node | None" = None
    """The verb of the smallest clause around this word, or around this verb's own clause."""
    down: list[Link] = field(default_factory=list)
    up: list[Link] = field(default_factory=list)
    entity_type: str | None = None
    """What ``information_status`` takes the phrase for, such as ``person`` or ``place``."""
    antecedents: list["Node"] = field(default_factory=list)
    """Earlier mentions that say more, the most telling first."""

    @property
    def pos(self) -> str | None:
        return self.predicate.pos

    @property
    def position(self) -> int:
        return self.predicate.head_char

    @property
    def written(self) -> str:
        origin = self.form.start_char
        return self.form.text[self.predicate.start_char - origin : self.predicate.end_char - origin]

    @property
    def is_name(self) -> bool:
        return self.pos == "n" and self.predicate.name != self.name

    @property
    def is_pronoun(self) -> bool:
        return self.predicate.rule in (kinds.PRONOUN, kinds.POSSESSIVE)

    @property
    def is_group(self) -> bool:
        return self.predicate.rule == kinds.COORDINATION

    @property
    def is_clause(self) -> bool:
        return self.predicate.args[0][0] == "e" and self.predicate.rule in HOLDERS

    def below(self, *labels: str) -> list["Node"]:
        return [link.dependent for link in self.down if link.label in labels]

    def above(self, *labels: str) -> list["Node"]:
        return [link.head for link in self.up if link.label in labels]

    def __repr__(self) -> str:
        return self.name


def pieces(name: str) -> list[str]:
    """The words of a name, collocation or hyphenated word."""
    return [word.rstrip(".") for word in _WORD_BREAK.split(name) if word] or [name]


def connect(label: str, head: Node, dependent: Node, marker: Predicate | None = None) -> None:
    if head is not dependent:
        link = Link(label, head, dependent, marker)
        head.down.append(link)
        dependent.up.append(link)


def disconnect(link: Link) -> None:
    link.head.down.remove(link)
    link.dependent.up.remove(link)


def members(node: Node) -> list[Node]:
    """What a group holds, at any depth. Any other node is its own only member."""
    found = [node]
    for current in found:
        found += [member for member in current.below(MEMBER) if member not in found]
    return [member for member in found if not member.is_group]


def identity(node: Node) -> list[Node]:
    """The node and all that the sentence equates with it."""
    found = [node]
    for current in found:
        found += [n for n in (*current.below(SAME), *current.above(SAME)) if n not in found]
    return found


def apposed(node: Node) -> list[Node]:
    """The node and its appositions, without what a verb equates it with."""
    return [same for same in identity(node) if same.predicate.args == node.predicate.args]


def phrase(node: Node) -> list[Node]:
    """The node and all that depends on it."""
    found = identity(node)
    seen = set(found)
    for current in found:
        for link in current.down:
            is_copula = current.pos == "a" and link.label == SUBJECT
            if link.dependent not in seen and not is_copula:
                seen.add(link.dependent)
                found.append(link.dependent)
    return found


def is_untensed(node: Node) -> bool:
    """Whether it is an infinitive, a gerund or a participle."""
    return node.event is not None and not (node.event.tense or node.event.modal)


def neighbours(node: Node) -> Iterator[tuple[Link, Node]]:
    yield from ((link, link.dependent) for link in node.down)
    yield from ((link, link.head) for link in node.up)


def described_by(verb: Node) -> Node | None:
    """The noun whose relative clause this is."""
    for link in members(verb)[0].down if members(verb) else ():
        for noun in (*identity(link.dependent), *link.dependent.below(OWNER, "of")):
            if noun.entity and noun.position < verb.position < noun.entity.end_char:
                return noun
    return None
