"""Gapping: a verb that the second of two clauses leaves out."""

from spacy_lfis.lexicon.complementation import COPULAS
from spacy_lfis.syntax.editing import attach, attach_all, copy
from spacy_lfis.syntax.english import (
    ADJECTIVE_TAGS,
    AUXILIARIES,
    NOMINAL_TAGS,
    NOUN_SUBJECTS,
    PREMODIFIERS,
)
from spacy_lfis.syntax.rewrites import Rewrites
from spacy_lfis.syntax.shapes import first_word, is_time, is_verb, last_word, object_of
from spacy_lfis.syntax.tree import Node, Tree, position

ELLIPSIS = Rewrites()


@ELLIPSIS.on("conj", NOMINAL_TAGS | ADJECTIVE_TAGS | {"IN", "TO", "RB"})
def gapped_verb(node: Node, head: Node, tree: Tree) -> None:
    """*Ann ordered soup and Bo salad*, *gave Ann tea and Bo coffee*."""
    orphans = [c for c in node.children if c.dep in ("orphan", "nsubj", "nsubjpass", "dative")]
    if not orphans:
        return
    if head.dep in ("dobj", "attr", "acomp") and orphans[0].dep != "dative" and head.head:
        attach_all([c for c in head.children if c.dep == "cc" and c.i < node.i][-1:], head.head)
        head = head.head
    if not is_verb(head):
        return
    first, *rest = sorted([node, *orphans], key=position)
    if first is not node:
        attach_all([c for c in node.children if c.i < first.i and c.dep in PREMODIFIERS], first)
    labels = _labels(first, rest, head)
    verb = copy(head, "conj")
    verb.i = last_word(first).i if first is not node else first_word(rest[0]).i - 1
    tree.insert_after(verb)
    attach(verb, head, "conj")
    for remnant, label in zip([first, *rest], labels, strict=True):
        attach(remnant, verb, label)
    attach_all([child for child in node.children if child.dep in ("cc", "conj")], verb)
    if labels[0] in NOUN_SUBJECTS:
        for word in head.children[:]:
            if word.dep in AUXILIARIES and word.tag != "TO":
                twin = copy(word, word.dep)
                twin.i = verb.i
                tree.insert(twin)
                attach(twin, verb, word.dep)


def _labels(first: Node, rest: list[Node], verb: Node) -> list[str]:
    """Each remnant has the role of its like in the full clause."""
    is_recipient = first.dep == "dative" or (
        first.dep == "conj" and len(rest) == 1 and verb.child("dative") is not None
    )
    subject = "nsubjpass" if verb.child("auxpass") else "nsubj"
    return ["dative" if is_recipient else subject, *[_label(word, verb) for word in rest]]


def _label(remnant: Node, verb: Node) -> str:
    if object_of(remnant):
        return "agent" if remnant.lower == "by" and verb.child("agent") else "prep"
    if remnant.tag in ADJECTIVE_TAGS and verb.lemma in COPULAS:
        return "acomp"
    if remnant.tag not in NOMINAL_TAGS:
        return "advmod"
    if verb.child("npadvmod") and is_time(remnant):
        return "npadvmod"
    return "oprd" if verb.child("oprd") and verb.child("auxpass") else "dobj"
