"""Fixed words around an infinitive: *have to*, *in order to*, *for him to*."""

from spacy_lfis.lexicon.word_classes import FORMS_OF_HAVE
from spacy_lfis.logic.constructions.clauses import clause_after_a_predicate
from spacy_lfis.syntax.editing import attach, attach_all, merge, remove
from spacy_lfis.syntax.english import AUXILIARIES, NOUN_SUBJECTS, VERB_TAGS
from spacy_lfis.syntax.rewrites import Rewrites
from spacy_lfis.syntax.shapes import has_subject, infinitive_marker, opening_word
from spacy_lfis.syntax.tree import Node, Tree

INFINITIVES = Rewrites()

_MODAL_PHRASES = {
    **dict.fromkeys([*FORMS_OF_HAVE, "got"], "have_to"),
    **dict.fromkeys(["going", "gon"], "be_going_to"),
    **dict.fromkeys(["used", "use"], "used_to"),
    "ought": "ought_to",
}


@INFINITIVES.on("xcomp advcl", VERB_TAGS)
def modal_phrase(node: Node, head: Node, tree: Tree) -> None:
    """*Have to*, *be going to*, *used to* and *ought to* are modals of the verb after them."""
    name = _MODAL_PHRASES.get(head.lower)
    marker = infinitive_marker(node) if name else None
    if name is None or marker is None or tree.previous(marker) is not head:
        return
    if head.lower == "got" and marker.lower == "to" and not head.child("aux"):
        return
    if head.lower == "going" and head.dep in ("advcl", "pcomp", "xcomp") and not head.child("aux"):
        return
    if name == "have_to" and _is_main_have(head, node):
        return
    if name == "used_to" and not _is_habit(head):
        return
    attach(head, node, "aux")
    attach_all(head.children, node)
    merge([head, marker], head, name)
    head.pos = "MODAL"


def _is_main_have(have: Node, verb: Node) -> bool:
    """*It has to do with money*, *the best that it has to offer*, *what she has to say*."""
    following = next((child for child in verb.children if child.i > verb.i), None)
    if verb.lemma == "do":
        return following is not None and following.lower == "with" and not verb.child("dobj")
    has_gap = have.dep == "relcl" or opening_word(have).lower == "what"
    is_full = following is not None and following.dep in ("dobj", "ccomp")
    return verb.lemma in ("say", "offer") and has_gap and not is_full


def _is_habit(used: Node) -> bool:
    """*She used to sing* and *did she use to sing*, but not *a knife used to cut*."""
    auxiliary = used.child_in(AUXILIARIES)
    if auxiliary is not None:
        return auxiliary.lower == "did"
    is_main_verb = used.dep != "relcl" and (has_subject(used) or used.dep == "conj")
    return used.lower == "used" and (is_main_verb or used.tag == "VBD")


@INFINITIVES.on("pobj", ["NN"], ["order"])
def in_order_to(node: Node, head: Node, tree: Tree) -> None:
    """Counts as plain *to*."""
    if head.lower != "in" or node.child("det"):
        return
    clause, marker = node.child_in(("acl", "relcl", "xcomp", "advcl")), tree.next(node)
    if clause and infinitive_marker(clause):
        remove(node)
        remove(head, heir=clause)
        clause.dep = "advcl" if clause.head else "ROOT"
    elif marker and (marker.tag, marker.dep) == ("TO", "aux") and head.head and not marker.before:
        remove(node)
        remove(head)


@INFINITIVES.on("advmod dep mark", words=["order"])
def in_order_as_a_marker(node: Node, head: Node, tree: Tree) -> None:
    """*In order to*, where neither word heads the clause."""
    first = tree.previous(node)
    if first is not None and first.lower == "in" and (first is head or first.head is head):
        remove(node)
        remove(first)


@INFINITIVES.on("mark advmod", words=["so"])
def so_as_to(node: Node, head: Node, tree: Tree) -> None:
    """Counts as plain *to*."""
    second = tree.next(node)
    third = tree.next(second) if second else None
    if second and third and (second.lower, third.tag, third.dep) == ("as", "TO", "aux"):
        remove(node)
        remove(second)
        if third.head is not None and third.head.head is not None:
            third.head.dep = "advcl"


@INFINITIVES.on("expl", words=["there"])
def raised_existential(node: Node, head: Node, tree: Tree) -> None:
    """*There seems to be a problem*: the problem is the subject of both verbs."""
    inner = head.child("xcomp")
    if inner is not None and not head.child("attr") and (subject := inner.child("attr")):
        attach(subject, head, "attr")


@INFINITIVES.on("mark", words=["for"])
def for_with_an_infinitive(node: Node, head: Node, tree: Tree) -> None:
    """*Hard for him to leave*: *for* is a preposition, whose object is the one who leaves."""
    subject = head.child_in(NOUN_SUBJECTS)
    if subject is None or head.head is None or not infinitive_marker(head):
        return
    if head.dep in ("advcl", "ccomp", "xcomp") and head.head.child_in(("acomp", "attr")):
        head.dep = "xcomp"
        clause_after_a_predicate(head, head.head, tree)
    attach(subject, node, "pobj")
    attach(node, head.head, "prep")
    node.pos = "SUBJECT"
