"""Questions about the shape of a phrase or clause."""

from spacy_lfis.lexicon.operators import NOT_ONLY
from spacy_lfis.lexicon.word_classes import CALENDAR_NAMES, QUANTITY_WORDS, TIME_NOUNS
from spacy_lfis.syntax.english import (
    AUXILIARIES,
    FINITE_TAGS,
    PREPOSITION_OBJECTS,
    SUBJECTS,
    VERB_TAGS,
)
from spacy_lfis.syntax.tree import Node, Tree, position


def is_verb(node: Node | None) -> bool:
    return node is not None and node.tag in VERB_TAGS


def is_finite(verb: Node) -> bool:
    """Whether the verb or its first auxiliary has tense: *left* and *has left*, not *leaving*."""
    return (verb.child_in(AUXILIARIES) or verb).tag in FINITE_TAGS


def infinitive_marker(verb: Node) -> Node | None:
    """The *to* of an infinitive."""
    for child in verb.children:
        if child.tag == "TO" and child.dep == "aux":
            return child
    return None


def has_subject(verb: Node) -> bool:
    """Whether the verb has a subject of its own. Existential *there* counts."""
    return verb.child_in(SUBJECTS) is not None or verb.child("expl") is not None


def is_stranded(node: Node) -> bool:
    """A preposition with nothing after it."""
    is_preposition = node.dep == "agent" or (
        node.dep in ("prep", "dative") and node.tag in ("IN", "TO")
    )
    return is_preposition and not node.children


def object_of(preposition: Node) -> Node | None:
    """Its own object, or the one that it shares: *in or near the port*."""
    target = preposition.child_in(PREPOSITION_OBJECTS)
    if target is None:
        partner = preposition.head if preposition.dep == "conj" else preposition.child("conj")
        if partner is not None and abs(partner.i - preposition.i) <= 2:
            shared = partner.child_in(PREPOSITION_OBJECTS)
            return shared if shared is not None and shared.i > preposition.i else None
    return target


def is_time(noun: Node) -> bool:
    """Whether the noun is a year, a date or a stretch of time: *1990*, *Monday*, *week*."""
    if noun.tag == "CD":
        return len(noun.text) == 4 and noun.text.isdecimal() and noun.text[0] in "12"
    return noun.lemma.lower().rpartition("_")[2] in TIME_NOUNS or noun.lower in CALENDAR_NAMES


def first_word(node: Node) -> Node:
    """The first word of the phrase that the node heads."""
    while node.children and node.children[0].i < node.i:
        node = node.children[0]
    return node


def opening_word(clause: Node) -> Node:
    """As ``first_word``, but across crossing arcs too: *that* in *that she lives in*."""
    return min(clause.subtree(), key=position)


def last_word(node: Node) -> Node:
    """The last word of the phrase that the node heads."""
    while node.children and node.children[-1].i > node.i:
        node = node.children[-1]
    return node


def is_set_off(node: Node) -> bool:
    """Whether punctuation stands before the phrase."""
    return bool(first_word(node).before)


def first_member(node: Node) -> Node:
    """The first member of the coordination that the node is in, or the node itself."""
    while node.dep == "conj" and node.head is not None:
        node = node.head
    return node


def members(first: Node) -> list[Node]:
    """The node and all that is coordinated with it."""
    found = [first]
    for member in found:
        found += [child for child in member.children if child.dep == "conj"]
    return found


def verb_above(node: Node) -> Node | None:
    """The nearest verb that the node hangs under."""
    head = node.head
    while head is not None and (head.tag not in VERB_TAGS or head.dep in ("amod", "prep")):
        head = head.head
    return head


def is_denied(noun: Node) -> bool:
    """*Not a guest*, *not every guest*. In *not many guests* or *not tea but coffee*, no."""
    opener = first_word(noun)
    if opener.lower != "not" or opener.head is None or noun.dep == "conj" or noun.child("conj"):
        return False
    following = next((child for child in noun.children if child.i > opener.i), noun)
    return following.lower not in QUANTITY_WORDS


def negates(negation: Node, tree: Tree) -> bool:
    """*Not only* and *whether or not* deny nothing."""
    following, previous = tree.next(negation), tree.previous(negation)
    if previous is not None and previous.lower == "or" and negation.lower == "not":
        return False
    return following is None or following.lower not in NOT_ONLY


def has_full_stop(tree: Tree) -> bool:
    """A sign that the words are a sentence, and no headline or label."""
    return any(mark.text in ".!" for mark in tree.marks[-2:] if mark.i > tree.nodes[-1].i)


def is_question(tree: Tree) -> bool:
    return any("?" in mark.text for mark in tree.marks[-2:])
