"""Right node raising: an object that coordinated verbs or prepositions share."""

from spacy_lfis.lexicon.word_classes import GOVERNED_PREPOSITIONS
from spacy_lfis.lexicon.words import words
from spacy_lfis.logic.kinds import GAP
from spacy_lfis.logic.reshaping.gaps import new_gap
from spacy_lfis.syntax.english import AUXILIARIES, NOMINAL_TAGS
from spacy_lfis.syntax.shapes import (
    first_word,
    has_subject,
    is_set_off,
    is_stranded,
    is_verb,
    object_of,
)
from spacy_lfis.syntax.tree import Node, Tree
from spacy_lfis.syntax.verbs import object_share

Shared = dict[Node, Node]
"""For each new ``GAP`` node, the phrase that it stands for."""

_LONGEST_SHARING = 4
_FILLED = words("dobj attr acomp oprd ccomp xcomp auxpass nsubjpass agent")


def share_objects(tree: Tree) -> Shared:
    """*Washed and dried the cup*, *is led by and composed of farmers*."""
    shared: Shared = {}
    for node in tree.nodes:
        if node.dep != "conj" or (first := node.head) is None:
            continue
        if has_subject(node):
            if _waits_for_an_object(first, node) and (target := _first_object(node, after=node)):
                shared[new_gap(first, "dobj")] = target
        else:
            # A treebank may hang the object on the first verb, though it stands after the last.
            late = _first_object(first, after=node) if is_verb(node) else None
            if late is not None and _lacks_an_object(node):
                shared[new_gap(node, "dobj")] = late
            place = _open_place(first, node)
            if place is not None and (target := _object_after(node, place)):
                shared[new_gap(place, "dobj" if place is first else "pobj")] = target
    return shared


def _waits_for_an_object(first: Node, clause: Node) -> bool:
    """*Ann grows and Bo sells the plums*."""
    is_parallel = first.tag == clause.tag and first.dep != "relcl" and object_share(first) >= 70
    return is_parallel and _open_place(first, clause) is first and not is_set_off(clause)


def _lacks_an_object(verb: Node) -> bool:
    is_filled = verb.child_in(_FILLED) is not None or "_" in verb.lemma
    return object_share(verb) >= 40 and not is_filled and not _is_passive(verb)


def _is_passive(verb: Node) -> bool:
    """By its own auxiliary, or by the nearest one that it may share."""
    if verb.tag != "VBN":
        return False
    for _ in range(_LONGEST_SHARING):
        if verb.dep == "conj" and verb.head is not None and not verb.child_in(AUXILIARIES):
            verb = verb.head
    return verb.child("auxpass") is not None or not verb.child("aux")


def _first_object(verb: Node, after: Node) -> Node | None:
    return next(
        (c for c in verb.children if c.dep == "dobj" and c.i > after.i and _is_noun(c)), None
    )


def _is_noun(word: Node | None) -> bool:
    return word is not None and word.tag in NOMINAL_TAGS and word.kind != GAP


def _open_place(member: Node, partner: Node) -> Node | None:
    """The verb, or its preposition, if the member ends there for want of an object."""
    own = [c for c in member.children if member.i < c.i < partner.i and c.dep not in ("cc", "prt")]
    own = [child for child in own if child.kind != GAP and child.lower not in ("not", "also")]
    if own:
        return own[-1] if is_stranded(own[-1]) and not object_of(own[-1]) else None
    # The dictionary knows how often "break" has an object, but not "break down".
    if member.child("prt") and not partner.child("prt"):
        return None
    return member if is_verb(member) and is_verb(partner) and _lacks_an_object(member) else None


def _object_after(partner: Node, place: Node) -> Node | None:
    """The first object of the later members, looking past those that lack one too."""
    member: Node | None = partner
    for _ in range(_LONGEST_SHARING):
        if member is None or has_subject(member):
            break
        after = next((c for c in member.children if c.i > member.i and c.dep != "prt"), None)
        if after is not None and after.dep in ("prep", "agent") and not is_stranded(after):
            is_parallel = not is_verb(place) or (
                after.lower in GOVERNED_PREPOSITIONS - {"of", "from"}
                and object_share(place) >= (80 if first_word(member) is member else 95)
            )
            target = after.child("pobj") if is_parallel else None
            return target if _is_noun(target) else None
        if after is not None and after.dep not in ("cc", "conj", "prep", "agent"):
            return _first_object(member, after=member)
        member = member.child("conj")
    return None
