"""Participles that treebanks label as prepositions, though they keep their verb's meaning."""

from spacy_lfis.lexicon.operators import CONDITIONALS
from spacy_lfis.lexicon.words import words
from spacy_lfis.syntax.editing import attach, attach_all, remove
from spacy_lfis.syntax.english import AUXILIARIES, NOMINAL_TAGS, NOUN_SUBJECTS, SUBJECTS
from spacy_lfis.syntax.lemmas import lemma_of
from spacy_lfis.syntax.rewrites import Rewrites
from spacy_lfis.syntax.shapes import is_finite, is_verb, object_of, verb_above
from spacy_lfis.syntax.tree import Node, Tree

PARTICIPLES = Rewrites()

_OPEN_A_CLAUSE = {word for word in CONDITIONALS if word.endswith(("ed", "ing"))} | {"given"}
_ACTIVE = words("including excluding following involving")
_BEFORE_A_PREPOSITION = words("compared based combined coupled starting beginning")


@PARTICIPLES.on("prep", ["VBG", "IN"], _ACTIVE)
def participle_with_an_object(node: Node, head: Node, tree: Tree) -> None:
    """*Fruit including pears* is a reduced relative. On a verb, *following* only means *after*."""
    target = node.child_in(("pobj", "pcomp", "dobj"))
    if target is None or (head.tag not in NOMINAL_TAGS and node.lower == "following"):
        return
    if is_verb(head) and head.i < node.i:
        head = head.child_in(("dobj", "attr")) or head.child_in(NOUN_SUBJECTS) or head
    attach(node, head, "acl" if head.tag in NOMINAL_TAGS else "advcl")
    node.tag, node.lemma = "VBG", lemma_of(node.lower, "VBG")
    target.dep = "xcomp" if is_verb(target) else "dobj"


@PARTICIPLES.on("prep", ["VBN", "VBD", "VBG"], _BEFORE_A_PREPOSITION)
def participle_with_a_preposition(node: Node, head: Node, tree: Tree) -> None:
    """*Ten, compared with six*."""
    if node.child_in(("prep", "npadvmod")) and not object_of(node):
        node.tag = "VBG" if node.lower.endswith("ing") else "VBN"
        node.lemma = lemma_of(node.lower, node.tag)
        node.dep = "acl" if head.tag in NOMINAL_TAGS else "advcl"


@PARTICIPLES.on("prep advcl mark acl", ["VBN", "VBG", "VBD", "VB", "IN"], _OPEN_A_CLAUSE)
def participle_as_a_subordinator(node: Node, head: Node, tree: Tree) -> None:
    """*Provided that she agrees*, *given that it rains*."""
    later = (child for child in node.children if child.i > node.i and _is_complement(child, node))
    clause = head if node.dep == "mark" else next(later, None)
    if clause is None or not is_verb(clause) or not is_finite(clause):
        return
    if node.child_in(SUBJECTS | AUXILIARIES | {"dobj", "dative"}):
        return
    main = verb_above(node) if node.dep == "acl" else None
    attach(node, clause, "mark")
    attach_all(node.children, clause)
    node.tag = "IN"
    for word in clause.children[:]:
        if word.dep == "mark" and word.lower == "that":
            remove(word)
    if clause.head is not None:
        attach(clause, main or clause.head, "advcl")


def _is_complement(clause: Node, participle: Node) -> bool:
    is_bare = clause.dep == "advcl" and not clause.child("mark")
    return clause.dep in ("ccomp", "pcomp") or (is_bare and participle.dep in ("advcl", "prep"))
