"""The times, places, reasons, manners and measures that a sentence gives for an event."""

from collections.abc import Iterator

from spacy_lfis.questions import sorts
from spacy_lfis.questions.facts.polarity import verb_behind
from spacy_lfis.questions.graph import (
    ALONGSIDE,
    COMPLEMENT,
    CORE,
    INFINITIVE,
    MEMBER,
    MODIFIER,
    OBJECT,
    OWNER,
    SUBJECT,
    Link,
    Node,
    described_by,
    is_untensed,
    members,
)
from spacy_lfis.questions.matching.ratings import RATINGS, REASONS, duration, frequency
from spacy_lfis.questions.matching.roles import Filler, bearers
from spacy_lfis.questions.reading.question import Asks
from spacy_lfis.syntax.english import words

_CAUSING = words("cause lead force prompt make result allow enable drive compel help")
Shared = tuple[Link, float]
"""A link, and how surely it holds of the word that is asked about."""

_SETTINGS = (Asks.WHEN, Asks.WHERE)
_MISPLACED = {
    Asks.WHY: words("because because_of due_to for") | {INFINITIVE},
    Asks.HOW: words("through via by with without"),
}
_THEREFORE = words("therefore thus hence consequently so thereby accordingly result consequence")
_MEANS = words("use base")
_STATES = words("verb.emotion verb.cognition verb.body verb.perception")
_PHASES = words("begin start continue keep manage happen go_on schedule due set seem appear")


def circumstances(pivot: Node, asks: Asks, sort: Node | None) -> Iterator[Filler]:
    rate = RATINGS[asks]
    if asks is Asks.DEGREE and sort is not None:
        rate = {"long": duration, "often": frequency}.get(sort.name, rate)
    for link, share in _links(pivot, asks):
        if fit := rate(link):
            yield Filler(link.dependent, fit * share, link)
    yield from _from_above(pivot, asks)
    if asks in (Asks.WHY, Asks.HOW):
        yield from _from_other_clauses(pivot, asks)


def _links(pivot: Node, asks: Asks) -> Iterator[Shared]:
    """The pivot's own links, and those of other words that may hold of it too."""
    for bearer, share in bearers(pivot):
        yield from ((link, share) for link in bearer.down)
    yield from _of_participants(pivot, asks)
    if not any(RATINGS[asks](link) >= 0.9 for link in pivot.down):
        yield from _of_conjuncts(pivot)
        yield from _of_complements(pivot)
        yield from _of_outer_clauses(pivot, 0.8 if asks in _SETTINGS else 0.6)


def _of_participants(pivot: Node, asks: Asks) -> Iterator[Shared]:
    """A parser may hang the verb's phrase on a noun after it."""
    for own in pivot.down:
        links = _noun_links(own.dependent)
        is_after = own.label not in (ALONGSIDE, MODIFIER) and not _is_fronted(own)
        if asks not in _SETTINGS:
            labels = _MISPLACED.get(asks, ()) if is_after else ()
            yield from ((link, 0.7) for link in links if link.label in labels)
        elif is_after or (own.label in (SUBJECT, OBJECT) and not described_by(pivot)):
            yield from ((link, 0.8 if is_after else 0.7) for link in links)
        if is_after and asks in _SETTINGS:  # "Support for his views on trade in Chicago".
            for link in links:
                yield from ((inner, 0.65) for inner in _noun_links(link.dependent))
    for noun in pivot.above(MODIFIER) if pivot.pos == "a" and asks in _SETTINGS else ():
        yield from ((link, 0.7) for link in _noun_links(noun))


def _of_conjuncts(pivot: Node) -> Iterator[Shared]:
    """*In May she came and he left*; *she washed and dried it with care*."""
    for other in _conjuncts(pivot) if pivot.is_clause else ():
        is_shared = other.below(SUBJECT) == pivot.below(SUBJECT)
        for link in _adjuncts(other):
            if _is_fronted(link) and other.position < pivot.position:
                yield link, 0.8
            elif is_shared:
                yield link, 0.75 if abs(other.position - pivot.position) < 20 else 0.55


def _of_complements(pivot: Node) -> Iterator[Shared]:
    """The words after *agreed to return it* may go with either verb."""
    for verb in pivot.below(COMPLEMENT):
        if pivot.name in _PHASES or is_untensed(verb):
            yield from ((link, 0.75 if pivot.name in _PHASES else 0.65) for link in _adjuncts(verb))


def _of_outer_clauses(inner: Node, share: float) -> Iterator[Shared]:
    while (outer := _shares_setting_with(inner)) and share > 0.5:
        fronted = [n for other in _conjuncts(outer) for n in _adjuncts(other) if _is_fronted(n)]
        for link in (*_adjuncts(outer), *fronted):
            if inner not in members(link.dependent):
                yield link, share
        inner, share = outer, share - 0.1


