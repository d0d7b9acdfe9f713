"""Fixed prepositions, conjunctions, adverbs and pronouns of several words.

Parsers give these many shapes, so they are found by their words and given one shape each.
"""

from collections.abc import Callable

from spacy_lfis.lexicon.words import words
from spacy_lfis.syntax.editing import attach, attach_all, highest, merge
from spacy_lfis.syntax.english import (
    ADJECTIVE_TAGS,
    NOUN_TAGS,
    PREMODIFIERS,
    PREPOSITION_OBJECTS,
)
from spacy_lfis.syntax.shapes import first_word, is_verb, object_of
from spacy_lfis.syntax.tree import Node, Tree

_TAKE_AMOUNTS = words("have do know learn say mean cost need get pay lose spend offer take")
_BEFORE_A_HEAD = PREMODIFIERS | words("advmod aux auxpass quantmod")
_NOUN_PLACES = words("nsubj nsubjpass dobj pobj attr dative poss")


def join_fixed_phrases(tree: Tree) -> None:
    """Merge each listed phrase, such as *because of*, into one node."""
    nodes = tree.nodes
    found = False
    for start, node in enumerate(nodes[:-1]):
        if node.lower in _PHRASES and node.dep:
            for phrase, join in _PHRASES[node.lower].get(nodes[start + 1].lower, ()):
                span = nodes[start : start + len(phrase)]
                if [word.lower for word in span] == phrase and not any(w.before for w in span[1:]):
                    join(span, tree)
                    found = True
                    break
    if found:
        tree.sweep()


def _joined(span: list[Node], tag: str) -> Node:
    node = highest(span)
    merge(span, node, "_".join([word.lower for word in span]))
    node.tag, node.anchor = tag, node.start  # Parsers disagree on which word is the head.
    return node


def _phrase_after(node: Node, tree: Tree) -> Node | None:
    """The head of the longest phrase that starts right after the node."""
    start = phrase = tree.next(node)
    while phrase and phrase.head and phrase.head.i > phrase.i and phrase.head is not node:
        if phrase.dep not in _BEFORE_A_HEAD or first_word(phrase.head) not in (start, node):
            break
        phrase = phrase.head
    return phrase


def _preposition(span: list[Node], tree: Tree) -> None:
    following = tree.next(span[-1])
    if following is None or (following.tag == "VB" and span[-1].lower == "to"):
        return
    node = _joined(span, "IN")
    if object_of(node) is None and (target := _phrase_after(node, tree)):
        attach(target, node, "pcomp" if is_verb(target) else "pobj")
    if node.dep not in ("conj", "ROOT"):
        node.dep = "prep"
    for child in node.children:
        if child.dep in PREPOSITION_OBJECTS and is_verb(child) and not child.child("det"):
            child.dep = "pcomp"


def _subordinator(span: list[Node], tree: Tree) -> None:
    last = span[-1]
    if last.dep in PREMODIFIERS or last.dep in _NOUN_PLACES:
        return
    opener = highest(span) if last.head in span else last
    clause = last.child("pcomp") or (opener.head if opener.dep in ("mark", "advmod") else None)
    if clause is None or clause.i < last.i:
        if span[1].lower == "soon" and object_of(last):
            _preposition(span, tree)
        return
    node = _joined(span, "IN")
    attach(node, clause, "mark")
    attach_all(node.children, clause)
    if clause.head is not None and clause.dep != "conj":
        clause.dep = "advcl"


def _conjunction(span: list[Node], tree: Tree) -> None:
    """*As well as*, unless it compares: *sings as well as Bo*."""
    if "cc" in (span[0].dep, span[-1].dep):
        _joined(span, "CC").dep = "cc"


def _adverb(span: list[Node], tree: Tree) -> None:
    if _is_ordinary_phrase(span):
        return
    following = tree.next(span[-1])
    node = _joined(span, "RB")
    if node.lower == "at_least" and following is not None and following.tag == "CD":
        attach(node, following, "advmod")
    elif node.dep not in ("conj", "ROOT"):
        node.dep = "advmod"


def _is_ordinary_phrase(span: list[Node]) -> bool:
    """*A little girl*, *a lot of rain*, *has a lot*, *after all that happened*."""
    last = span[-1]
    if last.dep in PREMODIFIERS and last.head not in span and last.lower != "least":
        is_degree = last.head is not None and last.head.tag in ADJECTIVE_TAGS
        return not (is_degree and span[0].lower == "a" and span[0].head is last)
    if any(c.lower == "of" or c.dep in ("relcl", "acl") for c in last.children if c.i > last.i):
        return True
    if span[0].lower != "a":
        return False
    if last.dep == "dobj":
        return last.head is not None and last.head.lemma in _TAKE_AMOUNTS
    return last.dep in _NOUN_PLACES


def _pronoun(span: list[Node], tree: Tree) -> None:
    following = tree.next(span[-1])
    node = highest(span)
    before_a_noun = following is not None and following.tag in NOUN_TAGS | ADJECTIVE_TAGS
    if before_a_noun and node.dep in PREMODIFIERS - {"poss"}:
        return
    _joined(span, "PRP")


def _unit(span: list[Node], tree: Tree) -> None:
    """*Per cent* is a noun, also where the parser read a preposition and its object."""
    number = tree.previous(span[0])
    node = _joined(span, "NN")
    if node.dep == "prep" and number is not None and node.head is number:
        attach(number, node, "nummod")
        attach_all([child for child in number.children if child.i > node.i], node)


_Join = Callable[[list[Node], Tree], None]
_KINDS: dict[_Join, str] = {
    _conjunction: "as well as",
    _preposition: "according to, ahead of, along with, because of, due to, in front of, "
    "in spite of, instead of, next to, out of, prior to, rather than, such as",
    _subordinator: "as if, as long as, as soon as, as though, even if, even though, so that",
    _adverb: "a bit, a little, a lot, after all, as well, at all, at first, at last, at least, "
    "at once, for example, in fact, no longer, of course, right now, so far",
    _unit: "per cent",
    _pronoun: "each other, no one, one another",
}


def _index() -> dict[str, dict[str, list[tuple[list[str], _Join]]]]:
    """Phrases by their first and second word."""
    index: dict[str, dict[str, list[tuple[list[str], _Join]]]] = {}
    for join, phrases in _KINDS.items():
        for phrase in map(str.split, phrases.split(",")):
            index.setdefault(phrase[0], {}).setdefault(phrase[1], []).append((phrase, join))
    return index


_PHRASES = _index()
