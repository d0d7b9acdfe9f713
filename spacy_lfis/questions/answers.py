"""``ask``: from Docs and a question to ranked answers."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from spacy.tokens import Doc, Span

from spacy_lfis.doc.arguments import as_docs
from spacy_lfis.questions.candidates import find_candidates
from spacy_lfis.questions.index import Index, index_of
from spacy_lfis.questions.question import AnswerType, Question
from spacy_lfis.questions.ranker import load_ranker
from spacy_lfis.questions.reading import read_question
from spacy_lfis.questions.retrieval import retrieve
from spacy_lfis.questions.yes_no import verdict

MIN_SCORE = 0.5

_Found = tuple[str, float, int, int, int]
"""Text, score, sentence, start and end."""


@dataclass(frozen=True, slots=True)
class Answer:
    """What one sentence says to a question."""

    text: str
    """The text's own words, or ``yes`` or ``no``."""
    score: float
    """The probability that the answer is right."""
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


def ask(docs: Doc | Iterable[Doc], question: Doc, *, min_score: float = MIN_SCORE) -> list[Answer]:
    """The answers that the Docs give, best first, and none when they do not say.

    The Docs and the question need logical forms. With ``information_status``, pronouns are
    followed too. An answer whose probability is under ``min_score`` is left out. A ``ValueError``
    says that ``question`` is not one question.

    >>> import spacy_lfis
    >>> nlp = spacy_lfis.load()
    >>> print(*ask(nlp("Ada sold her bike in May."), nlp("When was the bike sold?")))
    in May
    """
    asked = read_question(question)
    find = _verdicts if asked.type is AnswerType.YES_NO else _phrases
    answers = []
    for position, doc in enumerate(as_docs(docs)):
        index = index_of(doc)
        for text, score, number, start, end in find(asked, index):
            if score >= min_score:
                form = index.graphs[number].form
                sentence = doc.char_span(form.start_char, form.end_char, alignment_mode="expand")
                assert sentence is not None
                answers.append(Answer(text, score, position, sentence, start, end))
    return sorted(answers, key=lambda a: (-a.score, a.document, a.sentence.start))


def _verdicts(question: Question, index: Index) -> Iterator[_Found]:
    for sentence in retrieve(question, index):
        if found := verdict(question, index.matcher(sentence.number)):
            holds, clause = found
            text = "yes" if holds else "no"
            yield text, load_ranker().yes_no, sentence.number, clause.start, clause.end


def _is_unclosed(text: str) -> bool:
    return text.count('"') % 2 == 1 or text.count("“") > text.count("”")


def _phrases(question: Question, index: Index) -> Iterator[_Found]:
    ranker = load_ranker()
    for ranked in ranker.rank(find_candidates(question, index)):
        number, _, start, end, *_ = ranked.candidate
        end += _is_unclosed(index.text(start, end)) > _is_unclosed(index.text(start, end + 1))
        yield index.text(start, end), round(ranker.probability(ranked), 3), number, start, end
