"""Dates, amounts and numbers, which each scheme of trees heads differently."""

import re

from spacy_lfis.lexicon.word_classes import CALENDAR_NAMES, MONTH_NAMES
from spacy_lfis.lexicon.words import words
from spacy_lfis.syntax.editing import attach, attach_all
from spacy_lfis.syntax.english import PROPER_TAGS
from spacy_lfis.syntax.rewrites import Rewrites
from spacy_lfis.syntax.shapes import is_set_off, is_time
from spacy_lfis.syntax.tree import Node, Tree

NUMBERS = Rewrites()
DATES = Rewrites()

_DAY = re.compile(r"(0?[1-9]|[12]\d|3[01])(st|nd|rd|th)?")
_YEARS = re.compile(r"(c\.)?[12]\d{3}s?([-–—/]\d{1,4})?")
_PLURAL_NUMBERS = words("tens dozens hundreds thousands millions billions trillions")
_IN_A_DATE = "ROOT appos attr compound conj dep dobj nmod npadvmod nsubj nsubjpass nummod pobj"


@DATES.on(_IN_A_DATE, PROPER_TAGS, MONTH_NAMES)
def date(month: Node, head: Node, tree: Tree) -> None:
    """*3 May*, *May 3rd, 2004*: the month is the head, and the day and the year are its numbers."""
    before, after = tree.previous(month), tree.next(month)
    day = None
    if after is not None and not after.before.strip(".") and _is_day(after, month):
        day, after = after, tree.next(after)
    elif before is not None and not month.before and _is_day(before, month):
        day = before
    is_year = after is not None and after.tag == "CD" and is_time(after)
    year = after if after is not None and is_year and _are_linked(after, month, day) else None
    for number in filter(None, (day, year)):
        attach(number, month, "nummod")
        attach_all(number.children, month)
        number.tag = "CD"


def _is_day(word: Node, month: Node) -> bool:
    return _DAY.fullmatch(word.lower) is not None and _are_linked(word, month)


def _are_linked(number: Node, month: Node, day: Node | None = None) -> bool:
    """Not so in *in May 30 people came*."""
    return (number.head or number) in (month, day) or month.head is number


@NUMBERS.on("nmod quantmod compound dep", ["$"])
def amount_of_money(node: Node, head: Node, tree: Tree) -> None:
    """*$5* is five dollars."""
    if head.tag == "CD":
        outside = [child for child in head.children if child.dep != "compound"]
        attach(head, node, "nummod")
        attach_all(outside, node)
        if node.dep == "nummod":
            node.dep = "compound"


@NUMBERS.on("quantmod compound nummod", ["NNS", "CD"], _PLURAL_NUMBERS)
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


@NUMBERS.on("appos nummod", ["CD", "NN", "NNP"])
def time_in_brackets(node: Node, head: Node, tree: Tree) -> None:
    """*The Edict of Nantes (1598)*, *Ada (1815–52)*: the thing is not its date."""
    is_date = _YEARS.fullmatch(node.text) or (node.lower in CALENDAR_NAMES and node.child("nummod"))
    if is_date and head.i < node.i and is_set_off(node) and not is_time(head) and head.tag != "CD":
        node.dep = "dep"
