"""A sentence as a tree of plain Python objects, which rewrites may change and the Doc never sees."""

from collections.abc import Container, Iterator
from operator import attrgetter

position = attrgetter("i")


class Node:
    """A word. ``i`` is its token's index in the Doc; ``start`` and ``end`` are characters."""

    __slots__ = (
        "children", "dep", "end", "head", "i", "lemma", "lower", "pos", "start", "tag", "text",
    )  # fmt: skip

    def __init__(
        self, i: int, start: int, text: str, lower: str, lemma: str, tag: str, pos: str, dep: str
    ) -> None:
        self.i = i
        self.start = start
        self.end = start + len(text)
        self.text = text
        self.lower = lower
        self.lemma = lemma
        self.tag = tag
        self.pos = pos
        self.dep = dep
        self.head: Node | None = None
        self.children: list[Node] = []

    def __repr__(self) -> str:
        return f"{self.text}/{self.tag}/{self.dep}"

    def child(self, dep: str) -> "Node | None":
        """The first child with this label."""
        for child in self.children:
            if child.dep == dep:
                return child
        return None

    def child_in(self, deps: Container[str]) -> "Node | None":
        """The first child with one of these labels."""
        for child in self.children:
            if child.dep in deps:
                return child
        return None

    def subtree(self) -> Iterator["Node"]:
        """This node and all below it, each head before its children."""
        pending = [self]
        while pending:
            node = pending.pop()
            yield node
            pending.extend(node.children)


class Tree:
    """A sentence. ``nodes`` are in word order and hold no whitespace; roots have no head."""

    __slots__ = ("end", "nodes", "start")

    def __init__(self, nodes: list[Node], start: int, end: int) -> None:
        self.nodes = nodes
        self.start = start
        self.end = end
        """With ``start``, the sentence's tokens in the Doc."""
