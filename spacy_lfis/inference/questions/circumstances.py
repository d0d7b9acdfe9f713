"""The times, places, reasons, manners and measures that a sentence gives for an event."""

from collections.abc import Callable, Iterator

from spacy_lfis.inference.questions import sorts
from spacy_lfis.inference.questions.graph import (
    ALONGSIDE,
    BARE,
    COMPLEMENT,
    CORE,
    INFINITIVE,
    MEMBER,
    MODIFIER,
    OBJECT,
    OWNER,
    PART,
    SAME,
    SUBJECT,
    Link,
    Node,
    described_by,
    members,
)
from spacy_lfis.inference.questions.question import Asks
from spacy_lfis.inference.questions.roles import Filler, bearers
from spacy_lfis.syntax.english import words

_TEMPORAL = words(
    "during after before until till since when while whilst once as_soon_as upon following "
    "prior_to whenever amid as_of"
)
_TIME_ADVERBS = words(
    "now currently presently today recently previously formerly earlier early later late soon "
    "originally initially eventually finally immediately subsequently afterwards afterward ago "
    "historically traditionally already shortly overnight thereafter lately since once"
)
_ROUNDS = words("half round set lap inning stage phase life history reign")
_FREQUENCIES = words(
    "often always usually sometimes rarely seldom frequently occasionally daily weekly monthly "
    "yearly annually regularly twice typically ordinarily normally generally commonly"
)
_LOCATIVE = words(
    "in at on near inside outside within throughout across around above below under over beneath "
    "behind beside between along among off onto into through next_to in_front_of where"
)
_PLACE_ADVERBS = words(
    "here there home abroad overseas everywhere worldwide elsewhere nearby outside inside indoors "
    "outdoors upstairs downstairs north south east west locally globally underground ashore "
    "internationally nationwide away back"
)
_CAUSAL = words("because because_of due_to owing_to thanks_to so_that")
_CAUSING = words("cause lead force prompt make result allow enable drive compel help")
_REASONS = words(
    "response result reaction order effort attempt bid light behalf honor honour protest"
)
_IDIOMS = words("addition fact case name way term general particular contrast turn")
_PHASES = words("begin start continue keep manage happen go_on schedule due set seem appear")
_NOT_MANNERS = words(
    "also however then only just even still therefore thus never too so instead moreover indeed "
    "furthermore yet again as_well in_fact of_course for_example perhaps probably possibly when "
    "where why how meanwhile nevertheless additionally though actually reportedly allegedly else"
)


def circumstances(pivot: Node, asks: Asks, sort: Node | None) -> Iterator[Filler]:
    rate = _RATINGS[asks]
    if asks is Asks.DEGREE and sort is not None:
        rate = {"long": _duration, "often": _frequency}.get(sort.name, rate)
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
    return any(_RATINGS[asks](link) >= 0.9 for link in pivot.down)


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


def _time(link: Link) -> float:
    node, label = link.dependent, link.label
    if label == MODIFIER and node.pos == "r":
        return 0.9 if node.name in _TIME_ADVERBS else 0.8 if node.name in _FREQUENCIES else 0.0
    if label in (MODIFIER, PART, SAME, OWNER, "of"):
        return 0.85 if sorts.is_date(node) and link.head.pos == "n" else 0.0
    if label in CORE:
        return 0.7 if sorts.is_date(node) and node.position > link.head.position else 0.0
    if sorts.is_time(node):
        return {"for": 0.7, "to": 0.7, "with": 0.0, "per": 0.0}.get(label, 1.0)
    if label in _TEMPORAL or (label == "in" and node.name in _ROUNDS):
        return 0.95
    if node.is_clause:
        return {"as": 0.75, "if": 0.7}.get(label, 0.0)
    if label in ("in", "at", "on") and not sorts.is_place(node):
        return 0.7 if sorts.is_happening(node) else 0.0
    return 0.0


