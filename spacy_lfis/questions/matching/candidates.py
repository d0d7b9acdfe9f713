"""The words of a sentence that stand where the question has its gap."""

from collections.abc import Iterator

from spacy_lfis.questions import sorts
from spacy_lfis.questions.facts.standing import holds
from spacy_lfis.questions.graph import (
    BARE,
    COMPLEMENT,
    MODIFIER,
    OBJECT,
    PART,
    SAME,
    SUBJECT,
    Node,
    identity,
)
from spacy_lfis.questions.matching.circumstances import circumstances
from spacy_lfis.questions.matching.implied import loose_fillers, people_behind
from spacy_lfis.questions.matching.roles import Filler, fillers, link_fit
from spacy_lfis.questions.reading.question import Asks, Gap, Question
from spacy_lfis.questions.words import (
    is_value_of,
)

CIRCUMSTANCES = (Asks.WHEN, Asks.WHERE, Asks.WHY, Asks.HOW, Asks.DEGREE)


def candidates(question: Question, gap: Gap, pivot: Node) -> Iterator[Filler]:
    """``pivot`` is the sentence's word for the gap's."""
    asks = question.asks
    if gap.is_above:
        yield from _heads(pivot, gap.label, asks)
    elif asks is Asks.NUMBER and gap.pivot is question.sort:
        yield from _counts(pivot)
    elif asks is Asks.NUMBER and gap.pivot.pos == "n" and gap.label == MODIFIER:
        for verb in (pivot, *pivot.above(SUBJECT, OBJECT)):  # "The fee was set at $5."
            yield from circumstances(verb, asks, None)
    elif asks in CIRCUMSTANCES and gap.label not in (SUBJECT, SAME):
        yield from _adjuncts(question, gap, pivot)
    else:
        yield from _participants(gap, pivot)
        if asks is Asks.WHO and gap.label == SUBJECT:
            yield from people_behind(pivot)
        elif asks is Asks.NUMBER:
            yield from circumstances(pivot, asks, None)
        if question.sort is not None and gap.label == SAME:
            yield from _values(pivot, question.sort)


def _heads(pivot: Node, label: str, asks: Asks) -> Iterator[Filler]:
    for link in (link for same in identity(pivot) for link in same.up):
        if asks is Asks.EVENT or link.head.is_clause == (asks is Asks.ACTION):
            if link.head.name != "be" and (fit := link_fit(label, link)):
                yield Filler(link.head, fit)


def _adjuncts(question: Question, gap: Gap, pivot: Node) -> Iterator[Filler]:
    """*Where from* and *since when* take only their own preposition."""
    asks = question.asks
    is_named = gap.label not in (MODIFIER, "in", "on", "at", "during", BARE, OBJECT)
    if asks is not Asks.DEGREE and (is_named or question.sort is not None):
        yield from _participants(gap, pivot)
    if not is_named or asks not in (Asks.WHEN, Asks.WHERE):
        taken = pivot.below(COMPLEMENT) if gap.pivot.below(COMPLEMENT) else []
        found = circumstances(pivot, asks, question.sort)
        yield from (filler for filler in found if filler.node not in taken)


def _participants(gap: Gap, pivot: Node) -> Iterator[Filler]:
    # The "of" of "the sale of it" marks an object, and that of "told her of it" does not.
    is_verbal = gap.pivot.pos == pivot.pos == "v" and gap.label == "of"
    taken = pivot.below(SUBJECT, OBJECT) if is_verbal else []
    yield from (filler for filler in fillers(pivot, gap.label) if filler.node not in taken)
    yield from loose_fillers(pivot, gap.label, gap.pivot)


def _values(noun: Node, attribute: Node) -> Iterator[Filler]:
    """*What colour is the car?*"""
    said = [word for word in noun.above(SUBJECT) if word.event and holds(word)]
    for word in (*said, *(n for same in identity(noun) for n in same.below(MODIFIER))):
        if word.pos == "a" and is_value_of(word, attribute):
            yield Filler(word, 1.0)


def _counts(noun: Node) -> Iterator[Filler]:
    for same in (*identity(noun), *noun.above(PART)):
        for number in sorts.numbers_of(same):
            if not sorts.is_year(number) or (same.entity and same.entity.determiner is None):
                yield Filler(number, 1.0 if sorts.is_number(number) else 0.8)
        for whole in same.above("of"):
            if sorts.is_measure(whole) or whole.name in sorts.VAGUE_AMOUNTS:
                yield Filler(whole, 0.7 if whole.name == "one" else 0.95)
