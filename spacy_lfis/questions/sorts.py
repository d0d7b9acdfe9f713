"""What sort of thing a word stands for: a time, a place, a person or an amount."""

import re

from spacy_lfis.lexicon import relations
from spacy_lfis.questions.graph import (
    MODIFIER,
    OWNER,
    PART,
    SAME,
    Node,
    members,
    pieces,
)
from spacy_lfis.questions.words import PRONOUNS, is_a, senses_of
from spacy_lfis.syntax.english import CALENDAR_NAMES, TIME_NOUNS, words

_YEAR = re.compile(r"(mid-|c\.)?(1\d|20)\d\d(s|[-–/]\d+)?|'?\d0s")
_CLOCK = re.compile(r"\d\d?:\d\d.*|\d\d?_?[ap]\.?m\.?|\d\d?(st|nd|rd|th)")
_NUMERAL = re.compile(r"[$£€~]?\d[\d,.½–\-/]*%?")
_NUMBERS = words(
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety "
    "hundred thousand million billion trillion dozen half"
)
VAGUE_AMOUNTS = words("many much few several most numerous little lot majority")
_TIMES = TIME_NOUNS | words(
    "era period age past future present date beginning end start millennium ad bc bce ce utc gmt "
    "a.m p.m am pm eve aftermath occasion childhood lifetime"
)
_STRETCHES = words("part middle half turn course most much rest")
_PLACES = ("noun.location", "noun.object")
_CONCRETE = words(
    "noun.animal noun.plant noun.body noun.person noun.location noun.food noun.artifact"
)
_HAPPENINGS = ("noun.act", "noun.event", "noun.process")
_PEOPLE = words("who whom someone somebody everyone everybody anyone no_one nobody one those both")
_DEFINITE = words("the this that these those")
_RANKS = words("first second third fourth fifth last final only most least")
_UNITS = words("% percent per_cent $ £ € cent dollar euro pound degree point time")


def categories(node: Node) -> list[str]:
    """WordNet's lexicographer files for the word's likely senses."""
    if node.pos not in ("n", "v"):
        return []
    return [relations.category(s.synset) for s in senses_of(node.name, node.pos, node.is_name)]


def is_year(node: Node) -> bool:
    return any(_YEAR.fullmatch(word) for word in node.name.split("_"))


def is_date(node: Node) -> bool:
    """A point on the calendar or the clock."""
    return any(
        is_year(word) or not CALENDAR_NAMES.isdisjoint(pieces(word.name))
        for member in members(node)
        for word in (member, *member.below(SAME))
    ) or bool(_CLOCK.fullmatch(node.name))


def is_time(node: Node) -> bool:
    if node.pos not in ("n", None) or node.is_clause:
        return False
    return is_date(node) or any(
        pieces(member.name)[-1] in _TIMES
        or categories(member)[:1] == ["noun.time"]
        or (member.name in _STRETCHES and any(map(is_date, member.below("of"))))
        for member in members(node)
    )


def is_number(node: Node) -> bool:
    return bool(_NUMERAL.fullmatch(pieces(node.name)[0])) or pieces(node.name)[0] in _NUMBERS


def is_ranking(node: Node) -> bool:
    """*First*, *oldest*, *most*: a word that picks one out of all."""
    is_superlative = node.written.endswith("est") and node.written.lower() != node.name
    return node.pos == "a" and (is_superlative or node.name in _RANKS)


def numbers_of(node: Node) -> list[Node]:
    """The words that count a noun."""
    return [
        word
        for word in node.below(MODIFIER, PART)
        if word.position < node.position
        and (word.name in VAGUE_AMOUNTS or any(map(is_number, members(word))))
    ]


def is_measure(node: Node) -> bool:
    """*Three miles*, *12%*, *$5*."""
    if is_number(node):
        return not is_year(node)
    is_unit = node.name in _UNITS or {"noun.quantity", "noun.time"} & set(categories(node))
    return bool(is_unit and any(map(is_number, node.below(MODIFIER, PART))))


def is_happening(node: Node) -> bool:
    """A noun for an event, such as *war* or *arrival*."""
    return not set(categories(node)[:2]).isdisjoint(_HAPPENINGS)


def is_concrete(node: Node) -> bool:
    found = categories(node)
    return bool(found) and set(found) <= _CONCRETE


def is_definite(noun: Node) -> bool:
    is_marked = noun.entity is not None and noun.entity.determiner in _DEFINITE
    return noun.is_name or noun.is_pronoun or is_marked or bool(noun.below(OWNER))


def is_place(node: Node) -> bool:
    node = (members(node) or [node])[0]
    found = categories(node)
    if node.is_name and not found:
        return node.entity_type in (None, "place") and not is_date(node)
    is_built = any(is_a(node, kind) for kind in ("structure", "facility", "way", "institution"))
    return is_built or not set(found).isdisjoint(_PLACES)


def personhood(node: Node) -> float:
    """How likely the word is to stand for people, or for a body that acts as they do."""
    node = (members(node) or [node])[0]
    if node.pos is None:
        if node.name in PRONOUNS:
            return {"it": 0.1, "they": 0.7}.get(PRONOUNS[node.name], 1.0)
        return 1.0 if node.name in _PEOPLE else 0.5
    if node.pos != "n" or is_time(node):
        return 0.0
    found = categories(node)
    if node.is_name:
        is_person = "noun.person" in found or (not found and node.entity_type is None)
        return 1.0 if is_person or node.entity_type == "person" else 0.7
    if found[:1] == ["noun.person"] or is_a(node, "person") or is_a(node, "people"):
        return 1.0
    if not found or is_number(node) or "noun.animal" in found or "noun.group" in found:
        return 0.7
    return 0.1
