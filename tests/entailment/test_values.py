from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_lfis.entailment.values import Date, date, number
from spacy_lfis.lexicon import relations
from spacy_lfis.lexicon.relations import Relation
from spacy_lfis.lexicon.wordnet import open_wordnet


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("twenty-one", 21),
        ("Two_hundred", 200),
        ("three thousand and twelve", 3012),
        ("two dozen", 24),
        ("1.5 million", 1_500_000),
        ("120 000", 120_000),
        ("-3.25", Fraction(-13, 4)),
        *[
            (text, None)
            for text in ("two three", "3 and 5", "ten twenty", "1,23", "and", "", "9" * 99)
        ],
    ],
)
def test_numbers(text, value):
    assert number(text) == value


@given(st.integers(0, 10**15))
def test_digits_with_or_without_commas(value):
    assert number(str(value)) == number(f"{value:,}") == value


@given(st.dates().filter(lambda day: 1000 <= day.year < 3000), st.text(max_size=12))
def test_every_spelling_of_a_date_has_one_value(day, noise):
    spellings = ("%d %B %Y", "%B %d, %Y", "%b. %dth %Y", "%Y-%m-%d")
    assert {date(day.strftime(s)) for s in spellings} == {Date(day.year, day.month, day.day)}
    assert date(f"{noise} cat") is None


def test_dates_are_ordered_only_where_both_give_the_part():
    assert Date(1990, 5).precedes(Date(1990, 6, 1))
    assert not Date(1990, 5).precedes(Date(1990))
    assert not Date(0, 5).precedes(Date(0, 6))
    assert date("3/4/1990") is date("4 5") is date("May June") is None


@pytest.mark.parametrize(
    "entry", ["'hood n", "bank n", "capture v", "huge a", "well r", "zyrian n"]
)
def test_the_shipped_table_agrees_with_wordnet(entry):
    word, pos = entry.split()
    synsets = list(dict.fromkeys(lemma.synset() for lemma in open_wordnet().lemmas(word, pos)))
    senses = relations.senses(word, pos)
    assert len(senses) == len(synsets) > 0
    for sense, synset in zip(senses, synsets, strict=True):
        assert set(relations.members(sense.synset)) == {n.lower() for n in synset.lemma_names()}
        assert relations.category(sense.synset) == synset.lexname()
        above = {s.word for s in relations.related(sense, Relation.HYPERNYM)}
        hypernyms = synset.hypernyms() + synset.instance_hypernyms()
        assert above == {name.lower() for other in hypernyms for name in other.lemma_names()}
    assert relations.senses("zzz", pos) == relations.senses("", pos) == ()
