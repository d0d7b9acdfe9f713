"""Turns chains of conjuncts into groups, each named by its conjunction."""

from spacy_lfis.logic.kinds import COORDINATION, ENTITIES, REFERENTS, SILENT, VERB
from spacy_lfis.syntax.editing import attach
from spacy_lfis.syntax.shapes import first_word, has_subject, members
from spacy_lfis.syntax.tree import Node, Tree, position

_CONJUNCTIONS = {"&": "and", "+": "and", "/": "or", "n": "and", "'n": "and"}
_MEMBER_MODIFIERS = ("prep", "advmod", "npadvmod", "agent", "acl", "appos", "case")

# A member, with the conjunction before it if there is one.
_Link = tuple[Node | None, Node]


class Coordinations:
    """The groups of a tree: in *Ann and Bo*, the node *and* stands for both."""

    def __init__(self, tree: Tree) -> None:
        self.groups: dict[Node, list[Node]] = {}
        """A conjunction's members. One that is itself a group is given by its conjunction."""
        self.outermost: dict[Node, Node] = {}
        """For a first member, the conjunction that the rest of the sentence refers to."""
        self.chains: dict[Node, list[_Link]] = {}
        """For each first member, the whole list. Also where the form has no conjunction."""
        for node in tree.nodes:
            if node.dep == "conj" and (first := node.head) and first.dep != "conj":
                if first not in self.chains:
                    self._add(first, tree)

    def _add(self, first: Node, tree: Tree) -> None:
        chain = self.chains[first] = _chain(first, tree)
        if first.kind in REFERENTS:
            links = [link for link in chain if link[1].kind in REFERENTS]
            # Only punctuation joins a clause that comes after the last conjunction's member.
            while len(links) > 2 and links[-1][0] is None and has_subject(links[-1][1]):
                links.pop()
            _give_trailing_modifiers_to_the_last(first, links[-1][1])
            group = self._group(links)
            if group is not first:
                self.outermost[first] = group

    def _group(self, links: list[_Link]) -> Node:
        """The node that stands for the list. Recursion is as deep as there are kinds of joint."""
        joints = [index for index, (word, _) in enumerate(links) if index and word]
        if not joints:
            return links[0][1]
        cuts = _weakest_joints(links, joints)
        conjunction = next(word for index in reversed(cuts) if (word := links[index][0]))
        conjunction.kind = COORDINATION
        conjunction.lemma = _CONJUNCTIONS.get(conjunction.lower, conjunction.lower)
        self.groups[conjunction] = [
            self._group(links[start:end])
            for start, end in zip([0, *cuts], [*cuts, len(links)], strict=True)
        ]
        return conjunction


def _chain(first: Node, tree: Tree) -> list[_Link]:
    """The members in word order, each hung on the one before."""
    later = sorted(members(first)[1:], key=position)
    conjunctions = [c for member in (first, *later) for c in member.children if c.dep == "cc"]
    conjunctions.sort(key=position, reverse=True)
    links: list[_Link] = [(None, first)]
    for member in later:
        previous, joint = links[-1][1], None
        while conjunctions and conjunctions[-1].i < member.i:
            word = conjunctions.pop()
            if word.i > previous.i and word.kind == SILENT and (joint is None or word.before):
                joint = word
        if member.head is not previous:
            attach(member, previous, "conj")
        links.append((joint or _stray_conjunction(previous, member, tree), member))
    return links


def _stray_conjunction(previous: Node, member: Node, tree: Tree) -> Node | None:
    """One right before the member, which the parser hung on a word that has no partner."""
    word = tree.previous(first_word(member))
    if word is None or word.dep != "cc" or word.kind != SILENT or word.i < previous.i:
        return None
    if word.head is not None and any(c.dep == "conj" and c.i > word.i for c in word.head.children):
        return None
    attach(word, previous, "cc")
    return word


def _weakest_joints(links: list[_Link], joints: list[int]) -> list[int]:
    """Where the list divides first: between clauses, then at *but*, then at the last word."""
    everywhere = list(range(1, len(links)))
    if links[0][1].kind == VERB:
        clauses = [index for index in everywhere if has_subject(links[index][1])]
        if any(index in joints for index in clauses):
            everywhere = clauses
    words = {index: word.lower for index in everywhere if (word := links[index][0])}
    if len(set(words.values())) == 1:
        return everywhere
    weakest = "but" if "but" in words.values() else words[max(words)]
    return [index for index, word in words.items() if word == weakest]


def _give_trailing_modifiers_to_the_last(first: Node, last: Node) -> None:
    if first.kind in ENTITIES or not has_subject(last):
        for child in first.children[:]:
            if child.i > last.i > first.i and child.dep in _MEMBER_MODIFIERS:
                attach(child, last, child.dep)
