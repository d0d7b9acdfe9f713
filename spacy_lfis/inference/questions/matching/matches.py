"""The words of one sentence that could answer a wh-question, each with its score."""

from collections.abc import Iterator
from typing import NamedTuple

from spacy_lfis.inference.questions import sorts
from spacy_lfis.inference.questions.facts.grades import Standing
from spacy_lfis.inference.questions.facts.graph import (
    BARE,
    COMPLEMENT,
    CORE,
    MODIFIER,
    OBJECT,
    PART,
    SAME,
    SUBJECT,
    Link,
    Node,
    described_by,
    identity,
    phrase,
)
from spacy_lfis.inference.questions.facts.polarity import is_negative
from spacy_lfis.inference.questions.facts.standing import holds, standing
from spacy_lfis.inference.questions.matching.alignment import Aligner, Alignment
from spacy_lfis.inference.questions.matching.circumstances import circumstances
from spacy_lfis.inference.questions.matching.firmness import supports
from spacy_lfis.inference.questions.matching.naming import best_name
from spacy_lfis.inference.questions.matching.roles import (
    Filler,
    fillers,
    link_fit,
    loose_fillers,
    people_behind,
)
from spacy_lfis.inference.questions.matching.suitability import (
    distinctiveness,
    suitability,
)
from spacy_lfis.inference.questions.reading.question import Asks, Gap, Question
from spacy_lfis.inference.questions.reading.weights import MINOR_VERBS
from spacy_lfis.inference.questions.words import (
    DISTANT,
    OPEN,
    are_opposed,
    is_value_of,
)
from spacy_lfis.syntax.english import words


class Match(NamedTuple):
    score: float
    node: Node
    link: Link | None
    """Given where the answer should begin with the link's preposition."""
    asked: frozenset[Node]
    """The sentence's words that the question itself has."""


_CIRCUMSTANCES = (Asks.WHEN, Asks.WHERE, Asks.WHY, Asks.HOW, Asks.DEGREE)
_OUT_OF_PLACE = 0.85
"""For a word of the right sort that is near the question's words, though in another role."""
_DEMONSTRATIVES = words("this these")
_POINTING = 0.8
_OTHER_VERB = 0.9
_ENOUGH_WITHOUT_VERB = 2.5
_GENERAL_VERBS = words(
    "be have do make use include involve contain consist feature provide serve play hold become "
    "cause lead result relate concern deal associate consider describe classify know call refer "
    "represent show take come occur"
)


def find_matches(aligner: Aligner) -> list[Match]:
    return [*_by_role(aligner), *_by_sort(aligner)]


def _by_role(aligner: Aligner) -> Iterator[Match]:
    question = aligner.question
    for gap in question.gaps:
        for pivot in _pivots(aligner, gap):
            for filler in _candidates(question, gap, pivot):
                fit = filler.fit * suitability(question, filler.node, gap)
                if fit and (alignment := aligner.align(gap.pivot, pivot, filler.node)):
                    if match := _scored(aligner, alignment, filler, fit):
                        yield match


def _pivots(aligner: Aligner, gap: Gap) -> list[Node]:
    if gap.pivot.name in OPEN:
        return []
    found = aligner.matches[gap.pivot]
    if gap.pivot.pos == "n" and gap.label == SAME and sorts.personhood(gap.pivot) < 1:
        found = {node: value for node, value in found.items() if node.pos != "v"}
    exact = [node for node in found if found[node] == 1 and node.pos == gap.pivot.pos == "v"]
    if not found and gap.pivot.name in _GENERAL_VERBS and gap.pivot.pos == "v":
        # Any verb will do that has one of the question's participants in the same role.
        roles = [link for link in gap.pivot.down if link.label in (SUBJECT, OBJECT)]
        return [
            verb
            for link in roles
            for node in aligner.matches[link.dependent]
            for verb in node.above(link.label)
            if link.dependent is not aligner.question.focus and verb.pos == "v"
        ]
    return exact or list(found)


def _candidates(question: Question, gap: Gap, pivot: Node) -> Iterator[Filler]:
    asks = question.asks
    if gap.is_above:
        for link in (link for same in identity(pivot) for link in same.up):
            if link.head.is_clause == (asks in (Asks.ACTION, Asks.EVENT)) or asks is Asks.EVENT:
                if link.head.name != "be" and (fit := link_fit(gap.label, link)):
                    yield Filler(link.head, fit)
    elif asks is Asks.NUMBER and gap.pivot is question.sort:
        yield from _counts(pivot)
    elif asks is Asks.NUMBER and gap.pivot.pos == "n" and gap.label == MODIFIER:
        for verb in (pivot, *pivot.above(SUBJECT, OBJECT)):  # "The fee was set at $5."
            yield from circumstances(verb, asks, None)
    elif asks in _CIRCUMSTANCES and gap.label not in (SUBJECT, SAME):
        is_named = gap.label not in (MODIFIER, "in", "on", "at", "during", BARE, OBJECT)
        if asks is not Asks.DEGREE and (is_named or question.sort is not None):
            yield from fillers(pivot, gap.label)
        if not is_named or asks not in (Asks.WHEN, Asks.WHERE):
            taken = pivot.below(COMPLEMENT) if gap.pivot.below(COMPLEMENT) else []
            found = circumstances(pivot, asks, question.sort)
            yield from (filler for filler in found if filler.node not in taken)
    else:
        # The "of" of "the sale of it" marks an object, and that of "told her of it" does not.
        is_verbal = gap.pivot.pos == pivot.pos == "v" and gap.label == "of"
        taken = pivot.below(SUBJECT, OBJECT) if is_verbal else []
        yield from (filler for filler in fillers(pivot, gap.label) if filler.node not in taken)
        if asks is Asks.WHO and gap.label == SUBJECT:
            yield from people_behind(pivot)
        yield from loose_fillers(pivot, gap.label, gap.pivot)
        if asks is Asks.NUMBER:
            yield from circumstances(pivot, asks, None)
        if question.sort is not None and gap.label == SAME:  # "What colour is the car?"
            said = [word for word in pivot.above(SUBJECT) if word.event and holds(word)]
            for word in (*said, *(n for same in identity(pivot) for n in same.below(MODIFIER))):
                if word.pos == "a" and is_value_of(word, question.sort):
                    yield Filler(word, 1.0)


