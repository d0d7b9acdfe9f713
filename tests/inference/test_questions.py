"""Each line of ``data/questions.txt`` is a question about the text above it."""

import gc
import weakref
from functools import cache
from pathlib import Path

import pytest
from spacy.tokens import DocBin

from spacy_lfis.errors import LfisTypeError, LfisValueError
from spacy_lfis.inference.questions import index
from spacy_lfis.inference.questions.answers import ask
from tests.trees import read_blocks

CASES = [
    pytest.param(text, *line.split(" => "), id=f"{text[:50]} {line}")
    for text, *lines in read_blocks(Path(__file__).parent / "data" / "questions.txt")
    for line in lines
]


@pytest.fixture(scope="module")
def read(nlp):
    return cache(nlp)


@pytest.mark.parametrize(("text", "question", "expected"), CASES)
def test_first_answer(read, text, question, expected):
    answers = ask(read(text), read(question))
    assert (answers[0].text if answers else "-") == expected
