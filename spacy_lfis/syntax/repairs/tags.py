"""Words that a small tagger gives the wrong class, most of them verbs read as nouns."""

from itertools import pairwise

from spacy_lfis.lexicon.collocations import noun_collocations
from spacy_lfis.lexicon.word_classes import SUBORDINATORS
from spacy_lfis.lexicon.words import lexicon, words
from spacy_lfis.syntax.editing import attach, attach_all
from spacy_lfis.syntax.english import (
    ADJECTIVE_TAGS,
    AUXILIARIES,
    COMMON_TAGS,
    FINITE_TAGS,
    NOUN_SUBJECTS,
    NOUN_TAGS,
    OF_VERBS_ONLY,
    PREMODIFIERS,
    PROPER_TAGS,
    SUBJECTS,
    VERB_TAGS,
)
from spacy_lfis.syntax.lemmas import known_lemma, lemma_of
from spacy_lfis.syntax.rewrites import Rewrites
from spacy_lfis.syntax.shapes import first_word, has_full_stop, has_subject, is_verb, members
from spacy_lfis.syntax.tree import Node, Tree, position

TAGS = Rewrites()

_CLAUSE_LABELS = "ROOT conj ccomp xcomp advcl relcl acl pcomp csubj parataxis dep"
_NEVER = 101
_ALSO_NOUNS = words("ground thought shot bit rose saw wound left lot won dove spoke drunk")
_OF_THE_CLAUSE = words("mark advcl intj advmod neg cc aux")


def _make_verb(node: Node) -> None:
    lemma = known_lemma(node.lower, "verb") or lemma_of(node.lower, "VBD")
    if node.lower == lemma:
        node.tag = "VBP" if has_subject(node) and not node.child_in(AUXILIARIES) else "VB"
    elif node.lower.endswith("ing"):
        node.tag = "VBG"
    elif node.lower.endswith("s"):
        node.tag = "VBZ"
    else:
        node.tag = "VBN" if node.child_in(AUXILIARIES) else "VBD"
    node.lemma = lemma


def _verb_share(node: Node) -> int:
    """How often, in percent, the word's lemma is a verb; -1 if the word is no form of a verb."""
    return lexicon().verb_share.get(known_lemma(node.lower, "verb") or "", -1)


@TAGS.on(_CLAUSE_LABELS, NOUN_TAGS | ADJECTIVE_TAGS | {"IN", "RB", "UH"})
def verb_by_its_dependents(node: Node, head: Node, tree: Tree) -> None:
    """*Would Tuesday work/NN?*"""
    if node.child("det"):
        return
    helper = node.child_in(AUXILIARIES)
    if helper is None and node.tag in PROPER_TAGS and node.dep != "ROOT":
        return
    if helper is not None and helper.lemma == "be" and node.tag in ADJECTIVE_TAGS:
        least_share = 0 if node.child_in(("dobj", "agent", "prt")) else _NEVER
    elif node.child_in(OF_VERBS_ONLY):
        least_share = 0
    elif node.child_in(SUBJECTS) and node.tag not in ADJECTIVE_TAGS:
        least_share = 30 if node.dep == "ccomp" else 0
    else:
        return
    if _verb_share(node) >= least_share:
        _make_verb(node)
    elif auxiliaries := [child for child in node.children if child.dep in AUXILIARIES]:
        _auxiliary_as_the_verb(auxiliaries[-1], node)


def _auxiliary_as_the_verb(verb: Node, predicate: Node) -> None:
    if verb.lemma in ("be", "have", "do", "get") and verb.i < predicate.i:
        outside = [c for c in predicate.children if c.i < verb.i or c.dep in SUBJECTS | {"neg"}]
        noun_label = "attr" if verb.lemma == "be" else "dobj"
        attach(predicate, verb, "acomp" if predicate.tag in ADJECTIVE_TAGS else noun_label)
        attach_all(outside, verb)


@TAGS.on("conj relcl", COMMON_TAGS)
def verb_by_its_place(node: Node, head: Node, tree: Tree) -> None:
    """*The float rises and then sinks/NNS*."""
    in_place = node.dep == "relcl" or (is_verb(head) and head.dep != "amod")
    following = tree.next(node)
    if following is not None and following.tag in FINITE_TAGS and not following.before:
        return
    if in_place and not node.child_in(PREMODIFIERS) and _verb_share(node) >= 0:
        _make_verb(node)


@TAGS.on("ROOT advcl relcl ccomp", NOUN_TAGS)
def clause_with_no_verb(node: Node, head: Node, tree: Tree) -> None:
    """*Adult frogs breathe/NN*, *please contact/NN Ann*. A headline keeps its nouns."""
    if node.dep == "ROOT":
        if not (has_full_stop(tree) or node.child("advcl") or first_word(node).tag == "VB"):
            return
    elif first_word(node).lower not in SUBORDINATORS:
        return
    if not _free_an_order(node, tree) and not _free_a_transitive_verb(node):
        _free_a_finite_verb(node)


def _free_a_transitive_verb(noun: Node) -> bool:
    """*A dog bit/NN a man*: an apposition needs a comma."""
    target = noun.child("appos")
    subject = next((c for c in noun.children if c.i == noun.i - 1 and c.dep == "compound"), None)
    if target is None or subject is None or _verb_share(noun) < 0:
        return False
    opener = first_word(target)
    if opener.before or opener.i != noun.i + 1 or opener.tag not in ("DT", "PRP$", "PRP"):
        return False
    attach_all([c for c in noun.children if c.i < subject.i and c.dep in PREMODIFIERS], subject)
    subject.dep, target.dep = "nsubj", "dobj"
    _make_verb(noun)
    return True


