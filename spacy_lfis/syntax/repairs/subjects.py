"""Clauses whose subject stands right beside them, under another label or another head."""

from spacy_lfis.syntax.editing import attach, attach_all
from spacy_lfis.syntax.english import (
    AUXILIARIES,
    COMMON_TAGS,
    FINITE_TAGS,
    NOMINAL_TAGS,
    NOUN_SUBJECTS,
    NOUN_TAGS,
    SUBJECT_PRONOUNS,
    VERB_TAGS,
    words,
)
from spacy_lfis.syntax.rewrites import Rewrites
from spacy_lfis.syntax.shapes import (
    first_word,
    has_full_stop,
    has_subject,
    is_finite,
    is_set_off,
    is_time,
    is_verb,
)
from spacy_lfis.syntax.tree import Node, Tree
from spacy_lfis.syntax.verbs import INTRANSITIVE, TELLING, takes_a_clause

LOST_SUBJECTS = Rewrites()

_LOOSE = words("dep npadvmod advmod advcl appos attr")
_LONGEST_CLIMB = 12


@LOST_SUBJECTS.on("ROOT conj ccomp", VERB_TAGS)
def subject_swallowed_by_the_phrase_before(node: Node, head: Node, tree: Tree) -> None:
    """*Since they fought the police/dobj came*, *said the plan/dobj was off*."""
    finite = node.child_in(AUXILIARIES) or node
    if finite.tag not in FINITE_TAGS or has_subject(node):
        return
    word = tree.previous(finite)
    while word is not None and word.dep == "advmod" and word.head is node:
        word = tree.previous(word)
    is_adjacent = word is not None and not (tree.next(word) or word).before
    subject = None
    for _ in range(_LONGEST_CLIMB):
        if word is None or word is node or word.i > finite.i or word.dep == "cc":
            break
        if word.tag in NOMINAL_TAGS and _can_be_torn_off(word, node, is_adjacent):
            subject = word
        word = word.head
    if subject is None or subject.head is None:
        return
    if subject.dep == "conj":
        before = [c for c in subject.head.children if c.dep == "cc" and c.i < subject.i]
        attach_all(before[-1:], head)
    attach(subject, node, "nsubjpass" if node.child("auxpass") else "nsubj")


def _can_be_torn_off(noun: Node, verb: Node, is_adjacent: bool) -> bool:
    holder = noun.head
    if holder is None:
        return False
    if verb.dep == "conj":
        return is_adjacent and noun.dep == "conj" and noun.i > (verb.head or verb).i
    if verb.dep == "ccomp":
        is_reported = holder is verb.head and takes_a_clause(holder) and holder.lemma not in TELLING
        return noun.dep == "dobj" and is_reported
    if noun.dep == "appos":
        return is_adjacent or (holder.dep != "appos" and is_set_off(noun))
    if noun.dep == "dobj":
        return is_adjacent and holder.dep == "advcl" and has_subject(holder)
    return is_adjacent and noun.dep == "pobj" and holder.child("pobj") is not noun


@LOST_SUBJECTS.on("ROOT", VERB_TAGS)
def main_verb_with_no_subject(node: Node, head: Node, tree: Tree) -> None:
    """*Following the talent/advcl leads me here*, *the main contract/dep rose*."""
    finite = node.child_in(AUXILIARIES) or node
    if finite.tag not in FINITE_TAGS or has_subject(node):
        return
    for child in node.children:
        if child.i < finite.i and child.dep in _LOOSE and (child.dep, node.lemma) != ("attr", "be"):
            is_when = is_time(child) and (finite.tag == "VBD" or bool(finite.before))
            if child.tag in NOMINAL_TAGS and not is_when:
                child.dep = "nsubjpass" if node.child("auxpass") else "nsubj"
                return
            is_gerund = child.tag == "VBG" and child.child("dobj") and not child.child("mark")
            if is_gerund and not finite.before:
                child.dep = "csubj"
                return


@LOST_SUBJECTS.on("acl", ["VBN", "VBD"])
def main_verb_as_a_participle(node: Node, head: Node, tree: Tree) -> None:
    """*A cook left/acl.* A caption has more to say: *a van parked by a wall.*"""
    if head.head is not None or head.tag not in NOUN_TAGS or not has_full_stop(tree):
        return
    is_bare = not node.child_in(("prep", "agent", "oprd")) or node.lemma in INTRANSITIVE
    if is_bare and not is_set_off(node) and not has_subject(node) and node.lower[-1] != "n":
        attach(head, node, "nsubj")
        node.tag = "VBD"


@LOST_SUBJECTS.on("ccomp acl", ["VBN", "VBD", "VBZ", "VBP"])
def main_verb_inside_a_relative_clause(node: Node, head: Node, tree: Tree) -> None:
    """*The firm that makes these parts closed/ccomp.* The sentence has no other."""
    clause = head if node.dep == "ccomp" else head.head
    noun = clause.head if clause is not None and clause.dep == "relcl" else None
    if clause is None or noun is None or noun.head is not None or not has_full_stop(tree):
        return
    if node.child_in(AUXILIARIES | {"agent", "mark"}) or not noun.child("det") or node.before:
        return
    subject = node.child_in(NOUN_SUBJECTS)
    if subject is not None and (clause.child("dobj") or subject.lower in SUBJECT_PRONOUNS):
        return
    if subject is not None:
        attach(subject, clause, "dobj")
    attach(noun, node, "nsubj")
    node.tag = "VBD" if node.tag == "VBN" else node.tag


@LOST_SUBJECTS.on("dobj dep", NOMINAL_TAGS)
def question_phrase_that_is_no_object(node: Node, head: Node, tree: Tree) -> None:
    """*Which team/dobj had the most goals? In which county/dobj does it lie?*"""
    opener = first_word(node)
    if node.i > head.i or opener.tag not in ("WP", "WDT") or not is_verb(head):
        return
    word = tree.previous(opener)
    if word is not None and word is tree.nodes[0] and word.tag in ("IN", "TO"):
        if not word.child("pobj") and word.dep != "mark":
            attach(word, head, "prep")
            attach(node, word, "pobj")
    elif head.head is None and is_finite(head) and not has_subject(head):
        node.dep = "nsubjpass" if head.child("auxpass") else "nsubj"


@LOST_SUBJECTS.on("intj", words=["no"])
def no_before_a_subject(node: Node, head: Node, tree: Tree) -> None:
    """*No/intj really good cooks are lazy*: as an answer it would have a comma."""
    subject, following = head.child_in(NOUN_SUBJECTS), tree.next(node)
    if subject is None or following is None or following.before or subject.tag not in COMMON_TAGS:
        return
    if first_word(subject) is following and not subject.child_in(("det", "poss")):
        attach(node, subject, "det")
        node.tag = "DT"


@LOST_SUBJECTS.on("nsubj nsubjpass")
def subject_on_the_predicate(node: Node, head: Node, tree: Tree) -> None:
    """*Is the state/nsubj well prepared/acomp?*"""
    be = head.head
    if head.dep == "acomp" and be is not None and be.lemma == "be" and not has_subject(be):
        attach(node, be, "nsubj")
