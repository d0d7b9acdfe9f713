"""Writes people's UD trees in spaCy's English labels, with a parser as a guide to that scheme.

Folding a UD tree gives nearly the right shape. Where the guide's tree differs from the folded
one, either the guide erred or the schemes differ. Counting tells them apart: a difference of
scheme is one that the guide makes most of the time.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from spacy.tokens import Doc

from recipes.encoder.trees.corrections import correct, path_to_root
from spacy_lfis.syntax.read import iter_trees

_FEWEST = 5
_UNCLEAR = ("dep", "meta")
# UD draws these lines elsewhere, or not at all.
_ALIKE = ({"amod", "compound", "nmod"}, {"dative", "prep"}, {"acl", "relcl"})
Arc = tuple[int, str]


class _Pair(NamedTuple):
    guide: list[Arc]
    people: list[Arc]
    kinds: list[list[tuple[str, ...]]]
    """For each word, several ways to describe its arc in people's tree."""


def convert(docs: Sequence[Doc]) -> None:
    """Change the guide's trees in place. People's are in ``user_data``."""
    pairs = list(map(_pair, docs))
    seen, agreed = Counter[tuple[str, ...]](), Counter[tuple[str, ...]]()
    for pair in pairs:
        for ours, theirs, its_kinds in zip(*pair, strict=True):
            seen.update(its_kinds)
            agreed.update(its_kinds if ours == theirs else ())
    of_scheme = {kind for kind, n in seen.items() if n >= _FEWEST and agreed[kind] < n / 2}
    for doc, (arcs, people, kinds) in zip(docs, pairs, strict=True):
        for region in _regions(arcs, people):
            is_error = all(
                of_scheme.isdisjoint(kinds[word]) and people[word][1] not in _UNCLEAR
                for word in region
            )
            if is_error:
                arcs = _replaced(arcs, people, region)
        _set_arcs(doc, arcs)


def _pair(doc: Doc) -> _Pair:
    heads, labels = [word.head.i for word in doc], [word.dep_ for word in doc]
    ud_heads, ud_labels = doc.user_data["ud_heads"], doc.user_data["ud_labels"]
    correct(heads, labels, ud_heads, ud_labels)
    words, tags = [word.text for word in doc], [word.tag_ for word in doc]
    universal = Doc(doc.vocab, words, tags=tags, heads=ud_heads, deps=ud_labels)
    for word, parsed, label in zip(universal, doc, ud_labels, strict=True):
        word.pos_ = "AUX" if label.startswith(("cop", "aux")) else parsed.pos_
    people: list[Arc] = list(zip(heads, labels, strict=True))
    kinds: list[list[tuple[str, ...]]] = [[] for _ in doc]
    for node in (node for tree in iter_trees(universal) for node in tree.nodes):
        if "punct" in (node.dep, labels[node.i]):
            continue  # The schemes hang marks in different places, to no effect.
        head = node.head or node
        is_alike = any({node.dep, labels[node.i]} <= group for group in _ALIKE)
        people[node.i] = (head.i, labels[node.i] if is_alike else node.dep)
        arc = (ud_labels[node.i], node.dep)
        sisters = {child.dep for child in head.children} & {"dobj", "xcomp", "oprd"}
        kinds[node.i] = [
            (*arc, "tags", node.tag[:2], head.tag[:2], str(head.i < node.i)),
            (*arc, "word", node.lower),
            (*arc, "head", head.lower),
            (*arc, "beside", *sorted(sisters)),
            (*arc, "under", head.dep, ud_labels[head.i]),
        ]
    return _Pair(list(zip(heads, labels, strict=True)), people, kinds)


def _regions(ours: Sequence[Arc], theirs: Sequence[Arc]) -> Iterator[set[int]]:
    """The words whose arcs differ, in groups that hang together in either tree."""
    pending = {word for word, arc in enumerate(ours) if arc != theirs[word]}
    while pending:
        region, grown = set[int](), {min(pending)}
        while grown:
            region |= grown
            pending -= grown
            above = {tree[word][0] for word in region for tree in (ours, theirs)}
            grown = {w for w in pending if w in above or {ours[w][0], theirs[w][0]} & region}
        yield region


def _replaced(arcs: list[Arc], people: Sequence[Arc], region: set[int]) -> list[Arc]:
    """With the region's arcs from people's tree, if that leaves a tree."""
    mixed = [people[word] if word in region else arc for word, arc in enumerate(arcs)]
    if sum((mixed[word][0] == word) - (arcs[word][0] == word) for word in region):
        return arcs
    # The marks of a word that is no longer the root pass to the one that is.
    roots = [next((w for w in region if tree[w][0] == w), None) for tree in (arcs, mixed)]
    if roots[1] is not None:
        mixed = [(roots[1], "punct") if arc == (roots[0], "punct") else arc for arc in mixed]
    heads = [head for head, _ in mixed]
    tops = (path_to_root(heads, word)[-1] for word in region)
    return mixed if all(heads[top] == top for top in tops) else arcs


def _set_arcs(doc: Doc, arcs: Sequence[Arc]) -> None:
    heads, labels = map(list, zip(*arcs, strict=True))
    tree = Doc(doc.vocab, [word.text for word in doc], heads=heads, deps=labels)
    columns: Any = tree.to_array(["HEAD", "DEP"])
    doc.from_array(["HEAD", "DEP"], columns)