def _free_an_order(noun: Node, tree: Tree) -> bool:
    inside = [child for child in noun.children if child.dep in PREMODIFIERS]
    verb = first_word(inside[0]) if inside else noun
    following = tree.next(verb)
    if noun.dep != "ROOT" or verb.dep == "poss" or verb.tag[:2] not in ("NN", "VB"):
        return False
    if following is None or following.lower == "of" or following.before:
        return False
    is_prompted = verb is not noun and noun.child("advcl") is not None
    is_placed = any(c.dep == "prep" and c.lower != "of" and c.children for c in noun.children)
    is_fixed = f"{verb.lower}_{following.lemma}" in noun_collocations()
    is_prompted = is_prompted or (is_placed and following is noun and not is_fixed)
    is_likely = is_prompted or verb.tag == "VB" or following.tag in ("DT", "PRP", "PRP$")
    if lexicon().verb_share.get(verb.lower, -1) < (10 if is_likely else 70):
        return False
    _make_order(verb, noun)
    return True


def _make_order(verb: Node, noun: Node) -> None:
    """``noun`` has been heading the clause, and may be the verb itself."""
    if verb is not noun:
        attach(noun, verb, "dobj")
        attach_all([child for child in noun.children if child.i < verb.i], verb)
        attach_all([c for c in noun.children if c.dep == "prep" and c.lower != "of"], verb)
    _make_verb(verb)


def _free_a_finite_verb(noun: Node) -> None:
    """Of two nouns side by side, the second may be a verb that agrees with the first."""
    phrase = [noun]
    for word in phrase:
        if word.tag in FINITE_TAGS and word.dep not in ("conj", "relcl", "acl", "ccomp"):
            return
        if word.tag not in VERB_TAGS or word.dep == "amod":
            phrase += [child for child in word.children if child.dep not in ("advcl", "appos")]
    nouns = sorted((word for word in phrase if word.tag in NOUN_TAGS), key=position)
    pairs = [
        (subject, verb)
        for subject, verb in pairwise(nouns)
        if verb.i == subject.i + 1
        and verb.i <= noun.i
        and verb.tag in COMMON_TAGS
        and (subject.tag.endswith("S") != (verb.tag == "NNS") or _is_past_form(verb))
        and _verb_share(verb) >= _least_share(subject, verb, noun)
    ]
    if not pairs:
        return
    subject, verb = max(pairs, key=lambda pair: _verb_share(pair[1]))
    before = [word for word in phrase if word.i < subject.i and word.head in (noun, verb)]
    before += [child for child in noun.children if child.dep == "advcl" and child.i < subject.i]
    if verb is not noun:
        attach(noun, verb, "dobj")
    attach(subject, verb, "nsubj")
    attach_all([word for word in before if word.dep not in _OF_THE_CLAUSE], subject)
    attach_all([word for word in before if word.dep in _OF_THE_CLAUSE], verb)
    for child in verb.children:
        child.dep = {"relcl": "ccomp", "acl": "xcomp"}.get(child.dep, child.dep)
    _make_verb(verb)


def _is_past_form(word: Node) -> bool:
    is_inflected = known_lemma(word.lower, "verb") not in (None, word.lower)
    return is_inflected and not word.lower.endswith(("s", "ing")) and word.lower not in _ALSO_NOUNS


def _least_share(subject: Node, verb: Node, clause: Node) -> int:
    """*Train tickets.* may be all there is, so it takes a likely verb."""
    has_adverbial = clause.child_in(("npadvmod", "advmod", "advcl")) is not None
    return 10 if subject.tag == "NNS" or verb is not clause or has_adverbial else 45


@TAGS.on("conj", ["VB", "VBP", "VBZ"])
def noun_in_a_list(node: Node, head: Node, tree: Tree) -> None:
    """*Onion, garlic and avocado/VB*."""
    if head.tag in NOUN_TAGS and len(node.children) < 2 and not node.child_in(OF_VERBS_ONLY):
        if _verb_share(node) < 40 and not has_subject(node) and not is_verb(members(node)[-1].head):
            node.tag = "NNS" if node.tag == "VBZ" else "NN"
            node.lemma = lemma_of(node.lower, node.tag)


@TAGS.on("ROOT conj advcl relcl parataxis", ["VBN"])
def past_tense(node: Node, head: Node, tree: Tree) -> None:
    """*All of the dogs barked/VBN.* Without the full stop it may be a headline's passive."""
    is_absolute = node.dep == "advcl" and first_word(node).lower not in SUBORDINATORS
    if has_full_stop(tree) and not is_absolute and not node.child_in(AUXILIARIES | {"agent"}):
        subject = node.child_in(NOUN_SUBJECTS) if node.head is None else node.child("nsubj")
        if subject is not None:
            node.tag, subject.dep = "VBD", "nsubj"


@TAGS.on("compound attr", ["NN"])
def adjective_taken_for_a_noun(node: Node, head: Node, tree: Tree) -> None:
    """*A greasy/NN spoon*: the dictionary has no such noun."""
    if node.lower not in lexicon().common_nouns and not node.child_in(PREMODIFIERS):
        if known_lemma(node.lower, "adj") and not known_lemma(node.lower, "noun"):
            node.tag, node.dep = "JJ", "amod" if node.dep == "compound" else "acomp"
