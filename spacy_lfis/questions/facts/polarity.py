"""Whether the text says that a thing happens, or that it does not."""

from spacy_lfis.entailment import vocabulary
from spacy_lfis.questions.graph import (
    COMPLEMENT,
    INFINITIVE,
    MEMBER,
    Link,
    Node,
)
from spacy_lfis.syntax.english import words

_COUNTER = vocabulary.COUNTER | words("refusal failure inability")
PROHIBITING = words("forbid prohibit bar ban deny")


def is_negative(node: Node) -> bool:
    """Whether the text says that it does not happen, or is not so."""
    if node.event is None:
        return node.denied or (node.entity is not None and node.entity.determiner == "no")
    return node.event.negated ^ node.denied ^ any(map(averts, governors(node)))


def averts(link: Link) -> bool:
    """*Failed to leave*, *did not manage to leave*, *kept him from leaving*."""
    head = link.head
    if head.event is not None and head.event.negated:
        return link.label in (COMPLEMENT, INFINITIVE) and head.name in vocabulary.TWO_WAY
    if link.label == "from":
        return head.name in _COUNTER | PROHIBITING | {"stop", "keep"}
    is_finite = link.dependent.event is not None and link.dependent.event.tense is not None
    is_counter = head.name in _COUNTER and not (is_finite and head.pos == "v")
    return link.label in (COMPLEMENT, INFINITIVE, "that") and (
        is_counter or head.name in PROHIBITING
    )


def governors(node: Node) -> list[Link]:
    node = verb_behind(node)
    links = (link for holder in (node, *node.above(MEMBER)) for link in holder.up)
    return [link for link in links if link.label != MEMBER]


def verb_behind(node: Node) -> Node:
    """The copula of a predicate adjective."""
    return (node.above(COMPLEMENT) or [node])[0] if node.pos == "a" else node
