"""Rewrites of right trees, where the notation sees a construction otherwise than the parser."""

from spacy_lfis.syntax.editing import attach, attach_all, copy, merge, remove
from spacy_lfis.syntax.english import (
    ADJECTIVE_TAGS,
    AUXILIARIES,
    COMMON_TAGS,
    COMPLEMENTS,
    NOMINAL_TAGS,
    NOUN_SUBJECTS,
    OBJECT_PRONOUNS,
    PROPER_TAGS,
    SUBJECT_PRONOUNS,
    SUBORDINATORS,
    VERB_TAGS,
    words,
)
from spacy_lfis.syntax.rewrites import Rewrites
from spacy_lfis.syntax.shapes import (
    first_word,
    has_subject,
    infinitive_marker,
    is_finite,
    is_set_off,
    is_verb,
    members,
    object_of,
    opening_word,
    verb_above,
)
from spacy_lfis.syntax.tree import Node, Tree
from spacy_lfis.syntax.verbs import BARE_INFINITIVE, COPULAS, REPORTING
from spacy_lfis.wordnet.lexicon import lexicon

CONSTRUCTIONS = Rewrites()

_QUOTES = frozenset("\"”’'»")
_TAKE_THINGS = words("do get give take buy have need want like love use make eat bring pay keep")
_CLASSIFIERS = words(
    "journal magazine newspaper film novel book song band company firm river planet"
)
_MODAL_PHRASES = {
    **dict.fromkeys(["have", "has", "had", "having", "got"], "have_to"),
    **dict.fromkeys(["going", "gon"], "be_going_to"),
    **dict.fromkeys(["used", "use"], "used_to"),
    "ought": "ought_to",
}


@CONSTRUCTIONS.on("xcomp advcl", VERB_TAGS)
def modal_phrase(node: Node, head: Node, tree: Tree) -> None:
    """*Have to*, *be going to*, *used to* and *ought to* are modals of the verb after them."""
    name = _MODAL_PHRASES.get(head.lower)
    marker = infinitive_marker(node) if name else None
    if name is None or marker is None or tree.previous(marker) is not head:
        return
    if head.lower == "got" and marker.lower == "to" and not head.child("aux"):
        return
    if name == "used_to" and not _is_habit(head):
        return
    attach(head, node, "aux")
    attach_all(head.children, node)
    merge([head, marker], head, name)
    head.pos = "MODAL"


def _is_habit(used: Node) -> bool:
    """*She used to sing* and *did she use to sing*, but not *a knife used to cut*."""
    auxiliary = used.child_in(AUXILIARIES)
    if used.lower == "use":
        return auxiliary is not None and auxiliary.lower == "did"
    is_main = (
        (has_subject(used) or used.dep == "conj") and used.dep != "relcl"
    ) or used.tag == "VBD"
    return auxiliary is None and is_main


@CONSTRUCTIONS.on("pobj", ["NN"], ["order"])
def in_order_to(node: Node, head: Node, tree: Tree) -> None:
    clause = node.child_in(("acl", "relcl", "xcomp"))
    if head.lower == "in" and clause and infinitive_marker(clause) and not node.child("det"):
        remove(node)
        remove(head, heir=clause)
        clause.dep = "advcl" if clause.head else "ROOT"


@CONSTRUCTIONS.on("mark advmod", words=["so"])
def so_as_to(node: Node, head: Node, tree: Tree) -> None:
    second = tree.next(node)
    third = tree.next(second) if second else None
    if second and third and (second.lower, third.tag, third.dep) == ("as", "TO", "aux"):
        remove(node)
        remove(second)
        if third.head is not None and third.head.head is not None:
            third.head.dep = "advcl"


@CONSTRUCTIONS.on("advmod", words=["order"])
def in_order_as_a_marker(node: Node, head: Node, tree: Tree) -> None:
    if head.lower == "in":
        remove(node)
        remove(head)


@CONSTRUCTIONS.on("csubj csubjpass ccomp pcomp", VERB_TAGS)
def free_relative(node: Node, head: Node, tree: Tree) -> None:
    """*What you say makes sense*: where no question is asked, *what* is a thing."""
    what = opening_word(node)
    if (
        what.lower not in ("what", "whatever", "whoever")
        or what.tag not in ("WP", "WDT")
        or what.dep == "det"
    ):
        return
    if node.dep == "ccomp":
        is_question = head.lemma != "be" and (not is_verb(head) or head.lemma not in _TAKE_THINGS)
    else:
        is_question = node.dep == "pcomp" and head.lower in ("about", "on", "over", "as", "to")
    if is_question or infinitive_marker(node) or what.head is None:
        return
    noun_label = "attr" if head.lemma == "be" else "dobj"
    label = {"ccomp": noun_label, "pcomp": "pobj"}.get(node.dep, node.dep.replace("c", "n", 1))
    pronoun = copy(what, what.dep)
    pronoun.lower = "which"
    tree.insert(pronoun)
    attach(pronoun, what.head, what.dep)
    attach(what, head, label)
    attach(node, what, "relcl")


@CONSTRUCTIONS.on("amod advmod", ["JJ"])
def object_that_is_no_noun(node: Node, head: Node, tree: Tree) -> None:
    """*For free*, *as historic*."""
    if head.dep == "prep" and head.tag == "IN" and node.i > head.i and not object_of(head):
        node.dep = "pobj"


@CONSTRUCTIONS.on("conj", ["IN"], ["by"])
def second_agent(node: Node, head: Node, tree: Tree) -> None:
    """*By the cat or by the dog*: the subject slot needs one group."""
    first, second = head.child("pobj"), node.child("pobj")
    if head.dep == "agent" and first is not None and second is not None:
        last = members(first)[-1]
        attach_all([child for child in head.children if child.dep == "cc"], last)
        attach(second, last, "conj")
        remove(node, heir=second)


