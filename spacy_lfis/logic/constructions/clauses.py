"""Relations between clauses: reports, small clauses, free relatives and subordination."""

from spacy_lfis.lexicon.complementation import ASKING, BARE_INFINITIVE, COPULAS, REPORTING, TELLING
from spacy_lfis.lexicon.operators import INVERTED_CONDITIONALS
from spacy_lfis.lexicon.pronouns import ACCUSATIVES
from spacy_lfis.lexicon.word_classes import NOMINATIVES, RELATIVE_PRONOUNS, SUBORDINATORS
from spacy_lfis.lexicon.words import words
from spacy_lfis.syntax.editing import attach, copy
from spacy_lfis.syntax.english import (
    ADJECTIVE_TAGS,
    AUXILIARIES,
    COMPLEMENTS,
    NOMINAL_TAGS,
    NOUN_SUBJECTS,
    VERB_TAGS,
)
from spacy_lfis.syntax.rewrites import Rewrites
from spacy_lfis.syntax.shapes import (
    first_member,
    first_word,
    has_subject,
    infinitive_marker,
    is_finite,
    is_question,
    is_set_off,
    is_verb,
    members,
    object_of,
    opening_word,
    verb_above,
)
from spacy_lfis.syntax.tree import Node, Tree
from spacy_lfis.syntax.verbs import takes_a_clause

CLAUSES = Rewrites()

_QUOTES = frozenset("\"”’'»")
_FREE_RELATIVES = words("what whatever whoever")
_TAKE_THINGS = words("do get give take buy have need want like love use make eat bring pay keep")


@CLAUSES.on("csubj csubjpass ccomp pcomp conj", VERB_TAGS)
def free_relative(node: Node, head: Node, tree: Tree) -> None:
    """*What you say makes sense*: where no question is asked, *what* is a thing."""
    what = opening_word(node)
    if what.lower not in _FREE_RELATIVES or what.tag not in ("WP", "WDT") or what.dep == "det":
        return
    if node.dep == "ccomp":
        asks = head.lemma in ASKING or (takes_a_clause(head) and head.lemma not in _TAKE_THINGS)
        is_question = head.lemma != "be" and (not is_verb(head) or asks)
    elif node.dep == "conj":
        is_question = head.tag not in NOMINAL_TAGS
    else:
        is_question = node.dep == "pcomp" and head.lower in ("about", "on", "over", "as", "to")
        is_question = is_question and (head.lower != "to" or (head.head or head).lower == "as")
    if is_question or infinitive_marker(node) or what.head is None:
        return
    noun_label = "attr" if head.lemma == "be" else "dobj"
    label = {"ccomp": noun_label, "pcomp": "pobj", "conj": "conj"}.get(node.dep, "n" + node.dep[1:])
    pronoun = copy(what, what.dep)
    pronoun.lower = "which"
    tree.insert(pronoun)
    attach(pronoun, what.head, what.dep)
    attach(what, head, label)
    attach(node, what, "relcl")


@CLAUSES.on("ccomp", VERB_TAGS)
def clause_before_its_head(node: Node, head: Node, tree: Tree) -> None:
    """The scheme calls the first of two clauses side by side a complement. Only a report is one."""
    if node.i > head.i:
        return
    if first_word(node).lower in INVERTED_CONDITIONALS and has_subject(node):
        node.dep = "advcl"  # An inverted conditional.
        return
    between = (c for c in (*head.children, *node.children[-1:]) if node.i < c.i < head.i)
    opener = next((word for word in between if word.lower == "so"), None)
    if opener is not None:
        _link_by_so(node, opener, head)
        return
    is_taken = any(c.dep in COMPLEMENTS and c.i > head.i for c in head.children)
    subject = head.child_in(NOUN_SUBJECTS) or head
    quoted = not _QUOTES.isdisjoint(first_word(subject).before + head.before)
    reports = head.lemma in REPORTING and (head.lemma in TELLING or not head.child("dobj"))
    if head.lemma == "be" or not (quoted or (reports and not is_taken)):
        can_be_subject = not is_finite(node) or first_word(node).tag in ("IN", "WP", "WRB", "WDT")
        is_subject = can_be_subject and not has_subject(head) and head.tag != "VB"
        node.dep = "csubj" if is_subject else "parataxis"


