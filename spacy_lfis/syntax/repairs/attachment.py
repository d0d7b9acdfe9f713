"""Modifiers on the wrong head."""

from spacy_lfis.lexicon.collocations import verb_collocations
from spacy_lfis.syntax.editing import attach, attach_all
from spacy_lfis.syntax.english import (
    ADJECTIVE_TAGS,
    CLAUSE_ADVERBS,
    DAY_WORDS,
    DEGREE_ADVERBS,
    NOMINAL_TAGS,
    PARTICLES,
    words,
)
from spacy_lfis.syntax.rewrites import Rewrites
from spacy_lfis.syntax.shapes import (
    first_member,
    first_word,
    is_time,
    is_verb,
    object_of,
    verb_above,
)
from spacy_lfis.syntax.tree import Node, Tree

ATTACHMENT = Rewrites()

_OF_TIME = words("in on at for during since until till after before by within over throughout")
_OF_PLACE = words("in on at under near behind inside outside beside beneath above below next_to")
_OF_ADJECTIVES = words("about for from of than to with")
_TAKE_IN = words(
    "interest increase decrease rise fall drop decline change difference growth improvement "
    "reduction shift point use harm variation"
)
_ON_VERBS = words("according_to due_to instead_of rather_than because_of despite in_spite_of")


@ATTACHMENT.on("prep")
def phrase_of_the_verb(node: Node, head: Node, tree: Tree) -> None:
    """Times and reasons belong to the verb, and so does the place in *there is X in Y*."""
    if is_verb(head):
        return
    verb = verb_above(head)
    if verb is None or verb.i > head.i:
        return
    target = object_of(node)
    phrase = first_member(head)
    if node.lower in _ON_VERBS:
        attach(node, verb, "prep")
    elif verb.child("expl") and phrase.dep == "attr":
        if node.lower in _OF_PLACE and not (node.lower == "in" and head.lemma in _TAKE_IN):
            attach(node, verb, "prep")
    elif target is not None and node.lower in _OF_TIME and is_time(target):
        if phrase.dep not in ("attr", "acomp") and not is_time(head):
            attach(node, verb, "prep")


@ATTACHMENT.on("prep", words=["such_as"])
def examples_of_a_noun(node: Node, head: Node, tree: Tree) -> None:
    previous = tree.previous(node)
    if is_verb(head) and previous is not None and previous.tag in NOMINAL_TAGS:
        attach(node, previous, "prep")


@ATTACHMENT.on("advmod neg", words=CLAUSE_ADVERBS | {"not", "n't"})
def adverb_of_the_copula(node: Node, head: Node, tree: Tree) -> None:
    """*Is still angry*: *still* is no degree of anger."""
    if head.dep in ("acomp", "attr") and head.head is not None and node.i < head.i:
        attach(node, head.head, node.dep)


@ATTACHMENT.on("advmod", words=DEGREE_ADVERBS)
def adverb_of_the_adjective(node: Node, head: Node, tree: Tree) -> None:
    following = tree.next(node)
    if following and following.head is head and head.i < node.i and following.tag in ADJECTIVE_TAGS:
        attach(node, following, "advmod")


@ATTACHMENT.on("prt")
def object_of_a_particle(node: Node, head: Node, tree: Tree) -> None:
    """*Breaks down plastic*: a particle has no object of its own."""
    target = node.child("pobj")
    if target is not None:
        if head.child("dobj"):
            node.dep = "prep"
        else:
            attach(target, head, "dobj")


@ATTACHMENT.on("advmod prt", words=PARTICLES)
def particle_after_the_object(node: Node, head: Node, tree: Tree) -> None:
    """*Hold the button down*."""
    verb = head.head
    if head.dep == "dobj" and verb is not None and node.i > head.i and verb.lemma != "give":
        if f"{verb.lemma}_{node.lower}" in verb_collocations():
            attach_all([node], verb)


@ATTACHMENT.on("prep", words=_OF_ADJECTIVES)
def phrase_of_the_adjective(node: Node, head: Node, tree: Tree) -> None:
    """*Is okay with you*."""
    adjective = head.child("acomp")
    if adjective is not None and adjective.i + 1 == node.i and not node.before:
        target = object_of(node)
        if target is not None and not is_time(target):
            attach(node, adjective, "prep")


@ATTACHMENT.on("advmod", ["RB"])
def adverb_on_a_conjunction(node: Node, head: Node, tree: Tree) -> None:
    """*But also danced*."""
    if head.dep == "cc" and head.head is not None and head.i < node.i:
        member = next((c for c in head.head.children if c.dep == "conj" and c.i > node.i), None)
        if member is not None:
            attach(node, member, "advmod")


@ATTACHMENT.on("advmod", words=["ago"])
def time_of_the_verb(node: Node, head: Node, tree: Tree) -> None:
    """*Gave up smoking two years ago*."""
    verb = verb_above(node)
    if verb is not None and head.tag in NOMINAL_TAGS and not is_time(head):
        attach(node, verb, "advmod")


@ATTACHMENT.on("quantmod", words=["to", "from"])
def preposition_before_an_amount(node: Node, head: Node, tree: Tree) -> None:
    """*Rose to $3 million*: with no number before it, *to* marks no range."""
    amount = head.head if head.dep == "nummod" and head.head else head
    if first_word(amount) is node and amount.dep in ("dobj", "npadvmod", "pobj", "prep", "advmod"):
        verb = verb_above(amount)
        if verb is not None and not (
            amount.head and amount.head.i + 1 == node.i and amount.dep == "pobj"
        ):
            attach(node, verb, "prep")
            attach(amount, node, "pobj")


@ATTACHMENT.on("pobj", words=DAY_WORDS)
def day_after_a_stranded_preposition(node: Node, head: Node, tree: Tree) -> None:
    """*The man I spoke to yesterday*."""
    verb = head.head
    if verb is not None and verb.dep == "relcl" and head.lower in ("to", "with", "at", "about"):
        attach(node, verb, "npadvmod")


@ATTACHMENT.on("prep", words=["on"])
def particle_before_a_gerund(node: Node, head: Node, tree: Tree) -> None:
    """*Went on talking*."""
    gerund = node.child("pcomp")
    if gerund is not None and head.lemma in ("go", "keep", "carry") and node.i == head.i + 1:
        attach(gerund, head, "xcomp")
        node.dep = "prt"
