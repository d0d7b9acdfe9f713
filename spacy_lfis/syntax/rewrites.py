"""A set of small tree rewrites, each run only on the words that can trigger it."""

from collections.abc import Callable, Iterable
from functools import cache, cached_property
from itertools import product
from typing import NamedTuple

from spacy_lfis.syntax.tags import PENN_TAGS
from spacy_lfis.syntax.tree import Node, Tree

Rewrite = Callable[[Node, Node, Tree], None]
"""Takes the word, its head and the tree. A root is passed as its own head."""

_Choice = tuple[list[Rewrite], dict[str, list[Rewrite]]]
"""For one label and tag: the rewrites of any word, and those of the words that trigger more."""


class _Entry(NamedTuple):
    rewrite: Rewrite
    labels: list[str]
    tags: frozenset[str]
    words: frozenset[str] | None


class Rewrites:
    """Applied word by word, and for one word in the order of definition."""

    def __init__(self, entries: Iterable[_Entry] = ()) -> None:
        self.entries = list(entries)

    def __add__(self, later: "Rewrites") -> "Rewrites":
        return Rewrites(self.entries + later.entries)

    def on(
        self, labels: str, tags: Iterable[str] = PENN_TAGS, words: Iterable[str] | None = None
    ) -> Callable[[Rewrite], Rewrite]:
        """Run the rewrite on words with one of these labels and tags, or just on ``words``."""

        def register(rewrite: Rewrite) -> Rewrite:
            chosen = None if words is None else frozenset(words)
            self.entries.append(_Entry(rewrite, labels.split(), frozenset(tags), chosen))
            return rewrite

        return register

    def apply(self, tree: Tree) -> None:
        by_label = self._by_label
        for node in tree.nodes:
            label = node.dep
            if label in by_label and (tag := node.tag) in by_label[label]:
                for_any_word, by_word = by_label[label][tag]
                for rewrite in by_word.get(node.lower, for_any_word):
                    rewrite(node, node.head or node, tree)
                    if node.dep != label or node.tag != tag:
                        break

    @cached_property
    def _by_label(self) -> dict[str, dict[str, _Choice]]:
        groups: dict[str, dict[str, list[int]]] = {}
        for index, entry in enumerate(self.entries):
            for label, tag in product(entry.labels, entry.tags):
                groups.setdefault(label, {}).setdefault(tag, []).append(index)
        choice = cache(self._choice)
        return {
            label: {tag: choice(tuple(indices)) for tag, indices in by_tag.items()}
            for label, by_tag in groups.items()
        }

    def _choice(self, indices: tuple[int, ...]) -> _Choice:
        entries = [self.entries[index] for index in indices]
        triggers = {word for entry in entries for word in entry.words or ()}
        return [entry.rewrite for entry in entries if entry.words is None], {
            word: [entry.rewrite for entry in entries if entry.words is None or word in entry.words]
            for word in triggers
        }
