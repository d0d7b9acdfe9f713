"""A set of small tree rewrites, each run only on the words that can trigger it."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from spacy_lfis.syntax.tags import PENN_TAGS
from spacy_lfis.syntax.tree import Node, Tree

Rewrite = Callable[[Node, Node, Tree], None]
"""Takes the word, its head and the tree. A root is passed as its own head."""


class _Entry(NamedTuple):
    rewrite: Rewrite
    labels: list[str]
    tags: frozenset[str]
    words: frozenset[str] | None


class Rewrites:
    """Applied word by word, and for one word in the order of definition."""

    def __init__(self, entries: Iterable[_Entry] = ()) -> None:
        self.entries = list(entries)
        self._chosen: dict[tuple[str, str], list[_Entry]] = {}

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
        for node in tree.nodes:
            key = node.dep, node.tag
            if key not in self._chosen:
                self._chosen[key] = [
                    e for e in self.entries if key[0] in e.labels and key[1] in e.tags
                ]
            for rewrite, _, _, words in self._chosen[key]:
                if words is None or node.lower in words:
                    rewrite(node, node.head or node, tree)
                    if (node.dep, node.tag) != key:
                        break
