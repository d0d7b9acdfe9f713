"""The stretch of text that gives a word as an answer."""

import re

from spacy_lfis.questions import sorts
from spacy_lfis.questions.extents import (
    Extent,
    clause_extent,
    last_end,
    noun_extent,
    phrase_start,
    text_around,
)
from spacy_lfis.questions.graph import (
    COMPLEMENT,
    MODIFIER,
    OBJECT,
    PART,
    SAME,
    Link,
    Node,
    apposed,
    members,
    phrase,
)
from spacy_lfis.questions.matching.matches import Match
from spacy_lfis.questions.reading.question import Asks, Question
from spacy_lfis.questions.words import PRONOUNS
from spacy_lfis.syntax.english import words

_BOUND = re.compile(r"\b((more|fewer|less) than|at (least|most)|up to|over|under|about) $", re.I)
_REST_OF_WORD = re.compile(r"[^\W_]+\b")
_YEAR = re.compile(r"\b(1\d|20)\d\d\b")
_WITH_SMALL_CLAUSE = words(
    "see hear watch show make let have allow enable cause want expect report"
)


def answer_extent(match: Match, question: Question) -> Extent:
    node = match.node
    antecedent = next(iter(node.antecedents), None) if node.name in PRONOUNS else None
    if antecedent and (question.asks is not Asks.WHO or sorts.personhood(antecedent) > 0.5):
        return noun_extent(next((n for n in apposed(antecedent) if n.is_name), antecedent), match)
    start, end = clause_extent(node, match) if node.is_clause else noun_extent(node, match)
    if question.asks is Asks.WHEN and question.sort and question.sort.name == "year":
        if year := _YEAR.search(text_around(node, start, max(end, last_end(phrase(node))))):
            return start + year.start(), start + year.end()
    start, end = _asked_start(node, question, start), _asked_end(match, question, end)
    is_named = question.asks is Asks.NUMBER or (question.asks is Asks.WHEN and question.sort)
    if match.link is not None and not is_named:
        start, end = _with_marker(match.link, start, end)
    rest = _REST_OF_WORD.match(text_around(node, end, end + 3))
    return start, end + (rest.end() if rest else 0)


def _asked_start(node: Node, question: Question, start: int) -> int:
    """An action begins at its verb, and a number at its *fewer than*."""
    own = (members(node) or [node])[0].predicate.start_char
    if question.asks is Asks.ACTION and node.is_clause:
        is_passive = text_around(node, own - len(" be "), own) == " be "
        return max(start, own - len("be ") if is_passive else own)
    if sorts.is_number(node) and not sorts.is_year(node):
        if bound := _BOUND.search(text_around(node, own - 16, own)):
            return min(start, own - len(bound.group()))
    return start


def _asked_end(match: Match, question: Question, end: int) -> int:
    """Where the words before a noun give the number or the kind, its tail is left off."""
    node = match.node
    if clause := _small_clause(match, question):
        return max(end, clause_extent(clause, match)[1])
    is_sort = question.sort is not None and question.sort.name == node.name
    is_kind = is_sort and node.below(MODIFIER, PART) and not (node.is_name or node.below(SAME))
    is_count = question.asks is Asks.NUMBER and node.below("of")
    return node.predicate.end_char if is_kind or is_count else end


def _small_clause(match: Match, question: Question) -> Node | None:
    """*What did she see?* is answered by *the boat sink*, and *Who did she see?* by the noun."""
    if question.asks is not Asks.WHAT or question.sort is not None:
        return None
    if any(gap.label != OBJECT or gap.pivot.below(COMPLEMENT) for gap in question.gaps):
        return None
    noun = match.node
    verbs = [
        verb
        for verb in noun.above(OBJECT)
        if verb in match.asked and verb.name in _WITH_SMALL_CLAUSE
    ]
    clauses = (clause for verb in verbs for clause in verb.below(COMPLEMENT))
    return next((n for n in clauses if n.is_clause and n.position > noun.position), None)


def _with_marker(link: Link, start: int, end: int) -> Extent:
    node = link.dependent
    if link.marker is not None and link.marker.end_char <= start:
        start = link.marker.start_char
    if link.label == "from":  # "From 1321 to 1323".
        for goal in (*node.below("to", "until"), *link.head.below("to", "until")):
            if 0 < phrase_start(goal) - end <= len(" until "):
                end = goal.predicate.end_char
    after = re.match(r" (ago|later|earlier|before)\b", text_around(node, end, end + 9))
    return start, end + (after.end() if after and not link.marker else 0)
