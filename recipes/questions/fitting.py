"""Fit the ranker of answers to the written questions beside this file, and calibrate it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

from spacy_lfis.corpora.locations import required_folder
from spacy_lfis.corpora.xquad import Passage
from spacy_lfis.errors import LfisValueError
from spacy_lfis.evaluation.questions import CORPORA, Example, is_held_out, is_right
from spacy_lfis.questions.answers import MIN_SCORE
from spacy_lfis.questions.candidates import find_candidates
from spacy_lfis.questions.index import index_of
from spacy_lfis.questions.question import AnswerType
from spacy_lfis.questions.ranker import Candidate, Features, Ranked, Ranker
from spacy_lfis.questions.reading import read_question
from spacy_lfis.questions.retrieval import retrieve
from spacy_lfis.questions.yes_no import verdict

PENALTY = 0.5
# These can only lower a score, and the others only raise it.
_AGAINST = (
    "elsewhere better_sentence other_filler role_alone wrong_type unknown_sort "
    "is_pronoun is_antecedent is_bracketed repeats_question only_repeats is_clause length"
).split()
# QA-SRL has twenty times XQuAD's questions, and they are far easier.
_QASRL_STEP = 12

Row = tuple[Sequence[float], bool]
First = tuple[Ranked, bool, int]
"""A question's best answer, whether it is right, and its article."""


def written_passages() -> Iterator[Passage]:
    for path in sorted(Path(__file__).parent.glob("*.txt")):
        _header, *blocks = path.read_text("utf-8").strip().split("\n\n")
        for text, *lines in map(str.splitlines, blocks):
            pairs = (line.split(" => ") for line in lines)
            yield Passage(text, [(q, [] if a == "-" else a.split(" | ")) for q, a in pairs])


def calibration_passages(corpus: str) -> list[Passage]:
    """People's questions from dev, less XQuAD's held-out part and most of QA-SRL."""
    passages = list(CORPORA[corpus][1](required_folder(corpus), "dev"))
    step = _QASRL_STEP if corpus == "qasrl" else 1
    return [passage for passage in passages[::step] if not is_held_out(passage.article)]


def fit(examples: Iterable[Example]) -> Ranker:
    """The features' weights. The ranker is not yet calibrated."""
    lists: list[list[Row]] = []
    verdicts: list[bool] = []
    for example in examples:
        question, index = read_question(example.question), index_of(example.doc)
        if question.type is AnswerType.YES_NO:
            said = (verdict(question, index.matcher(s.number)) for s in retrieve(question, index))
            verdicts += [example.answers == ["yes" if v else "no"] for v, _ in filter(None, said)]
        elif phrases := _phrases(example):
            lists.append([(phrase.features, right) for phrase, right in phrases.items()])
    signs = [-1 if name in _AGAINST else 1 for name in Features._fields]
    *weights, silence = _softmax(lists, signs)
    yes_no = round((sum(verdicts) + 1) / (len(verdicts) + 2), 3)
    return Ranker(dict(zip(Features._fields, weights, strict=True)), silence, [], yes_no)


def first_answers(ranker: Ranker, examples: Iterable[Example]) -> Iterator[First]:
    for example in examples:
        with suppress(LfisValueError):  # Some of people's questions are orders.
            phrases = _phrases(example)
            for ranked in ranker.rank(phrases)[:1]:
                yield ranked, phrases[ranked.candidate], example.article


def calibrate(ranker: Ranker, firsts: Iterable[First]) -> Ranker:
    """Written questions are easier than people's, so people's set the scale of the scores."""
    rows = [[(ranked.evidence[:-1], right)] for ranked, right, _ in firsts]
    *weights, threshold = _softmax(rows, [1, 1, 1, -1])
    return replace(ranker, calibration=[*weights, -threshold])


def cross_validate(ranker: Ranker, firsts: list[First], others: list[First]) -> tuple[float, float]:
    """The mean score of the answers that are given, and the share of them that is right.

    Each article of ``firsts`` is scored under a calibration that was made without it.
    """
    scored = []
    for article in {article for _, _, article in firsts}:
        fold = calibrate(ranker, [*others, *(one for one in firsts if one[2] != article)])
        scored += [(fold.probability(one), right) for one, right, own in firsts if own == article]
    mean, share = np.mean([pair for pair in scored if pair[0] >= MIN_SCORE], axis=0)
    return mean, share


def _phrases(example: Example) -> dict[Candidate, bool]:
    question, index = read_question(example.question), index_of(example.doc)
    found = () if question.type is AnswerType.YES_NO else find_candidates(question, index)
    return {one: is_right(index.text(one.start, one.end), example.answers) for one in found}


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