@CLAUSES.on("conj dep advcl ccomp parataxis", VERB_TAGS)
def second_clause_with_so(node: Node, head: Node, tree: Tree) -> None:
    """*It rained, so we left*: *so* is a subordinator."""
    if node.i > head.i and is_verb(head):
        opener = first_word(node)
        if opener.lower != "so":
            opener = tree.previous(opener) or opener
        if opener.lower == "so" and opener.head in (node, head) and head.i < opener.i:
            _link_by_so(head, opener, node)


def _link_by_so(first: Node, so: Node, second: Node) -> None:
    if any(c.dep == "cc" and c.i == so.i - 1 for c in first.children + second.children):
        return
    attach(second, first, "advcl")
    attach(so, second, "mark")


@CLAUSES.on("conj", VERB_TAGS)
def subordinate_clause_in_a_list(node: Node, head: Node, tree: Tree) -> None:
    """*Call on Monday or if it hurts*: like its partner, the clause modifies the verb."""
    opener = first_word(node)
    if opener.lower not in SUBORDINATORS - {"so", "than"} or opener.head is not node:
        return
    first = first_member(node)
    if is_verb(first) and (first.dep not in ("ROOT", "parataxis") or first.child("mark")):
        return
    verb = head if is_verb(head) else verb_above(head)
    if verb is not None and opener.dep in ("mark", "advmod") and not is_question(tree):
        attach(node, verb, "advcl")


@CLAUSES.on("parataxis", VERB_TAGS)
def report_inside_the_quotation(node: Node, head: Node, tree: Tree) -> None:
    """*The deal, she said, is off*."""
    has_its_object = node.child_in(COMPLEMENTS | {"mark"}) or (
        node.child("dobj") and node.lemma not in TELLING
    )
    if node.lemma in REPORTING and has_subject(node) and not has_its_object:
        attach(head, node, "ccomp")


@CLAUSES.on("ccomp xcomp advcl oprd")
def small_clause(node: Node, head: Node, tree: Tree) -> None:
    """*Makes me happy*, *want him to leave*: the noun is the first verb's object."""
    subject = node.child_in(NOUN_SUBJECTS)
    if subject is None or not is_verb(head) or not subject.i < node.i > head.i:
        return
    if subject.i < head.i and is_verb(node) and not infinitive_marker(node):
        return
    if node.child("mark") or head.child_in(("dobj", "auxpass")) or subject.lower in NOMINATIVES:
        return
    if node.dep == "advcl" and not infinitive_marker(node):
        return
    if node.tag == "VBP" and head.lemma in BARE_INFINITIVE and not node.child_in(AUXILIARIES):
        if subject.lower in ACCUSATIVES or head.lemma in ("let", "make", "help", "watch"):
            node.tag = "VB"
    is_bare = node.tag == "VB" and not infinitive_marker(node)
    if not is_finite(node) and (head.lemma in BARE_INFINITIVE or not is_bare):
        node.dep = "xcomp" if is_verb(node) else "oprd"
        attach(subject, head, "dobj")


@CLAUSES.on("ccomp xcomp advcl", VERB_TAGS)
def clause_after_a_predicate(node: Node, head: Node, tree: Tree) -> None:
    """*Is easy to please*, *is a shame that he left*: the clause completes the predicate."""
    if head.lemma not in COPULAS:
        return
    predicate = head.child_in(("acomp", "attr"))
    if predicate is None or not head.i < predicate.i < node.i or is_set_off(node):
        return
    if node.dep == "advcl" and not (predicate.dep == "acomp" and infinitive_marker(node)):
        return
    if predicate.dep == "attr":
        opener = opening_word(node)
        is_cleft = opener.lower in RELATIVE_PRONOUNS and opener.dep != "mark" and opener.tag != "DT"
        attach(node, predicate, "relcl" if is_cleft else "acl")
    else:
        attach(node, members(predicate)[-1], "xcomp" if infinitive_marker(node) else node.dep)


@CLAUSES.on("pcomp", ADJECTIVE_TAGS | {"RB", "IN", "RP"})
def absolute_with_no_verb(node: Node, head: Node, tree: Tree) -> None:
    """*With the door open*, *with Ann around*: the noun is the preposition's object."""
    subject = node.child_in(NOUN_SUBJECTS)
    if subject is not None and not head.child("pobj"):
        attach(subject, head, "pobj")
        label = "amod" if node.tag in ADJECTIVE_TAGS else "prep" if object_of(node) else "advmod"
        attach(node, subject, label)
