"""Numbers and times that the tokenizer leaves in pieces."""

import re

from spacy_lfis.lexicon.word_classes import CALENDAR_NAMES
from spacy_lfis.lexicon.words import words
from spacy_lfis.syntax.editing import attach, attach_all, dominates, highest, merge
from spacy_lfis.syntax.tree import Node, Tree

_HOUR = re.compile(r"(0?\d|1[0-2])([:.][0-5]\d)?")
_HALVES_OF_THE_DAY = words("am pm a.m. p.m. a.m p.m")
_LEADING_DIGITS = re.compile(r"[1-9]\d{0,2}(_\d{3})*")
_THREE_DIGITS = re.compile(r"\d{3}([.,]\d+)?")


def join_numerals(tree: Tree) -> None:
    """*6am* is one noun, *6 am* a number and its noun, and *120 000* one number."""
    before = number = None
    for node in tree.nodes:
        if number is not None and node.lower in _HALVES_OF_THE_DAY and _HOUR.fullmatch(number.text):
            _clock_time(number, node)
        elif number is not None and _continues(number, node, before):
            text = f"{number.text}_{node.text}"
            _merge([number, node], text, "CD")
            number = number if number.dep else node
            continue
        if node.dep and node.text[0].isdecimal():
            number = node
        else:
            before, number = node, None
    tree.sweep()


def _continues(number: Node, group: Node, before: Node | None) -> bool:
    if group.start != number.end + 1 or not _THREE_DIGITS.fullmatch(group.text):
        return False
    is_date = before is not None and before.lower in CALENDAR_NAMES
    return bool(_LEADING_DIGITS.fullmatch(number.text)) and (group.text[0] == "0" or not is_date)


def _clock_time(hour: Node, half: Node) -> None:
    if hour.end == half.start:
        _merge([hour, half], hour.text + half.lower, "NN")
        return
    if hour.head is not half and not dominates(half, hour):
        attach(half, hour, "dep")
    attach(hour, half, "nummod")
    attach_all([child for child in hour.children if child.i > half.i], half)
    half.tag, half.lemma = "NN", half.lower


def _merge(parts: list[Node], text: str, tag: str) -> None:
    """The whole takes the place of its first part, unless that hangs on another of them."""
    head = parts[0] if parts[0].head not in parts and parts[0].dep == "pobj" else highest(parts)
    merge(parts, head, text)
    head.text = head.lower = text
    head.tag, head.anchor = tag, head.start
