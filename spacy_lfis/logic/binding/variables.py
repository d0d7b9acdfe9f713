"""The variable that each word introduces or modifies."""

from spacy_lfis.logic.kinds import COORDINATION, ENTITIES, INTRODUCING, VERB
from spacy_lfis.logic.reshaping.coordination import Coordinations
from spacy_lfis.syntax.shapes import has_subject, is_set_off
from spacy_lfis.syntax.tree import Node, Tree


class Variables:
    """Numbers the variables that predicates introduce. ``bind`` adds those of the other words."""

    def __init__(self, tree: Tree, coordinations: Coordinations) -> None:
        self.of: dict[Node, str] = {}
        self.groups = coordinations.groups
        self.outermost = coordinations.outermost
        self.implied: list[str] = []
        of = self.of
        entities = events = 0
        for node in tree.nodes:
            kind = node.kind
            if kind not in INTRODUCING or node in of:
                continue
            if kind == VERB or (kind == COORDINATION and self._first(node).kind == VERB):
                events += 1
                of[node] = f"e{events}"
            elif (named := self._named_by(node)) is not None:
                if named not in of:
                    entities += 1
                    of[named] = f"x{entities}"
                of[node] = of[named]
            else:
                entities += 1
                of[node] = f"x{entities}"
        self._entities = entities

    def fresh(self) -> str:
        """A participant that the sentence implies but does not name."""
        self.implied.append(f"x{self._entities + len(self.implied) + 1}")
        return self.implied[-1]

    def referent(self, node: Node) -> str:
        """What the rest of the sentence means by the phrase: its group, if it opens one."""
        node = self.outermost.get(node, node)
        return self.of.get(node) or self.of.setdefault(node, self.fresh())

    def modified_by(self, node: Node) -> str:
        """The variable of the node's head, or of the head's group if the node covers it all."""
        head = node.head
        if head is None:
            return self.fresh()
        if head in self.outermost and self._covers_group(node, head):
            return self.referent(head)
        return self.of.get(head) or self.of.setdefault(head, self.fresh())

    def _covers_group(self, node: Node, first: Node) -> bool:
        conjunction = self.outermost[first]
        if node.dep == "poss":
            return False
        if node.i > conjunction.i:
            return node.dep != "conj"
        if node.dep != "advcl" or node.i > first.i:
            return False
        last = self._first(self.groups[conjunction][-1])
        return not (has_subject(last) and is_set_off(conjunction))

    def _first(self, node: Node) -> Node:
        while node in self.groups:
            node = self.groups[node][0]
        return node

    def _named_by(self, node: Node) -> Node | None:
        """The phrase whose variable an apposition shares. For a list, its group shares it."""
        first = self._first(node)
        if first.dep != "appos" or self.outermost.get(first, first) is not node:
            return None
        return first.head if first.head is not None and first.head.kind in ENTITIES else None
