"""The stretch of text that gives a word as an answer."""

import re

from spacy_lfis.inference.questions import sorts
from spacy_lfis.inference.questions.graph import (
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
from spacy_lfis.inference.questions.matching import Match
from spacy_lfis.inference.questions.question import Asks, Question
from spacy_lfis.inference.questions.words import PRONOUNS

Extent = tuple[int, int]

_DETERMINER = re.compile(r"\b(the|an?|this|these|those|every|each|some|all|another) $", re.I)
_ASIDE = re.compile(r"\s*(,(?!\d)|[(\[;:—]| -+ | – )")
_RELATIVE = re.compile(r"\s+(who|whom|whose|which|that|where)\b")
_OPENERS = re.compile(r"(\s|[,;:\"“”]|``|'')*")
_BOUND = re.compile(r"\b((more|fewer|less) than|at (least|most)|up to|over|under|about) $", re.I)
_REST_OF_WORD = re.compile(r"[^\W_]+\b")
_YEAR = re.compile(r"\b(1\d|20)\d\d\b")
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
    limit = _full_end(last)
    if aside := _ASIDE.search(_text(node, end, limit)):
        limit = end + aside.start()
    own = len(_DETERMINER.sub("", _text(node, start, last.predicate.start_char)).split()) + 1
    if own == 1 and not (last.is_name or (last.is_pronoun and last.name != "those")):
        # A lone noun needs its restrictions, unless the question gave them.
        inside = (word for word in match.asked if end <= word.position < limit)
        if not any(inside) and limit - end <= _LONGEST_TAIL:
            return start, limit
    if relative := _RELATIVE.search(_text(node, end, limit)):
        limit = end + relative.start()
    for link in sorted(last.down, key=lambda link: link.dependent.position):
        dependent = link.dependent
        if dependent.position < end or link.label == SUBJECT:
            continue
        is_repeated = link.label != "of" and not match.asked.isdisjoint(members(dependent))
        if link.label == SAME and not _text(node, end, _start(dependent)).isspace():
            continue
        if is_repeated or _start(dependent) >= limit:
            break
        further = min(max(_full_end(n) for n in members(dependent) or [dependent]), limit)
        if link.label not in ("of", SAME) and len(_text(node, end, further).split()) > 2 * own:
            break
        if any(dependent.position < word.position < further for word in match.asked):
            further = min(further, _last(members(dependent) or [dependent]))
        end = max(end, further)
    return start, end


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
