"""The stretch of text that gives a word as an answer."""

import re

from spacy_lfis.inference.questions import sorts
from spacy_lfis.inference.questions.facts.graph import (
    CORE,
    MEMBER,
    MODIFIER,
    OWNER,
    PART,
    SAME,
    SUBJECT,
    Link,
    Node,
    identity,
    members,
    phrase,
)
from spacy_lfis.inference.questions.matching.matches import Match
from spacy_lfis.inference.questions.reading.question import Asks, Question
from spacy_lfis.inference.questions.words import PRONOUNS

Extent = tuple[int, int]

_DETERMINER = re.compile(r"\b(the|an?|this|these|those|every|each|some|all|another) $", re.I)
_ASIDE = re.compile(r"\s*(,(?!\d)|[(\[;:—]| -+ | – )")
_RELATIVE = re.compile(r"\s+(who|whom|whose|which|that|where)\b")
_OPENERS = re.compile(r"(\s|[,;:\"“”]|``|'')*")
_BOUND = re.compile(r"\b((more|fewer|less) than|at (least|most)|up to|over|under|about) $", re.I)
_REST_OF_WORD = re.compile(r"[^\W_]+\b")
_YEAR = re.compile(r"\b(1\d|20)\d\d\b")
_EMPTY_HEADS = ("those", "one", "thing", "fact")
_SHORT_TAIL_WORDS = 3
_LONGEST_TAIL = 60
_LONGEST_DETERMINER = 12


def answer_extent(match: Match, question: Question) -> Extent:
    node = match.node
    if node.name in PRONOUNS and node.antecedents:
        antecedent = node.antecedents[0]
        return _noun_extent(next((n for n in _apposed(antecedent) if n.is_name), antecedent), match)
    start, end = _clause_extent(node, match) if node.is_clause else _noun_extent(node, match)
    sort = question.sort.name if question.sort else None
    if question.asks is Asks.WHEN and sort == "year":
        if year := _YEAR.search(_text(node, start, max(end, _last(phrase(node))))):
            return start + year.start(), start + year.end()
    if question.asks is Asks.NUMBER and node.below("of"):
        end = node.predicate.end_char
    if question.asks is Asks.ACTION and node.is_clause:
        start = max(start, members(node)[0].predicate.start_char)
    elif sorts.is_number(node) and not sorts.is_year(node):
        own = node.predicate.start_char
        if bound := _BOUND.search(_text(node, own - 16, own)):
            start = min(start, own - len(bound.group()))
    link = match.link
    is_named = question.asks is Asks.NUMBER or (question.asks is Asks.WHEN and sort is not None)
    if link is not None and not is_named:
        start, end = _with_marker(link, start, end)
    rest = _REST_OF_WORD.match(_text(node, end, end + 3))
    return start, end + (rest.end() if rest else 0)


def _apposed(node: Node) -> list[Node]:
    return [same for same in identity(node) if same.predicate.args == node.predicate.args]


def _with_marker(link: Link, start: int, end: int) -> Extent:
    node = link.dependent
    if link.marker is not None and link.marker.end_char <= start:
        start = link.marker.start_char
    after = re.match(r" (ago|later|earlier|before)\b", _text(node, end, end + 9))
    return start, end + (after.end() if after and not link.marker else 0)


def _text(node: Node, start: int, end: int) -> str:
    origin = node.form.start_char
    return node.form.text[max(start - origin, 0) : end - origin]


def _last(nodes: list[Node]) -> int:
    return max(node.predicate.end_char for node in nodes)


def _noun_extent(node: Node, match: Match) -> Extent:
    """A phrase without its asides and relative clauses, or what the question already said."""
    listed = members(node) or [node]
    first, last = listed[0], listed[-1]
    start, end = _start(first), last.predicate.end_char
    if node.entity is not None and node.is_group:
        start = min(start, node.entity.start_char)
    if sorts.is_date(node):
        dates = [word for word in phrase(node) if sorts.is_date(word) or sorts.is_number(word)]
        near = [w for w in dates if abs(w.position - last.position) < 20 or w in listed]
        return min([start, *map(_start, near)]), _last([last, *near])
    return start, _tail_end(last, _count_words(_text(node, start, end)), match)


