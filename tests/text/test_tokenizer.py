"""Our additions to spaCy's tokenizer."""

import random

import pytest
import spacy
from spacy.util import compile_infix_regex, compile_suffix_regex

from spacy_lfis.text.tokenizer import _INFIXES, _SUFFIXES, LayoutTokenizer

PARTS = (
    "a n N t s S I do can US km mb F 5 20 é Я n't N'T 's ’s 'll ' \" . .. … , ; : ! ? - -- — / + "
    "* ^ = < ( ) $ € % ° ©"
).split()


def test_affixes_are_found_as_by_the_rules_alone():
    nlp = spacy.blank("en")
    tokenizer = LayoutTokenizer.around_default(nlp)
    suffixes = compile_suffix_regex([*nlp.Defaults.suffixes, *_SUFFIXES])
    infixes = compile_infix_regex([*nlp.Defaults.infixes, *_INFIXES])
    chance = random.Random(0)
    for _ in range(20_000):
        word = "".join(chance.choices(PARTS, k=chance.randint(1, 5)))
        ours, plain = tokenizer.suffix_search(word), suffixes.search(word)
        assert (ours and ours.span()) == (plain and plain.span()), word
        assert [found.span() for found in tokenizer.infix_finditer(word)] == [
            found.span() for found in infixes.finditer(word)
        ], word


@pytest.mark.parametrize(
    ("text", "with_stops"),
    [
        ("The Dept. of Transport closed the road.", ["Dept."]),
        ("Okoro et al. (2011) counted approx. 40 seals.", ["al.", "approx."]),
        ("See Fig. 3, vol. 2 and No. 5 by the Natl., Inc", ["Fig.", "vol.", "No.", "Natl."]),
        ("I ate a fig. It was ripe. No. I left. i met Bob. then i slept.", []),
    ],
)  # fmt: skip
def test_an_abbreviation_keeps_its_full_stop_inside_a_sentence(text, with_stops):
    doc = LayoutTokenizer.around_default(spacy.blank("en"))(text)
    assert doc.text == text
    assert [word.text for word in doc if len(word) > 1 and word.text.endswith(".")] == with_stops


def test_a_word_is_no_contraction_without_its_apostrophe():
    doc = LayoutTokenizer.around_default(spacy.blank("en"))("We'd wed on Wed with an id")
    assert [word.text for word in doc] == "We 'd wed on Wed with an id".split()
