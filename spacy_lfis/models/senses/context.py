"""What the disambiguator reads of a passage: for each word, its neighbours, cues and topic."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple
from zlib import crc32

import numpy as np

from spacy_lfis.models.senses.vectors import Vectors, unit
from spacy_lfis.syntax.tree import Node

NEIGHBOURS = 11
WORD_CUES = 20
GRAMMAR_CUES = 14
NEARBY = 12
_CLOSENESS = 1 / np.arange(2, NEARBY + 2, dtype=np.float32)
_TOPIC_DECAY = 0.9
"""How much of a sentence's topic is left one sentence on."""
_CONTENT_TAGS = ("NN", "VB", "JJ", "RB")
_COMPLEMENTS = frozenset("dobj dative attr acomp oprd xcomp ccomp prt nsubjpass expl".split())
_MODIFIERS = frozenset({"amod", "compound", "nmod", "acomp", "oprd", "xcomp", "ccomp"})


class Target(NamedTuple):
    """A word or collocation to disambiguate. Positions are in its sentence's nodes."""

    head: int
    first: int
    last: int
    senses: range


class SentenceTargets(NamedTuple):
    nodes: list[Node]
    targets: list[Target]


@dataclass(frozen=True)
class Contexts:
    """One row per target. Words are rows of the word vectors, and 0 pads words and cues."""

    first_sense: np.ndarray
    sense_count: np.ndarray
    neighbours: np.ndarray
    """The word itself, two words on each side, and its neighbours in the tree."""
    nearby: np.ndarray
    """The nearest content words."""
    word_cues: np.ndarray
    grammar_cues: np.ndarray
    capital: np.ndarray
    """Whether the word has a capital that the start of the sentence does not explain."""
    phrase: np.ndarray
    """The nearest content words as one vector, near ones counting most."""
    sentence: np.ndarray
    topic: np.ndarray
    """The other sentences of the passage, near ones counting most."""

    def __len__(self) -> int:
        return len(self.first_sense)


def read_contexts(passage: Sequence[SentenceTargets], vectors: Vectors) -> Contexts:
    """The contexts of a passage's targets, in order. There must be at least one."""
    rows = []
    sums = np.zeros((len(passage), vectors.width), np.float32)
    for number, (nodes, targets) in enumerate(passage):
        words = {node: vectors.word(node.lemma.lower(), node.lower) for node in nodes}
        content = [
            (i, words[node])
            for i, node in enumerate(nodes)
            if words[node] and node.tag.startswith(_CONTENT_TAGS) and node.pos != "AUX"
        ]
        places = np.array([i for i, _ in content])
        sums[number] = vectors.weighted(np.array([word for _, word in content], int)).sum(axis=0)
        counted = set(places.tolist())
        for target in targets:
            node = nodes[target.head]
            middle = int(places.searchsorted(target.head))
            around = content[max(0, middle - NEARBY) : middle + NEARBY + 1]
            around.sort(key=lambda item: abs(item[0] - target.head))
            nearby = [word for _, word in around if word != words[node]]
            sides = _sides(nodes, target)
            capital = target.first > 0 and node.text[0].isupper() and _is_word(sides[1])
            rows.append((
                target.senses.start,
                len(target.senses),
                [words[other] if other else 0 for other in (node, *sides, *_tree_neighbours(node))],
                _padded(nearby, NEARBY),
                _hashed(_word_cues(node, sides), WORD_CUES),
                _hashed(_grammar_cues(node, sides, capital), GRAMMAR_CUES),
                capital,
                number,
                words[node] if target.head in counted else 0,
            ))  # fmt: skip

    *columns, numbers, own_words = map(np.array, zip(*rows, strict=True))
    distances = abs(np.subtract.outer(np.arange(len(passage)), np.arange(len(passage))))
    topics = np.where(distances, _TOPIC_DECAY**distances, 0).astype(np.float32) @ sums
    phrases = _CLOSENESS @ vectors.weighted(columns[3])
    others = sums[numbers] - vectors.weighted(own_words)
    columns += [unit(phrases), unit(others), unit(topics)[numbers]]
    return Contexts(*columns)


