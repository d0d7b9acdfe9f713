import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_lfis import LfisError, match

BUY = "buy:v_(e1, x1, x2)"


def found(docs, pattern, columns=("x1", "x2"), **options):
    return match(docs, pattern, **options)[list(columns)].fillna("").to_numpy().tolist()


def test_pronouns_passives_groups_and_event_nouns(linked):
    docs = [
        linked("Ada Stone arrived. She acquired Lumo in 1990.", ("She", "Ada Stone", 0.7)),
        linked("Borex and Corvex were acquired by Stone in May 1991."),
        linked("Acme's acquisition of Zentra in 1999 surprised Bo."),
    ]
    columns = "x1", "x2", "x3_value", "document", "confidence"
    assert found(docs, "acquire:v_(e1, x1, x2) in(e1, x3)", columns) == [
        ["Ada Stone", "Lumo", "1990", 0, 0.7],
        ["Ada Stone", "Borex", "1991-05", 1, 1.0],
        ["Ada Stone", "Corvex", "1991-05", 1, 1.0],
        ["Acme", "Zentra", "1999", 2, 1.0],
    ]


def test_facts_only_unless_asked(own):
    doc = own("Ada bought Lumo. Ada did not buy Borex. Ada may buy Corvex.")
    assert found(doc, BUY, ["x2"]) == [["Lumo"]]
    assert found(doc, BUY, ["x2"], factuality=["denied", "open"]) == [["Borex"], ["Corvex"]]
    assert found(doc, BUY, ["factuality"], factuality="any") == [["fact"], ["denied"], ["open"]]
    with pytest.raises(ValueError, match="fact, denied, open or any"):
        match(doc, BUY, factuality="true")


def test_a_name_asks_for_an_entity(linked):
    texts = "Nina Holt bought Lumo.", "Peter Holt bought Borex.", "Holt bought Corvex."
    docs = [linked(text) for text in (*texts, "Big Blue bought Zentra.")]
    assert found(docs, f"Nina_Holt:n_(x1) {BUY}", ["x2"]) == [["Lumo"]]
    assert len(found(docs, f"Holt:n_(x1) {BUY}")) == 3
    assert found(docs, f"IBM:n_(x1) {BUY}", aliases={"Big Blue": "IBM"}) == [["IBM", "Zentra"]]


def test_an_unnamed_agent_and_a_copula(own):
    assert found(own("Lumo was bought."), BUY) == [["", "Lumo"]]
    assert found(own("Ada is a nurse."), "be:v_(e1, x1, x2)") == [["Ada", "nurse"]]


def test_no_match_keeps_the_columns(own):
    assert list(match(own("Ada sang."), BUY).columns[:3]) == ["x1", "x2", "e1"]


@pytest.mark.parametrize(
    "pattern, message",
    [
        ("", "column 1: expected a predicate"),
        ("buy:v_(e1, x1", "column 14: expected ','"),
        ("buy:v_(e1, y1)", "column 12: expected a variable"),
        ("Ada:n_(x1) buy(e1, x1, x2)", "column 12: a verb needs its suffix"),
        ("buy:v_(x1, x2)", "column 1: a verb's first argument"),
        (f"{BUY}\n  dog:n_(x3)", "line 2, column 3: no variable ties 'dog'"),
    ],
)
def test_a_bad_pattern_is_named_with_its_position(pattern, message):
    with pytest.raises(ValueError, match=message):
        match([], pattern)


@pytest.fixture(scope="module")
def sample(own):
    return own("Ada and Bo bought two red cars in Oslo in 1990.")


_NAMES = "buy:v_ Ada:n_ car:n_ red:a_ very:r_ 1990:n_ two:a_ in nn and 's she her".split()
_ARGUMENTS = st.lists(st.sampled_from(["e1", "x1", "x2", "x3"]), min_size=1, max_size=4)


@given(st.lists(st.tuples(st.sampled_from(_NAMES), _ARGUMENTS), max_size=4))
def test_any_pattern_gives_a_table_or_our_error(sample, predicates):
    pattern = " ".join(f"{name}({', '.join(arguments)})" for name, arguments in predicates)
    try:
        table = match(sample, pattern)
    except LfisError as error:
        assert "column" in str(error)
    else:
        assert {v for _, arguments in predicates for v in arguments} <= set(table.columns)
