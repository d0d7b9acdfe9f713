"""Folds Universal Dependencies (UD) into the ClearNLP shape of spaCy's English pipelines.

In that shape prepositions and copulas are heads, as they are predicates in a form. Many short
sentences have no label that tells the schemes apart, so each rewrite is triggered by local shape.
"""

from spacy_lfis.lexicon.operators import NOT
from spacy_lfis.lexicon.pronouns import REFLEXIVES
from spacy_lfis.lexicon.word_classes import SUBORDINATORS
from spacy_lfis.lexicon.words import words
from spacy_lfis.syntax.editing import attach, attach_all
from spacy_lfis.syntax.english import AUXILIARIES, NOUN_TAGS, PROPER_TAGS, SUBJECTS
from spacy_lfis.syntax.shapes import is_time
from spacy_lfis.syntax.tree import Node, Tree, position

CLEARNLP_ONLY = frozenset(
    "acomp agent attr auxpass dative dobj intj neg npadvmod nsubjpass oprd pcomp pobj poss prep "
    "prt quantmod relcl".split()
)

_RENAMED = {
    "acl:relcl": "relcl",
    "advcl:relcl": "relcl",
    "aux:pass": "auxpass",
    "cc:preconj": "preconj",
    "compound:prt": "prt",
    "csubj:outer": "csubj:outer",
    "csubj:pass": "csubjpass",
    "det:predet": "predet",
    "discourse": "intj",
    "dislocated": "dep",
    "goeswith": "compound",
    "iobj": "dative",
    "list": "dep",
    "nmod:desc": "compound",
    "nmod:npmod": "npadvmod",
    "nmod:poss": "poss",
    "nmod:tmod": "npadvmod",
    "nmod:unmarked": "npadvmod",
    "nsubj:outer": "nsubj:outer",
    "nsubj:pass": "nsubjpass",
    "obj": "dobj",
    "obl:agent": "obl:agent",
    "reparandum": "meta",
}
_NEGATIONS = NOT | {"n’t", "never"}
_CLAUSE_LEVEL = frozenset(
    [*SUBJECTS, *"aux auxpass cop expl intj mark parataxis punct vocative".split()]
)
_SIGNS_OF_A_CLAUSE = frozenset([*SUBJECTS, "cop", "aux", "auxpass"])
_NOT_PREPOSITIONS = SUBORDINATORS - words("after before since till until than") | {"that"}
_ONLY_PREPOSITIONS = words("about at by from into of on over upon with without")


def fold_universal(tree: Tree) -> None:
    """Rewrite a UD tree in place: *in* then heads *Rome*, and *is* heads *a nurse*."""
    nodes = tree.nodes
    for node in nodes:
        node.dep = _RENAMED.get(node.dep) or node.dep.partition(":")[0]
    for rewrite in (_name, _range, _question_word, _copula, _preposition, _coordination, _relabel):
        for node in nodes:
            if node.children:
                rewrite(node)


def _name(node: Node) -> None:
    """The last word heads a name, unless it is a number: *Section 7*."""
    rest = [child for child in node.children if child.dep == "flat"]
    if rest and rest[-1].tag == "CD" and node.tag != "CD":
        number = rest.pop()
        number.dep = "nummod"
    if rest:
        attach(node, rest[-1], "compound")
        attach_all(node.children, rest[-1])
        for word in rest[:-1]:
            word.dep = "compound"


def _range(first: Node) -> None:
    """*Three to four times*: the whole range modifies the second number."""
    last = first.child("nmod") if first.dep == "nummod" else None
    if last is not None and last.tag == "CD" and (to := last.child("case")):
        attach(first, last, "quantmod")
        attach_all(first.children, last)
        to.dep = "quantmod"


def _question_word(word: Node) -> None:
    """UD lets *how* or *why* head its clause, as if it were a noun: *knows how to knit*."""
    clause = word.child_in(("acl", "relcl")) if word.tag == "WRB" else None
    if clause is None or word.head is None:
        return
    label = {"dobj": "ccomp", "nsubj": "csubj", "obl": "advcl", "nmod": "acl"}.get(word.dep)
    attach(word, clause, "advmod")
    attach_all([child for child in word.children if child.dep != "advmod"], clause)
    clause.dep = "advcl" if clause.dep == "advmod" else label or clause.dep
    if clause.dep == "ccomp" and any(child.tag == "TO" for child in clause.children):
        clause.dep = "xcomp"
    for marker in clause.children:
        marker.dep = "mark" if marker.dep == "case" else marker.dep


def _copula(predicate: Node) -> None:
    """*Be* heads its clause, and takes the dependents that belong to the clause."""
    copula = predicate.child("cop")
    if copula is None:
        return
    outer = predicate.child_in(("nsubj:outer", "csubj:outer"))
    if outer is not None or predicate.pos == "VERB":
        moving = [child for child in predicate.children if child.i < copula.i]
        dep = "ccomp" if predicate.child_in(SUBJECTS) or predicate.tag != "VB" else "xcomp"
    else:
        moving = [child for child in predicate.children if _of_clause(child, predicate, copula)]
        dep = {"ADJ": "acomp", "ADV": "advmod", "ADP": "prep"}.get(predicate.pos, "attr")
        dep = "attr" if predicate.child("det") and dep == "acomp" else dep
    attach(predicate, copula, dep)
    attach_all(moving, copula)
    if outer is not None:
        outer.dep = outer.dep.partition(":")[0]
    _copula(predicate)


