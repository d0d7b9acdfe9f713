"""Edits that always leave a tree: no cycles, and children in word order."""

from bisect import insort
from collections.abc import Iterable

from spacy_lfis.syntax.tree import Node, position


def attach(node: Node, head: Node | None, dep: str) -> None:
    """Hang ``node`` on ``head``. A head from below ``node`` first rises to ``node``'s place."""
    if head is node:
        return
    if head is not None and node.children and dominates(node, head):
        _move(head, node.head, node.dep)
    _move(node, head, dep)


def attach_all(nodes: Iterable[Node], head: Node) -> None:
    """Hang each node on ``head`` under the label that it has."""
    for node in list(nodes):
        attach(node, head, node.dep)


def remove(node: Node, heir: Node | None = None) -> None:
    """Take a word out. Its children go to ``heir``, or else to its head."""
    if heir is not None and node.children and dominates(node, heir):
        _move(heir, node.head, node.dep)
    heir = heir or node.head
    if node.children:
        for child in node.children[:]:
            _move(child, heir, child.dep if heir else "ROOT")
    if node.head is not None:
        node.head.children.remove(node)
    node.head = None
    node.dep = ""


def merge(words: list[Node], head: Node, lemma: str, separator: str = "_") -> None:
    """Make ``head`` stand for all of ``words``, in the place of the highest of them."""
    text = separator.join([word.text for word in words])
    for word in words:
        if word is not head:
            remove(word, heir=head)
    head.text = text
    head.lower = text.lower()
    head.lemma = lemma
    head.before = words[0].before
    head.start = min(word.start for word in words)
    head.end = max(word.end for word in words)


def copy(node: Node, dep: str) -> Node:
    """The same word, with no head and no children."""
    twin = Node(node.i, node.start, node.text, node.lower, node.lemma, node.tag, node.pos, dep)
    twin.end = node.end
    twin.anchor = node.anchor
    twin.kind = node.kind
    return twin


def dominates(node: Node, other: Node | None) -> bool:
    """Whether ``other`` is the node or lies below it."""
    while other is not None:
        if other is node:
            return True
        other = other.head
    return False


def highest(words: list[Node]) -> Node:
    """The word nearest the root; the last of them on a tie."""
    outermost = [word for word in words if word.head not in words]
    return outermost[0] if len(outermost) == 1 else min(reversed(outermost), key=_depth)


def _depth(node: Node) -> int:
    depth = 0
    while node.head is not None:
        node = node.head
        depth += 1
    return depth


def _move(node: Node, head: Node | None, dep: str) -> None:
    if node.head is not head:
        if node.head is not None:
            node.head.children.remove(node)
        if head is not None:
            insort(head.children, node, key=position)
        node.head = head
    node.dep = dep