def _place(link: Link) -> float:
    node, label = link.dependent, link.label
    if label == MODIFIER:
        return 0.9 if node.name in _PLACE_ADVERBS and node.pos == "r" else 0.0
    if node.name in _REASONS or node.name in _IDIOMS:
        return 0.0
    if sorts.is_time(node) or (node.is_clause and label != "where"):
        return 0.0
    if label in _LOCATIVE:
        return 1.0 if sorts.is_place(node) else 0.85
    if label in ("to", "toward", "towards", "from", "out_of"):
        return (0.9 if sorts.is_place(node) else 0.75) - 0.05 * (label == "from")
    return 0.65 if label == OBJECT and sorts.is_place(node) and node.is_name else 0.0


def _reason(link: Link) -> float:
    node, label = link.dependent, link.label
    if label in _CAUSAL or (node.name in _REASONS and label in ("in", "as", "on")):
        return 1.0
    if label == INFINITIVE:
        return 0.95
    if node.is_clause:
        is_infinitive = node.event is not None and not node.event.tense
        if label == COMPLEMENT and is_infinitive and link.head.event:
            return 0.7 if link.head.below(OBJECT) else 0.0
        return {"since": 0.9, "as": 0.85, "for": 0.9, "so": 0.8, "after": 0.7, "if": 0.65,
                "when": 0.6, ALONGSIDE: 0.65}.get(label, 0.0)  # fmt: skip
    if sorts.is_time(node) or (label == "for" and sorts.personhood(node) == 1):
        return 0.0
    return {"for": 0.85, "over": 0.65, "following": 0.65, "after": 0.65}.get(label, 0.0)


def _manner(link: Link) -> float:
    node, label = link.dependent, link.label
    if label == MODIFIER:
        others = (_NOT_MANNERS, _TIME_ADVERBS, _PLACE_ADVERBS)
        if node.pos != "r" or any(node.name in other for other in others):
            return 0.0
        return 0.95 if node.name.endswith("ly") and node.name not in _FREQUENCIES else 0.7
    if sorts.is_time(node):
        return 0.0
    if label == "by":
        return 1.0 if node not in link.head.below(SUBJECT) else 0.7 * (sorts.personhood(node) < 0.5)
    if label == "with" and sorts.personhood(node) == 1:
        return 0.6
    if label == ALONGSIDE:
        return 0.95 if node.name == "use" else 0.7
    if label == COMPLEMENT:
        return 0.8 if node.pos == "a" else 0.0
    if label in ("in", "on", "at", "under", "into", "from"):
        return 0.7 if label == "in" and not sorts.is_place(node) else 0.5
    return {"through": 0.95, "via": 0.95, "with": 0.9, "without": 0.9, "as": 0.85, "like": 0.85,
            "as_if": 0.9, "according_to": 0.7}.get(label, 0.0)  # fmt: skip


def _measure(link: Link) -> float:
    node = link.dependent
    if sorts.is_measure(node):
        return 1.0 if link.label != SUBJECT else 0.0
    return 0.7 if link.label == MODIFIER and node.pos == "r" and _manner(link) else 0.0


def _duration(link: Link) -> float:
    node = link.dependent
    if link.label in ("until", "till", "since", "throughout"):
        return 0.9
    if sorts.is_time(node) and not sorts.is_date(node):
        return float(link.label in ("for", "over", BARE, OBJECT))
    return 0.9 if sorts.is_measure(node) and link.label != SUBJECT else 0.0


def _frequency(link: Link) -> float:
    node = link.dependent
    determiner = node.entity.determiner if node.entity else None
    is_regular = determiner in ("every", "each") and sorts.is_time(node)
    return float(is_regular or node.name in _FREQUENCIES or node.name in ("time", "once", "never"))


_RATINGS: dict[Asks, Callable[[Link], float]] = {
    Asks.WHEN: _time,
    Asks.WHERE: _place,
    Asks.WHY: _reason,
    Asks.HOW: _manner,
    Asks.DEGREE: _measure,
    Asks.NUMBER: _measure,
}
