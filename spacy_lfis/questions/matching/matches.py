"""The words of one sentence that could answer a wh-question, each with its score."""

from collections.abc import Iterator
from typing import NamedTuple

from spacy_lfis.questions import sorts
from spacy_lfis.questions.facts.grades import Standing
from spacy_lfis.questions.facts.polarity import is_negative
from spacy_lfis.questions.facts.standing import standing
from spacy_lfis.questions.graph import (
    COMPLEMENT,
    CORE,
    OBJECT,
    SAME,
    SUBJECT,
    Link,
    Node,
    described_by,
    identity,
    phrase,
)
from spacy_lfis.questions.matching.alignment import Aligner, Alignment
from spacy_lfis.questions.matching.candidates import CIRCUMSTANCES, candidates
from spacy_lfis.questions.matching.firmness import supports
from spacy_lfis.questions.matching.naming import best_name
from spacy_lfis.questions.matching.roles import Filler, fillers
from spacy_lfis.questions.matching.suitability import (
    distinctiveness,
    suitability,
)
from spacy_lfis.questions.reading.question import Asks, Gap
from spacy_lfis.questions.reading.weights import MINOR_VERBS
from spacy_lfis.questions.words import (
    DISTANT,
    OPEN,
    are_opposed,
)
from spacy_lfis.syntax.english import words


class Match(NamedTuple):
    score: float
    node: Node
    link: Link | None
    """Given where the answer should begin with the link's preposition."""
    asked: frozenset[Node]
    """The sentence's words that the question itself has."""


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
            for filler in candidates(question, gap, pivot):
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
        pivot = alignment.placed.get(gap.pivot)
        if gap.label == SAME and pivot is not None and _is_another(pivot, answer):
            return False
        if pivot is None or pivot.pos != "v" or gap.pivot.pos != "v":
            continue
        if gap.label in CORE and question.asks not in CIRCUMSTANCES:
            slot = [filler.node for filler in fillers(pivot, gap.label)]
            if any(answer in phrase(node) for node in slot):
                continue
            is_elsewhere = any(link.head is pivot for link in answer.up)
            if slot or is_elsewhere or question.sort is None:
                return False
        if clause is not None and clause is not pivot and clause.event and clause.event.tense:
            if clause.name != "be" and (described_by(clause) or question.sort is None):
                return False
    return True


def _is_another(noun: Node, answer: Node) -> bool:
    """In *Ada met the mayor* and *Ada hopes to be the mayor*, the mayor is not Ada."""
    is_apart = any(answer in verb.below(*CORE) for verb in noun.above(*CORE))
    return is_apart and answer not in identity(noun)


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
