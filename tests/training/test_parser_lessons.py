from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc
from spacy.vocab import Vocab

from spacy_lfis.models.encoder.encoder import bundled_encoder
from spacy_lfis.training.parser.corrections import correct
from spacy_lfis.training.parser.lessons import deal, sentences_of


def tree(written):
    """From ``word/head/label``, where the head is a word."""
    words, heads, labels = zip(*(item.split("/") for item in written.split()), strict=True)
    return [words.index(head) for head in heads], list(labels)


@pytest.mark.parametrize(
    ("teacher", "people", "corrected"),
    [
        (
            "Eat/Eat/ROOT rice/Eat/dobj with/rice/prep forks/with/pobj",
            "Eat/Eat/root rice/Eat/obj with/forks/case forks/Eat/obl",
            "Eat/Eat/ROOT rice/Eat/dobj with/Eat/prep forks/with/pobj",
        ),
        (
            "It/sold/nsubj 's/sold/aux sold/sold/ROOT",
            "It/sold/nsubj:pass 's/sold/aux:pass sold/sold/root",
            "It/sold/nsubjpass 's/sold/auxpass sold/sold/ROOT",
        ),
        (
            "Try/Try/ROOT running/Try/xcomp and/running/cc rest/running/conj",
            "Try/Try/root running/Try/xcomp and/rest/cc rest/Try/conj",
            "Try/Try/ROOT running/Try/xcomp and/Try/cc rest/Try/conj",
        ),
        (
            "Sell/Sell/ROOT cars/Sell/dobj made/Sell/advcl here/made/advmod",
            "Sell/Sell/root cars/Sell/obj made/cars/acl here/made/advmod",
            "Sell/Sell/ROOT cars/Sell/dobj made/cars/acl here/made/advmod",
        ),
    ],
)
def test_peoples_trees_correct_the_teachers(teacher, people, corrected):
    found = tree(teacher)
    correct(*found, *tree(people))
    assert found == tree(corrected)


@pytest.mark.parametrize(
    ("teacher", "people"),
    [
        (
            "tea/tea/ROOT milk/tea/conj and/milk/cc jam/milk/conj",
            "tea/tea/root milk/tea/conj and/jam/cc jam/tea/conj",
        ),
        (
            "Ann/is/nsubj is/is/ROOT glad/is/acomp now/is/advmod",
            "Ann/glad/nsubj is/glad/cop glad/glad/root now/glad/advmod",
        ),
    ],
)
def test_a_difference_of_scheme_is_no_error(teacher, people):
    found = tree(teacher)
    correct(*found, *tree(people))
    assert found == tree(teacher)


def numbered_sentences(count):
    words = [word for n in range(count) for word in ("Well", ",", f"dog{n}", f"ran{n}", ".")]
    doc = Doc(
        Vocab(),
        words,
        heads=[5 * (i // 5) + 3 for i in range(len(words))],
        deps=["intj", "punct", "nsubj", "ROOT", "punct"] * count,
    )
    doc.user_data["hints"] = np.array(words)[:, None]
    return list(sentences_of(doc))


@settings(max_examples=15)
@given(st.integers(0, 1000))
def test_however_sentences_are_dealt_each_is_taught_once_with_its_own_tree(seed):
    lessons = list(deal(numbered_sentences(200), bundled_encoder().pieces, Random(seed)))
    links = [
        (token.text, tokens[i + token.head].text)
        for tokens, _ in lessons
        for i, token in enumerate(tokens)
        if token.label == "nsubj"
    ]
    assert links == [(f"dog{n}", f"ran{n}") for n in range(200)]
    assert all(len(inputs.firsts) == len(tokens) for tokens, inputs in lessons)
    taught = [token for tokens, _ in lessons for token in tokens if token.tag]
    assert [token.hint[0].lower() for token in taught] == [token.text.lower() for token in taught]
    sizes = [len(tokens) for tokens, _ in lessons]
    assert min(sizes) <= 5 and 20 < max(sizes) < 150
