"""How well a link gives a time, a place, a reason, a manner or a measure, from 0 to 1."""

from collections.abc import Callable

from spacy_lfis.questions import sorts
from spacy_lfis.questions.graph import (
    ALONGSIDE,
    BARE,
    COMPLEMENT,
    CORE,
    INFINITIVE,
    MODIFIER,
    OBJECT,
    OWNER,
    PART,
    SAME,
    SUBJECT,
    Link,
    is_untensed,
)
from spacy_lfis.questions.reading.question import Asks
from spacy_lfis.questions.reading.wording import PREPOSITIONS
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
_ORDERING = words("then still first again before next yet")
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
    "internationally nationwide inland offshore aboard upstream downstream"
)
_DIRECTIONS = words("away back up down around forward ahead along aside out")
_REACHING = words("enter reach approach leave visit cross tour invade flee")
_CAUSAL = words("because because_of due_to owing_to thanks_to so_that")
REASONS = words(
    "response result reaction order effort attempt bid light behalf honor honour protest suspicion "
    "behest request precaution consequence charge ground account hope retaliation connection "
    "recognition preparation support purpose aim intention"
)
_WAYS = words("manner fashion respect language style")
_IDIOMS = words("addition fact case name way term general particular contrast turn")
_NOT_MANNERS = words(
    "also however then only just even still therefore thus never too so instead moreover indeed "
    "furthermore yet again as_well in_fact of_course for_example perhaps probably possibly when "
    "where why how meanwhile nevertheless additionally though actually reportedly allegedly else"
)
_BEFORE_CAUSING_CLAUSES = {
    "since": 0.9, "for": 0.9, "as": 0.85, "so": 0.8, "given": 0.8, "after": 0.7, "if": 0.65,
    ALONGSIDE: 0.65, "when": 0.6, "unless": 0.6,
}  # fmt: skip
_BEFORE_CAUSES = {
    "for": 0.85, "given": 0.85, "over": 0.65, "following": 0.65, "after": 0.65, "amid": 0.65,
    "out_of": 0.6,
}  # fmt: skip
_BEFORE_MANNERS = {
    "through": 0.95, "via": 0.95, "with": 0.9, "without": 0.9, "as_if": 0.9, "as": 0.85,
    "like": 0.85, "according_to": 0.7, "due_to": 0.55, "despite": 0.55, "against": 0.55,
}  # fmt: skip


def _time(link: Link) -> float:
    node, label = link.dependent, link.label
    if label == MODIFIER and node.pos == "r":
        if node.name in _ORDERING:
            return 0.55
        return 0.9 if node.name in _TIME_ADVERBS else 0.8 if node.name in _FREQUENCIES else 0.0
    if sorts.is_time(node) and (label == OWNER or (label == "of" and link.head.pos == "v")):
        return 0.85
    if label in (MODIFIER, PART, SAME, "of"):
        return 0.85 if sorts.is_date(node) and link.head.pos == "n" else 0.0
    if label in CORE:
        return 0.7 if sorts.is_date(node) and node.position > link.head.position else 0.0
    if sorts.is_time(node):
        return {"for": 0.7, "to": 0.7, "with": 0.0, "per": 0.0}.get(label, 1.0)
    if label == "at" and sorts.is_number(node) and not node.down:  # "At nine".
        return 0.8
    if label in _TEMPORAL or (label == "in" and node.name in _ROUNDS):
        return 0.95
    if node.is_clause:
        if label == ALONGSIDE:  # "Speaking in Rome, she resigned."
            return 0.55 * (is_untensed(node) and node.position < link.head.position)
        return {"as": 0.75, "if": 0.7}.get(label, 0.0)
    if label in ("in", "at", "on") and not sorts.is_place(node) and node.name not in _IDIOMS:
        return 0.7 if sorts.is_happening(node) else 0.0
    return 0.0


