"""Kinds of sentence that small parsers misread, from text to form behind our own parser."""

from pathlib import Path

import pytest
from spacy.tokens import Doc

import spacy_lfis
from tests.trees import read_blocks

CASES = read_blocks(Path(__file__).parent / "data" / "sentences.txt")


@pytest.fixture(scope="module")
def forms():
    nlp = spacy_lfis.load()
    nlp.remove_pipe("information_status")
    return lambda text: nlp(text if isinstance(text, str) else Doc(nlp.vocab, text))._.logical_forms


def claims(form):
    """The asserted verbs, with a minus before those that are denied."""
    return " ".join("-" * e.negated + e.name for e in form.events if e.asserted) or "nothing"


@pytest.mark.parametrize(("sentence", "expected", "claimed"), CASES, ids=[c[0] for c in CASES])
def test_sentence(forms, sentence, expected, claimed):
    (form,) = forms(sentence)
    assert (str(form), claims(form)) == (expected, claimed)


@pytest.mark.parametrize(
    ("text", "claimed"),
    [
        ("The dog did\nnot bark.", "-bark"),
        ("The gate has\nnot\nbeen painted.", "-paint"),
        (["Ann", "didn't", "lock", "the", "shed"], "-lock"),
        (["We", "haven't", "paid", "the", "rent", "."], "-pay"),
    ],
)
def test_a_denial_stays_one_however_it_is_cut(forms, text, claimed):
    (form,) = forms(text)
    assert claims(form) == claimed
