"""What a copula or a verb of naming says of its subject, linked to the subject itself.

After this, *Lima is the capital*, *the capital, Lima* and *the capital is called Lima* look alike,
and so do *the key is in the box* and *the key in the box*.
"""

from itertools import product

from spacy_lfis.questions.facts.standing import holds
from spacy_lfis.questions.graph import (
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


def add_equations(nodes: list[Node], *, asking: bool = False) -> None:
    for verb in nodes:
        event = verb.event
        if event is None or verb.pos != "v" or event.negated:
            continue
        if not (asking or (event.asserted and event.tense != "future" and holds(verb))):
            continue
        if verb.name in _EQUATING:
            _equate(verb.below(SUBJECT), verb.below(OBJECT))
        elif verb.name in NAMING:
            names = verb.below(COMPLEMENT, RECIPIENT, "as")
            if verb.below(SUBJECT) and not asking:  # "Bo called her a thief" is Bo's claim.
                names = [name for name in names if name.is_name]
            _equate(verb.below(OBJECT), names)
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
