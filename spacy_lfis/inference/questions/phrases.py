"""The stretch of text that gives a word as an answer."""

import re
from collections.abc import Iterator

from spacy_lfis.inference.questions import sorts
from spacy_lfis.inference.questions.facts.graph import (
    COMPLEMENT,
    CORE,
    MEMBER,
    MODIFIER,
    OBJECT,
    OWNER,
    PART,
    SAME,
    SUBJECT,
    Link,
    Node,
    apposed,
    members,
    phrase,
)
from spacy_lfis.inference.questions.matching.matches import Match
from spacy_lfis.inference.questions.matching.ratings import REASONS
from spacy_lfis.inference.questions.reading.question import Asks, Question
from spacy_lfis.inference.questions.words import PRONOUNS, verb_of
from spacy_lfis.syntax.english import words

Extent = tuple[int, int]

_DETERMINER = re.compile(r"\b(the|an?|this|these|those|every|each|some|all|another) $", re.I)
_ASIDE = re.compile(r"\s*(,(?!\d)|[(\[;:—]| -+ | – )")
_CLAUSE_ASIDE = re.compile(r"\s*(, (which|who|where|including|such as|with|\w+ing)\b|[;:—]| -- )")
_RELATIVE = re.compile(r"\s+(who|whom|whose|which|that|where)\b")
_OPENERS = re.compile(r"(\s|[,;:\"“”]|``|'')*")
_BOUND = re.compile(r"\b((more|fewer|less) than|at (least|most)|up to|over|under|about) $", re.I)
_REST_OF_WORD = re.compile(r"[^\W_]+\b")
_YEAR = re.compile(r"\b(1\d|20)\d\d\b")
_EMPTY_HEADS = ("those", "one", "thing", "fact")
_WITH_SMALL_CLAUSE = words(
    "see hear watch show make let have allow enable cause want expect report"
)
_SHORT_TAIL_WORDS, _LONG_TAIL_WORDS = 3, 12
_LONGEST_DETERMINER = 12


def answer_extent(match: Match, question: Question) -> Extent:
    node = match.node
    antecedent = next(iter(node.antecedents), None) if node.name in PRONOUNS else None
    if antecedent and (question.asks is not Asks.WHO or sorts.personhood(antecedent) > 0.5):
        return _noun_extent(next((n for n in apposed(antecedent) if n.is_name), antecedent), match)
    start, end = _clause_extent(node, match) if node.is_clause else _noun_extent(node, match)
    if clause := _small_clause(match, question):
        end = max(end, _clause_extent(clause, match)[1])
    if question.sort and question.sort.name == node.name and node.below(MODIFIER, PART):
        end = end if node.is_name or node.below(SAME) else node.predicate.end_char
    sort = question.sort.name if question.sort else None
    if question.asks is Asks.WHEN and sort == "year":
        if year := _YEAR.search(_text(node, start, max(end, _last(phrase(node))))):
            return start + year.start(), start + year.end()
    if question.asks is Asks.NUMBER and node.below("of"):
        end = node.predicate.end_char
    if question.asks is Asks.ACTION and node.is_clause:
        verb = members(node)[0].predicate.start_char
        start = max(start, verb - 3 * (_text(node, verb - 4, verb) == " be "))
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
            if 0 < _start(goal) - end <= len(" until "):
                end = goal.predicate.end_char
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
    if told := [n for n in node.below(MODIFIER) if n in match.asked and verb_of(n.name)]:
        # "What was stolen?" has said the rest of "the stolen bike".
        return told[-1].predicate.end_char + 1, end
    return start, _tail_end(last, _count_words(_text(node, start, end)), match)


def _tail_end(noun: Node, own_words: int, match: Match) -> int:
    """How much of what follows a noun goes with it.

    *A way* or *the border* says little without its tail, where a name stands alone.
    """
    end = noun.predicate.end_char
    limit = _restrictive_end(noun)
    is_repeated = any(end <= word.position < limit for word in match.asked)
    is_vague = own_words == 1 and not noun.is_name and not is_repeated
    is_empty = noun.name in _EMPTY_HEADS or (noun.name in REASONS and match.link is not None)
    is_short = _count_words(_text(noun, end, limit)) <= _LONG_TAIL_WORDS
    if (is_empty and not is_repeated) or (is_vague and is_short):
        return limit
    for count, (link, further) in enumerate(_tails(noun, limit)):
        is_needed = count == 0 and (link.label in ("of", SAME) or is_vague)
        tail_words = _count_words(_text(noun, noun.predicate.end_char, further))
        is_long = tail_words > max(2 * own_words, _SHORT_TAIL_WORDS)
        if not is_needed and (is_long or not match.asked.isdisjoint(members(link.dependent))):
            break
        end = further
    return end


def _restrictive_end(noun: Node) -> int:
    """Where a noun's phrase ends, or its first aside begins. A list's commas begin none."""
    start, end = noun.predicate.end_char, _full_end(noun)
    lists = [members(word) for word in phrase(noun) if word.is_group and not word.is_clause]
    for aside in _ASIDE.finditer(_text(noun, start, end)):
        place = start + aside.start()
        is_listed = any(
            one and start <= one[0].position < place < one[-1].position for one in lists
        )
        if not is_listed or aside[1] != ",":
            return place
    return end


def _tails(noun: Node, limit: int) -> Iterator[tuple[Link, int]]:
    """Each phrase that follows a noun, with its end, up to a relative clause."""
    end, links = noun.predicate.end_char, list(noun.down)
    if relative := _RELATIVE.search(_text(noun, end, limit)):
        limit = end + relative.start()
    while later := [link for link in links if end <= link.dependent.position < limit]:
        link = min(later, key=lambda link: link.dependent.position)
        links.remove(link)
        word = link.dependent
        is_apart = link.label == SAME and _text(noun, end, _start(word)).strip()
        if link.label not in CORE and not is_apart:
            listed = members(word) or [word]
            end = min(_full_end(word) if word.is_clause else _last(listed), limit)
            links += listed[-1].down
            yield link, end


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
    last = max(verb.predicate.end_char for verb in members(node) or [node])
    if aside := _CLAUSE_ASIDE.search(_text(node, last, end)):
        end = last + aside.start()
    text = _text(node, start, end)
    skipped = _OPENERS.match(text)
    return start + (skipped.end() if skipped else 0), start + len(text.rstrip(" ,;:\n"))
