"""Words and links that a form leaves folded away, but that a question may ask about."""

from dataclasses import replace

from spacy_lfis.logic import kinds
from spacy_lfis.questions.graph import (
    ALONGSIDE,
    BARE,
    MEMBER,
    MODIFIER,
    OBJECT,
    SUBJECT,
    Node,
    connect,
    disconnect,
)
from spacy_lfis.questions.sorts import categories, is_year
from spacy_lfis.syntax.english import words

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


def unfold(nodes: list[Node]) -> None:
    _date_by_brackets(nodes)
    nodes += _verbs_of_prepositions(nodes) + _directions(nodes)
    _prepositions_of_participles(nodes)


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
