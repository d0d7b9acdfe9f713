"""``ask``: from Docs and a question to ranked answers."""

import heapq
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from spacy.tokens import Doc, Span

from spacy_lfis.doc.arguments import as_docs
from spacy_lfis.questions.facts.index import Index, index_of
from spacy_lfis.questions.graph import Node
from spacy_lfis.questions.matching.alignment import Aligner
from spacy_lfis.questions.matching.matches import find_matches
from spacy_lfis.questions.matching.yes_no import verdicts
from spacy_lfis.questions.phrases import answer_extent
from spacy_lfis.questions.reading.paraphrases import readings
from spacy_lfis.questions.reading.question import Asks, Question
from spacy_lfis.questions.reading.reader import read_question
from spacy_lfis.questions.sorts import is_number, is_ranking
from spacy_lfis.questions.words import index_words, wordings

MIN_SCORE = 0.5
_MOST_SENTENCES = 200
_CONTEXT_SENTENCES = 6


@dataclass(frozen=True, slots=True)
class Answer:
    """What one sentence says to a question."""

    text: str
    """The text's own words, or ``yes`` or ``no``."""
    score: float
    """Up to 1, for how fully the sentence matches the question. It is not a probability."""
    document: int
    """The Doc's position among those asked."""
    sentence: Span
    """The sentence that says so."""
    start_char: int
    end_char: int
    """Where ``text`` stands in the Doc, which for an antecedent may be an earlier sentence. For
    ``yes`` and ``no``, the clause."""

    @property
    def doc(self) -> Doc:
        return self.sentence.doc

    def __str__(self) -> str:
        return self.text


class _Found(NamedTuple):
    text: str
    score: float
    start: int
    end: int


def ask(docs: Doc | Iterable[Doc], question: Doc, *, min_score: float = MIN_SCORE) -> list[Answer]:
    """The answers that the Docs give, best first, and none when they do not say.

    The Docs and the question need logical forms. With ``information_status``, pronouns are
    followed too. A partial match that scores under ``min_score`` is left out.
    """
    asked = read_question(question)
    answers = []
    for position, doc in enumerate(as_docs(docs)):
        search = _Search(index_of(doc), asked, min_score)
        for number in search.likely_sentences():
            for text, score, start, end in search.answers_in(number):
                form = search.index.forms[number]
                sentence = doc.char_span(form.start_char, form.end_char, alignment_mode="expand")
                assert sentence is not None
                answers.append(Answer(text, score, position, sentence, start, end))
    return sorted(answers, key=lambda answer: -answer.score)


class _Search:
    """One question in one Doc."""

    def __init__(self, index: Index, question: Question, min_score: float) -> None:
        self.index = index
        self._question = question
        self._min_score = min_score
        self._holding = {
            node: index.sentences_with(
                [*wordings(node.name, node.pos, node.is_name), *index_words(node.name)]
            )
            for node in question.weights
        }
        self._weights = {
            node: weight * _rarity(node, len(self._holding[node]))
            for node, weight in question.weights.items()
        }

    def likely_sentences(self) -> list[int]:
        """Those with the most of the question's words, in text order."""
        found: dict[int, float] = defaultdict(float)
        for node, numbers in self._holding.items():
            for number in numbers:
                found[number] += self._weights[node]
        enough = self._min_score / 2 * sum(self._weights.values())
        likely = [number for number in sorted(found) if found[number] >= enough]
        return sorted(heapq.nlargest(_MOST_SENTENCES, likely, key=found.__getitem__))

    def answers_in(self, number: int) -> Iterator[_Found]:
        if self._question.asks is Asks.WHETHER:
            return self._verdict(number)
        return self._phrases(number)

    def _verdict(self, number: int) -> Iterator[_Found]:
        for holds, node in verdicts(self._question, self.index.graph(number)):
            clause = node.event or (node.clause and node.clause.event) or node.form
            yield _Found("yes" if holds else "no", 1.0, clause.start_char, clause.end_char)
            return

    def _phrases(self, number: int) -> Iterator[_Found]:
        nodes = self.index.graph(number)
        before = range(number - _CONTEXT_SENTENCES, number)
        context = {
            node
            for node, numbers in self._holding.items()
            if node.pos != "v" and not numbers.isdisjoint(before)
        }
        matches = [
            (match, reading)
            for reading in readings(self._question)
            for match in find_matches(Aligner(reading, nodes, context, self._weights))
            if match.score and round(match.score, 3) >= self._min_score
        ]
        taken: list[tuple[int, int]] = []
        for match, reading in sorted(matches, key=lambda pair: -pair[0].score):
            start, end = answer_extent(match, reading)
            if start < end and not any(start < right and left < end for left, right in taken):
                taken.append((start, end))
                yield _Found(self.index.text(start, end), round(match.score, 3), start, end)


def _rarity(node: Node, sentences: int) -> float:
    """A word picks out a sentence less if many have it.

    A common word that none has may be a paraphrase, but a missing name or number counts in full.
    """
    if sentences:
        return 0.5 + 0.5 / sentences
    return 1.0 if node.is_name or is_number(node) or is_ranking(node) else 0.5
