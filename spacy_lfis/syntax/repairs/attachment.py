"""Modifiers on the wrong head."""

from spacy_lfis.lexicon.collocations import verb_collocations
from spacy_lfis.syntax.editing import attach, attach_all
from spacy_lfis.syntax.english import (
    NOUN_TAGS,
    PARTICLES,
    words,
)
from spacy_lfis.syntax.rewrites import Rewrites
from spacy_lfis.syntax.shapes import (
    first_member,
    is_time,
    is_verb,
    object_of,
    verb_above,
)
from spacy_lfis.syntax.tree import Node, Tree

ATTACHMENT = Rewrites()

_TAKE_OF = words(
    "accuse acquit advise apprise assure convict convince cure deprive inform make notify relieve "
    "remind rid rob strip suspect warn ask expect require think say know tell clear free"
)
_OF_TIME = words("in on at for during since until till after before by within over throughout")


@ATTACHMENT.on("prep", words=_OF_TIME)
def time_of_the_verb(node: Node, head: Node, tree: Tree) -> None:
    """*Sold the farm in 1990*."""
    verb, target = verb_above(head), object_of(node)
    if is_verb(head) or verb is None or verb.i > head.i or target is None:
        return
    if is_time(target) and not is_time(head) and first_member(head).dep not in ("attr", "acomp"):
        attach(node, verb, "prep")


@ATTACHMENT.on("prep", words=["by"])
def agent_on_a_noun(node: Node, head: Node, tree: Tree) -> None:
    """*Was received with favour by the Pope*."""
    verb = head.head.head if head.dep == "pobj" and head.head else None
    if verb is None or verb.i > head.i or not verb.child("auxpass") or verb.child("agent"):
        return
    if not head.child_in(("det", "poss")):
        attach(node, verb, "prep")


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


@ATTACHMENT.on("prep", words=["of"])
def of_right_after_its_noun(node: Node, head: Node, tree: Tree) -> None:
    """*Took place in October of/prep last year*."""
    noun = tree.previous(node)
    if is_verb(head) and head.lemma not in _TAKE_OF and head.i < node.i and not node.before:
        if noun is not None and noun.tag in NOUN_TAGS and node.children and head.lemma != "be":
            attach(node, noun, "prep")