def _is_word(node: Node | None) -> bool:
    return node is not None and (node.text[0].isalnum() or node.text == ",")


def _sides(nodes: list[Node], target: Target) -> list[Node | None]:
    places = (target.first - 2, target.first - 1, target.last + 1, target.last + 2)
    return [nodes[i] if 0 <= i < len(nodes) else None for i in places]


def _tree_neighbours(node: Node) -> tuple[Node | None, ...]:
    """Governor, subject, object, a preposition's object, a modifier, and a fellow conjunct."""
    first = node.head if node.dep == "conj" and node.head else node
    governor = first.head
    if governor and first.dep in ("pobj", "pcomp"):
        governor = governor.head
    elif governor and first.dep == "acomp":
        governor = governor.child("nsubj") or governor
    subject = node.child("nsubj") or first.child("nsubj")
    patient = node.child_in(("dobj", "nsubjpass", "attr"))
    if node.dep in ("relcl", "acl", "amod") and node.tag.startswith("VB"):
        if node.tag == "VBN" or (subject and not subject.tag.startswith("W")):
            patient = node.child("dobj") or node.head
        else:
            subject = node.head
    preposition = node.child_in(("prep", "agent"))
    return (
        governor,
        subject,
        patient,
        preposition.child_in(("pobj", "pcomp")) if preposition else None,
        next((child for child in reversed(node.children) if child.dep in _MODIFIERS), None),
        node.child_in(("conj", "appos")) or (node.head if node.dep in ("conj", "appos") else None),
    )


def _word_cues(node: Node, sides: list[Node | None]) -> Iterator[str]:
    far_left, left, right, far_right = (side.lower if side else "" for side in sides)
    yield f"form {node.lower}"
    yield f"left {left}"
    yield f"right {right}"
    yield f"left {far_left} {left}"
    yield f"right {right} {far_right}"
    yield f"between {left} {right}"
    if head := node.head:
        yield f"{node.dep} of {head.lemma}"
        if node.dep == "pobj" and head.head:
            yield f"{head.lower} of {head.head.lemma}"
    for child in node.children:
        if child.dep != "punct":
            yield f"has {child.dep} {child.lemma}"
            if child.dep == "prep" and (noun := child.child("pobj")):
                yield f"has {child.lower} {noun.lemma}"


def _grammar_cues(node: Node, sides: list[Node | None], capital: bool) -> Iterator[str]:
    _, left, right, _ = (side.tag if side else "" for side in sides)
    yield "always"
    yield f"tag {node.tag}"
    yield f"capital {capital}"
    yield f"dep {node.dep} {node.head.pos if node.head else ''}"
    yield f"left tag {left}"
    yield f"right tag {right}"
    if node.tag.startswith("VB"):
        yield f"frame {sorted({child.dep for child in node.children} & _COMPLEMENTS)}"
    elif node.tag.startswith("NN"):
        determiner = node.child_in(("det", "poss", "nummod"))
        kind = determiner and (determiner.lower if determiner.dep == "det" else determiner.dep)
        yield f"determiner {kind} {node.tag}"
    for child in node.children:
        if child.dep in ("prep", "prt") or (child.tag == "PRP" and child.dep != "conj"):
            yield f"with {child.dep} {'self' if 'sel' in child.lower else child.lower}"
        elif child.dep not in ("punct", "det", "cc"):
            yield f"with {child.dep} {child.tag[:3]}"


def _hashed(cues: Iterator[str], size: int) -> list[int]:
    return _padded([crc32(cue.encode(errors="replace")) for cue in dict.fromkeys(cues)], size)


def _padded(values: list[int], size: int) -> list[int]:
    return values[:size] + [0] * (size - len(values))
