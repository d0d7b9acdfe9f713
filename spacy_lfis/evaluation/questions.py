"""``ask`` against people's questions and answers: QA-SRL and XQuAD."""

import string
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from pathlib import Path
from typing import NamedTuple

from spacy.language import Language
from spacy.tokens import Doc

from spacy_lfis.corpora.locations import HOW_TO_GET, corpus_folder
from spacy_lfis.corpora.qasrl import read_qasrl
from spacy_lfis.corpora.xquad import Passage, read_xquad
from spacy_lfis.errors import LfisValueError
from spacy_lfis.evaluation.form_pipeline import form_pipeline, one_sentence
from spacy_lfis.evaluation.report import Report, Table
from spacy_lfis.questions.answers import Answer, ask
from spacy_lfis.sizes import DEFAULT_SIZE

_ARTICLES = ("a", "an", "the")
_NO_PUNCTUATION = str.maketrans("", "", string.punctuation)


def is_right(answer: str, gold: Iterable[str]) -> bool:
    """Whether the words, less articles and punctuation, have F 0.5 with a gold answer's.

    >>> is_right("in May, 1990", ["the year 1990", "1990"]), is_right("in May", ["June"])
    (True, False)
    """
    found = _words(answer)
    return any(
        0 < found.total() + wanted.total() <= 4 * (found & wanted).total()
        for wanted in map(_words, gold)
    )


def _words(text: str) -> Counter[str]:
    words = text.lower().translate(_NO_PUNCTUATION).split()
    return Counter(word for word in words if word not in _ARTICLES)


class Example(NamedTuple):
    doc: Doc
    question: Doc
    answers: list[str]
    """Empty where the text does not say."""
    article: int


class Outcome(NamedTuple):
    example: Example
    answer: Answer | None
    """The first."""

    @property
    def is_right(self) -> bool:
        return self.answer is not None and is_right(self.answer.text, self.example.answers)


def evaluate(model: str, splits: Sequence[str], size: str = DEFAULT_SIZE) -> Iterator[Report]:
    report, nlp, rows = Report("questions"), None, []
    for (name, (title, read)), split in product(CORPORA.items(), splits):
        folder = corpus_folder(name)
        if not (passages := list(read(folder, split)) if folder else []):
            report.notes.append(f"{title}'s {split} split was not scored: {HOW_TO_GET}.")
            continue
        nlp = nlp or form_pipeline(model, size, statuses=True)
        outcomes = [_outcome(example) for example in examples(nlp, passages)]
        held_out = [one for one in outcomes if split == "dev" and is_held_out(one.example.article)]
        for key, label, part in (name, "", outcomes), (f"{name}_held_out", ", held out", held_out):
            if part:
                report.figures.setdefault(key, {})[split] = found = _measures(part)
                rows.append([f"{title} {split}{label}", *found.values()])
        if split == "dev":
            read_ones = (one for one in outcomes if not is_held_out(one.example.article))
            wrong = (_line(one) for one in read_ones if not one.is_right)
            report.list_errors(f"errors_{name}", "question gold answer text", wrong)
    if rows:
        header = ["", "Questions", "Answered", "Right", "Right when answered", "Mean score"]
        report.tables.append(Table(f"First answers, {model}", header, rows))
    yield report


def is_held_out(article: int) -> bool:
    """Every second article of dev. No rule or weight was chosen by them, nor are errors listed."""
    return article % 2 == 1


def examples(nlp: Language, passages: Sequence[Passage]) -> Iterator[Example]:
    texts = list(dict.fromkeys(text for passage in passages for text, _ in passage.questions))
    parsed = dict(zip(texts, nlp.pipe(texts, disable=["information_status"]), strict=True))
    given = (passage.text for passage in passages)
    docs = nlp.pipe(text if isinstance(text, str) else one_sentence(nlp, text) for text in given)
    for doc, passage in zip(docs, passages, strict=True):
        for question, gold in passage.questions:
            yield Example(doc, parsed[question], gold, passage.article)


def _outcome(example: Example) -> Outcome:
    try:
        return Outcome(example, next(iter(ask(example.doc, example.question)), None))
    except LfisValueError:  # A question that is refused is one more unanswered.
        return Outcome(example, None)


def _measures(outcomes: Sequence[Outcome]) -> dict[str, float]:
    scores = [one.answer.score for one in outcomes if one.answer]
    right = sum(one.is_right for one in outcomes)
    return {
        "questions": len(outcomes),
        "answered": len(scores) / len(outcomes),
        "right": right / len(outcomes),
        "right_when_answered": right / max(len(scores), 1),
        "mean_score": sum(scores) / max(len(scores), 1),
    }


def _line(outcome: Outcome) -> str:
    (doc, question, gold, _), answer = outcome
    cells = question.text, gold[0], answer.text if answer else "", doc.text
    return "\t".join(" ".join(cell.split()) for cell in cells)


def _qasrl(folder: Path, split: str) -> Iterator[Passage]:
    for sentence in read_qasrl(folder, split):
        words = sentence.words
        questions = [
            (question.text, [" ".join(words[span.start : span.stop]) for span in question.answers])
            for asked in sentence.questions.values()
            for question in asked
        ]
        yield Passage(words, questions)


CORPORA = {"qasrl": ("QA-SRL", _qasrl), "xquad": ("XQuAD", read_xquad)}
