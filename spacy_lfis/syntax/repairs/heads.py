"""Clauses, conjuncts and subjects that a small parser gives the wrong head or label."""

from spacy_lfis.lexicon.complementation import TELLING
from spacy_lfis.lexicon.word_classes import INDEFINITE_PRONOUNS, RELATIVE_PRONOUNS
from spacy_lfis.lexicon.words import lexicon, words
from spacy_lfis.syntax.editing import attach, attach_all, dominates
from spacy_lfis.syntax.english import (
    AUXILIARIES,
    FINITE_TAGS,
    NOMINAL_TAGS,
    NOUN_SUBJECTS,
    NOUN_TAGS,
    PROPER_TAGS,
    SUBJECTS,
    VERB_TAGS,
)
from spacy_lfis.syntax.repairs.contradictions import make_auxiliary
from spacy_lfis.syntax.rewrites import Rewrites
from spacy_lfis.syntax.shapes import (
    first_member,
    first_word,
    has_subject,
    is_finite,
    is_set_off,
    is_verb,
    verb_above,
)
from spacy_lfis.syntax.tree import Node, Tree
from spacy_lfis.syntax.verbs import takes_a_clause

HEADS = Rewrites()

_LONGEST_CLIMB = 12
_PREPOSITIONS = words("according concerning regarding pending")


@HEADS.on("advmod prep xcomp", ["VBG"])
def progressive_under_another_label(node: Node, head: Node, tree: Tree) -> None:
    """*It is resembling/advmod a horse*. Only a noun can be a gerund: *my job is selling*."""
    subject = head.child("nsubj")
    if head.lemma != "be" or head.i + 1 != node.i or node.before or node.child_in(SUBJECTS):
        return
    if (
        subject is None
        or node.lower in _PREPOSITIONS
        or (node.dep == "xcomp" and subject.tag != "PRP")
    ):
        return
    if target := head.child("attr") or node.child("pobj"):
        attach(target, node, "dobj")
    make_auxiliary(head, node)


@HEADS.on("dobj nsubj", ["WDT", "IN"], ["that"])
def that_of_a_complement(node: Node, head: Node, tree: Tree) -> None:
    """*Said that/dobj she had called*: only a relative clause has a relative pronoun."""
    subject = next((c for c in head.children if c.dep in SUBJECTS and c.i > node.i), None)
    is_complement = head.dep == "ccomp" and head.head is not None and head.head.i < node.i
    if subject is not None and subject.i < head.i and (is_complement or head.dep == "acl"):
        node.dep, node.tag = "mark", "IN"


@HEADS.on("ROOT conj ccomp", VERB_TAGS)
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


@HEADS.on("relcl", VERB_TAGS)
def relative_clause_that_disagrees(node: Node, head: Node, tree: Tree) -> None:
    """*The lid of the jars that is loose*, *the son of the house who left*."""
    pronoun = node.child_in(NOUN_SUBJECTS)
    if pronoun is None or pronoun.lower not in RELATIVE_PRONOUNS or head.tag not in NOUN_TAGS:
        return
    if head.dep == "conj" or head.child("conj") or _can_be_subject(head, pronoun, node):
        return
    noun = tree.previous(pronoun)
    while noun is not None and noun.tag in NOUN_TAGS and not dominates(node, noun):
        if _can_be_subject(noun, pronoun, node):
            attach(node, noun, "relcl")
            return
        noun = noun.head.head if noun.dep == "pobj" and noun.head else None


def _can_be_subject(noun: Node, pronoun: Node, verb: Node) -> bool:
    finite = verb.child_in(AUXILIARIES) or verb
    is_plural = noun.tag.endswith("S")
    if finite.tag == "VBZ" or finite.lower == "was":
        if is_plural:
            return False
    elif (finite.tag == "VBP" or finite.lower == "were") and not is_plural:
        return False
    is_person = noun.tag in PROPER_TAGS or noun.lemma in lexicon().persons
    return pronoun.lower != "who" or is_person or is_plural or noun.lower in INDEFINITE_PRONOUNS


@HEADS.on("conj", VERB_TAGS)
def partner_of_a_verb(node: Node, head: Node, tree: Tree) -> None:
    """A verb's partner is a verb, and a finite one's is finite: *wants to go and is packing*."""
    finite = is_finite(node) and (node.tag not in ("VBP", "VBD") or has_subject(node))
    partner: Node | None = head
    if not is_verb(head):
        if node.tag in ("VBN", "VBG") and not finite and not node.child("dobj"):
            return
        partner = verb_above(head)
    while finite and partner is not None and not _heads_a_finite_clause(partner):
        partner = verb_above(partner)
    if partner is not None and partner is not head and partner.i < node.i:
        attach_all([c for c in head.children if c.dep == "cc" and c.i < node.i][-1:], partner)
        attach(node, partner, "conj")


def _heads_a_finite_clause(verb: Node) -> bool:
    first = first_member(verb)
    return is_finite(verb) or is_finite(first) or has_subject(first) or first.head is None


@HEADS.on("conj", ["VBN", "VBG", "VB", "VBD"])
def partner_of_the_same_form(node: Node, head: Node, tree: Tree) -> None:
    """*Fed the towns founded in 1900 and linked by rail*: like pairs with like."""
    if node.child_in(SUBJECTS | AUXILIARIES) or _are_alike(node, head):
        return
    conjunction = tree.previous(first_word(node))
    partner = tree.previous(conjunction) if conjunction and conjunction.dep == "cc" else None
    for _ in range(_LONGEST_CLIMB):
        if partner is None or conjunction is None or partner.i > node.i:
            return
        if partner.tag == node.tag and partner.dep != "amod" and partner is not head:
            attach(conjunction, partner, "cc")
            attach(node, partner, "conj")
            return
        partner = partner.head


def _are_alike(verb: Node, partner: Node) -> bool:
    """A past tense follows any finite verb, and taggers mix it up with the participle."""
    if verb.tag == partner.tag or not is_verb(partner):
        return is_verb(partner) or verb.tag != "VBD"
    if verb.tag == "VBD":
        is_in_a_clause = partner.tag == "VB" and has_subject(first_member(partner))
        return partner.tag not in ("VBG", "VB") or is_in_a_clause
    if verb.tag == "VBN":
        return verb.child("agent") is None
    return verb.tag == "VB" and partner.tag in ("VBP", "VBZ")


@HEADS.on("ccomp", VERB_TAGS)
def clause_that_is_no_complement(node: Node, head: Node, tree: Tree) -> None:
    """After a verb that cannot take it, a clause is its object's or stands alone."""
    if node.i < head.i or not is_verb(head) or not is_finite(node) or head.lemma == "be":
        return
    opener, target = first_word(node), head.child("dobj")
    if opener.lower in ("when", "where", "because") and not takes_a_clause(head):
        node.dep = "advcl"
    elif target is not None and head.i < target.i < node.i and not takes_a_clause(head, target):
        if opener.before:
            node.dep = "parataxis"
        elif target.tag in NOUN_TAGS:
            attach(node, target, "acl")
