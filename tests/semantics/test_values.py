import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_lfis.lexicon import relations
from spacy_lfis.lexicon.relations import Relation
from spacy_lfis.lexicon.values import Date, Quantity, find_values, pieces, read_label, read_value
from spacy_lfis.lexicon.wordnet import open_wordnet


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("twenty-one", "21"),
        ("Two_hundred", "200"),
        ("three thousand and twelve", "3012"),
        ("two dozen", "24"),
        ("a hundred", "100"),
        ("1.5 million", "1500000"),
        ("two and a half million", "2500000"),
        ("half a million", "500000"),
        ("a quarter of a million", "250000"),
        ("120 000", "120000"),
        ("-3.25", "-3.25"),
        ("$4.5m", "4500000 dollar"),
        ("US$ 9 billion", "9000000000 dollar"),
        ("10 per cent", "10 percent"),
        ("half an hour", "0.5 hour"),
        ("no more than 12 kilometers", "at_most 12 kilometre"),
        ("four out of five", "4"),
        ("one out of every ten", "at_least 1"),
        ("five or more", "at_least 5"),
        ("between three and six", "3..6"),
        ("2 to 3 million euros", "2000000..3000000 euro"),
        ("4th of July", "--07-04"),
        ("Sept. 1994", "1994-09"),
    ],
)
def test_values(text, value):
    assert str(read_value(text)) == value


@pytest.mark.parametrize(
    "text",
    ["two three", "3 and 5", "1,23", "and", "a", "", "9" * 99, "3/4/1990", "May June", "31 June"],
)
def test_what_is_no_one_value(text):
    assert read_value(text) is None


@given(st.integers(0, 10**15))
def test_digits_with_or_without_commas(value):
    assert read_value(str(value)) == read_value(f"{value:,}") == Quantity(value)


@given(st.dates().filter(lambda day: 1000 <= day.year < 2100))
def test_every_spelling_of_a_date_has_one_value(day):
    spellings = ("%d %B %Y", "%B %d, %Y", "%b. %dth %Y", "%Y-%m-%d")
    assert {str(read_value(day.strftime(s))) for s in spellings} == {day.isoformat()}


PIECES = "a half of and 3 1/2 0 million - to or more between $ km May 1990 under third".split()


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=8))
def test_values_in_any_text_do_not_overlap(words):
    cut = pieces(" ".join(words))
    ends = [end for found in find_values(cut) for end in found[:2]]
    assert ends == sorted(ends)
    assert all(0 <= end <= len(cut) for end in ends)


def test_dates_are_ordered_only_where_both_give_the_part():
    assert Date(1990, 5).precedes(Date(1990, 6, 1))
    assert not Date(1990, 5).precedes(Date(1990))
    assert not Date(0, 5).precedes(Date(0, 6))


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


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("third of May 2004", "2004-05-03"),
        ("twenty-first of June", "--06-21"),
        ("first May", "None"),
        ("thirty-first of June", "None"),
    ],
)
def test_a_day_may_be_written_in_words(text, expected):
    assert str(read_value(text)) == expected


def test_every_spelling_of_a_label_is_one_number():
    assert {read_label(word) for word in ("49", "Forty-nine", "XLIX", "49th", "forty-ninth")} == {
        49
    }
    assert {read_label(word) for word in ("", "Xi", "IIII", "007", "one-two", "B", "-")} == {None}
