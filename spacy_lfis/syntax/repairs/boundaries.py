"""Runs of nouns that hide where one phrase ends and the next begins."""

from spacy_lfis.lexicon.collocations import noun_collocations
from spacy_lfis.lexicon.words import lexicon
from spacy_lfis.syntax.editing import attach, attach_all
from spacy_lfis.syntax.english import (
    AUXILIARIES,
    COMMON_TAGS,
    NOUN_SUBJECTS,
    NOUN_TAGS,
    PREMODIFIERS,
    PROPER_TAGS,
    SUBJECTS,
    words,
)
from spacy_lfis.syntax.lemmas import known_lemma
from spacy_lfis.syntax.repairs.hidden_verbs import make_verb, verb_share
from spacy_lfis.syntax.rewrites import Rewrites
from spacy_lfis.syntax.shapes import (
    first_word,
    has_subject,
    is_finite,
    is_question,
    is_set_off,
    is_stranded,
    is_time,
    is_verb,
    last_word,
    verb_above,
)
from spacy_lfis.syntax.tree import Node, Tree, position
from spacy_lfis.syntax.verbs import needs_object

BOUNDARIES = Rewrites()

_ALSO_PREPOSITIONS = words("after before since until")


@BOUNDARIES.on("prep mark advmod", ["IN"])
def opening_phrase(node: Node, head: Node, tree: Tree) -> None:
    """*After the flood farmers sowed*, *in 1891 chemist Dewar won*: it ends before the subject."""
    if not is_verb(head) or node.i > head.i or not is_finite(head) or head.dep == "conj":
        return
    subject, target = head.child_in(NOUN_SUBJECTS), node.child("pobj")
    if target is None:
        is_alone = head.head is None and not head.child_in(("advcl", "conj", "ccomp"))
        if node.dep == "mark" and not (node.lower in _ALSO_PREPOSITIONS and is_alone):
            return
        if subject is not None and not node.children and tree.next(node) is first_word(subject):
            _cut_off_the_object(node, subject)
    elif target.i > head.i:
        return
    elif not has_subject(head):
        _free_the_subject(node, target, head)
    elif subject is not None and subject.tag in PROPER_TAGS and not is_set_off(subject):
        is_description = target.lemma in lexicon().persons and is_time(first_word(target))
        if is_description and tree.next(target) is first_word(subject):
            if _cut_off_the_object(node, target):
                attach(target, subject, "compound")


def _free_the_subject(preposition: Node, target: Node, verb: Node) -> None:
    label = "nsubjpass" if verb.child("auxpass") else "nsubj"
    later = target.child_in(("conj", "appos"))
    if is_time(target):
        later = next((c for c in target.children if _is_no_date(c)), None)
    if later is not None and is_time(target):
        attach(later, verb, label)
        attach_all([c for c in target.children if c.i > later.i and c.dep in ("cc", "conj")], later)
    elif later is None and not (verb.child_in(AUXILIARIES) or verb).before:
        if verb.head is None and _cut_off_the_object(preposition, target):
            attach(target, verb, label)


def _is_no_date(word: Node) -> bool:
    return word.dep in ("conj", "appos") and word.tag in NOUN_TAGS and not is_time(word)


def _cut_off_the_object(preposition: Node, phrase: Node) -> bool:
    """The phrase's words up to its first noun or year become the preposition's object."""
    inside = sorted((word for word in phrase.subtree() if word.i < phrase.i), key=position)
    last = next((word for word in inside if word.tag in NOUN_TAGS or is_time(word)), None)
    if last is None or last.dep not in PREMODIFIERS - {"poss"}:
        return False
    attach_all([w for w in inside if w.head is not None and w.i < last.i < w.head.i], last)
    attach(last, preposition, "pobj")
    preposition.dep = "prep"
    return True


@BOUNDARIES.on("ROOT nsubj dobj ccomp conj", ["NN"])
def verb_that_ends_a_question(node: Node, head: Node, tree: Tree) -> None:
    """*Did the engine stall/NN?*"""
    helper = node.child("aux") or (head if node.dep in ("nsubj", "dobj") else None)
    if helper is None or helper.i > node.i or not (helper.lemma == "do" or helper.tag == "MD"):
        return
    subject = tree.previous(node)
    if (
        helper.tag == "VB"
        or subject is None
        or subject.head is not node
        or subject.tag not in NOUN_TAGS
    ):
        return
    if node.lower not in lexicon().verb_share or first_word(helper).i < helper.i - 3:
        return
    if helper is head:
        others = [c for c in head.children if c is not node and c.dep in SUBJECTS | {"dobj"}]
        if any(word.i > head.i or word.tag[0] != "W" for word in others) or not is_question(tree):
            return
    attach_all([c for c in node.children if helper.i < c.i < subject.i and c.dep != "neg"], subject)
    attach(helper, node, "aux")
    attach_all(helper.children, node)
    subject.dep = "nsubj"
    node.tag, node.lemma = "VB", node.lower


@BOUNDARIES.on("acl", ["VBN", "VBG"])
def participle_that_ends_a_question(node: Node, head: Node, tree: Tree) -> None:
    """*Who was the prize given to?* Without the participle, *be* would lack a predicate."""
    be = head.head
    if head.dep not in ("nsubj", "attr") or be is None or be.lemma != "be" or be.i > head.i:
        return
    if be.child("expl") or any(child.i > node.i for child in be.children) or not is_question(tree):
        return
    fronted = [c for c in be.children if c.dep in ("attr", "nsubj") and c is not head]
    stranded = next((child for child in node.children if is_stranded(child)), None)
    if fronted and (fronted[0].i > be.i or not (stranded or node.tag == "VBG")):
        return
    if fronted and not stranded and (node.child("dobj") or not needs_object(node)):
        return
    is_passive = node.tag == "VBN"
    attach(be, node, "auxpass" if is_passive else "aux")
    attach_all(be.children, node)
    head.dep = "nsubjpass" if is_passive else "nsubj"
    for word in fronted[:1]:
        attach(word, stranded or node, "pobj" if stranded else "dobj")


