"""Which clauses fill a slot of the verb above them."""

from spacy_lfis.lexicon.complementation import (
    ASKING,
    BARE_INFINITIVE,
    GERUND_TAKING,
    OBJECT_AND_INFINITIVE,
    SUBJECT_CONTROL,
    TELLING,
)
from spacy_lfis.lexicon.operators import WH_ADVERBS
from spacy_lfis.lexicon.words import words
from spacy_lfis.syntax.editing import attach
from spacy_lfis.syntax.english import COMPLEMENTS, NOUN_SUBJECTS, VERB_TAGS
from spacy_lfis.syntax.rewrites import Rewrites
from spacy_lfis.syntax.shapes import (
    first_word,
    has_subject,
    infinitive_marker,
    is_finite,
    is_set_off,
    is_stranded,
    is_verb,
    opening_word,
)
from spacy_lfis.syntax.tree import Node, Tree
from spacy_lfis.syntax.verbs import can_take_an_infinitive

COMPLEMENT_CLAUSES = Rewrites()

# An infinitive after these is a purpose as often as a complement, so the parser's word stands.
_UNDECIDED = words("come have make see find keep leave get need drive press push watch")
_OBJECTS = words("dobj auxpass")
_OBJECT_AND_GERUND = OBJECT_AND_INFINITIVE - words("make let help tell ask teach") | words(
    "spend waste show imagine remember picture stop"
)
_OPEN_A_PREDICATE = WH_ADVERBS | words("because that like")


@COMPLEMENT_CLAUSES.on("xcomp advcl", VERB_TAGS)
def complement_or_purpose(node: Node, head: Node, tree: Tree) -> None:
    """The first verb decides whether an infinitive or gerund fills its slot."""
    if not is_verb(head) or node.i < head.i or has_subject(node) or node.child("mark"):
        return
    if infinitive_marker(node):
        if node.dep == "xcomp":
            if first_word(node).tag[0] != "W" and not can_take_an_infinitive(head):
                node.dep = "advcl"
        elif _is_phrasal_control(node, head):
            node.dep = "xcomp"
        elif head.lemma in (OBJECT_AND_INFINITIVE if _has_object(head) else SUBJECT_CONTROL):
            is_decided = head.lemma not in _UNDECIDED or (
                head.lemma in BARE_INFINITIVE and head.tag == "VBN" and _is_next(node, head)
            )
            if is_decided and not is_set_off(node) and not head.child("xcomp"):
                node.dep = "xcomp"
    elif node.tag == "VBG":
        is_spent = head.lemma in ("spend", "waste") and not is_set_off(node)
        if is_spent or (head.lemma in GERUND_TAKING and node.i == head.i + 1):
            node.dep = "xcomp"
        elif is_set_off(node) or (head.child("dobj") and head.lemma not in _OBJECT_AND_GERUND):
            node.dep = "advcl"


@COMPLEMENT_CLAUSES.on("advcl", VERB_TAGS)
def embedded_question(node: Node, head: Node, tree: Tree) -> None:
    """*Let me know if you can come*."""
    is_full = head.child_in(COMPLEMENTS) or (head.child("dobj") and head.lemma not in TELLING)
    if head.lemma in ASKING and head.i < node.i and not is_full:
        opener = first_word(node)
        if opener.lower in WH_ADVERBS | {"if", "whether"} and not opener.before:
            node.dep = "ccomp"


@COMPLEMENT_CLAUSES.on("dobj", ["WP"], ["what", "who"])
def question_under_its_pronoun(node: Node, head: Node, tree: Tree) -> None:
    """*Knows what she wants*: UD lets *what* head the clause, but this verb takes a question."""
    clause = node.child("relcl")
    if clause is None or head.lemma not in ASKING or not is_verb(clause):
        return
    place, label = clause, "nsubj"
    if has_subject(clause):
        while is_verb(inner := place.child("xcomp")) and inner is not None:
            place = inner
        label = "attr" if place.lemma == "be" else "dobj"
        if stranded := next(filter(is_stranded, place.children), None):
            place, label = stranded, "pobj"
    attach(clause, head, "ccomp")
    attach(node, place, label)
    if (recipient := head.child("dative")) is not None:
        recipient.dep = "dobj"


@COMPLEMENT_CLAUSES.on("advcl", VERB_TAGS)
def clause_as_the_predicate(node: Node, head: Node, tree: Tree) -> None:
    """*That is because it rained*, *this is where we met*: *be* has no other predicate."""
    if head.lemma == "be" and head.i < node.i and is_finite(node) and not is_set_off(node):
        later = (child for child in head.children if head.i < child.i < node.i)
        is_next = all(child.dep in ("neg", "advmod") for child in later)
        if is_next and first_word(node).lower in _OPEN_A_PREDICATE and not head.child("attr"):
            node.dep = "ccomp"


def _is_phrasal_control(infinitive: Node, verb: Node) -> bool:
    """*Went on to say*."""
    particle = verb.child("prt")
    if particle is None or first_word(infinitive).i != verb.i + 2:
        return False
    return f"{verb.lemma}_{particle.lower}" in ("go_on", "set_out", "turn_out")


def _is_next(infinitive: Node, verb: Node) -> bool:
    return first_word(infinitive).i == verb.i + 1


def _has_object(verb: Node) -> bool:
    """Written after it, or as the subject of its passive."""
    return verb.child_in(_OBJECTS) is not None or (verb.tag == "VBN" and verb.dep == "acl")


@COMPLEMENT_CLAUSES.on("relcl advcl", VERB_TAGS)
def relative_clause_away_from_its_noun(node: Node, head: Node, tree: Tree) -> None:
    """*Nothing turned up that helped*."""
    opener = opening_word(node) if node.dep == "relcl" else first_word(node)
    if node.dep == "advcl" and (opener.dep not in NOUN_SUBJECTS or opener.i > head.i + 2):
        return
    if is_verb(head) and head.i < node.i and opener.lower in ("that", "who") and not opener.before:
        noun = head.child_in(("dobj", "attr")) or head.child_in(NOUN_SUBJECTS)
        if noun is not None:
            attach(node, noun, "relcl")
