"""The shortcut in front of the affix rules changes no token."""

import random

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
