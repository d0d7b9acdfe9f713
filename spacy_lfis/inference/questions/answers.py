"""``ask``: from Docs and a question to ranked answers."""

import heapq
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from spacy.tokens import Doc, Span

from spacy_lfis.data.arguments import as_docs
from spacy_lfis.inference.questions.alignment import Aligner
from spacy_lfis.inference.questions.graph import Node
from spacy_lfis.inference.questions.index import Index, index_of
from spacy_lfis.inference.questions.matching import find_matches
from spacy_lfis.inference.questions.phrases import answer_extent
from spacy_lfis.inference.questions.question import Asks, Question, read_question
from spacy_lfis.inference.questions.words import index_words, wordings
from spacy_lfis.inference.questions.yes_no import verdicts

MIN_SCORE = 0.5
MOST_SENTENCES = 200
"""How many of a Doc's sentences are tried: those with the most of the question's words."""
_CONTEXT_SENTENCES = 4


@dataclass(frozen=True, slots=True)
class Answer:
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
    """Where ``text`` stands in the Doc, which for an antecedent is an earlier sentence. For
    ``yes`` and ``no``, the clause."""
    why: str = ""

    @property
    def doc(self) -> Doc:
        return self.sentence.doc

    def __str__(self) -> str:
        return self.text


def ask(docs: Doc | Iterable[Doc], question: Doc, *, min_score: float = MIN_SCORE) -> list[Answer]:
    """The answers that the Docs give, best first, and none when they do not say.

    The Docs and the question need logical forms. With ``information_status``, pronouns are
    followed too. A partial match that scores under ``min_score`` is left out.
    """
    asked = read_question(question)
    answers = [
        answer
        for position, doc in enumerate(as_docs(docs))
        for answer in _answers(doc, position, asked, min_score)
    ]
    return sorted(answers, key=lambda answer: -answer.score)


def _answers(doc: Doc, position: int, question: Question, min_score: float) -> Iterator[Answer]:
    index = index_of(doc)
    holding = {node: _sentences_with(node, index) for node in question.weights}
    for number in _likely_sentences(question, holding, min_score):
        before = range(number - _CONTEXT_SENTENCES, number)
        context = {node for node in holding if node.pos != "v" and not holding[node].isdisjoint(before)}
        aligner = Aligner(question, index.graph(number), context)
        form = index.forms[number]
        taken: list[tuple[int, int]] = []
        if question.asks is Asks.WHETHER:
            for holds, node in verdicts(question, aligner.nodes):
                sentence = _span(doc, form.start_char, form.end_char)
                clause = node if node.event else node.clause
                extent = clause.event if clause and clause.event else form
                yield Answer("yes" if holds else "no", 1.0, position, sentence, extent.start_char, extent.end_char)
                break
            continue
        for match in sorted(find_matches(aligner), key=lambda match: -match.score):
            if match.score < min_score:
                break
            start, end = answer_extent(match, question)
            if start < end and not any(start < right and left < end for left, right in taken):
                taken.append((start, end))
                sentence = _span(doc, form.start_char, form.end_char)
                text = index.text(start, end)
                yield Answer(text, round(match.score, 3), position, sentence, start, end, match.why)


def _sentences_with(node: Node, index: Index) -> set[int]:
    return index.sentences_with([*wordings(node.name, node.pos, node.is_name), *index_words(node.name)])


def _likely_sentences(question: Question, holding: dict[Node, set[int]], least: float) -> list[int]:
    found: dict[int, float] = Counter()
    for node, numbers in holding.items():
        for number in numbers:
            found[number] += question.weights[node]
    enough = least / 2 * sum(question.weights.values())
    numbers = [number for number in sorted(found) if found[number] >= enough]
    return sorted(heapq.nlargest(MOST_SENTENCES, numbers, key=found.__getitem__))


def _span(doc: Doc, start: int, end: int) -> Span:
    span = doc.char_span(start, end, alignment_mode="expand")
    assert span is not None
    return span
