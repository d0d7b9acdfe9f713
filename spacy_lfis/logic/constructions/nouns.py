"""Noun phrases whose head is another word than the parser's."""

import re

from spacy_lfis.lexicon.names import TITLES
from spacy_lfis.lexicon.relations import category, senses
from spacy_lfis.lexicon.word_classes import PRONOUNS
from spacy_lfis.lexicon.words import lexicon, words
from spacy_lfis.syntax.editing import attach, attach_all, remove
from spacy_lfis.syntax.english import (
    ADJECTIVE_TAGS,
    COMMON_TAGS,
    NOUN_TAGS,
    PREMODIFIERS,
    PROPER_TAGS,
)
from spacy_lfis.syntax.lemmas import known_lemma
from spacy_lfis.syntax.rewrites import Rewrites
from spacy_lfis.syntax.shapes import (
    first_member,
    first_word,
    is_time,
    last_word,
    members,
    object_of,
)
from spacy_lfis.syntax.tree import Node, Tree

NOUNS = Rewrites()

_RANK = re.compile(r"^(co|ex|vice)-")
_CLASSIFIERS = words(
    "journal magazine newspaper film novel book song band company firm river planet"
)


@NOUNS.on("amod advmod", ["JJ"])
def object_that_is_no_noun(node: Node, head: Node, tree: Tree) -> None:
    """*For free*, *as historic*."""
    if head.dep == "prep" and head.tag == "IN" and node.i > head.i and not object_of(head):
        node.dep = "pobj"


@NOUNS.on("attr acomp", ADJECTIVE_TAGS)
def adjective_with_an_article(node: Node, head: Node, tree: Tree) -> None:
    """*The soup is the best* names no second thing, unlike *is the best I have had*."""
    if node.i < head.i or node.lower in PRONOUNS or head.child("expl"):
        return
    is_bare = all(child.dep in ("det", "advmod") for child in node.children)
    if node.lower == "same" or (is_bare and (node.tag == "JJS" or node.child("advmod"))):
        node.dep = "acomp"
    elif node.child("det"):
        node.dep = "attr"


@NOUNS.on("conj", ["IN"], ["by"])
def second_agent(node: Node, head: Node, tree: Tree) -> None:
    """*By the cat or by the dog*: the subject slot needs one group."""
    first, second = head.child("pobj"), node.child("pobj")
    if head.dep == "agent" and first is not None and second is not None:
        last = members(first)[-1]
        attach_all([child for child in head.children if child.dep == "cc"], last)
        attach(second, last, "conj")
        remove(node, heir=second)


@NOUNS.on("compound nmod", NOUN_TAGS)
def description_before_a_name(node: Node, head: Node, tree: Tree) -> None:
    """Appositions: *the composer Brahms*, *Minister of Health Ann Lee*, *Danes Ann and Bo*."""
    while head.dep == "compound" and head.head is not None and head.head.tag in PROPER_TAGS:
        head = head.head
    following = tree.next(last_word(node))
    if head.tag not in PROPER_TAGS or node.i > head.i:
        return
    if following is None or following.tag not in PROPER_TAGS:
        return
    covers_a_list = node.tag.endswith("S") and head.child("conj") is not None
    if node.tag in PROPER_TAGS and not (node.child("prep") or covers_a_list):
        return
    if _is_a_person(node) or node.lemma in _CLASSIFIERS:
        outside = ("case",) if covers_a_list else ("conj", "cc", "case")
        moving = [child for child in head.children if child.i < node.i or child.dep in outside]
        attach(head, node, "appos")
        attach_all(moving, node)


def _is_a_person(noun: Node) -> bool:
    if noun.tag == "NNPS":
        found = senses(known_lemma(noun.lower, "noun") or "", "n")
        return any(category(sense.synset) == "noun.person" for sense in found[:1])
    return _RANK.sub("", noun.lemma.lower()) in lexicon().persons


@NOUNS.on("appos", NOUN_TAGS)
def apposition_that_is_none(node: Node, head: Node, tree: Tree) -> None:
    """*Bread, cheese and ham* is a list, and in *Lima, Peru* the city is not the country."""
    opener = first_word(node)
    negation = opener if opener.lower == "not" else tree.previous(opener)
    if negation is not None and negation.lower == "not" and negation.i > head.i:
        attach(negation, node, "neg")
        node.dep = "conj"
        return
    if opener.before == "(" and node.tag in PROPER_TAGS and _is_cited(node, tree):
        node.dep = "dep"
    if opener.before != "," or head.tag not in NOUN_TAGS:
        return
    if _continues_a_bare_list(node, head):
        node.dep = "conj"
        return
    alike = (head.tag in PROPER_TAGS) == (node.tag in PROPER_TAGS)
    is_list = node.child("conj") is not None or (head.dep == "conj" and not head.child("cc"))
    if node.child("conj") and alike and not head.child_in(("nummod", "conj")):
        if (head.child("det") is None) == (node.child("det") is None):
            node.dep = "conj"
    elif alike and node.tag in PROPER_TAGS and not is_list:
        if TITLES.intersection([node.lower, head.lower]):
            return
        if not any(c.dep in PREMODIFIERS - {"compound"} or c.dep == "prep" for c in node.children):
            node.dep = "dep"


def _is_cited(name: Node, tree: Tree) -> bool:
    """*The method (Lee, 2006)*."""
    year = tree.next(members(name)[-1])
    return year is not None and year.tag == "CD" and is_time(year) and not is_time(name)


def _continues_a_bare_list(node: Node, head: Node) -> bool:
    """*Soups, salads, pies*: three common nouns in a row do not name one thing."""
    sisters = [child for child in head.children if child.dep in ("appos", "conj")]
    row = [head, *sisters, *(child for child in node.children if child.dep == "appos")]
    is_long = len(row) > 2 or (head.dep == "conj" and not first_member(head).child("cc"))
    return is_long and all(word.tag in COMMON_TAGS for word in row)


@NOUNS.on("dep nsubj advmod attr", words=["what"])
def what_about(node: Node, head: Node, tree: Tree) -> None:
    """*What about tea?*"""
    if head.lower == "about" and head.i == node.i + 1:
        attach(head, node, "prep")
