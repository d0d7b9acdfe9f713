"""One rule per kind of word. A rule reads the finished analysis and gives the arguments."""

from collections.abc import Callable

from spacy_lfis.logic.analysis import Analysis
from spacy_lfis.syntax.shapes import first_member, object_of
from spacy_lfis.syntax.tree import Node

Arguments = tuple[str, ...]
Rule = Callable[[Node, Analysis], Arguments]

ONE_PLACE = {"noun": "n", "pronoun": None, "adjective": "a", "adverb": "r", "possessive": None}
"""Kinds whose only argument is the variable that they introduce or modify, with their suffix."""


def verb(node: Node, analysis: Analysis) -> Arguments:
    """Event, subject, objects and complement, then the obliques.

    John gave Mary the book on Saturday -> give:v_(e1, x1, x3, x2; x4)
    """
    frame = analysis.frames[node]
    slots = filter(None, (frame.object, frame.indirect_object, frame.complement))
    return (analysis.variables.of[node], frame.subject, *slots, *frame.obliques)


def preposition(node: Node, analysis: Analysis) -> Arguments:
    """What it modifies, and its object.

    Kim slept in Rome -> in(e1, x2)
    """
    variables, target = analysis.variables, object_of(node)
    return variables.of[node], variables.referent(target) if target else variables.fresh()


def compound(node: Node, analysis: Analysis) -> Arguments:
    """The whole, then each noun.

    a garden gate -> nn(x1, x2, x3)
    """
    variables = analysis.variables
    return variables.of[node], *map(variables.referent, analysis.parts[node])


def coordination(node: Node, analysis: Analysis) -> Arguments:
    """The group, then each member.

    Kim and Lee -> and(x2, x1, x3)
    """
    variables = analysis.variables
    members = variables.groups[node]
    return variables.of[node], *[variables.of.get(m) or variables.referent(m) for m in members]


def genitive(node: Node, analysis: Analysis) -> Arguments:
    """The thing possessed, and its possessor. Relative *whose* is both marker and possessor.

    the girl's bike -> 's(x2, x1)
    """
    variables = analysis.variables
    possessor = first_member(node.head) if node.dep == "case" and node.head else node
    return variables.modified_by(possessor), variables.referent(possessor)


def clause_link(node: Node, analysis: Analysis) -> Arguments:
    """What a clause depends on, and its event.

    If you heat ice, it melts -> if(e2, e1)
    Students like to study -> to(e1, e2)
    the town where he works -> where(x1, e1)
    """
    variables, clause = analysis.variables, node.head or node
    first = first_member(clause)
    partner = clause.child("conj")
    repeated = clause is not first or (
        partner is not None and any(word.lemma == node.lemma for word in partner.children)
    )
    inner = variables.of[clause] if repeated else variables.referent(clause)
    return variables.modified_by(first), inner


RULES: dict[str, Rule] = {
    **{rule.__name__: rule for rule in (verb, preposition, compound, coordination, genitive)},
    **dict.fromkeys(("subordinator", "infinitive", "noun_clause"), clause_link),
}