def _conjuncts(verb: Node) -> list[Node]:
    return [other for group in verb.above(MEMBER) for other in members(group) if other is not verb]


def _adjuncts(verb: Node) -> list[Link]:
    return [link for link in verb.down if link.label not in CORE]


def _is_fronted(link: Link) -> bool:
    return link.dependent.position < link.head.position


def _noun_links(noun: Node) -> list[Link]:
    nouns = [node for node in members(noun) if node.pos == "n"]
    nouns += [inner for node in nouns for inner in node.below("of")]
    links = (link for node in nouns for link in node.down)
    return [link for link in links if link.marker or link.label == OWNER]  # "This year's race".


def _shares_setting_with(pivot: Node) -> Node | None:
    """*In May she began to paint* dates the painting; *in May she sold what he painted* not."""
    if pivot.pos == "n":
        return pivot.clause if pivot.clause in pivot.above(OBJECT, SUBJECT) else None
    if pivot.pos == "a" and not pivot.event:
        return pivot.clause if pivot.name.endswith("ing") else None
    pivot = verb_behind(pivot)
    if pivot.event is None or (described_by(pivot) and not pivot.written.endswith("ing")):
        return None
    holders = (pivot, *pivot.above(MEMBER))
    if pivot.event.tense and not any(n.above("when", "while", "as") for n in holders):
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
        elif asks is Asks.WHEN and label in ("while", "when") and head.is_clause:
            yield Filler(head, 0.55)  # "She fell while running": she ran when she fell.
        elif asks is Asks.WHY and label in ("so", "why"):
            yield Filler(head, 0.9)
        elif asks in (Asks.WHY, Asks.HOW) and head.name in _CAUSING:
            if label in (COMPLEMENT, OBJECT, "to", "in"):
                yield from (Filler(cause, 0.75) for cause in head.below(SUBJECT))
        elif asks is Asks.HOW and label == INFINITIVE and head.pos == "v":
            yield Filler(head, 0.7)
        elif asks is Asks.HOW and label in (INFINITIVE, "for") and head.pos == "n":
            if sorts.personhood(head) < 0.5 and head.name not in (*REASONS, "way"):
                yield Filler(head, 0.6)  # "A drug for treating it."
        elif asks is Asks.WHY and label in ("by", "through") and head.is_clause:
            yield Filler(head, 0.7)  # "She won by cheating": she cheated to win.
        elif asks in (Asks.WHY, Asks.HOW) and label == ALONGSIDE:
            if pivot.position > head.position:  # "The dam broke, flooding the town."
                yield Filler(head, 0.6)


def _from_other_clauses(pivot: Node, asks: Asks) -> Iterator[Filler]:
    """A reason or a means that no preposition or subordinator marks."""
    if asks is Asks.WHY and pivot.name in _CAUSING and pivot.below(COMPLEMENT):
        yield from (Filler(cause, 0.7) for cause in pivot.below(SUBJECT))
    for noun in pivot.below(OBJECT):
        for verb in noun.above(SUBJECT, OBJECT):
            if verb.position > noun.position > pivot.position and is_untensed(verb):
                if verb.name in _MEANS:  # "Sorted the files using a script."
                    yield Filler(verb, 0.7 if asks is Asks.HOW else 0.55)
                elif asks is Asks.WHY and verb.written.endswith("ing"):  # "Sent a note asking."
                    yield Filler(verb, 0.55 * (verb not in pivot.below(COMPLEMENT)))
    others = _conjuncts(pivot) + pivot.above(ALONGSIDE) + pivot.below(ALONGSIDE)
    earlier = [other for other in others if other.position < pivot.position and other.event]
    if previous := max(earlier, key=lambda other: other.position, default=None):
        marks = {word.name for word in (*pivot.below(MODIFIER), *pivot.below("as"))}
        if marks & _THEREFORE:
            yield Filler(previous, 0.9 if asks is Asks.WHY else 0.6)
        elif asks is Asks.WHY and _is_prompted_by(pivot, previous):
            yield Filler(previous, 0.55)


def _is_prompted_by(deed: Node, earlier: Node) -> bool:
    """*She was tired and went to bed*: one's state, or what befell one, and then one's deed."""
    assert earlier.event is not None
    is_passive = earlier.event.voice == "passive"
    is_state = earlier.name == "be" or not _STATES.isdisjoint(sorts.categories(earlier)[:1])
    is_same = earlier.below(OBJECT if is_passive else SUBJECT) == deed.below(SUBJECT)
    is_joined = any(group.name == "and" for group in deed.above(MEMBER))
    return is_joined and is_same and (is_passive or is_state) and deed.name not in ("be", "have")
