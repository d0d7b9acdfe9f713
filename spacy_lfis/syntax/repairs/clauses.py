"""Clauses and conjuncts with the wrong label or head."""

from spacy_lfis.lexicon.words import lexicon
from spacy_lfis.syntax.editing import attach, attach_all, dominates
from spacy_lfis.syntax.english import (
    AUXILIARIES,
    INDEFINITE_PRONOUNS,
    NOMINAL_TAGS,
    NOUN_SUBJECTS,
    NOUN_TAGS,
    PROPER_TAGS,
    RELATIVE_PRONOUNS,
    SUBJECTS,
    SUBORDINATORS,
    VERB_TAGS,
)
from spacy_lfis.syntax.rewrites import Rewrites
from spacy_lfis.syntax.shapes import (
    first_member,
    first_word,
    has_subject,
    is_finite,
    is_set_off,
    is_time,
    is_verb,
    members,
    verb_above,
)
from spacy_lfis.syntax.tree import Node, Tree
from spacy_lfis.syntax.verbs import (
    needs_object,
    takes_a_clause,
)

CLAUSES = Rewrites()

_LONGEST_CLIMB = 12


@CLAUSES.on("advcl ccomp parataxis conj dep", VERB_TAGS)
def relative_clause_on_a_verb(node: Node, head: Node, tree: Tree) -> None:
    """A clause that opens with *who* or *that* as its subject, right after a noun."""
    opener = first_word(node)
    is_relative = opener.lower in ("who", "that") or (opener.lower, node.dep) == ("which", "conj")
    if node.dep == "conj" and head.dep == "relcl":
        return
    if not is_relative or opener.i < head.i or head.lemma in ("ask", "tell"):
        return
    if opener.tag in ("WP", "WDT") or (is_finite(node) and not has_subject(node)):
        noun = tree.previous(opener)
        if noun is not None and noun.tag in NOUN_TAGS:
            attach(node, noun, "relcl")


@CLAUSES.on("relcl", VERB_TAGS)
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


@CLAUSES.on("ccomp", VERB_TAGS)
def clause_that_is_no_complement(node: Node, head: Node, tree: Tree) -> None:
    """After a verb that cannot take it, a clause is its object's or stands alone."""
    opener = first_word(node)
    if node.i < head.i and opener.lower in ("should", "had", "were") and has_subject(node):
        node.dep = "advcl"
    if node.i < head.i or not is_verb(head) or not is_finite(node) or head.lemma == "be":
        return
    target = head.child("dobj")
    if opener.lower in ("when", "where", "because") and not takes_a_clause(head):
        node.dep = "advcl"
    elif target is not None and head.i < target.i < node.i and not takes_a_clause(head, target):
        if opener.before:
            node.dep = "parataxis"
        elif target.tag in NOUN_TAGS:
            attach(node, target, "acl")


@CLAUSES.on("acl", ["VBG"])
def participle_of_the_verb(node: Node, head: Node, tree: Tree) -> None:
    """*Modelled the price using a formula*, *left the name out, thus hiding it*."""
    verb = verb_above(head)
    if verb is not None and verb.i < head.i and verb.lemma not in ("be", "have"):
        if node.lower == "using" or first_word(node).before == ",":
            attach(node, verb, "advcl")


@CLAUSES.on("cc", ["CC"])
def conjunction_with_one_side(node: Node, head: Node, tree: Tree) -> None:
    """*A, but B*, where one clause hangs on the other under some other label."""
    if not is_verb(head) or node.lower not in ("and", "but", "or"):
        return
    if node.i < head.i:
        earlier = [c for c in head.children if c.i < node.i and c.dep in ("ccomp", "parataxis")]
        if earlier and is_verb(earlier[-1]) and head.dep != "conj":
            attach(head, earlier[-1], "conj")
            attach(node, earlier[-1], "cc")
    elif not any(child.dep == "conj" and child.i > node.i for child in head.children):
        for child in head.children:
            if child.i > node.i and is_verb(child) and child.dep in ("ccomp", "dep", "parataxis"):
                child.dep = "conj"
                return


@CLAUSES.on("conj", VERB_TAGS)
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


@CLAUSES.on("conj appos npadvmod dep", NOMINAL_TAGS)
def object_after_an_aside(node: Node, head: Node, tree: Tree) -> None:
    """*May regulate, and even ban, abortion*."""
    if not is_verb(head) or head.dep != "conj" or node.i < head.i or is_time(node):
        return
    is_bare = not any(c.i > head.i and c is not node for c in head.children)
    if is_bare and needs_object(head) and first_word(node).before == ",":
        if not head.child_in(SUBJECTS | {"auxpass"}) and not first_member(head).child("dobj"):
            node.dep = "dobj"


@CLAUSES.on("conj", NOMINAL_TAGS)
def partner_of_a_noun(node: Node, head: Node, tree: Tree) -> None:
    """*This is his shirt, and his scarf*."""
    if is_verb(head) and not node.child_in(("nsubj", "orphan", "dative")):
        objects = [c for c in head.children if c.dep in ("dobj", "attr") and head.i < c.i < node.i]
        objects += [
            target
            for phrase in head.children
            if not objects and head.i < phrase.i < node.i and (target := phrase.child("pobj"))
        ]
        if objects:
            last = members(objects[-1])[-1]
            attach_all([c for c in head.children if c.dep == "cc" and last.i < c.i < node.i], last)
            attach(node, last, "conj")


@CLAUSES.on("conj", ["VBG"])
def partner_of_a_progressive(node: Node, head: Node, tree: Tree) -> None:
    """*Is lifting a cloak, which is large, and revealing a dress*."""
    if head.tag == "VBG" or node.child_in(AUXILIARIES | SUBJECTS):
        return
    clause = first_member(head if is_verb(head) else verb_above(head) or head)
    partner = verb_above(clause) if clause.dep == "relcl" and clause.tag != "VBG" else None
    if partner is not None and partner.tag == "VBG" and partner.i < node.i:
        attach_all([c for c in head.children if c.dep == "cc" and c.i < node.i][-1:], partner)
        attach(node, partner, "conj")


@CLAUSES.on("ROOT", VERB_TAGS)
def subordinate_clause_as_the_root(node: Node, head: Node, tree: Tree) -> None:
    """*As you can see/ROOT there are gaps*."""
    opener, main = node.child("mark"), node.child_in(("ccomp", "parataxis"))
    if opener is None or main is None or main.i < node.i or main.child("mark"):
        return
    if opener.lower in ("as", "like") or (opener.lower in SUBORDINATORS and is_set_off(main)):
        attach(node, main, "advcl")


@CLAUSES.on("acl ccomp", VERB_TAGS)
def relative_clause_by_its_pronoun(node: Node, head: Node, tree: Tree) -> None:
    """*Evidence that/WDT was heard/acl*."""
    subject = node.child_in(NOUN_SUBJECTS)
    if head.tag in NOUN_TAGS and subject is not None and subject.tag == "WDT":
        node.dep = "relcl"


@CLAUSES.on("advcl", ["VBN"])
def participle_right_after_its_noun(node: Node, head: Node, tree: Tree) -> None:
    """*Answers all questions asked/advcl*."""
    noun = tree.previous(node)
    if noun and noun.tag in NOUN_TAGS and head.i < noun.i and not node.before:
        if first_word(node) is node and head.lemma not in ("have", "get", "find"):
            attach(node, noun, "acl")


@CLAUSES.on("conj", ["VBN", "VBG", "VB", "VBD"])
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