@CONSTRUCTIONS.on("expl", words=["there"])
def raised_existential(node: Node, head: Node, tree: Tree) -> None:
    """*There seems to be a problem*: the problem is the subject of both verbs."""
    inner = head.child("xcomp")
    if inner is not None and not head.child("attr") and (subject := inner.child("attr")):
        attach(subject, head, "attr")


@CONSTRUCTIONS.on("mark", words=["for"])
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


@CONSTRUCTIONS.on("ccomp", VERB_TAGS)
def clause_before_its_head(node: Node, head: Node, tree: Tree) -> None:
    """The scheme calls the first of two clauses side by side a complement. Only a report is one."""
    if node.i > head.i:
        return
    opener = next((c for c in head.children if c.lower == "so" and node.i < c.i < head.i), None)
    if opener is not None:
        _link_by_so(node, opener, head)
        return
    is_taken = any(c.dep in COMPLEMENTS and c.i > head.i for c in head.children)
    subject = head.child_in(NOUN_SUBJECTS) or head
    quoted = not _QUOTES.isdisjoint(first_word(subject).before + head.before)
    if head.lemma == "be" or (is_taken and not quoted) or not (quoted or head.lemma in REPORTING):
        node.dep = "parataxis" if has_subject(head) or head.tag == "VB" else "csubj"


@CONSTRUCTIONS.on("conj dep advcl ccomp parataxis", VERB_TAGS)
def second_clause_with_so(node: Node, head: Node, tree: Tree) -> None:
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


@CONSTRUCTIONS.on("parataxis", VERB_TAGS)
def report_inside_the_quotation(node: Node, head: Node, tree: Tree) -> None:
    """*The deal, she said, is off*."""
    if (
        node.lemma in REPORTING
        and has_subject(node)
        and not node.child_in(("ccomp", "xcomp", "dobj", "mark"))
    ):
        attach(head, node, "ccomp")


@CONSTRUCTIONS.on("ccomp xcomp advcl")
def small_clause(node: Node, head: Node, tree: Tree) -> None:
    """*Makes me happy*, *want him to leave*: the noun is the first verb's object."""
    subject = node.child_in(NOUN_SUBJECTS)
    if subject is None or not is_verb(head) or not head.i < subject.i < node.i:
        return
    if node.child("mark") or head.child("dobj") or subject.lower in SUBJECT_PRONOUNS:
        return
    if is_verb(node):
        bare = head.lemma in BARE_INFINITIVE and not node.child_in(AUXILIARIES)
        mistagged = (
            bare
            and node.tag == "VBP"
            and (subject.lower in OBJECT_PRONOUNS or head.lemma in ("let", "make", "help", "watch"))
        )
        if (is_finite(node) and not mistagged) or (
            node.dep == "advcl" and not infinitive_marker(node)
        ):
            return
        if node.tag == "VB" and head.lemma not in BARE_INFINITIVE and not infinitive_marker(node):
            return
        node.tag = "VB" if mistagged else node.tag
        node.dep = "xcomp"
    elif node.dep == "advcl":
        return
    else:
        node.dep = "oprd"
    attach(subject, head, "dobj")


@CONSTRUCTIONS.on("ccomp xcomp advcl", VERB_TAGS)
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
        attach(node, predicate, "acl")
    else:
        attach(node, members(predicate)[-1], "xcomp" if infinitive_marker(node) else node.dep)


@CONSTRUCTIONS.on("advcl", VERB_TAGS)
def subordinate_clause_of_the_verb(node: Node, head: Node, tree: Tree) -> None:
    """*Is sad because he left*: only a comparison hangs on the adjective."""
    if head.tag in ADJECTIVE_TAGS and (verb := verb_above(head)):
        opener = first_word(node).lower
        if opener in SUBORDINATORS and opener not in ("than", "as"):
            attach(node, verb, "advcl")


@CONSTRUCTIONS.on("compound nmod", COMMON_TAGS)
def description_before_a_name(node: Node, head: Node, tree: Tree) -> None:
    """*The composer Brahms* is an apposition."""
    is_description = node.lemma in lexicon().persons or node.lemma in _CLASSIFIERS
    if head.tag in PROPER_TAGS and is_description and node.i < head.i:
        following = tree.next(node)
        if following is not None and following.tag in PROPER_TAGS:
            earlier = [child for child in head.children if child.i < node.i]
            later = [child for child in head.children if child.dep in ("conj", "cc", "case")]
            attach(head, node, "appos")
            attach_all(earlier + later, node)


@CONSTRUCTIONS.on("nmod quantmod compound dep", ["$"])
def amount_of_money(node: Node, head: Node, tree: Tree) -> None:
    """*$5* is five dollars."""
    if head.tag == "CD":
        outside = [child for child in head.children if child.dep != "compound"]
        attach(head, node, "nummod")
        attach_all(outside, node)
        if node.dep == "nummod":
            node.dep = "compound"


@CONSTRUCTIONS.on("conj", NOMINAL_TAGS)
def gapped_verb(node: Node, head: Node, tree: Tree) -> None:
    """*Ann ordered soup and Bo salad*: the verb is said once and meant twice."""
    remnant = node.child_in(("orphan", "nsubj"))
    if remnant is None or not is_verb(head):
        return
    subject, rest = (remnant, node) if remnant.dep == "nsubj" else (node, remnant)
    verb = copy(head, "conj")
    verb.i = first_word(rest).i if rest is remnant else subject.i + 1
    tree.insert(verb)
    attach(verb, head, "conj")
    attach(
        rest, verb, "dobj" if rest.tag in NOMINAL_TAGS else "prep" if rest.children else "advmod"
    )
    attach(subject, verb, "nsubj")