def _tail_end(noun: Node, own_words: int, match: Match) -> int:
    """How much of what follows a noun goes with it: whole phrases, while it stays the main part."""
    end, limit = noun.predicate.end_char, _full_end(noun)
    if aside := _ASIDE.search(_text(noun, end, limit)):
        limit = end + aside.start()
    is_repeated = any(end <= word.position < limit for word in match.asked)
    is_empty = noun.name in _EMPTY_HEADS or (own_words == 1 and noun.below("that"))
    if not is_repeated and (is_empty or (own_words == 1 and _is_restricted(noun, end, limit))):
        return limit
    if relative := _RELATIVE.search(_text(noun, end, limit)):
        limit = end + relative.start()
    head_end, links = end, list(noun.down)
    while later := [link for link in links if end <= link.dependent.position < limit]:
        link = min(later, key=lambda link: link.dependent.position)
        links.remove(link)
        dependent = link.dependent
        if link.label in CORE or (
            link.label == SAME and _text(noun, end, _start(dependent)).strip()
        ):
            continue
        listed = members(dependent) or [dependent]
        further = min(_full_end(dependent) if dependent.is_clause else _last(listed), limit)
        is_needed = link.label in ("of", SAME) and end == head_end
        is_long = _count_words(_text(noun, head_end, further)) > max(
            2 * own_words, _SHORT_TAIL_WORDS
        )
        if not is_needed and (is_long or not match.asked.isdisjoint(listed)):
            break
        end = further
        links += listed[-1].down
    return end


def _is_restricted(noun: Node, end: int, limit: int) -> bool:
    """By a short relative clause: *stories that she wrote*."""
    tail = _text(noun, end, limit)
    return not noun.is_name and bool(_RELATIVE.match(tail)) and len(tail) <= _LONGEST_TAIL


def _count_words(text: str) -> int:
    return sum(word.lower() not in ("a", "an", "the") for word in re.findall(r"\w\S*", text))


def _start(node: Node) -> int:
    if node.event is not None and node.pos == "v":
        return node.event.start_char
    before = [node]
    for word in before:
        inner = word.below(MODIFIER, PART, OWNER, MEMBER)
        before += [n for n in inner if n not in before and (n.position < node.position)]
    start = min(word.predicate.start_char for word in before)
    determiner = _DETERMINER.search(_text(node, start - 9, start))
    if node.entity is not None and not node.above(SAME):
        if 0 < start - node.entity.start_char <= _LONGEST_DETERMINER:
            return node.entity.start_char
    elif node.pos == "n" and determiner:
        start -= len(determiner.group())
    return start - (_text(node, start - 1, start) in ("$", "£", "€"))


def _full_end(node: Node) -> int:
    if node.event is not None and node.pos == "v":
        return node.event.end_char
    if node.entity is not None:
        return max(node.entity.end_char, node.predicate.end_char)
    inner = [link.dependent for link in node.down if link.label not in (SAME, SUBJECT)]
    ends = [n.entity.end_char if n.entity else n.event.end_char if n.event else 0 for n in inner]
    return max(node.predicate.end_char, *ends, _last([node, *inner]))


def _clause_extent(node: Node, match: Match) -> Extent:
    """A clause, less the part that holds the question's own event."""
    events = [verb.event for verb in members(node) if verb.event]
    start = min((event.start_char for event in events), default=node.predicate.start_char)
    end = max((event.end_char for event in events), default=node.predicate.end_char)
    for verb in match.asked:
        if verb.event and verb.pos == "v" and verb not in members(node):
            if start <= verb.event.start_char and verb.event.end_char <= end:
                if verb.position > node.position:
                    end = verb.event.start_char
                else:
                    start = verb.event.end_char
    text = _text(node, start, end)
    skipped = _OPENERS.match(text)
    return start + (skipped.end() if skipped else 0), start + len(text.rstrip(" ,;:\n"))