def _counts(noun: Node) -> Iterator[Filler]:
    for same in (*identity(noun), *noun.above(PART)):
        for number in sorts.numbers_of(same):
            if not sorts.is_year(number) or (same.entity and same.entity.determiner is None):
                yield Filler(number, 1.0 if sorts.is_number(number) else 0.8)
        for whole in same.above("of"):
            if sorts.is_measure(whole) or whole.name in sorts.VAGUE_AMOUNTS:
                yield Filler(whole, 0.7 if whole.name == "one" else 0.95)


def _by_sort(aligner: Aligner) -> Iterator[Match]:
    """For a text that words the event in another way, where the sort of the answer picks it out."""
    question = aligner.question
    if question.focus is None or len(question.weights) < 2:
        return
    if question.asks is Asks.WHERE and any(gap.label == "from" for gap in question.gaps):
        return
    for node in aligner.nodes:
        fit = _OUT_OF_PLACE * distinctiveness(question, node)
        if fit and (alignment := aligner.align(question.focus, node, node)):
            if _belongs(aligner, alignment, node):
                links = [link for link in node.up if link.marker and link.head.pos == "v"]
                is_marked = question.asks in (Asks.WHEN, Asks.WHERE)
                filler = Filler(node, fit, links[0] if links and is_marked else None)
                if match := _scored(aligner, alignment, filler, fit):
                    yield match


def _belongs(aligner: Aligner, alignment: Alignment, answer: Node) -> bool:
    """Whether the word may be said of the question's event, and not only of another."""
    question = aligner.question
    if (clause := answer.clause) and clause not in alignment.placed.values():
        if is_negative(clause) or standing(clause) > Standing.GENERAL:
            return False
    for gap in question.gaps:
        verb = alignment.placed.get(gap.pivot)
        if verb is None or verb.pos != "v" or gap.pivot.pos != "v":
            continue
        if gap.label in CORE and question.asks not in _CIRCUMSTANCES:
            slot = [filler.node for filler in fillers(verb, gap.label)]
            if any(answer in phrase(node) for node in slot):
                continue
            is_elsewhere = any(link.head is verb for link in answer.up)
            if slot or is_elsewhere or question.sort is None:
                return False
        if clause is not None and clause is not verb and clause.event and clause.event.tense:
            if clause.name != "be" and (described_by(clause) or question.sort is None):
                return False
    return True


def _scored(aligner: Aligner, alignment: Alignment, filler: Filler, fit: float) -> Match | None:
    question = aligner.question
    asked = frozenset(
        stated for node, stated in alignment.placed.items() if node in question.weights
    )
    answer = best_name(filler.node, asked, question)
    if answer is None:
        return None
    support = aligner.support(alignment) * _without_verb(aligner, alignment)
    if _points_elsewhere(answer):
        fit *= _POINTING
    if answer.is_clause and question.asks in (Asks.ACTION, Asks.EVENT):
        main = next(node for node in question.nodes if node.event)
        if any(gap.is_above for gap in question.gaps):
            support *= supports(answer, main) and is_negative(answer) == is_negative(main)
    return Match(fit * support, answer, filler.link, asked)


def _points_elsewhere(answer: Node) -> bool:
    """*This*, *these plans*."""
    determiner = answer.entity.determiner if answer.entity else None
    return not _DEMONSTRATIVES.isdisjoint((answer.name, determiner)) and not sorts.is_time(answer)


def _without_verb(aligner: Aligner, alignment: Alignment) -> float:
    """The factor for a match that lacks the question's verb, which much else must make up for."""
    question = aligner.question
    pivots = [gap.pivot for gap in question.gaps]
    verbs = [v for pivot in pivots for v in (pivot, *pivot.above(*CORE)) if v.pos == "v"]
    missing = [
        verb
        for verb in verbs
        if verb in question.weights
        and not (verb.name in MINOR_VERBS and verb.below(COMPLEMENT))
        and aligner.matches[verb].get(alignment.placed.get(verb, verb), 0.0) <= DISTANT
    ]
    if not missing:
        return 1.0
    verb = missing[0]
    if verb.name in ("have", "own"):
        pair = [alignment.placed[n] for n in verb.below(SUBJECT, OBJECT) if n in alignment.placed]
        if len(pair) == 2 and aligner.nearness(pair[0], pair[1]) >= 0.9:
            return 1.0
    if any(are_opposed(verb, node) for node in aligner.nodes):
        return 0.0
    if not aligner.matches[verb] and verb.name not in _GENERAL_VERBS:
        # Another specific verb over the same participants tells of another event.
        placed = [alignment.placed[n] for n in verb.below(*CORE) if n in alignment.placed]
        rivals = [v for node in placed for n in identity(node) for v in n.above(SUBJECT, OBJECT)]
        if any(rival.pos == "v" and rival.name not in _GENERAL_VERBS for rival in rivals):
            return 0.0
    found = sum(question.weights.get(node, 0.0) for node in alignment.placed if node is not verb)
    return _OTHER_VERB * (found >= _ENOUGH_WITHOUT_VERB)
