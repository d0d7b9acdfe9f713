"""Noun phrases whose head is another word than the parser's."""

import re

from spacy_lfis.lexicon.words import lexicon
from spacy_lfis.syntax.editing import attach, attach_all, remove
from spacy_lfis.syntax.english import (
    ADJECTIVE_TAGS,
    CALENDAR_NAMES,
    COMMON_TAGS,
    NOUN_TAGS,
    PREMODIFIERS,
    PRONOUNS,
    PROPER_TAGS,
    words,
)
from spacy_lfis.syntax.rewrites import Rewrites
from spacy_lfis.syntax.shapes import (
    first_word,
    has_subject,
    is_set_off,
    is_time,
    last_word,
    members,
    object_of,
)
from spacy_lfis.syntax.tree import Node, Tree

NOUNS = Rewrites()

_YEARS = re.compile(r"(c\.)?[12]\d{3}s?([-–—/]\d{1,4})?")
_RANK = re.compile(r"^(co|ex|vice)-")
_PLURAL_NUMBERS = words("tens dozens hundreds thousands millions billions trillions")
_OFFICES = words(
    "president chairman chairwoman director manager secretary minister officer governor mayor "
    "editor professor ambassador commissioner counsel analyst assistant coordinator ceo cfo"
)
_CLASSIFIERS = words(
    "journal magazine newspaper film novel book song band company firm river planet"
)


@NOUNS.on("amod advmod", ["JJ"])
def object_that_is_no_noun(node: Node, head: Node, tree: Tree) -> None:
    """*For free*, *as historic*."""
    if head.dep == "prep" and head.tag == "IN" and node.i > head.i and not object_of(head):
        node.dep = "pobj"


@NOUNS.on("attr", ADJECTIVE_TAGS)
def adjective_with_an_article(node: Node, head: Node, tree: Tree) -> None:
    """*The soup is the best*, *it is the same*: no second thing is named."""
    is_bare = all(child.dep in ("det", "advmod") for child in node.children)
    if is_bare and node.i > head.i and node.lower not in PRONOUNS and not head.child("expl"):
        if node.tag == "JJS" or node.lower == "same" or node.child("advmod"):
            node.dep = "acomp"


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
    """*The composer Brahms* and *Minister of Health Ann Lee* are appositions."""
    if head.tag not in PROPER_TAGS or node.i > head.i:
        return
    last = last_word(node)
    if node.tag in PROPER_TAGS and not node.child("prep"):
        return
    if _is_a_person(node) or node.lemma in _CLASSIFIERS:
        following = tree.next(last)
        if following is not None and following.tag in PROPER_TAGS:
            earlier = [child for child in head.children if child.i < node.i]
            later = [child for child in head.children if child.dep in ("conj", "cc", "case")]
            attach(head, node, "appos")
            attach_all(earlier + later, node)


def _is_a_person(noun: Node) -> bool:
    return _RANK.sub("", noun.lemma.lower()) in lexicon().persons


@NOUNS.on("nmod quantmod compound dep", ["$"])
def amount_of_money(node: Node, head: Node, tree: Tree) -> None:
    """*$5* is five dollars."""
    if head.tag == "CD":
        outside = [child for child in head.children if child.dep != "compound"]
        attach(head, node, "nummod")
        attach_all(outside, node)
        if node.dep == "nummod":
            node.dep = "compound"


@NOUNS.on("appos", NOUN_TAGS)
def apposition_that_is_none(node: Node, head: Node, tree: Tree) -> None:
    """*Bread, cheese and ham* is a list, and in *Lima, Peru* the city is not the country."""
    opener = first_word(node)
    negation = opener if opener.lower == "not" else tree.previous(opener)
    if negation is not None and negation.lower == "not" and negation.i > head.i:
        attach(negation, node, "neg")
        node.dep = "conj"
        return
    if opener.before != "," or head.tag not in NOUN_TAGS:
        return
    alike = (head.tag in PROPER_TAGS) == (node.tag in PROPER_TAGS)
    is_list = node.child("conj") is not None or (head.dep == "conj" and not head.child("cc"))
    if node.child("conj") and alike and not head.child_in(("nummod", "conj")):
        if (head.child("det") is None) == (node.child("det") is None):
            node.dep = "conj"
    elif alike and node.tag in PROPER_TAGS and not is_list:
        if _OFFICES.intersection([node.lower, head.lower]):
            return
        if not any(c.dep in PREMODIFIERS - {"compound"} or c.dep == "prep" for c in node.children):
            node.dep = "dep"


@NOUNS.on("appos nummod", ["CD", "NN", "NNP"])
def time_in_brackets(node: Node, head: Node, tree: Tree) -> None:
    """*The Edict of Nantes (1598)*, *Ada (1815–52)*: the thing is not its date."""
    is_date = _YEARS.fullmatch(node.text) or (node.lower in CALENDAR_NAMES and node.child("nummod"))
    if is_date and head.i < node.i and is_set_off(node) and not is_time(head) and head.tag != "CD":
        node.dep = "dep"


@NOUNS.on("conj pobj", NOUN_TAGS | {"PRP"})
def second_object_of_a_preposition(node: Node, head: Node, tree: Tree) -> None:
    """*Despite her illness, and her lack of money*."""
    first = head.child("pobj") if head.dep in ("prep", "agent") else None
    if first is not None and first.i < node.i and is_time(first) == is_time(node):
        conjunctions = [c for c in head.children if c.dep == "cc" and first.i < c.i < node.i]
        if conjunctions and not has_subject(node):
            last = members(first)[-1]
            attach_all(conjunctions, last)
            attach(node, last, "conj")


@NOUNS.on("quantmod compound nummod", ["NNS", "CD"], _PLURAL_NUMBERS)
def plural_number(node: Node, head: Node, tree: Tree) -> None:
    """*Tens of thousands*: the first number is a noun, and heads the phrase."""
    of = tree.next(node)
    if of is None or of.lower != "of" or of.dep != "quantmod" or head.i < of.i:
        return
    phrase = head.head if head.dep == "nummod" and head.head else head
    outside = [c for word in dict.fromkeys([head, phrase]) for c in word.children if c.i < node.i]
    attach(phrase, node, "dep")
    attach(of, node, "prep")
    attach(phrase, of, "pobj")
    attach_all(outside, node)
    node.tag, node.lemma = "NNS", node.lower[:-1]
    if phrase is not head and head.lower in _PLURAL_NUMBERS:
        attach(head, of, "pobj")
        attach(phrase, head, "dep")
        second = tree.next(head)
        if second is not None and second.lower == "of" and second.dep == "quantmod":
            attach(second, head, "prep")
            attach(phrase, second, "pobj")
            head.tag, head.lemma = "NNS", head.lower[:-1]


@NOUNS.on("dep nsubj advmod attr", words=["what"])
def what_about(node: Node, head: Node, tree: Tree) -> None:
    """*What about tea?*"""
    if head.lower == "about" and head.i == node.i + 1:
        attach(head, node, "prep")


@NOUNS.on("poss", ["PRP$"])
def possessive_of_a_compound(node: Node, head: Node, tree: Tree) -> None:
    """*My neck pain* is my pain."""
    while head.dep == "compound" and head.head is not None and head.tag in COMMON_TAGS:
        head = head.head
    if head.dep != "poss" or head is node.head:
        attach(node, head, "poss")
