"""Gives each noun compound a node for the whole, with its nouns as a flat list of parts."""

from spacy_lfis.logic.kinds import COMPOUND, NOUN
from spacy_lfis.syntax.editing import copy
from spacy_lfis.syntax.tree import Node, Tree, position

_PART_LABELS = ("compound", "nmod")


def split_compounds(tree: Tree) -> dict[Node, list[Node]]:
    """The parts of each whole. The head noun's node becomes the whole, so it keeps its links."""
    parts: dict[Node, list[Node]] = {}
    for node in tree.nodes:
        if node.dep in _PART_LABELS and _is_part(node) and node.head is not None:
            inner = parts.pop(node, [])
            parts.setdefault(node.head, []).extend([*inner, node])
    if not parts:
        return parts
    opened: dict[Node, Node] = {}
    for whole, nouns in parts.items():
        nouns.sort(key=position)
        nouns.append(copy(whole, "compound"))
        nouns[-1].head = whole
        whole.kind = COMPOUND
        opened[nouns[0]] = whole
    order = []
    for node in tree.nodes:
        if node in opened:
            order.append(opened[node])
        order.append(parts[node][-1] if node in parts else node)
    tree.nodes = order
    return parts


def _is_part(node: Node) -> bool:
    head = node.head
    return node.kind == NOUN and head is not None and head.kind == NOUN and node.i < head.i
