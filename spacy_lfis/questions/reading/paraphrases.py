"""Other questions that have the same answer."""

from collections.abc import Iterator
from dataclasses import replace

from spacy_lfis.questions.graph import (
    COMPLEMENT,
    MODIFIER,
    OBJECT,
    OWNER,
    SAME,
    SUBJECT,
    Node,
    described_by,
)
from spacy_lfis.questions.reading.focus import SORTS
from spacy_lfis.questions.reading.question import Asks, Gap, Question
from spacy_lfis.syntax.english import words

_QUANTITIES = words(
    "population height length width depth weight area size price cost fee speed distance age "
    "temperature score number amount percentage rate value capacity total"
)
_CALLINGS = words("profession occupation job position role title")
_CAUSING = words("cause lead prompt drive trigger force")
_CAUSES = words("cause reason")


def readings(question: Question) -> list[Question]:
    found = [question]
    for gap in question.gaps if question.asks is Asks.WHAT or question.sort is None else ():
        pivot = gap.pivot
        if pivot not in question.weights:
            continue
        if gap.label == SUBJECT and pivot.name in _CAUSING and question.sort is None:
            effects = pivot.below(COMPLEMENT) or pivot.below(OBJECT, "to")
            found += _why(question, pivot, effects)
        elif gap.label == SAME and pivot.pos == "n" and not (pivot.is_name or question.sort):
            found += _of_description(question, pivot)
    return found


def _of_description(question: Question, noun: Node) -> Iterator[Question]:
    """*What is the storm that hit Lima?* asks *Which storm hit Lima?*"""
    if noun.name in _QUANTITIES:
        yield replace(question, asks=Asks.NUMBER, gaps=[Gap(noun, MODIFIER)])
    elif noun.name in _CAUSES:
        yield from _why(question, noun, noun.below("of", "for", "that", "why"))
    elif noun.name in _CALLINGS and (people := noun.below(OWNER, "of")):
        yield replace(_without(question, noun), gaps=[Gap(people[0], SAME)])
    elif gaps := [Gap(up.head, up.label) for up in noun.up if described_by(up.head) is noun]:
        asks = SORTS.get(noun.name, Asks.WHAT)
        yield replace(_without(question, noun), asks=asks, focus=noun, sort=noun, gaps=gaps)


def _why(question: Question, cause: Node, effects: list[Node]) -> Iterator[Question]:
    """*What caused the fall?* asks *Why did it fall?*"""
    for effect in effects:
        yield replace(_without(question, cause), asks=Asks.WHY, gaps=[Gap(effect, MODIFIER)])


def _without(question: Question, word: Node) -> Question:
    weights = {node: weight for node, weight in question.weights.items() if node is not word}
    return replace(question, weights=weights)
