"""Modifiers that the notation hangs on another word than treebanks do."""

from spacy_lfis.lexicon.circumstances import STATIC_PLACE
from spacy_lfis.lexicon.operators import NOT
from spacy_lfis.lexicon.word_classes import (
    CLAUSE_ADVERBS,
    DEGREE_ADVERBS,
    FOCUS_ADVERBS,
    GOVERNED_PREPOSITIONS,
)
from spacy_lfis.lexicon.words import words
from spacy_lfis.syntax.editing import attach
from spacy_lfis.syntax.english import (
    ADJECTIVE_TAGS,
    ADVERB_TAGS,
    AUXILIARIES,
    PROPER_TAGS,
    SUBJECTS,
)
from spacy_lfis.syntax.rewrites import Rewrites
from spacy_lfis.syntax.shapes import (
    first_member,
    first_word,
    is_time,
    is_verb,
    members,
    object_of,
    verb_above,
)
from spacy_lfis.syntax.tree import Node, Tree

MODIFIERS = Rewrites()

_OF_ADJECTIVES = GOVERNED_PREPOSITIONS | {"than"}
_TAKE_IN = words(
    "interest increase decrease rise fall drop decline change difference growth improvement "
    "reduction shift point use harm variation"
)
_ADVERBS_AS_OBJECTS = words("here there now then far best worst such yet")
_ON_VERBS = words("according_to due_to instead_of rather_than because_of despite in_spite_of")


@MODIFIERS.on("prep", words=_ON_VERBS | STATIC_PLACE)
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


@MODIFIERS.on("advmod neg", words=CLAUSE_ADVERBS | NOT)
def adverb_of_the_copula(node: Node, head: Node, tree: Tree) -> None:
    """*Is still angry*: *still* is no degree of anger."""
    if head.dep in ("acomp", "attr") and head.head is not None and node.i < head.i:
        attach(node, head.head, node.dep)


@MODIFIERS.on("advmod", ADVERB_TAGS)
def adverb_of_the_predicate(node: Node, head: Node, tree: Tree) -> None:
    """*Is fully aware*, *is just a game*: any other adverb belongs to the phrase that it opens."""
    following = tree.next(node)
    if following is None or following.before or not is_verb(head) or node.i < head.i:
        return
    predicate = head.child_in(("acomp", "oprd", "attr", "dobj"))
    if node.lower in DEGREE_ADVERBS and following.head is head and following.tag in ADJECTIVE_TAGS:
        attach(node, following, "advmod")
    elif predicate is not None and first_word(predicate) is following:
        is_degree = predicate.dep == "acomp" and node.lower.endswith("ly")
        if (is_degree and node.lower not in CLAUSE_ADVERBS) or node.lower in FOCUS_ADVERBS:
            attach(node, predicate, "advmod")


@MODIFIERS.on("advmod", ["IN", "RB"], words("as at by from in inside around until"))
def preposition_before_an_adverb(node: Node, head: Node, tree: Tree) -> None:
    """*In there*, *at best*, *as such*."""
    target = tree.next(node)
    if target is None or target.lower not in _ADVERBS_AS_OBJECTS or target.before:
        return
    if target.dep == "advmod" and (head is target or target.head is head) and not node.children:
        attach(target, node, "pobj")
        node.dep = "prep"


@MODIFIERS.on("prep")
def phrase_after_a_predicate_adjective(node: Node, head: Node, tree: Tree) -> None:
    """*Is fond of cats* completes the adjective, and *is busy on Monday* modifies the verb.

    Universal Dependencies hangs both on the adjective, and parsers hang either anywhere.
    """
    first = first_member(head)
    verb = first.head if first.dep == "acomp" else head
    adjective, target = verb.child("acomp") if verb else None, object_of(node)
    if verb is None or adjective is None or target is None or node.i < adjective.i:
        return
    last = members(adjective)[-1]
    is_next = tree.previous(node) in (adjective, last, head)
    is_a_place = node.lower in ("in", "at") and target.tag in PROPER_TAGS
    if head is verb:
        if is_next and node.lower in _OF_ADJECTIVES and not (node.before or is_time(target)):
            attach(node, tree.previous(node), "prep")
    elif node.lower not in ("than", "as", "of"):
        is_remote = not is_next and node.lower not in _OF_ADJECTIVES
        if is_remote or is_a_place or is_time(target) or "," in node.before:
            attach(node, verb, "prep")


@MODIFIERS.on("advmod", ["RB"])
def adverb_on_a_conjunction(node: Node, head: Node, tree: Tree) -> None:
    """*But also danced*."""
    if head.dep == "cc" and head.head is not None and head.i < node.i:
        member = next((c for c in head.head.children if c.dep == "conj" and c.i > node.i), None)
        if member is not None:
            attach(node, member, "advmod")


@MODIFIERS.on("advcl xcomp oprd ccomp dep", ["VBN"], ["attached", "enclosed"])
def find_attached(node: Node, head: Node, tree: Tree) -> None:
    """*Please find attached a draft*: the participle is said of the object."""
    if head.lemma != "find" or node.child_in(AUXILIARIES):
        return
    if (target := head.child("dobj")) and not node.child_in(SUBJECTS):
        attach(node, target, "amod")


@MODIFIERS.on("advmod", ["WRB"], ["why"])
def why_of_the_main_verb(node: Node, head: Node, tree: Tree) -> None:
    """*Why do you want to go?* asks for the reason of the wanting."""
    while head.dep == "xcomp" and head.head is not None and node.i < head.head.i:
        head = head.head
    attach(node, head, "advmod")
