import csv
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_lfis import LogicalForm, Predicate, from_senseval
from spacy_lfis.formats.forms.senseval import NotationError

CORPUS = Path(__file__).parents[2] / "corpora" / "logical-forms"


@pytest.mark.parametrize("split", ["train", "dev", "eval"])
def test_the_corpus_prints_as_it_was_read(split):
    with (CORPUS / f"{split}.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    assert rows
    assert [row["id"] for row in rows if str(from_senseval(row["form"])) != row["form"]] == []


def test_every_part_of_a_predicate_is_read():
    assert from_senseval("bank:v_#2(e1, x1; x2, e2)").predicates == (
        Predicate("bank", "v", ("e1", "x1", "x2", "e2"), oblique_count=2, sense_number=2),
    )


@pytest.mark.parametrize("pos", ["n", None])
@pytest.mark.parametrize(
    "name", ["3.5", "1,000", ":-)", "a(b)", "Dr._Lee", "'s", "f(x1)", "f(x1,", "(", "C#", "9:30"]
)
def test_odd_names(name, pos):
    form = LogicalForm((Predicate(name, pos, ("x1",)), Predicate(name, pos, ("x2", "x1"))))
    assert from_senseval(str(form)) == form


def test_spacing_is_free():
    form = from_senseval("\n dog:n_ (x1)\r\n\tbark:v_( e1,x1 ;x2 ) ")
    assert str(form) == "dog:n_(x1) bark:v_(e1, x1; x2)"
    assert from_senseval(" ").predicates == ()


@pytest.mark.parametrize(
    ("text", "line", "column", "problem"),
    [
        ("dog:n_(x1", 1, 10, "found the end of the form"),
        ("dog:n_(x1 bark:v_(e1, x1)", 1, 11, "found 'bark'"),
        ("dog:n_(x1)\nbark:v_(e1, dog)", 2, 13, "expected a variable"),
        ("dog:n_()", 1, 8, "expected a variable"),
        ("dog:n_ bark:v_(e1)", 1, 8, "expected '('"),
        ("dog:n_(x1), cat:n_(x2)", 1, 11, "expected a space"),
        ("dog:n_(x1) & cat:n_(x2)", 1, 12, "expected a predicate"),
        ("go:v_(e1; x1; x2)", 1, 13, "expected ',' or ')'"),
        ("dog:q_(x1)", 1, 4, "suffixes"),
        ("dog:n(x1)", 1, 4, "suffixes"),
        ("dog:n_#a(x1)", 1, 4, "suffixes"),
        (":n_(x1)", 1, 1, "a name"),
        ("(x1)", 1, 1, "expected a predicate"),
    ],
)
def test_errors_give_line_and_column(text, line, column, problem):
    with pytest.raises(ValueError, match=f"^line {line}, column {column}: ") as error:
        from_senseval(text)
    assert problem in str(error.value)


@st.composite
def predicates(draw):
    name = draw(st.text(st.sampled_from("x1e(),;:_#n") | st.characters(), min_size=1))
    args = draw(st.lists(st.sampled_from(["x1", "x20", "e1"]), min_size=1, max_size=4))
    return Predicate(
        "_".join(name.split()) or "_",
        draw(st.sampled_from("nvar")),
        tuple(args),
        oblique_count=draw(st.integers(0, len(args) - 1)),
        sense_number=draw(st.none() | st.integers(1, 60)),
    )


@given(st.lists(predicates(), max_size=4))
def test_a_printed_form_reads_back(conjuncts):
    form = LogicalForm(tuple(conjuncts))
    assert from_senseval(str(form)) == form


@given(st.lists(st.sampled_from(["a", ":n_", "(", ")", "x1", ",", ";", " ", "\n", "#2"])))
def test_any_text_is_a_form_or_has_a_fault_inside_it(pieces):
    text = "".join(pieces)
    try:
        form = from_senseval(text)
    except NotationError as error:
        assert 1 <= error.column <= len(text.split("\n")[error.line - 1]) + 1
    else:
        assert "".join(str(form).split()) == "".join(text.split())
