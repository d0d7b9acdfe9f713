"""Tags and labels that no right tree has together. They are safe to repair behind any parser."""

from spacy_lfis.lexicon.complementation import DITRANSITIVE, NAMING
from spacy_lfis.syntax.editing import attach, attach_all
from spacy_lfis.syntax.english import (
    COMMON_TAGS,
    FINITE_TAGS,
    NOMINAL_TAGS,
    NOUN_TAGS,
    SUBJECTS,
)
from spacy_lfis.syntax.lemmas import known_lemma, lemma_of
from spacy_lfis.syntax.rewrites import Rewrites
from spacy_lfis.syntax.shapes import first_word, is_set_off, is_verb
from spacy_lfis.syntax.tree import Node, Tree

CONTRADICTIONS = Rewrites()


@CONTRADICTIONS.on("acl relcl", ["VBD"])
def participle_on_a_noun(node: Node, head: Node, tree: Tree) -> None:
    """*A vessel used/VBD for storage*: with no subject it cannot be finite."""
    if not node.child_in(SUBJECTS | {"dobj", "expl"}):
        node.tag = "VBN"


@CONTRADICTIONS.on("auxpass")
def copula_labelled_an_auxiliary(node: Node, head: Node, tree: Tree) -> None:
    """*Is/auxpass married/JJ to Bo*: an adjective has no passive."""
    if head.tag == "JJ":
        of_the_clause = [c for c in head.children if c.i < node.i or c.dep in ("neg", "advcl")]
        attach(head, node, "acomp")
        attach_all(of_the_clause, node)
        if subject := node.child("nsubjpass"):
            subject.dep = "nsubj"


def make_auxiliary(be: Node, participle: Node) -> None:
    """Let the participle head the clause that *be* has been heading."""
    is_passive = participle.tag == "VBN"
    attach(be, participle, "auxpass" if is_passive else "aux")
    attach_all(be.children, participle)
    participle.lemma = lemma_of(participle.lower, participle.tag)
    if is_passive and (subject := participle.child("nsubj")):
        subject.dep = "nsubjpass"


@CONTRADICTIONS.on("amod", COMMON_TAGS)
def noun_labelled_an_adjective(node: Node, head: Node, tree: Tree) -> None:
    """*Lymph/NN/amod nodes*: the tag is right more often than the label."""
    if head.tag in NOUN_TAGS and node.i < head.i and not node.child_in(("advmod", "conj")):
        if known_lemma(node.lower, "noun"):
            node.dep = "compound"


@CONTRADICTIONS.on("dobj", NOMINAL_TAGS)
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
    elif first.tag == "NN" and node.i == first.i + 1 and not gives:
        attach_all(first.children, node)
        attach(first, node, "compound")
    elif gives and not is_set_off(node):
        first.dep = "dative"


@CONTRADICTIONS.on("compound", NOUN_TAGS)
def subject_cut_short(node: Node, head: Node, tree: Tree) -> None:
    """*The unit (HRU) filter needs*: a noun right before its verb ends the subject."""
    if head.tag in FINITE_TAGS and node.i + 1 == head.i:
        subject = head.child("nsubj")
        node.dep = "nsubj"
        if subject is not None and subject.i < node.i:
            attach_all([c for c in subject.children if c.dep in ("det", "poss")], node)
            attach(subject, node, "compound")


@CONTRADICTIONS.on("prt")
def object_of_a_particle(node: Node, head: Node, tree: Tree) -> None:
    """*Breaks down plastic*: a particle has no object of its own."""
    target = node.child("pobj")
    if target is not None and not head.child("dobj"):
        attach(target, head, "dobj")


@CONTRADICTIONS.on("cc", ["CC"])
def conjunct_apart_from_its_conjunction(node: Node, head: Node, tree: Tree) -> None:
    """*Help me read it and sign it*, with *and* under *read* but *sign* under *help*."""
    if not is_verb(head) or head.i > node.i or head.child("conj"):
        return
    above = head.head
    if above is None or above.child("cc"):
        return
    for word in above.children:
        if word.dep == "conj" and word.tag == head.tag and first_word(word) is tree.next(node):
            attach(word, head, "conj")
            return
