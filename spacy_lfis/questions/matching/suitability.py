"""Whether a word is the sort of thing that a question asks for, from 0 to 1."""

from spacy_lfis.questions import sorts
from spacy_lfis.questions.facts.polarity import is_negative
from spacy_lfis.questions.graph import (
    MEMBER,
    MODIFIER,
    PART,
    SAME,
    Node,
    identity,
    members,
    phrase,
)
from spacy_lfis.questions.reading.question import Asks, Gap, Question
from spacy_lfis.questions.words import DERIVED, NARROWER, is_value_of, likeness
from spacy_lfis.syntax.english import NEGATIVE_PRONOUNS, words

EXAMPLES = ("such_as", "including", "like")
_WELL_SORTED = words("noun.animal noun.plant noun.body")
"""Where WordNet's hierarchy is full enough to rule a word out."""


def suitability(question: Question, node: Node, gap: Gap) -> float:
    """For a word in the right role, which needs only not to be of the wrong sort."""
    asks, sort = question.asks, question.sort
    if node.name in NEGATIVE_PRONOUNS or (node.event is None and is_negative(node)):
        return 0.0
    if asks is Asks.WHO:
        fit = 0.0 if node.is_clause else 0.6 + 0.4 * max(map(sorts.personhood, identity(node)))
        # "Who is the mayor?" wants a name, and "Who is Mira?" a description.
        is_vague = gap.label == SAME and not (gap.pivot.is_name or _is_named(node))
        return fit * (0.8 if is_vague else 1.0)
    if asks is Asks.ACTION:
        return 1.0 if node.is_clause else 0.7
    if asks is Asks.EVENT:
        return float(node.is_clause or sorts.is_happening(node))
    if asks is Asks.NUMBER and gap.pivot is not sort:
        is_amount = sorts.is_measure(node) or node.name in sorts.VAGUE_AMOUNTS
        if sort is None and gap.pivot.pos == "n" and sorts.is_time(node):
            return float(gap.pivot.name in ("age", "length"))
        is_degree = node.pos == "r" and sort is None  # "How much did it rise?" "Sharply."
        return 1.0 if is_amount else 0.8 if sorts.numbers_of(node) or is_degree else 0.0
    if asks is Asks.WHEN and sort is not None:
        return _date_fit(sort, node)
    if sort is not None and node.pos == "a" and is_value_of(node, sort):
        return 1.0
    if asks in (Asks.WHAT, Asks.KIND) and sort is not None:
        return _sort_fit(sort, node) or _unknown_fit(sort, node)
    return 0.85 if asks is Asks.WHAT and sorts.personhood(node) == 1 else 1.0


def distinctiveness(question: Question, node: Node) -> float:
    """For a word in any role, which must plainly be of the right sort."""
    asks, sort = question.asks, question.sort
    if node.denied or node.is_clause or node.above(MEMBER):
        return 0.0
    if asks is Asks.WHEN:
        if not sorts.is_time(node) or any(sorts.is_time(link.head) for link in node.up):
            return float(sorts.is_year(node) and node.pos == "a")
        return (1.0 if sorts.is_date(node) else 0.75) * (_date_fit(sort, node) if sort else 1.0)
    if asks in (Asks.NUMBER, Asks.DEGREE):
        if sort is not None and sort.name.startswith("percent"):
            return float(node.name == "percent" or node.name.endswith("%"))
        if sort is not None and sort.name == "old":
            return float(_is_age(node))
        wholes = node.above(MODIFIER, PART)
        is_inner = any(sorts.is_measure(whole) or sorts.is_date(whole) for whole in wholes)
        is_inner = is_inner or (asks is Asks.NUMBER and sorts.is_time(node))
        # The number of one thing is no answer about another.
        counts_other = asks is Asks.NUMBER and any(whole.pos == "n" for whole in wholes)
        return 0.9 * (sorts.is_measure(node) and not is_inner) * (0.6 if counts_other else 1.0)
    if node.above(PART) or node.pos not in ("n", None):
        return 0.0
    if asks is Asks.WHERE:
        return 0.9 * (sorts.is_place(node) and bool(node.above("in", "at", "near", "on")))
    is_person = _is_named(node) and sorts.personhood(node) == 1
    if asks is Asks.WHO:
        return 0.85 * is_person
    if asks in (Asks.WHAT, Asks.KIND) and sort is not None:
        is_part = any(likeness(part, node) == 1 for part in sort.below(PART))
        return _sort_fit(sort, node) or 0.8 * (is_part or (is_person and _wants_person(sort)))
    return 0.0


def _is_age(node: Node) -> bool:
    """*At age 38*, *aged 38*, *a 38-year-old*."""
    is_marked = any(link.head.name in ("age", "aged") for link in node.up)
    return sorts.is_number(node) and (is_marked or node.name.endswith("old"))


def _wants_person(sort: Node) -> bool:
    return not sort.is_name and sorts.categories(sort)[:1] == ["noun.person"]


def _is_named(node: Node) -> bool:
    names = (same for member in members(node) for same in (*identity(member), *member.antecedents))
    return any(same.is_name for same in names)


def _date_fit(sort: Node, node: Node) -> float:
    if sort.name == "year":
        return float(any(map(sorts.is_year, phrase(node))))
    if any(word.name == sort.name for word in phrase(node)):
        return 1.0
    is_hour = sort.name == "time" and sorts.is_number(node)
    return 0.9 if is_hour or sorts.is_time(node) else 0.0


def _sort_fit(sort: Node, node: Node) -> float:
    """How clearly the text or WordNet says that the word is of this sort."""
    best = 0.0
    for member in members(node):
        for same in (*identity(member), *member.antecedents):
            if (value := likeness(sort, same)) >= NARROWER:
                best = max(best, 1.0 if value >= DERIVED else 0.95)
            elif same.is_name:
                around = (*same.below(PART), *same.above("of", *EXAMPLES))
                best = max(best, 0.9 * any(likeness(sort, word) >= DERIVED for word in around))
    return best


def _unknown_fit(sort: Node, node: Node) -> float:
    """WordNet lacks most names and many links, but *which city* is no question about a dog."""
    node = (members(node) or [node])[0]
    if node.is_clause or node.is_pronoun:
        return 0.6
    if sorts.is_date(node):
        return 0.3
    wanted, found = set(sorts.categories(sort)), set(sorts.categories(node))
    if node.is_name or not wanted or not found:
        return 0.85
    if wanted <= _WELL_SORTED or (sorts.is_concrete(sort) and not wanted & found):
        return 0.4
    return 0.8 if wanted & found else 0.65
