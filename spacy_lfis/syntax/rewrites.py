"""A set of small tree rewrites, each run only on the words that can trigger it."""

from collections.abc import Callable, Container, Iterable

from spacy_lfis.syntax.tags import PENN_TAGS
from spacy_lfis.syntax.tree import Node, Tree

Rewrite = Callable[[Node, Node, Tree], None]
"""Takes the word, its head and the tree. A root is passed as its own head."""

_Entry = tuple[Rewrite, frozenset[str] | None]


class Rewrites:
    """Applied word by word, and for one word in the order of definition."""

    def __init__(self) -> None:
        self._by_label: dict[str, dict[str, list[_Entry]]] = {}

    def __add__(self, later: "Rewrites") -> "Rewrites":
        both = Rewrites()
        for rewrites in (self, later):
            for label, by_tag in rewrites._by_label.items():
                for tag, entries in by_tag.items():
                    both._by_label.setdefault(label, {}).setdefault(tag, []).extend(entries)
        return both

    def without(self, unwanted: Container[object]) -> "Rewrites":
        rest = Rewrites()
        for label, by_tag in self._by_label.items():
            rest._by_label[label] = {
                tag: [entry for entry in entries if entry[0] not in unwanted]
                for tag, entries in by_tag.items()
            }
        return rest

    def on(
        self, labels: str, tags: Iterable[str] = PENN_TAGS, words: Iterable[str] | None = None
    ) -> Callable[[Rewrite], Rewrite]:
        """Run the rewrite on words with one of these labels and tags, or just on ``words``."""

        def register(rewrite: Rewrite) -> Rewrite:
            entry = rewrite, None if words is None else frozenset(words)
            for label in labels.split():
                for tag in tags:
                    self._by_label.setdefault(label, {}).setdefault(tag, []).append(entry)
            return rewrite

        return register

    def apply(self, tree: Tree) -> None:
        by_label = self._by_label
        for node in tree.nodes:
            label, tag = node.dep, node.tag
            if label in by_label and tag in by_label[label]:
                for rewrite, words in by_label[label][tag]:
                    if words is None or node.lower in words:
                        rewrite(node, node.head or node, tree)
                        if node.dep != label or node.tag != tag:
                            break
