"""Participants that a sentence gives in another role than the question's, or only implies."""

from collections.abc import Iterator

from spacy_lfis.questions.graph import (
    ALONGSIDE,
    BARE,
    COMPLEMENT,
    CORE,
    INFINITIVE,
    MEMBER,
    OBJECT,
    OWNER,
    SAME,
    SUBJECT,
    Node,
    is_untensed,
    members,
)
from spacy_lfis.questions.matching.roles import Filler
from spacy_lfis.questions.sorts import (
    categories,
    is_concrete,
    is_time,
    personhood,
)
from spacy_lfis.syntax.english import words

_SPEAKING = words("say write add state explain comment reply remark")
_TELLING = words("verb.communication verb.cognition verb.perception")


def loose_fillers(pivot: Node, label: str, asked: Node) -> Iterator[Filler]:
    """Where the text frames the event in another way: *the door opened*, *what was opened?*"""
    if pivot.pos == "v" and label == SAME and categories(asked)[:1] == ["noun.person"]:
        yield from (Filler(node, 0.9) for node in pivot.below(SUBJECT))  # "Who is the inventor?"
    if pivot.pos != "v" or pivot.event is None or asked.event is None:
        return
    if label in ("to", "for") and pivot.below("with"):
        yield from (Filler(node, 0.7) for node in pivot.below(OBJECT))
    if label == OBJECT and "_" in asked.name:
        yield from (Filler(node, 0.95) for node in pivot.below(asked.name.rpartition("_")[2]))
    if label == OBJECT and asked.below("to", "for"):  # "Presented her with a medal."
        yield from (Filler(node, 0.9) for node in pivot.below("with") if pivot.below(OBJECT))
    if label == OBJECT and not pivot.below(OBJECT, COMPLEMENT) and pivot.name in _SPEAKING:
        yield from (
            Filler(node, 0.8) for node in (*pivot.below(ALONGSIDE), *pivot.above(ALONGSIDE))
        )
    if label == OBJECT and not pivot.below(COMPLEMENT):  # "As she noticed, it leaks."
        is_aside = not pivot.below(OBJECT)
        if is_aside and not _TELLING.isdisjoint(categories(pivot)):
            yield from (Filler(node, 0.85) for node in pivot.above("as") if node.is_clause)
    if label in ("in", "at", "from"):
        yield from (Filler(node, 0.8) for node in pivot.above("where") if node.pos == "n")
    if label == OBJECT and asked.event.voice == "passive" and not pivot.below(OBJECT):
        yield from (Filler(node, 0.6) for node in pivot.below(BARE) if not is_time(node))
    if label == SUBJECT and not pivot.below(SUBJECT) and pivot.event.voice == "active":
        yield from _implied_subjects(pivot)
    if label in (SUBJECT, "by") and not pivot.below(SUBJECT) and pivot.event.voice == "passive":
        later = [link.dependent for link in pivot.down if link.dependent.position > pivot.position]
        # A parser may hang the agent on a noun before it.
        yield from (Filler(n, 0.7) for word in later for n in word.below("by") if n.pos == "n")
    is_intransitive = not pivot.below(OBJECT, COMPLEMENT) and pivot.event.voice == "active"
    if label == OBJECT and is_intransitive and asked.event.voice == "passive":
        if not asked.below(SUBJECT):
            yield from (Filler(node, 0.7) for node in pivot.below(SUBJECT))
    if label == SUBJECT and not asked.below(OBJECT, COMPLEMENT) and not pivot.below(SUBJECT):
        if asked.event.voice == "active":
            yield from (Filler(node, 0.7) for node in pivot.below(OBJECT))


def people_behind(verb: Node) -> Iterator[Filler]:
    """Who acts through a thing: *she wrote a letter condemning it*, *her letter condemned it*."""
    for thing in verb.below(SUBJECT) if verb.pos == "v" else ():
        if personhood(thing) < 0.5 and thing.pos == "n":
            behind = [] if is_concrete(thing) else thing.below(OWNER, "by")
            if is_untensed(verb) and verb.clause and thing not in verb.clause.below(SUBJECT):
                behind += verb.clause.below(SUBJECT)
            yield from (Filler(node, 0.75) for node in behind if personhood(node) > 0.5)


def _implied_subjects(verb: Node) -> Iterator[Filler]:
    """*A law to ban it*, *her plan to sell it*, *she was careful when lifting it*."""
    for group in verb.above(MEMBER):
        earlier = [other for other in members(group) if other.position < verb.position]
        yield from (Filler(node, 0.7) for other in earlier[-1:] for node in other.below(SUBJECT))
    for link in (link for holder in (verb, *verb.above(MEMBER)) for link in holder.up):
        if link.head.pos == "n" and link.label in (INFINITIVE, "for", "of"):
            owners = link.head.below(OWNER, "by")
            yield from (Filler(owner, 0.75) for owner in owners)
            if not owners and link.label != "of":
                yield Filler(link.head, 0.7)
        elif link.label != MEMBER and link.label not in CORE and verb.clause:
            yield from (Filler(node, 0.7) for node in verb.clause.below(SUBJECT))
