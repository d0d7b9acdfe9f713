from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_lfis import from_senseval
from spacy_lfis.scoring.forms import Counts, align, compare
from spacy_lfis.scoring.matching import best_matching

EARTH = "Earth:n_(x1) provide:v_(e1, x1, x2) food:n_(x2) we(x3) eat:v_(e2, x3, x2; x4) day:n_(x4)"


def counts(system, gold):
    return compare(from_senseval(system), from_senseval(gold))


def test_the_worked_example_of_the_task():
    system = EARTH.replace("(e2, x3, x2; x4)", "(e2, x3, x4)")
    measures = counts(system, EARTH).measures()
    assert measures["argument_p"] == 9 / 10
    assert measures["argument_r"] == 9 / 11
    assert measures["argument_f"] == pytest.approx(6 / 7)
    assert measures["predicate_p"] == measures["predicate_r"] == 5 / 6
    assert measures["predicate_name_f"] == measures["sentence_predicate"] == 1
    assert measures["sentence_argument"] == 0
    alignment = align(from_senseval(system), from_senseval(EARTH))
    assert list(map(str, alignment.wrong_system)) == ["eat:v_(e2, x3, x4)"]
    assert list(map(str, alignment.wrong_gold)) == ["eat:v_(e2, x3, x2; x4)"]


def test_case_suffix_sense_semicolon_and_numbering_do_not_count():
    measures = counts("DOG:a_#2(x7) run(e3, x7, x1)", "dog:n_(x1) run:v_(e1, x1; x2)").measures()
    assert set(measures.values()) == {1}


def test_two_system_variables_cannot_share_a_gold_one():
    assert counts("big(x1) dog(x2)", "big(x1) dog(x1)").right_arguments == 1


def test_repeated_names_pair_in_order():
    assert counts("a(x1) a(x2) b(x1, x2)", "a(x2) a(x1) b(x1, x2)").right_arguments == 2


def test_sentence_measures_have_their_own_denominators():
    total = (
        counts("a(x1)", "a(x1)")
        + counts("a(x1) b(x1)", "a(x1)")
        + counts("a(x1) b(x2)", "a(x1) b(x1)")
        + counts("", "a(x1)")
    )
    assert {k: v for k, v in total.measures().items() if k.startswith("sentence")} == {
        "sentence_argument": 2 / 4,
        "sentence_predicate": 2 / 4,
        "sentence_argument_predicate": 1 / 2,
        "sentence_argument_predicate_sentences": 1 / 4,
    }


def test_a_sentence_not_attempted_lowers_recall_only():
    measures = (counts("a(x1)", "a(x1)") + compare(None, from_senseval("a(x1)"))).measures()
    assert measures["argument_r"] == 0.5
    assert measures["argument_p"] == measures["sentence_argument"] == 1


def test_nothing_scores_zero():
    assert set(Counts().measures().values()) == {0}


def test_a_long_list_shifted_by_one():
    nouns = " ".join(f"n{i}(x{i})" for i in range(1, 2001))
    members = ", ".join(f"x{i}" for i in range(1, 2001))
    result = counts(f"{nouns} and({members})", f"{nouns} and(x0, {members})")
    assert result.right_arguments == 2000


@given(
    st.dictionaries(
        st.tuples(st.sampled_from("abcde"), st.sampled_from("vwxyz")), st.integers(1, 5), min_size=8
    )
)
def test_the_matching_is_as_heavy_as_exhaustive_search_finds(weights):
    matching = best_matching(weights)
    assert len(set(matching.values())) == len(matching)
    assert sum(weights[pair] for pair in matching.items()) == max(
        sum(weights.get(pair, 0) for pair in zip("abcde", order, strict=True))
        for order in permutations("vwxyz")
    )
