"""Clauses with the wrong label, and verbs with impossible dependents."""

from spacy_lfis.syntax.editing import attach
from spacy_lfis.syntax.english import (
    MEASURE_NOUNS,
    NOMINAL_TAGS,
    NOUN_SUBJECTS,
    NOUN_TAGS,
    VERB_TAGS,
    words,
)
from spacy_lfis.syntax.rewrites import Rewrites
from spacy_lfis.syntax.shapes import (
    has_subject,
    infinitive_marker,
    is_set_off,
    is_stranded,
    is_time,
    is_verb,
    verb_above,
)
from spacy_lfis.syntax.tree import Node, Tree
from spacy_lfis.syntax.verbs import (
    DITRANSITIVE,
    GERUND_TAKING,
    NAMING,
    OBJECT_CONTROL,
    SUBJECT_CONTROL,
)

CLAUSES = Rewrites()

_TAKE_TIME_AS_OBJECT = words(
    "spend take have need waste enjoy love like hate remember celebrate give save lose get want "
    "mark set pick choose make include use see find"
)
_MOVE_BY_A_MEASURE = words(
    "rise fall drop climb grow increase decrease decline jump walk run drive swim travel fly ride "
    "retreat advance move stretch extend sink hike march slip surge soar shrink go"
)


@CLAUSES.on("dobj", NOUN_TAGS)
def bare_time_or_measure(node: Node, head: Node, tree: Tree) -> None:
    """*Retreated two kilometers* and *left last night* have no object."""
    if node.lemma in MEASURE_NOUNS:
        if head.lemma in _MOVE_BY_A_MEASURE:
            node.dep = "npadvmod"
    elif is_time(node) and node.tag != "CD" and head.lemma not in _TAKE_TIME_AS_OBJECT:
        openers = {child.lower for child in node.children if child.i < node.i}
        if (
            openers & {"every", "last", "next", "this", "each", "all"}
            or head.lemma in ("wait", "last", "stay")
            or node.lower in ("yesterday", "today", "tonight", "tomorrow")
        ):
            node.dep = "npadvmod"


@CLAUSES.on("dobj", NOMINAL_TAGS)
def second_object(node: Node, head: Node, tree: Tree) -> None:
    """Of two direct objects one is indirect, a name for the other, or part of the other."""
    first = head.child("dobj")
    if first is None or first is node:
        return
    if first.i < head.i < node.i:
        if head.lemma in DITRANSITIVE and not head.child("dative"):
            node.dep = "dative"
    elif head.lemma in NAMING and not (
        head.lemma in DITRANSITIVE and first.tag == "PRP" and first.lower != "it"
    ):
        node.dep = "oprd"
    elif is_time(node):
        node.dep = "npadvmod"
    elif first.tag == "NN" and node.i == first.i + 1 and head.lemma not in DITRANSITIVE:
        for child in first.children[:]:
            attach(child, node, child.dep)
        attach(first, node, "compound")
    elif is_set_off(node):
        attach(node, first, "appos")
    elif not head.child("dative"):
        first.dep = "dative"


@CLAUSES.on("nsubj nsubjpass")
def second_subject(node: Node, head: Node, tree: Tree) -> None:
    """*The cuts the governor promised have…*: a subject that belongs to the verb after it."""
    first = head.child_in(NOUN_SUBJECTS)
    if first is None or first is node:
        return
    following = tree.next(node)
    if node.lower in ("last", "first", "all", "both", "each") and not node.children:
        node.dep = "advmod" if node.lower in ("last", "first") else "det"
    elif (
        following and following.head is first and is_verb(following) and not has_subject(following)
    ):
        attach(node, following, "nsubj")
        following.dep = "relcl"


@CLAUSES.on("dep dobj attr advmod nsubj", NOMINAL_TAGS, words("what who whom which"))
def fronted_object_of_a_preposition(node: Node, head: Node, tree: Tree) -> None:
    """*Who did you talk to?*"""
    if node.i > head.i or (
        node.dep == "nsubj" and sum(c.dep == "nsubj" for c in head.children) < 2
    ):
        return
    for word in head.subtree():
        if is_stranded(word) and word.i > head.i:
            attach(node, word, "pobj")
            return
    if node.dep == "dep" and not head.child("dobj"):
        node.dep = "dobj"


@CLAUSES.on("xcomp advcl", VERB_TAGS)
def complement_or_purpose(node: Node, head: Node, tree: Tree) -> None:
    """The first verb decides whether an infinitive or gerund fills its slot."""
    if not is_verb(head) or node.i < head.i or has_subject(node) or node.child("mark"):
        return
    has_object = head.child_in(("dobj", "auxpass")) is not None
    if infinitive_marker(node):
        takes_it = head.lemma in (OBJECT_CONTROL if has_object else SUBJECT_CONTROL)
        weak = head.lemma in (
            "come",
            "have",
            "make",
            "see",
            "find",
            "keep",
            "leave",
            "get",
            "need",
            "drive",
            "press",
            "push",
            "watch",
        )
        if node.dep == "advcl":
            if takes_it and not weak and not is_set_off(node) and not head.child("xcomp"):
                node.dep = "xcomp"
        elif head.child("dobj") and not takes_it:
            node.dep = "advcl"
    elif node.tag == "VBG" and node.dep == "advcl":
        if head.lemma in GERUND_TAKING and node.i == head.i + 1:
            node.dep = "xcomp"


@CLAUSES.on("conj", VERB_TAGS)
def verb_joined_to_a_phrase(node: Node, head: Node, tree: Tree) -> None:
    """A verb's partner is a verb: *is tired and wants to leave*."""
    if is_verb(head) or (
        node.tag in ("VBN", "VBG") and not has_subject(node) and not node.child("dobj")
    ):
        return
    partner = verb_above(head)
    if partner is not None and partner.i < node.i:
        for conjunction in [c for c in head.children if c.dep == "cc" and c.i < node.i][-1:]:
            attach(conjunction, partner, "cc")
        attach(node, partner, "conj")
