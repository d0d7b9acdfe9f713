"""The times, places, reasons, manners and measures that a sentence gives for an event."""

from collections.abc import Iterator

from spacy_lfis.inference.questions import sorts
from spacy_lfis.inference.questions.facts.graph import (
    ALONGSIDE,
    COMPLEMENT,
    CORE,
    INFINITIVE,
    MEMBER,
    MODIFIER,
    OBJECT,
    SUBJECT,
    Link,
    Node,
    described_by,
    members,
)
from spacy_lfis.inference.questions.matching.ratings import RATINGS, duration, frequency
from spacy_lfis.inference.questions.matching.roles import Filler, bearers
from spacy_lfis.inference.questions.reading.question import Asks
from spacy_lfis.syntax.english import words

_CAUSING = words("cause lead force prompt make result allow enable drive compel help")
_PHASES = words("begin start continue keep manage happen go_on schedule due set seem appear")


def circumstances(pivot: Node, asks: Asks, sort: Node | None) -> Iterator[Filler]:
    rate = RATINGS[asks]
    if asks is Asks.DEGREE and sort is not None:
        rate = {"long": duration, "often": frequency}.get(sort.name, rate)
    for link, share in _links(pivot, asks):
        if fit := rate(link):
            yield Filler(link.dependent, fit * share, link)
    yield from _from_above(pivot, asks)


def _links(pivot: Node, asks: Asks) -> Iterator[tuple[Link, float]]:
    """The pivot's own links, and those of the words that share its setting."""
    for bearer, share in bearers(pivot):
        yield from ((link, share) for link in bearer.down)
    is_setting = asks in (Asks.WHEN, Asks.WHERE)
    if is_setting:
        for link in pivot.down:
            # A parser may hang the verb's time or place on a noun after it.
            if link.label not in (ALONGSIDE, MODIFIER) and link.dependent.position > pivot.position:
                yield from ((inner, 0.8) for inner in _noun_links(link.dependent))
            elif link.label in (SUBJECT, OBJECT) and not described_by(pivot):
                yield from ((inner, 0.7) for inner in _noun_links(link.dependent))
    for group in pivot.above(MEMBER) if pivot.is_clause else ():
        for other in members(group):
            is_shared = other.below(SUBJECT) == pivot.below(SUBJECT)
            for link in other.down if other is not pivot else ():
                if _is_fronted(link) and other.position < pivot.position:
                    if link.label not in CORE and not _has_own(pivot, asks):
                        yield link, 0.8
                elif is_shared and link.label not in CORE and not _has_own(pivot, asks):
                    yield link, 0.75 if abs(other.position - pivot.position) < 20 else 0.55
    if _has_own(pivot, asks):
        return
    if pivot.name in _PHASES:
        for verb in pivot.below(COMPLEMENT):
            yield from ((link, 0.75) for link in verb.down if link.label not in CORE)
    inner, share = pivot, 0.8 if is_setting else 0.6
    while (outer := _shares_setting_with(inner)) and share > 0.5:
        partners = [other for group in outer.above(MEMBER) for other in members(group)]
        fronted = [n for other in partners for n in other.down if _is_fronted(n)]
        for link in (*outer.down, *fronted):
            if link.label not in CORE and inner not in members(link.dependent):
                yield link, share
        inner, share = outer, share - 0.1


def _is_fronted(link: Link) -> bool:
    return link.dependent.position < link.head.position


def _has_own(pivot: Node, asks: Asks) -> bool:
    return any(RATINGS[asks](link) >= 0.9 for link in pivot.down)


def _noun_links(noun: Node) -> list[Link]:
    nouns = [node for node in members(noun) if node.pos == "n"]
    nouns += [inner for node in nouns for inner in node.below("of")]
    return [link for node in nouns for link in node.down if link.marker]


def _shares_setting_with(pivot: Node) -> Node | None:
    """*In May she began to paint* dates the painting; *in May she sold what he painted* not."""
    if pivot.pos == "n":
        return pivot.clause if pivot.clause in pivot.above(OBJECT, SUBJECT) else None
    if pivot.pos == "a" and not pivot.event:
        return pivot.clause if pivot.name.endswith("ing") else None
    if pivot.event is None or (described_by(pivot) and not pivot.written.endswith("ing")):
        return None
    if pivot.event.tense and not (pivot.above("when", "while", "as") and pivot.pos == "v"):
        return None
    links = [link for holder in (pivot, *pivot.above(MEMBER)) for link in holder.up]
    return None if any(link.label in ("after", "before") for link in links) else pivot.clause


def _from_above(pivot: Node, asks: Asks) -> Iterator[Filler]:
    """Where the event depends on its circumstance: *the town where she lives*."""
    for link in (link for holder in (pivot, *pivot.above(MEMBER)) for link in holder.up):
        head, label = link.head, link.label
        if asks is Asks.WHERE and label == "where":
            if head.pos == "n" and not sorts.is_time(head):
                yield Filler(head, 0.95)
            elif verb := head.clause if head.pos == "n" else head:
                places = filter(sorts.is_place, verb.below("in", "at", "to", OBJECT))
                yield from (Filler(place, 0.75) for place in places)
        elif asks is Asks.WHEN and label in ("when", "that") and sorts.is_time(head):
            yield Filler(head, 0.95)
        elif asks is Asks.WHY and label in ("so", "why"):
            yield Filler(head, 0.9)
        elif asks in (Asks.WHY, Asks.HOW) and head.name in _CAUSING:
            if label in (COMPLEMENT, OBJECT, "to", "in"):
                yield from (Filler(cause, 0.75) for cause in head.below(SUBJECT))
        elif asks is Asks.HOW and label == INFINITIVE and head.pos == "v":
            yield Filler(head, 0.7)
        elif asks is Asks.WHY and label == ALONGSIDE and pivot.position > head.position:
            yield Filler(head, 0.6)
