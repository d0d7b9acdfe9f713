"""From tokens to words: hyphens rejoined, footnote marks cut, punctuation set aside."""

import re
import unicodedata
from itertools import pairwise

from spacy_lfis.lexicon.words import lexicon
from spacy_lfis.syntax.contractions import mend_curly_contractions, split_contractions
from spacy_lfis.syntax.editing import attach, attach_all, highest, merge, remove
from spacy_lfis.syntax.english import NOUN_TAGS, PREMODIFIERS, PROPER_TAGS, VERB_TAGS
from spacy_lfis.syntax.lemmas import known_lemma
from spacy_lfis.syntax.numerals import join_numerals
from spacy_lfis.syntax.tree import Node, Tree

_HYPHENS = frozenset("-‐‑")
_FOOTNOTE = re.compile(r"[.,;:!?\"”’')]*(\[\d{1,3}\]?)+$")
_MAYBE_FUSED = re.compile(r"\w(?:n['’]t|['’][mrsvld])|cannot|(?:[sdo]|ca|[rv]e)nt\b")
_DIGIT = re.compile(r"\d")
_EMOTICON = re.compile(r"[:;=][-']?[DPpOo3]+|<3+|\^_+\^|[0-9#*]\ufe0f?\u20e3|ℹ\ufe0f?")
_WORD_CHARACTER = re.compile(r"[^\W_]")
_WHITESPACE = re.compile(r"\s")
_OPEN_A_MODIFIER = frozenset(["CD", "JJ", "JJR", "JJS", "DT", "IN", "RB"])
_SYMBOLS = frozenset("$£€¥%&°+")
_PLAIN_CHARACTERS = str.maketrans(
    {"’": "'", "ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"}
    | dict.fromkeys("\u00ad\u200b\ufeff", "")
)


def tidy_words(tree: Tree) -> None:
    """After this, ``i`` orders the words and no longer names a token."""
    text = "".join([node.text for node in tree.nodes])
    if "[" in text:
        _cut_footnotes(tree)
    if not _HYPHENS.isdisjoint(text):
        _join_hyphenated(tree)
    if "/" in text:
        _read_slashes(tree)
    if _DIGIT.search(text):
        join_numerals(tree)
    if tree.nodes and tree.nodes[-1].i - tree.nodes[0].i >= len(tree.nodes):
        tree.renumber()
    if _MAYBE_FUSED.search(" ".join([node.lower for node in tree.nodes])):
        split_contractions(tree)
    if _WHITESPACE.search(text + "".join([node.lemma for node in tree.nodes])):
        for node in tree.nodes:
            node.text, node.lower = "_".join(node.text.split()), "_".join(node.lower.split())
            node.lemma = "_".join(node.lemma.split()) or node.text
    if not text.isascii():
        mend_curly_contractions(tree)
        for node in tree.nodes:
            _normalise(node)
    _set_punctuation_aside(tree)
    if text.isupper() and len(tree.nodes) > 1:
        for node in tree.nodes:
            if node.tag in PROPER_TAGS:
                _make_common(node)


def _make_common(node: Node) -> None:
    """Retag a word that looks like a name only because of its capitals."""
    lemma = known_lemma(node.lower, "noun")
    if lemma is not None and (lemma in lexicon().common_nouns or _is_plain_plural(node, lemma)):
        node.tag = "NN" if lemma == node.lower else "NNS"
        node.lemma = lemma


def _is_plain_plural(node: Node, lemma: str) -> bool:
    return node.text.isupper() and node.lower == lemma + "s" and lemma in lexicon().verb_share


def _normalise(node: Node) -> None:
    """Words that look the same get one name, however they were encoded."""
    if not node.text.isascii():
        node.text, node.lower, node.lemma = (
            unicodedata.normalize("NFC", form.translate(_PLAIN_CHARACTERS)) or form
            for form in (node.text, node.lower, node.lemma)
        )


def _cut_footnotes(tree: Tree) -> None:
    nodes = tree.nodes
    for index, node in enumerate(nodes):
        around = [neighbour.text[-1:] for neighbour in nodes[max(index - 1, 0) : index + 2 : 2]]
        if node.text.isdecimal() and len(node.text) < 4 and around == ["[", "]"]:
            node.text = node.lower = "]"
            node.dep = "punct"
        elif "[" in node.text and (mark := _FOOTNOTE.search(node.text[-40:])):
            word = node.text[: -len(mark[0])]
            if not word:
                node.text = node.lower = "]"
                continue
            node.end = node.start + len(word)
            node.text, node.lower = word, word.lower()
            if node.dep == "punct" or node.tag not in NOUN_TAGS | VERB_TAGS:
                node.tag = "NNP" if word[0].isupper() else "NN"
                node.dep = "dep" if node.dep == "punct" else node.dep
            node.lemma = known_lemma(node.lower, _word_class(node)) or word
            if node.tag in PROPER_TAGS and word[0].isupper():
                node.lemma = word


