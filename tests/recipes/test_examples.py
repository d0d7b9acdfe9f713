from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc
from spacy.vocab import Vocab

from recipes.encoder.examples import sentences_of, windows_of
from recipes.encoder.trees.conversion import convert
from recipes.encoder.trees.corrections import correct
from spacy_lfis.models.encoder.encoder import bundled_encoder


def tree(written):
    """From ``word/head/label``, where the head is a word."""
    words, heads, labels = zip(*(item.split("/") for item in written.split()), strict=True)
    return [words.index(head) for head in heads], list(labels)


@pytest.mark.parametrize(
    ("guide", "people", "corrected"),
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
def test_peoples_trees_correct_the_guides(guide, people, corrected):
    found = tree(guide)
    correct(*found, *tree(people))
    assert found == tree(corrected)


@pytest.mark.parametrize(
    ("guide", "people"),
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
def test_a_difference_of_scheme_is_no_error(guide, people):
    found = tree(guide)
    correct(*found, *tree(people))
    assert found == tree(guide)


def test_a_correction_makes_no_circle():
    found = tree("a/a/ROOT b/a/advcl c/b/ccomp")
    correct(*found, *tree("a/a/root b/c/advcl c/a/ccomp"))
    assert found == tree("a/a/ROOT b/a/advcl c/b/ccomp")


def guided(vocab, guide, people, tags):
    heads, labels = tree(guide)
    words = [item.split("/")[0] for item in guide.split()]
    doc = Doc(vocab, words, tags=tags.split(), heads=heads, deps=labels)
    doc.user_data = dict(zip(("ud_heads", "ud_labels"), tree(people), strict=True))
    return doc


def test_a_rare_disagreement_is_the_guides_error_and_a_usual_one_is_its_scheme():
    vocab = Vocab()
    dogs = "Dogs/bark/nsubj bark/bark/root", "NNS VBP"
    lets = "Let/Let/root her/Let/obj go/Let/xcomp", "VB PRP VB"
    docs = [guided(vocab, "Dogs/bark/nsubj bark/bark/ROOT", *dogs) for _ in range(6)]
    docs += [guided(vocab, "Let/Let/ROOT her/go/nsubj go/Let/ccomp", *lets) for _ in range(6)]
    docs.append(guided(vocab, "Dogs/Dogs/ROOT bark/Dogs/dobj", *dogs))
    convert(docs)
    assert [(t.head.i, t.dep_) for t in docs[-1]] == [(1, "nsubj"), (1, "ROOT")]
    assert [(t.head.i, t.dep_) for t in docs[-2]] == [(0, "ROOT"), (2, "nsubj"), (0, "ccomp")]


def numbered_sentences(count):
    words = [word for n in range(count) for word in ("Well", ",", f"dog{n}", f"ran{n}", ".")]
    doc = Doc(
        Vocab(),
        words,
        heads=[5 * (i // 5) + 3 for i in range(len(words))],
        deps=["intj", "punct", "nsubj", "ROOT", "punct"] * count,
    )
    return list(sentences_of(doc))


@settings(max_examples=15)
@given(st.integers(0, 1000))
def test_however_sentences_are_cut_each_is_taught_once_with_its_own_tree(seed):
    windows = list(
        windows_of(numbered_sentences(200), bundled_encoder("fast").pieces, Random(seed))
    )
    links = [
        (token.text, tokens[i + token.head].text)
        for tokens, _ in windows
        for i, token in enumerate(tokens)
        if token.label == "nsubj"
    ]
    assert links == [(f"dog{n}", f"ran{n}") for n in range(200)]
    assert all(len(inputs.firsts) == len(tokens) for tokens, inputs in windows)
    sizes = [len(tokens) for tokens, _ in windows]
    assert min(sizes) <= 5 and 20 < max(sizes) < 150
