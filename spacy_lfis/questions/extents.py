"""Where the phrase of a noun, or the clause of a verb, begins and ends."""

import re
from collections.abc import Iterator

from spacy_lfis.questions import sorts
from spacy_lfis.questions.graph import (
    CORE,
    MEMBER,
    MODIFIER,
    OWNER,
    PART,
    SAME,
    SUBJECT,
    Link,
    Node,
    members,
    phrase,
)
from spacy_lfis.questions.matching.matches import Match
from spacy_lfis.questions.matching.ratings import REASONS
from spacy_lfis.questions.words import verb_of

Extent = tuple[int, int]
_DETERMINER = re.compile(r"\b(the|an?|this|these|those|every|each|some|all|another) $", re.I)
_ASIDE = re.compile(r"\s*(,(?!\d)|[(\[;:—]| -+ | – )")
_CLAUSE_ASIDE = re.compile(r"\s*(, (which|who|where|including|such as|with|\w+ing)\b|[;:—]| -- )")
_RELATIVE = re.compile(r"\s+(who|whom|whose|which|that|where)\b")
_OPENERS = re.compile(r"(\s|[,;:\"“”]|``|'')*")
_EMPTY_HEADS = ("those", "one", "thing", "fact")
_SHORT_TAIL_WORDS, _LONG_TAIL_WORDS = 3, 12
_LONGEST_DETERMINER = 12


def text_around(node: Node, start: int, end: int) -> str:
    origin = node.form.start_char
    return node.form.text[max(start - origin, 0) : end - origin]


def last_end(nodes: list[Node]) -> int:
    return max(node.predicate.end_char for node in nodes)


def noun_extent(node: Node, match: Match) -> Extent:
    """A phrase without its asides and relative clauses, or what the question already said."""
    listed = members(node) or [node]
    first, last = listed[0], listed[-1]
    start, end = phrase_start(first), last.predicate.end_char
    if node.entity is not None and node.is_group:
        start = min(start, node.entity.start_char)
    if sorts.is_date(node):
        dates = [word for word in phrase(node) if sorts.is_date(word) or sorts.is_number(word)]
        near = [w for w in dates if abs(w.position - last.position) < 20 or w in listed]
        return min([start, *map(phrase_start, near)]), last_end([last, *near])
    if told := [n for n in node.below(MODIFIER) if n in match.asked and verb_of(n.name)]:
        # "What was stolen?" has said the rest of "the stolen bike".
        return told[-1].predicate.end_char + 1, end
    return start, _tail_end(last, _count_words(text_around(node, start, end)), match)


def _tail_end(noun: Node, own_words: int, match: Match) -> int:
    """How much of what follows a noun goes with it.

    *A way* or *the border* says little without its tail, where a name stands alone.
    """
    end = noun.predicate.end_char
    limit = _restrictive_end(noun)
    is_repeated = any(end <= word.position < limit for word in match.asked)
    is_vague = own_words == 1 and not noun.is_name and not is_repeated
    is_empty = noun.name in _EMPTY_HEADS or (noun.name in REASONS and match.link is not None)
    is_short = _count_words(text_around(noun, end, limit)) <= _LONG_TAIL_WORDS
    if (is_empty and not is_repeated) or (is_vague and is_short):
        return limit
    for count, (link, further) in enumerate(_tails(noun, limit)):
        is_needed = count == 0 and (link.label in ("of", SAME) or is_vague)
        tail_words = _count_words(text_around(noun, noun.predicate.end_char, further))
        is_long = tail_words > max(2 * own_words, _SHORT_TAIL_WORDS)
        if not is_needed and (is_long or not match.asked.isdisjoint(members(link.dependent))):
            break
        end = further
    return end


def _restrictive_end(noun: Node) -> int:
    """Where a noun's phrase ends, or its first aside begins. A list's commas begin none."""
    start, end = noun.predicate.end_char, _full_end(noun)
    lists = [members(word) for word in phrase(noun) if word.is_group and not word.is_clause]
    for aside in _ASIDE.finditer(text_around(noun, start, end)):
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
    if relative := _RELATIVE.search(text_around(noun, end, limit)):
        limit = end + relative.start()
    while later := [link for link in links if end <= link.dependent.position < limit]:
        link = min(later, key=lambda link: link.dependent.position)
        links.remove(link)
        word = link.dependent
        is_apart = link.label == SAME and text_around(noun, end, phrase_start(word)).strip()
        if link.label not in CORE and not is_apart:
            listed = members(word) or [word]
            end = min(_full_end(word) if word.is_clause else last_end(listed), limit)
            links += listed[-1].down
            yield link, end


def _count_words(text: str) -> int:
    return sum(word.lower() not in ("a", "an", "the") for word in re.findall(r"\w\S*", text))


def phrase_start(node: Node) -> int:
    if node.event is not None and node.pos == "v":
        return node.event.start_char
    before = [node]
    for word in before:
        inner = word.below(MODIFIER, PART, OWNER, MEMBER)
        before += [n for n in inner if n not in before and (n.position < node.position)]
    start = min(word.predicate.start_char for word in before)
    determiner = _DETERMINER.search(text_around(node, start - 9, start))
    if node.entity is not None and not node.above(SAME):
        if 0 < start - node.entity.start_char <= _LONGEST_DETERMINER:
            return node.entity.start_char
    elif node.pos == "n" and determiner:
        start -= len(determiner.group())
    return start - (text_around(node, start - 1, start) in ("$", "£", "€"))


def _full_end(node: Node) -> int:
    if node.event is not None and node.pos == "v":
        return node.event.end_char
    if node.entity is not None:
        return max(node.entity.end_char, node.predicate.end_char)
    inner = [link.dependent for link in node.down if link.label not in (SAME, SUBJECT)]
    ends = [n.entity.end_char if n.entity else n.event.end_char if n.event else 0 for n in inner]
    return max(node.predicate.end_char, *ends, last_end([node, *inner]))


def clause_extent(node: Node, match: Match) -> Extent:
    """A clause, less the part that holds the question's own event."""
    events = [verb.event for verb in members(node) if verb.event]
    start = min((event.start_char for event in events), default=node.predicate.start_char)
    end = max((event.end_char for event in events), default=node.predicate.end_char)
    for verb in match.asked:
        if verb.event and verb.pos == "v" and verb not in members(node):
            if start <= verb.event.start_char and verb.event.end_char <= end:
                if verb.position > node.position:
                    markers = [link.marker.start_char for link in verb.up if link.marker]
                    end = min([verb.event.start_char, *markers])
                else:
                    start = verb.event.end_char
    last = max(verb.predicate.end_char for verb in members(node) or [node])
    if aside := _CLAUSE_ASIDE.search(text_around(node, last, end)):
        end = last + aside.start()
    text = text_around(node, start, end)
    skipped = _OPENERS.match(text)
    return start + (skipped.end() if skipped else 0), start + len(text.rstrip(" ,;:\n"))