@BOUNDARIES.on("pobj acl", ["NN", "VBG"])
def participle_of_a_caption(node: Node, head: Node, tree: Tree) -> None:
    """*A girl in a coat skating/NN on a pond*: the first noun is the one who does it."""
    lemma = known_lemma(node.lower, "verb") if node.lower.endswith("ing") else None
    worn = tree.previous(node) if lemma not in (None, node.lower) else None
    if worn is None or worn.tag not in COMMON_TAGS or node.before:
        return
    preposition = head if node.dep == "pobj" else head.head
    subject = preposition.head if preposition and preposition.lower in ("in", "with") else None
    if preposition is None or subject is None or subject.head or subject.tag not in COMMON_TAGS:
        return
    if node.dep == "acl":
        is_worn = preposition.lower == "in" and worn.lemma not in lexicon().persons
        if is_worn and (subject.lemma in lexicon().persons or subject.lower == "people"):
            attach(node, subject, "acl")
    elif last_word(node) is not node and not node.child_in(("relcl", "appos", "conj")):
        following = tree.next(node) or node
        if f"{worn.lower}_{node.lower}" in noun_collocations() or following.lower == "of":
            return
        attach_all([child for child in node.children if child.i < worn.i], worn)
        attach(worn, preposition, "pobj")
        attach(node, subject, "acl")
        node.tag, node.lemma = "VBG", lemma or node.lower


@BOUNDARIES.on("attr", ["NN", "VBG"])
def participle_after_there_is(node: Node, head: Node, tree: Tree) -> None:
    """*There is no one typing/NN*, *there is a man skating/NN on a pond*."""
    doer = tree.previous(node)
    if doer is None or doer.head is not node or not node.lower.endswith("ing"):
        return
    lemma = known_lemma(node.lower, "verb")
    if not head.child("expl") or lemma is None or lemma == node.lower:
        return
    if doer.lower == "one" or _is_person(doer, names=False):
        attach_all([child for child in node.children if child.i < doer.i], doer)
        attach(node, doer, "acl")
        doer.tag = "NN" if doer.lower == "one" else doer.tag
        node.tag, node.lemma = "VBG", lemma


@BOUNDARIES.on("appos npadvmod conj dobj dep", COMMON_TAGS)
def second_clause_of_a_headline(node: Node, head: Node, tree: Tree) -> None:
    """*Oil slides, gold surges/NNS*: two words that mirror a clause are a clause."""
    subject = node.child("compound")
    if head.tag not in ("VBZ", "VBP") or head.head is not None or subject is None:
        return
    if first_word(node).before not in (",", ";") or tree.previous(first_word(node)) is not head:
        return
    agrees = subject.tag.endswith("S") != (node.tag == "NNS")
    if agrees and verb_share(node) >= 0 and not node.child("det") and not needs_object(head):
        attach_all([child for child in node.children if child.i < subject.i], subject)
        subject.dep, node.dep = "nsubj", "parataxis"
        make_verb(node)


@BOUNDARIES.on("conj", NOUN_TAGS)
def remnants_of_a_gapped_clause(node: Node, head: Node, tree: Tree) -> None:
    """*Ordered soup and their uncle salad*, *plays the viola and Bo the cello*."""
    if is_verb(head) and (target := head.child("dobj")) and target.i < node.i:
        head = target
    verb = verb_above(head)
    subject = verb.child_in(NOUN_SUBJECTS) if verb and head.dep != "conj" else None
    if verb is None or subject is None or not _is_person(subject) or _is_person(head, names=False):
        return
    rest, first = node.child("appos"), node.child("compound")
    if head.dep == "pobj" and head.head is not None:
        again = [c for c in (*node.children, *verb.children) if c.i == node.i + 1]
        if again and again[0].lower == head.head.lower and node.tag == subject.tag == "NNP":
            attach_all([child for child in head.children if child.dep == "cc"], verb)
            attach(again[0], verb, "conj")
            attach(node, again[0], "nsubj")
    elif head.dep != "dobj":
        return
    elif rest is not None and _is_person(node) and not is_set_off(rest):
        if rest.tag in COMMON_TAGS and not _is_person(rest):
            attach(rest, head, "conj")
            attach(node, rest, "nsubj")
    elif first is not None and first.i + 1 == node.i and _is_person(first, names=False):
        owner = first.child("poss") or node.child("poss")
        if owner and not head.child("poss") and not _is_person(node):
            attach_all([child for child in node.children if child.i < first.i], first)
            first.dep = "nsubj"


def _is_person(noun: Node, names: bool = True) -> bool:
    if noun.tag in PROPER_TAGS or noun.tag == "PRP":
        return names and noun.lower != "it"
    return noun.lemma in lexicon().persons or noun.lower == "people"


@BOUNDARIES.on("nmod compound", PROPER_TAGS)
def name_before_a_determiner(node: Node, head: Node, tree: Tree) -> None:
    """*And Bo/nmod the cello*: the name is the subject of a gapped clause."""
    following = tree.next(node)
    if head.dep == "conj" and head.tag in COMMON_TAGS and not _is_person(head):
        if following is not None and following.head is head and following.dep in ("det", "poss"):
            node.dep = "nsubj"
