"""Fit the ranker of answers to the written questions beside this file."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from spacy.language import Language
from spacy.tokens import Doc

from spacy_lfis.evaluation.questions import is_right
from spacy_lfis.questions.candidates import find_candidates
from spacy_lfis.questions.index import index_of
from spacy_lfis.questions.question import AnswerType
from spacy_lfis.questions.ranker import Candidate, Features, Ranker
from spacy_lfis.questions.reading import read_question
from spacy_lfis.questions.retrieval import retrieve
from spacy_lfis.questions.yes_no import verdict

PENALTY = 0.5
# These can only lower a score, and the others only raise it.
_AGAINST = (
    "doubtful_words better_sentence other_filler other_clause wrong_type "
    "unknown_sort is_pronoun repeats_question is_clause is_long"
).split()
_FILES = ("articles.txt", "paraphrases.txt", "sentences.txt")

Row = tuple[Sequence[float], bool]


class Example(NamedTuple):
    doc: Doc
    question: Doc
    answers: list[str]
    """Empty where the text does not say."""


def read_examples(nlp: Language) -> Iterator[Example]:
    for name in _FILES:
        _header, *blocks = (Path(__file__).parent / name).read_text("utf-8").strip().split("\n\n")
        for text, *lines in map(str.splitlines, blocks):
            doc = nlp(text)
            questions, answers = zip(*(line.split(" => ") for line in lines), strict=True)
            for question, answer in zip(nlp.pipe(questions), answers, strict=True):
                yield Example(doc, question, [] if answer == "-" else answer.split(" | "))


def fit(examples: Iterable[Example]) -> Ranker:
    """First the features' weights, and then the calibration, with each phrase's margin."""
    found: list[tuple[list[Candidate], set[Candidate]]] = []
    verdicts: list[bool] = []
    for doc, asked, gold in examples:
        question, index = read_question(asked), index_of(doc)
        if question.type is AnswerType.YES_NO:
            said = (verdict(question, index.matcher(s.number)) for s in retrieve(question, index))
            verdicts += [gold == ["yes" if holds else "no"] for holds, _ in filter(None, said)]
        else:
            phrases = list(find_candidates(question, index))
            found.append(
                (phrases, {c for c in phrases if is_right(index.text(c.start, c.end), gold)})
            )
    lists = [[(c.features, c in right) for c in phrases] for phrases, right in found if phrases]
    *weights, silence = _softmax(
        lists, [-1 if name in _AGAINST else 1 for name in Features._fields]
    )
    yes_no = round((sum(verdicts) + 1) / (len(verdicts) + 2), 3)
    ranker = Ranker(dict(zip(Features._fields, weights, strict=True)), silence, 1, 0, 0, yes_no)
    # Only the phrases near the top are ever shown, so those are what to calibrate on.
    best = [
        [((ranked.score, ranked.margin), ranked.candidate in right)]
        for phrases, right in found
        for ranked in ranker.rank(phrases)[:2]
    ]
    scale, lead, threshold = _softmax(best, [1, 1])
    return replace(ranker, scale=scale, lead=lead, bias=-threshold)


def _softmax(lists: Sequence[Sequence[Row]], signs: list[int]) -> list[float]:
    """Conditional logistic regression, with an L2 penalty and each weight held to its sign.

    Each list has one more choice, which is right if no other is. Its score is the last weight.
    """
    rows, labels, owners = [], [], []
    for number, choices in enumerate(lists):
        rows += [[*features, 0] for features, _ in choices] + [[0] * len(signs) + [1]]
        labels += [is_right for _, is_right in choices] + [not any(r for _, r in choices)]
        owners += [number] * (len(choices) + 1)
    inputs, right, owner = np.array(rows, dtype=float), np.array(labels), np.array(owners)
    penalty = np.array([PENALTY] * len(signs) + [0.0])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = np.exp(inputs @ weights)
        every, good = np.bincount(owner, odds), np.bincount(owner, odds * right)
        slope = inputs.T @ (odds / every[owner] - odds * right / good[owner])
        return np.log(every / good).sum() + penalty @ weights**2 / 2, slope + penalty * weights

    bounds = [(0, 20) if sign > 0 else (-20, 0) for sign in signs] + [(-20, 20)]
    result = minimize(loss, np.zeros(len(penalty)), jac=True, bounds=bounds)
    return [round(float(weight), 3) + 0.0 for weight in result.x]