def _place(link: Link) -> float:
    node, label = link.dependent, link.label
    if label == MODIFIER:
        if node.pos != "r":
            return 0.0
        is_direction = node.name in _DIRECTIONS or node.name.endswith(("ward", "wards"))
        return 0.9 if node.name in _PLACE_ADVERBS else 0.7 * is_direction
    if node.name in REASONS or node.name in _IDIOMS:
        return 0.0
    if sorts.is_time(node) or (node.is_clause and label != "where"):
        return 0.0
    if label in _LOCATIVE and node.name not in _WAYS:
        return 1.0 if sorts.is_place(node) else 0.85
    if label in ("to", "toward", "towards", "from", "out_of"):
        return (0.9 if sorts.is_place(node) else 0.75) - 0.05 * (label == "from")
    if label == OBJECT and sorts.is_place(node):
        return 0.8 if link.head.name in _REACHING else 0.65 * (node.entity_type == "place")
    return 0.0


def _reason(link: Link) -> float:
    node, label = link.dependent, link.label
    if label in _CAUSAL:
        return 1.0
    if node.name in REASONS and label in ("in", "as", "on", "at", "for", "with"):
        return 1.0 if node.down or node.name == "precaution" else 0.0
    if label == INFINITIVE:
        return 0.95
    if node.is_clause:
        if label == COMPLEMENT and is_untensed(node) and link.head.event:
            return 0.7 if link.head.below(OBJECT) else 0.0
        return _BEFORE_CAUSING_CLAUSES.get(label, 0.0)
    is_occasion = label == "for" and node.below("of")  # "For the start of the race".
    if sorts.is_time(node) and not is_occasion:
        return 0.0
    if label == "for" and sorts.personhood(node) == 1:
        return 0.55
    return _BEFORE_CAUSES.get(label, 0.0)


def _manner(link: Link) -> float:
    node, label = link.dependent, link.label
    if label == MODIFIER:
        others = (_NOT_MANNERS, _TIME_ADVERBS, _PLACE_ADVERBS)
        if any(node.name in other for other in others) or node.name in PREPOSITIONS:
            return 0.0
        if node.pos != "r":  # "A careful search".
            return 0.65 * (link.head.pos == "n" and not sorts.is_number(node))
        return 0.95 if node.name.endswith("ly") and node.name not in _FREQUENCIES else 0.7
    if sorts.is_time(node) or node.name == "addition" or (node.name in REASONS and label != "with"):
        return 0.0
    if label == "by":
        is_agent = node in link.head.below(SUBJECT)
        return 1.0 if not is_agent else 0.7 if sorts.personhood(node) < 0.5 else 0.55
    if label == BARE:  # "Won 3-1", "did it her own way".
        return 0.7 * (sorts.is_number(node) or node.name == "way")
    if label == "with" and sorts.personhood(node) == 1:
        return 0.6
    if label == ALONGSIDE:
        return 0.95 if node.name == "use" else 0.7
    if label == COMPLEMENT:
        return 0.8 if node.pos == "a" else 0.0
    if label in ("in", "on", "at", "under", "into", "from"):
        return 0.7 if label == "in" and not sorts.is_place(node) else 0.55
    return _BEFORE_MANNERS.get(label, 0.0)


def _measure(link: Link) -> float:
    node = link.dependent
    if sorts.is_measure(node):
        return 1.0 if link.label != SUBJECT else 0.0
    if link.label in (OBJECT, BARE, "by") and (sorts.numbers_of(node) or node.name == "lot"):
        return 0.8
    is_degree = link.label == MODIFIER and node.pos == "r" and node.name not in _ORDERING
    return 0.7 * bool(is_degree and _manner(link))


def duration(link: Link) -> float:
    node = link.dependent
    if link.label in ("until", "till", "since", "throughout"):
        return 0.9
    if sorts.is_time(node) and link.label in ("from", "between", "beyond", "during", "through"):
        return 0.7
    if sorts.is_time(node) and not sorts.is_date(node):
        return float(link.label in ("for", "over", BARE, OBJECT))
    return 0.9 if sorts.is_measure(node) and link.label != SUBJECT else 0.0


def frequency(link: Link) -> float:
    node = link.dependent
    determiner = node.entity.determiner if node.entity else None
    is_regular = determiner in ("every", "each") and sorts.is_time(node)
    return float(is_regular or node.name in _FREQUENCIES or node.name in ("time", "once", "never"))


RATINGS: dict[Asks, Callable[[Link], float]] = {
    Asks.WHEN: _time,
    Asks.WHERE: _place,
    Asks.WHY: _reason,
    Asks.HOW: _manner,
    Asks.DEGREE: _measure,
    Asks.NUMBER: _measure,
}
