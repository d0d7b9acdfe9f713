"""A sentence as a tree of plain objects, which rewrites may change and the Doc never sees."""

from bisect import bisect_left, bisect_right
from collections.abc import Container, Iterator
from operator import attrgetter

position = attrgetter("i")


class Node:
    """A word. ``start`` and ``end`` are characters; ``i`` is its token's index until renumbered.

    When words merge, ``start`` and ``end`` cover them all and ``anchor`` stays at the head word.
    Rewrites may set ``pos`` to ``MODAL`` (*have to*) or ``SUBJECT`` (what stands for one).
    Once punctuation has left the tree, ``before`` holds the marks that stood before the word.
    """

    __slots__ = (
        "anchor", "before", "children", "dep", "end", "head", "i", "kind", "lemma", "lower", "pos",
        "start", "tag", "text",
    )  # fmt: skip

    def __init__(
        self, i: int, start: int, text: str, lower: str, lemma: str, tag: str, pos: str, dep: str
    ) -> None:
        self.i = i
        self.start = self.anchor = start
        self.end = start + len(text)
        self.text = text
        self.lower = lower
        self.lemma = lemma
        self.tag = tag
        self.pos = pos
        self.dep = dep
        self.before = self.kind = ""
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

    __slots__ = ("end", "end_char", "marks", "nodes", "start", "start_char")

    def __init__(self, nodes: list[Node], start: int, end: int) -> None:
        self.nodes = nodes
        self.start = start
        self.end = end
        """With ``start``, the sentence's tokens in the Doc."""
        self.start_char = nodes[0].start
        self.end_char = nodes[-1].end
        self.marks: list[Node] = []
        """The punctuation, once it has left ``nodes``."""

    def top_down(self) -> list[Node]:
        """Every node, each head before its children."""
        order = [node for node in self.nodes if node.head is None]
        for node in order:
            order += node.children
        return order

    def renumber(self) -> None:
        """Make ``i`` count words, so that neighbours differ by one whatever the tokens were."""
        for index, node in enumerate(self.nodes, start=self.start):
            node.i = index

    def sweep(self) -> None:
        """Forget the nodes that an edit removed."""
        self.nodes = [node for node in self.nodes if node.dep]

    def next(self, node: Node) -> Node | None:
        """The word after this one."""
        for index in range(bisect_right(self.nodes, node.i, key=position), len(self.nodes)):
            if self.nodes[index].dep:
                return self.nodes[index]
        return None

    def previous(self, node: Node) -> Node | None:
        """The word before this one."""
        for index in reversed(range(bisect_left(self.nodes, node.i, key=position))):
            if self.nodes[index].dep:
                return self.nodes[index]
        return None

    def insert(self, node: Node) -> None:
        """Add a word that the text leaves unsaid, before any other word with the same ``i``."""
        index = bisect_left(self.nodes, node.i, key=position)
        self.nodes = [*self.nodes[:index], node, *self.nodes[index:]]

    def insert_after(self, node: Node) -> None:
        """As ``insert``, after the words with the same ``i``."""
        index = bisect_right(self.nodes, node.i, key=position)
        self.nodes = [*self.nodes[:index], node, *self.nodes[index:]]
