"""``ask`` against people's questions and answers: QA-SRL and XQuAD."""

import string
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc

from spacy_lfis.corpora.locations import HOW_TO_GET, corpus_folder
from spacy_lfis.corpora.qasrl import read_qasrl
from spacy_lfis.corpora.xquad import read_xquad
from spacy_lfis.errors import LfisValueError
from spacy_lfis.evaluation.form_pipeline import form_pipeline, one_sentence
from spacy_lfis.evaluation.report import Report, Table
from spacy_lfis.questions.answers import ask
from spacy_lfis.sizes import DEFAULT_SIZE

Passage = tuple[str | list[str], list[tuple[str, list[str]]]]
"""A text or one sentence's words, and its questions with their answers."""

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


@dataclass
class QuestionScore:
    questions: int = 0
    answered: int = 0
    right: int = 0
    expected: float = 0.0
    """The sum of the first answers' scores."""
    errors: list[str] = field(default_factory=list)

    def add(self, doc: Doc, question: Doc, gold: list[str]) -> None:
        try:
            answers = ask(doc, question)
        except LfisValueError:  # A question that is refused is one more unanswered.
            answers = []
        self.questions += 1
        self.answered += bool(answers)
        self.expected += answers[0].score if answers else 0.0
        if answers and is_right(answers[0].text, gold):
            self.right += 1
        else:
            cells = question.text, gold[0], answers[0].text if answers else "", doc.text
            self.errors.append("\t".join(" ".join(cell.split()) for cell in cells))

    def measures(self) -> dict[str, float]:
        return {
            "questions": self.questions,
            "answered": self.answered / self.questions,
            "right": self.right / self.questions,
            "right_when_answered": self.right / self.answered if self.answered else 0.0,
            "mean_score": self.expected / self.answered if self.answered else 0.0,
        }


def evaluate(model: str, splits: Sequence[str], size: str = DEFAULT_SIZE) -> Iterator[Report]:
    report = Report("questions")
    nlp = None
    rows = []
    sets = [("qasrl", "QA-SRL", _qasrl), ("xquad", "XQuAD", _xquad)]
    for name, title, read in [*sets, ("xquad_held_out", "XQuAD, held-out part of", _held_out)]:
        folder = corpus_folder(name.partition("_")[0])
        for split in splits:
            passages = list(read(folder, split)) if folder else []
            if not passages:
                if read is not _held_out:
                    report.notes.append(f"{title}'s {split} split was not scored: {HOW_TO_GET}.")
                continue
            nlp = nlp or form_pipeline(model, size, statuses=True)
            score = _score(nlp, passages)
            report.figures.setdefault(name, {})[split] = score.measures()
            rows.append([f"{title} {split}", *score.measures().values()])
            if split == "dev" and read is not _held_out:
                lines = ["question\tgold\tanswer\ttext", *score.errors, ""]
                report.files[f"questions_errors_{name}.tsv"] = "\n".join(lines)
    if rows:
        header = ["", "Questions", "Answered", "Right", "Right when answered", "Mean score"]
        report.tables.append(Table(f"First answers, {model}", header, rows))
    yield report


def _qasrl(folder: Path, split: str) -> Iterator[Passage]:
    for sentence in read_qasrl(folder, split):
        words = sentence.words
        questions = [
            (question.text, [" ".join(words[span.start : span.stop]) for span in question.answers])
            for asked in sentence.questions.values()
            for question in asked
        ]
        yield words, questions


def _xquad(folder: Path, split: str) -> Iterator[Passage]:
    return ((paragraph.text, paragraph.questions) for paragraph in read_xquad(folder, split))


def _held_out(folder: Path, split: str) -> Iterator[Passage]:
    """Every second article of dev. No rule or feature was chosen by them."""
    return (
        (p.text, p.questions) for p in read_xquad(folder, split) if p.article % 2 and split == "dev"
    )


def _score(nlp: Language, passages: list[Passage]) -> QuestionScore:
    texts = list(dict.fromkeys(text for _, questions in passages for text, _ in questions))
    parsed = dict(zip(texts, nlp.pipe(texts, disable=["information_status"]), strict=True))
    docs = nlp.pipe(
        text if isinstance(text, str) else one_sentence(nlp, text) for text, _ in passages
    )
    score = QuestionScore()
    for doc, (_, questions) in zip(docs, passages, strict=True):
        for question, gold in questions:
            score.add(doc, parsed[question], gold)
    return score
