"""What a copula or a verb of naming says of its subject, linked to the subject itself.

After this, *Lima is the capital*, *the capital, Lima* and *the capital is called Lima* look alike,
and so do *the key is in the box* and *the key in the box*.
"""

from dataclasses import replace
from itertools import product

from spacy_lfis.inference.questions.graph import (
    ALONGSIDE,
    BARE,
    COMPLEMENT,
    CORE,
    MEMBER,
    MODIFIER,
    OBJECT,
    RECIPIENT,
    SAME,
    SUBJECT,
    Node,
    connect,
    disconnect,
)
from spacy_lfis.inference.questions.sorts import categories, is_year
from spacy_lfis.logic import kinds
from spacy_lfis.syntax.english import words

NAMING = words("call name rename dub term title entitle nickname know refer style")
_EQUATING = words("be become remain")
PLACING = words("be lie occur happen take_place exist reside")
_PLACED = words("locate situate hold base")
_CIRCUMSTANCES = words("when where here there")
_DIRECTIONS = words("up down back away around forward ahead along aside inside outside home")
PARTICIPLES = {
    "including": ("include", OBJECT),
    "excluding": ("exclude", OBJECT),
    "following": ("follow", OBJECT),
    "regarding": ("regard", OBJECT),
    "concerning": ("concern", OBJECT),
    "according_to": ("accord", "to"),
    "depending_on": ("depend", "on"),
}


def add_equations(nodes: list[Node], *, asking: bool = False) -> None:
    if not asking:
        _date_by_brackets(nodes)
        nodes += _verbs_of_prepositions(nodes) + _directions(nodes)
        _prepositions_of_participles(nodes)
    for verb in nodes:
        event = verb.event
        if event is None or verb.pos != "v" or event.negated:
            continue
        if not (asking or (event.asserted and event.tense != "future" and not verb.is_quoted)):
            continue
        if verb.name in _EQUATING:
            _equate(verb.below(SUBJECT), verb.below(OBJECT))
        elif verb.name in NAMING:
            _equate(verb.below(OBJECT), verb.below(COMPLEMENT, RECIPIENT, "as"))
        elif verb.written == "including":
            for whole, part in product(verb.below(SUBJECT), verb.below(OBJECT)):
                connect("including", whole, part)
        if verb.name in PLACING and not verb.below(COMPLEMENT):
            _share_circumstances(verb, verb.below(OBJECT, SUBJECT))
        elif verb.name in _PLACED and event.voice == "passive":
            _share_circumstances(verb, verb.below(OBJECT))


def _equate(things: list[Node], names: list[Node]) -> None:
    for thing in things:
        for name in names:
            if not (name.is_clause or name.event or name.denied):
                connect(SAME, thing, name)


def _share_circumstances(verb: Node, things: list[Node]) -> None:
    for link in verb.down:
        if link.label not in (*CORE, ALONGSIDE):
            if link.label != MODIFIER or link.dependent.name in _CIRCUMSTANCES:
                for thing in things:
                    connect(link.label, thing, link.dependent, link.marker)


def _verbs_of_prepositions(nodes: list[Node]) -> list[Node]:
    """*It varies depending on the wind* says that it depends on the wind."""
    verbs = []
    for link in [link for node in nodes for link in node.down]:
        if link.marker and link.label in PARTICIPLES:
            name, label = PARTICIPLES[link.label]
            predicate = replace(link.marker, name=name, pos="v")
            # That Bo says so is a fact, whether or not what he says is.
            clause = (link.head if name == "accord" else link.dependent).clause
            verbs.append(Node(link.head.form, predicate, name, clause=clause))
            verbs[-1].is_quoted = link.head.is_quoted
            connect(SUBJECT, verbs[-1], link.head)
            connect(label, verbs[-1], link.dependent)
    return verbs


def _prepositions_of_participles(nodes: list[Node]) -> None:
    """*Following the storm, they left* dates the leaving."""
    for verb in nodes:
        if verb.pos == "v" and verb.written.lower() == "following":
            for head in (*verb.above(ALONGSIDE), *verb.below(SUBJECT)):
                for thing in verb.below(OBJECT) if head.is_clause else ():
                    connect("following", head, thing, verb.predicate)
            for clause in verb.above(ALONGSIDE):
                for link in [link for link in verb.down if link.label == SUBJECT]:
                    disconnect(link)
                connect(SUBJECT, verb, clause)


def _date_by_brackets(nodes: list[Node]) -> None:
    """*Legendre (1805) described it.*"""
    for year in nodes:
        whole = (year.above(MEMBER) or [year])[0]
        verb = year.clause
        if is_year(year) and not whole.up and verb and year.position < verb.position:
            connect(BARE, verb, whole)


def _directions(nodes: list[Node]) -> list[Node]:
    """The *back* of *turned back*, which the form has as part of the verb."""
    adverbs = []
    for verb in nodes:
        name = verb.name.rpartition("_")[2]
        if verb.pos == "v" and name != verb.name and name in _DIRECTIONS:
            if verb.written.lower().endswith(name) and "verb.motion" in categories(verb):
                start = verb.predicate.end_char - len(name)
                predicate = replace(
                    verb.predicate,
                    name=name,
                    pos="r",
                    rule=kinds.ADVERB,
                    start_char=start,
                    head_char=start,
                )
                adverbs.append(Node(verb.form, predicate, name, clause=verb))
                connect(MODIFIER, verb, adverbs[-1])
    return adverbs