def _of_clause(child: Node, predicate: Node, copula: Node) -> bool:
    if child.dep in _CLAUSE_LEVEL:
        return True
    if child.dep == "conj":
        return child.pos == "VERB" or child.child_in(_SIGNS_OF_A_CLAUSE) is not None
    if predicate.i < copula.i:
        return child.i > copula.i or child.dep == "cc"
    if child.i < copula.i:
        return child.lower != "how" or predicate.pos != "ADJ"
    if child.dep == "advcl":
        mark = child.child("mark")
        completes = mark is not None and (
            mark.lower in ("to", "than", "as", "for")
            or (_is_gerund(child) and mark.i == predicate.i + 1)
        )
        return predicate.pos != "ADJ" or not completes
    if child.dep == "advmod":
        is_degree = predicate.pos in ("ADJ", "ADV") and child.i < predicate.i
        return child.lower in _NEGATIONS or not (is_degree or child.lower == "enough")
    return child.dep == "obl" and (predicate.pos != "ADJ" or child.child("case") is None)


def _preposition(node: Node) -> None:
    """A preposition heads its object, be that a noun or a clause."""
    markers = [child for child in node.children if child.dep == "case" and not _is_genitive(child)]
    dep = "pobj"
    if not markers:
        dep = "pcomp"
        markers = [c for c in node.children if c.dep == "mark" and _is_preposition(c, node)]
    if not markers:
        return
    label = {"obl:agent": "agent", "conj": "conj", "ROOT": "ROOT"}.get(node.dep, "prep")
    outside = [child for child in node.children if _outside_object(child, markers[0])]
    for marker in markers:
        attach(node, marker, dep)
        marker.dep = label
        label = "prep"
    attach_all(outside, markers[0])


def _is_preposition(marker: Node, clause: Node) -> bool:
    """*By asking*, *about who came*, *with the door open*, *as soon as possible*."""
    if _is_gerund(clause):
        return marker.lower not in _NOT_PREPOSITIONS
    is_bare = clause.pos == "ADJ" and not clause.child_in(SUBJECTS)
    return marker.lower in _ONLY_PREPOSITIONS or (marker.lower == "as" and is_bare)


def _outside_object(child: Node, marker: Node) -> bool:
    if child.dep == "conj":
        return any(word.tag in ("IN", "TO") and word.dep != "fixed" for word in child.children)
    stranded = child.head is not None and marker.i > child.head.i
    return child.i < marker.i and not stranded


def _is_genitive(marker: Node) -> bool:
    return marker.tag == "POS" or marker.lower in ("'s", "’s", "'", "’")


def _is_gerund(node: Node) -> bool:
    auxiliary = node.child_in(AUXILIARIES)
    return (auxiliary or node).tag == "VBG"


def _coordination(first: Node) -> None:
    """Each member hangs on the one before it, and so does the conjunction between them."""
    previous = first
    for member in [child for child in first.children if child.dep == "conj"]:
        if member.i < previous.i:
            continue
        leading = [c for c in member.children if c.dep == "cc" and c.i < member.i]
        attach_all(sorted([*leading, member], key=position), previous)
        previous = member


def _relabel(head: Node) -> None:
    """Labels that depend on the word or on its sisters."""
    has_object = head.child_in(("dobj", "dative", "nsubjpass", "auxpass")) is not None
    expletive = head.child("expl")
    for node in head.children[:]:
        dep = node.dep
        if dep == "advmod" and node.lower in _NEGATIONS:
            node.dep = "neg"
        elif dep == "mark" and node.tag == "TO":
            node.dep = "aux"
        elif dep in ("obl", "obl:agent"):
            node.dep = "prep" if node.pos == "ADP" else "npadvmod"
        elif dep == "fixed":
            node.dep = "pcomp" if head.dep in ("prep", "agent") else "advmod"
            if node.tag in ("IN", "TO") and (target := head.child("pobj")) and node.i < target.i:
                node.dep = "prep"
                attach(target, node, "pobj")
        elif dep == "dative" and head.child("dobj") is None:
            node.dep = "dobj"
        elif dep == "xcomp" and node.pos not in ("VERB", "AUX"):
            node.dep = "oprd" if has_object else "acomp" if node.pos == "ADJ" else "attr"
        elif dep == "relcl" and head.pos in ("VERB", "AUX", "ADJ"):
            node.dep = "advcl"
        elif dep == "amod" and node.tag in PROPER_TAGS:
            node.dep = "compound"
        elif dep == "npadvmod" and head.tag in NOUN_TAGS | {"PRP"}:
            node.dep = _bare_modifier_of_a_noun(node, head)
        elif dep.endswith(":outer"):
            node.dep = "dep"
        elif expletive is not None and dep in SUBJECTS:
            _after_expletive(node, expletive)
    if expletive is not None and expletive.lower == "it":
        if expletive.i > head.i and head.child("nsubj"):
            expletive.dep = "dobj"
        else:
            expletive.dep = "nsubjpass" if head.child("auxpass") else "nsubj"


def _bare_modifier_of_a_noun(node: Node, noun: Node) -> str:
    """*A 1999 film*, *a couple things*, *you guys*, *the queen herself*, *Friday, May 3*."""
    if node.i < noun.i and node.tag == "PRP":
        return "nmod"
    if node.i < noun.i:
        return "nummod" if node.tag == "CD" or node.lower == "couple" else node.dep
    is_date = is_time(noun) and node.tag != "NN" and (is_time(node) or node.tag == "CD")
    return "appos" if node.lower in REFLEXIVES or is_date else node.dep


def _after_expletive(subject: Node, expletive: Node) -> None:
    if subject.dep.startswith("csubj") and expletive.lower == "it":
        subject.dep = "xcomp" if any(c.tag == "TO" for c in subject.children) else "ccomp"
    elif expletive.lower == "there" and subject.i > expletive.i:
        subject.dep = "attr"
