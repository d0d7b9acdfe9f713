"""What a copula or a verb of naming says of its subject, linked to the subject itself.

After this, *Lima is the capital*, *the capital, Lima* and *the capital is called Lima* look alike,
and so do *the key is in the box* and *the key in the box*.
"""

from dataclasses import replace

from spacy_lfis.inference.questions.facts.graph import (
    ALONGSIDE,
    COMPLEMENT,
    CORE,
    MODIFIER,
    OBJECT,
    RECIPIENT,
    SAME,
    SUBJECT,
    Node,
    connect,
)
from spacy_lfis.syntax.english import words

NAMING = words("call name rename dub term title entitle nickname know refer style")
_EQUATING = words("be become remain")
PLACING = words("be lie occur happen take_place exist reside")
_PLACED = words("locate situate hold base")
_CIRCUMSTANCES = words("when where here there")
_PARTICIPLES = {"including": "include", "following": "follow"}


def add_equations(nodes: list[Node], *, asking: bool = False) -> None:
    if not asking:
        nodes += _verbs_of_prepositions(nodes)
    for verb in nodes:
        event = verb.event
        if event is None or verb.pos != "v" or event.negated:
            continue
        if not (asking or (event.asserted and event.tense != "future" and not verb.is_quoted)):
            continue
        if verb.name in _EQUATING and (asking or verb.name != "become"):
            _equate(verb.below(SUBJECT), verb.below(OBJECT))
        elif verb.name in NAMING:
            _equate(verb.below(OBJECT), verb.below(COMPLEMENT, RECIPIENT, "as"))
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
    """*Tools, including a saw* says that the tools include a saw."""
    verbs = []
    for link in [link for node in nodes for link in node.down]:
        if link.marker and (name := _PARTICIPLES.get(link.label)):
            predicate = replace(link.marker, name=name, pos="v")
            verbs.append(Node(link.head.form, predicate, name, clause=link.dependent.clause))
            connect(SUBJECT, verbs[-1], link.head)
            connect(OBJECT, verbs[-1], link.dependent)
    return verbs