def _word_class(node: Node) -> str:
    return "verb" if node.tag in VERB_TAGS else "noun"


def _read_slashes(tree: Tree) -> None:
    """A slash between two words is a conjunction, and *and/or* is *or*."""
    nodes = tree.nodes
    for left, slash, right in zip(nodes, nodes[1:], nodes[2:], strict=False):
        if slash.text != "/" or slash.children or not left.dep:
            continue
        if (left.lower, right.lower) == ("and", "or"):
            remove(left, heir=right)
            right.dep, slash.dep = "cc", "punct"
            continue
        are_words = all(len(word.text) > 2 and word.text.isalpha() for word in (left, right))
        if are_words and left.head is right and left.dep in ("compound", "nmod"):
            attach(right, left, "conj")
            attach_all([child for child in right.children if child.i < left.i], left)
        member = right
        while member.dep in PREMODIFIERS and member.head is not None and member.head.i > member.i:
            member = member.head
        if (
            member.dep == "conj"
            and member.head is not None
            and min(len(left.text), len(right.text)) > 1
        ):
            attach(slash, member.head, "cc")
    tree.sweep()


def _join_hyphenated(tree: Tree) -> None:
    runs: list[list[Node]] = []
    for left, right in pairwise(tree.nodes):
        if left.text[-1] in _HYPHENS and _continues(left, right):
            start = left if left.text[0].isalnum() else _stem_before(left, tree)
            if start is None:
                continue
            if not runs or runs[-1][-1] is not start:
                runs.append([start])
            runs[-1] += [right] if start is left else [left, right]
    for run in runs:
        _join(run)
    if runs:
        tree.sweep()


def _stem_before(hyphen: Node, tree: Tree) -> Node | None:
    stem = tree.previous(hyphen) if hyphen.text in _HYPHENS else None
    return stem if stem and stem.end == hyphen.start and stem.text[-1].isalnum() else None


def _continues(hyphen: Node, right: Node) -> bool:
    # A line may wrap after the hyphen, which leaves a whitespace token between the two.
    wrapped = right.i == hyphen.i + 2 and right.text.islower() and right.tag != "CC"
    return (hyphen.end == right.start or wrapped) and right.text[0].isalnum()


def _join(parts: list[Node]) -> None:
    last = parts[-1]
    head = highest([part for part in parts[-15:] if part.text not in _HYPHENS])
    stem = "".join(part.text for part in parts[:-1])
    if head.tag in VERB_TAGS and head.dep in ("amod", "acomp", "compound", "nmod"):
        head.tag = "JJ"
        lemma = stem + last.text
    elif head.dep in ("compound", "nmod") and _is_modifying_phrase(parts, stem + last.text):
        head.tag, head.dep = "JJ", "amod"
        lemma = stem + last.text
    elif last.tag in NOUN_TAGS | VERB_TAGS and head.dep not in ("amod", "nummod", "compound"):
        head.tag = last.tag
        lemma = stem + (known_lemma(last.lower, _word_class(last)) or last.text)
    else:
        lemma = stem + last.text
    merge(parts, head, lemma, separator="")
    head.anchor = head.start


def _is_modifying_phrase(parts: list[Node], word: str) -> bool:
    """*Two-state*, *long-term* and *on-duty* are adjectives, unlike *fire-escape* and *x-ray*."""
    is_phrase = parts[0].tag in _OPEN_A_MODIFIER and parts[-1].tag not in PROPER_TAGS
    return is_phrase and (parts[0].tag == "CD" or not known_lemma(word.lower(), "noun"))


def _set_punctuation_aside(tree: Tree) -> None:
    words = []
    before = ""
    for node in tree.nodes:
        if node.text.isalnum() or not _is_mark(node):
            if before:
                node.before, before = before, ""
            if node.dep == "punct":
                node.dep = "dep"
            words.append(node)
        else:
            before += node.text
            tree.marks.append(node)
            _remove_mark(node)
    tree.nodes = words


def _is_mark(node: Node) -> bool:
    if _WORD_CHARACTER.search(node.text):
        return node.tag == "NFP" or _EMOTICON.fullmatch(node.text) is not None
    if node.dep == "case" or (node.dep == "cc" and node.text == "/"):
        return node.text not in ("'", "’", "/")
    return node.dep == "punct" or node.text not in _SYMBOLS


def _remove_mark(mark: Node) -> None:
    """A mark that heads a phrase, as an emoji may, leaves its place to the phrase's noun."""
    if not mark.children:
        remove(mark)
        return
    words = [child for child in mark.children if child.dep != "punct"]
    inside = [c for c in words if c.i < mark.i and c.dep in ("compound", "nmod", "amod", "nsubj")]
    heir = max(words, key=lambda word: len(word.children), default=None)
    if inside and not any(word.tag in VERB_TAGS and word.dep != "amod" for word in words):
        heir = inside[-1]
        if heir.tag == "JJ" and mark.child("det"):
            heir.tag = "NN"
    remove(mark, heir)
