"""Subjects and objects that the verb cannot have."""

from spacy_lfis.syntax.editing import attach, attach_all, dominates
from spacy_lfis.syntax.english import (
    ADJECTIVE_TAGS,
    FINITE_TAGS,
    MEASURE_NOUNS,
    NOMINAL_TAGS,
    NOUN_SUBJECTS,
    NOUN_TAGS,
    words,
)
from spacy_lfis.syntax.rewrites import Rewrites
from spacy_lfis.syntax.shapes import (
    first_word,
    has_subject,
    is_finite,
    is_set_off,
    is_stranded,
    is_time,
    is_verb,
)
from spacy_lfis.syntax.tree import Node, Tree
from spacy_lfis.syntax.verbs import (
    DITRANSITIVE,
    NAMING,
    OBJECT_CONTROL,
    REPORTING,
    SUBJECT_CONTROL,
    TAKE_TIME_AS_OBJECT,
    object_share,
)

OBJECTS = Rewrites()

_QUESTION_WORDS = words("what who whom which whose how whatever")


@OBJECTS.on("dobj", NOMINAL_TAGS)
def second_object(node: Node, head: Node, tree: Tree) -> None:
    """Of two direct objects one is indirect, a name for the other, or part of the other."""
    first = head.child("dobj")
    if first is None or first is node:
        return
    gives = head.lemma in DITRANSITIVE and not head.child("dative")
    if node.i < head.i:
        if first.tag in ("WP", "WDT"):
            attach(first, node, "det")
    elif first.i < head.i:
        if head.lemma in NAMING and first.lower == "what":
            first.dep = "oprd"
        elif head.lemma in NAMING or gives:
            node.dep = "oprd" if head.lemma in NAMING else "dative"
    elif head.lemma in NAMING and not (gives and first.tag == "PRP" and first.lower != "it"):
        node.dep = "oprd"
    elif is_time(node):
        node.dep = "npadvmod"
    elif first.tag == "NN" and node.i == first.i + 1 and not gives:
        attach_all(first.children, node)
        attach(first, node, "compound")
    elif gives and not is_set_off(node):
        first.dep = "dative"


@OBJECTS.on("nsubj nsubjpass")
def second_subject(node: Node, head: Node, tree: Tree) -> None:
    """Of two subjects one is an adverb, a fronted object, or the subject of another verb."""
    first = head.child_in(NOUN_SUBJECTS)
    if first is None or first is node:
        return
    following = tree.next(node)
    if node.lower in ("last", "first", "all", "both", "each") and not node.children:
        node.dep = "advmod" if node.lower in ("last", "first") else "det"
    elif following and following.head in (first, node) and is_verb(following):
        if not has_subject(following):
            attach(following, first, "relcl")
            attach(node, following, "nsubj")
    elif first_word(first).lower in _QUESTION_WORDS:
        first.dep = "attr" if head.lemma == "be" else "dobj"
        fronted_object(first, head, tree)


@OBJECTS.on("dep dobj attr npadvmod", NOMINAL_TAGS)
def fronted_object(node: Node, head: Node, tree: Tree) -> None:
    """*Who did you talk to? What do you want to buy?* The object's place is further down."""
    if node.i > head.i or not is_verb(head) or first_word(node).lower not in _QUESTION_WORDS:
        return
    if is_time(node):
        node.dep = "npadvmod" if head.lemma not in (*TAKE_TIME_AS_OBJECT, "be") else node.dep
        return
    verb = head
    while (inner := verb.child_in(("xcomp", "ccomp"))) is not None and is_verb(inner):
        if verb.lemma in OBJECT_CONTROL - SUBJECT_CONTROL and inner.dep == "xcomp":
            if not verb.child_in(("auxpass",)) and verb.child("dobj") is node:
                break
        verb = inner
    for word in verb.subtree():
        if is_stranded(word) and word.i > verb.i:
            attach(node, word, "pobj")
            return
    if verb.tag == "VBN" and verb.head and verb.head.lemma in REPORTING and not verb.children:
        verb.tag, verb.dep = "VBD", "ccomp"
    if verb is not head and is_finite(verb) and not has_subject(verb):
        attach(node, verb, "nsubj")
    elif not verb.child_in(("dobj", "attr", "acomp")) and (object_share(verb) or verb is head):
        attach(node, verb, "attr" if verb.lemma == "be" else "dobj")


@OBJECTS.on("npadvmod", NOUN_TAGS | {"DT"})
def bare_noun_on_a_verb(node: Node, head: Node, tree: Tree) -> None:
    """If it is no time or measure and is not set off, it is a missing subject or object."""
    if not is_verb(head) or is_time(node) or node.lemma in MEASURE_NOUNS or node.lemma == "way":
        return
    following = tree.next(node)
    subject = head.child_in(NOUN_SUBJECTS)
    if subject and following and following.before == "," and following is first_word(subject):
        if subject.child("conj") and subject.tag == node.tag:
            node.dep = subject.dep
            attach(subject, node, "conj")
            return
    if is_set_off(node) or (following is not None and following.before):
        return
    if node.i < head.i:
        if is_finite(head) and not has_subject(head) and head.dep != "conj":
            node.dep = "nsubj"
    elif object_share(head) >= 70 and not head.child_in(("dobj", "auxpass", "ccomp", "xcomp")):
        node.dep = "dobj"


@OBJECTS.on("compound", NOUN_TAGS)
def subject_cut_short(node: Node, head: Node, tree: Tree) -> None:
    """*The unit (HRU) filter needs*: a noun right before its verb ends the subject."""
    if head.tag in FINITE_TAGS and node.i + 1 == head.i:
        subject = head.child("nsubj")
        node.dep = "nsubj"
        if subject is not None and subject.i < node.i:
            attach_all([c for c in subject.children if c.dep in ("det", "poss")], node)
            attach(subject, node, "compound")


@OBJECTS.on("dobj", NOUN_TAGS)
def object_that_continues_a_phrase(node: Node, head: Node, tree: Tree) -> None:
    """*Starred in a comedy, a hit*: no object follows a preposition's phrase and a comma."""
    opener = first_word(node)
    if head.i < node.i and "," in opener.before and object_share(head) < 55:
        previous = tree.previous(opener)
        if previous is not None and previous.dep == "pobj" and dominates(head, previous):
            attach(node, previous, "conj" if node.child("conj") else "dep")


@OBJECTS.on("dative", NOMINAL_TAGS)
def recipient_of_no_gift(node: Node, head: Node, tree: Tree) -> None:
    """*Called me/dative Muscles*, *made us/dative idle*."""
    target = head.child_in(("dobj", "ccomp", "oprd"))
    if target is None or target.i < node.i or is_verb(target):
        return
    is_result = target.tag in ADJECTIVE_TAGS and target.dep != "dobj"
    if is_result or (head.lemma in NAMING and head.lemma not in DITRANSITIVE):
        node.dep, target.dep = "dobj", "oprd"
