"""Modifiers that the notation hangs on another word than treebanks do."""

from spacy_lfis.syntax.editing import attach, dominates
from spacy_lfis.syntax.english import (
    ADJECTIVE_TAGS,
    AUXILIARIES,
    CLAUSE_ADVERBS,
    DEGREE_ADVERBS,
    NOMINAL_TAGS,
    SUBJECTS,
    words,
)
from spacy_lfis.syntax.rewrites import Rewrites
from spacy_lfis.syntax.shapes import first_member, is_time, is_verb, object_of, verb_above
from spacy_lfis.syntax.tree import Node, Tree

MODIFIERS = Rewrites()

_OF_PLACE = words("in on at under near behind inside outside beside beneath above below next_to")
_OF_ADJECTIVES = words("about for from of than to with")
_TAKE_IN = words(
    "interest increase decrease rise fall drop decline change difference growth improvement "
    "reduction shift point use harm variation"
)
_ON_VERBS = words("according_to due_to instead_of rather_than because_of despite in_spite_of")


@MODIFIERS.on("prep", words=_ON_VERBS | _OF_PLACE)
def phrase_of_the_verb(node: Node, head: Node, tree: Tree) -> None:
    """Reasons belong to the verb, and so does the place in *there is X in Y*."""
    verb = None if is_verb(head) else verb_above(head)
    if verb is None or verb.i > head.i:
        return
    if node.lower in _ON_VERBS:
        attach(node, verb, "prep")
    elif verb.child("expl") and first_member(head).dep == "attr":
        if not (node.lower == "in" and head.lemma in _TAKE_IN):
            attach(node, verb, "prep")


@MODIFIERS.on("prep", words=["such_as"])
def examples_of_a_noun(node: Node, head: Node, tree: Tree) -> None:
    previous = tree.previous(node)
    if is_verb(head) and previous is not None and previous.tag in NOMINAL_TAGS:
        attach(node, previous, "prep")


@MODIFIERS.on("advmod neg", words=CLAUSE_ADVERBS | {"not", "n't"})
def adverb_of_the_copula(node: Node, head: Node, tree: Tree) -> None:
    """*Is still angry*: *still* is no degree of anger."""
    if head.dep in ("acomp", "attr") and head.head is not None and node.i < head.i:
        attach(node, head.head, node.dep)


@MODIFIERS.on("advmod", words=DEGREE_ADVERBS)
def adverb_of_the_adjective(node: Node, head: Node, tree: Tree) -> None:
    following = tree.next(node)
    if following and following.head is head and head.i < node.i and following.tag in ADJECTIVE_TAGS:
        attach(node, following, "advmod")


@MODIFIERS.on("prep", words=_OF_ADJECTIVES)
def phrase_of_the_adjective(node: Node, head: Node, tree: Tree) -> None:
    """*Is okay with you*."""
    adjective = head.child("acomp")
    if adjective is not None and adjective.i + 1 == node.i and not node.before:
        target = object_of(node)
        if target is not None and not is_time(target):
            attach(node, adjective, "prep")


@MODIFIERS.on("advmod", ["RB"])
def adverb_on_a_conjunction(node: Node, head: Node, tree: Tree) -> None:
    """*But also danced*."""
    if head.dep == "cc" and head.head is not None and head.i < node.i:
        member = next((c for c in head.head.children if c.dep == "conj" and c.i > node.i), None)
        if member is not None:
            attach(node, member, "advmod")


@MODIFIERS.on("prep", words=["on"])
def particle_before_a_gerund(node: Node, head: Node, tree: Tree) -> None:
    """*Went on talking*."""
    gerund = node.child("pcomp")
    if gerund is not None and head.lemma in ("go", "keep", "carry") and node.i == head.i + 1:
        attach(gerund, head, "xcomp")
        node.dep = "prt"


@MODIFIERS.on("advmod prep quantmod", words=["at"])
def at_most(node: Node, head: Node, tree: Tree) -> None:
    """*At most ten* bounds the number, as *at least ten* does."""
    bound = tree.next(node)
    number = tree.next(bound) if bound is not None and bound.lower == "most" else None
    if bound is not None and number is not None and number.tag == "CD":
        if not dominates(node, number):
            attach(node, number, "advmod")
            attach(bound, number, "advmod")


@MODIFIERS.on("advmod", words=["then"])
def then_between_two_verbs(node: Node, head: Node, tree: Tree) -> None:
    """*Walk a mile then turn left*."""
    verb = tree.next(node)
    if verb is not None and verb.head is head and head.i < node.i and is_verb(verb):
        if verb.dep in ("conj", "dep", "advcl", "parataxis") and not verb.before:
            attach(node, verb, "advmod")


@MODIFIERS.on("advcl xcomp oprd ccomp dep", ["VBN"], ["attached", "enclosed"])
def find_attached(node: Node, head: Node, tree: Tree) -> None:
    """*Please find attached a draft*: the participle is said of the object."""
    if head.lemma != "find" or node.child_in(AUXILIARIES):
        return
    if (subject := node.child_in(SUBJECTS)) and subject.i > node.i:
        attach(subject, head, "dobj")
    if (target := head.child("dobj")) and not node.child_in(SUBJECTS):
        attach(node, target, "amod")


@MODIFIERS.on("advmod", ["WRB"], ["why"])
def why_of_the_main_verb(node: Node, head: Node, tree: Tree) -> None:
    """*Why do you want to go?* asks for the reason of the wanting."""
    while head.dep == "xcomp" and head.head is not None and node.i < head.head.i:
        head = head.head
    attach(node, head, "advmod")
