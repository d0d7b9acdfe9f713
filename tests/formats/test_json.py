import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_lfis import Entity, Event, LogicalForm, Predicate, from_json, to_fol, to_json

STORED = Path(__file__).parent / "data" / "form-v1.json"


def test_a_parsed_form_comes_back_equal(nlp):
    doc = nlp("It rained. Zoë may not buy a red or blue hat, cheap but not light, in Rome.")
    for form in doc._.logical_forms:
        assert from_json(to_json(form)) == from_json(json.loads(to_json(form))) == form
        assert from_json(to_json(form).encode("utf-16")) == form


ARGS = st.lists(st.text(), min_size=2, max_size=4).map(tuple)
POSITIONS = st.lists(st.just(0), max_size=2).map(tuple)


def tuples(items, **sizes):
    return st.lists(items, max_size=2, **sizes).map(tuple)


@given(
    st.builds(
        LogicalForm,
        tuples(
            st.builds(Predicate, args=ARGS, oblique_count=st.integers(0, 1), sense=...), min_size=1
        ),
        events=tuples(
            st.builds(Event, negated=..., modal=..., obliques=ARGS, predicatives=POSITIONS)
        ),
        entities=tuples(st.builds(Entity, determiner=..., head_char=...)),
        alternatives=tuples(tuples(POSITIONS)),
        denied=POSITIONS,
        text=st.text(st.characters()),
    )
)
def test_any_form_comes_back_equal(form):
    assert from_json(to_json(form)) == form


def test_version_1_opens_whole():
    stored = json.loads(STORED.read_text("utf-8"))
    form = from_json(stored)
    assert str(form) == "Ada:n_(x1) buy:v_(e1, x1, x2) red:a_(x2) blue:a_(x2) hat:n_(x2)"
    assert form.events[0].negated
    assert form.alternatives == (((2,), (3,)),)
    assert form.text_of("x2") == "a red or blue hat"
    assert to_fol(form).startswith("-exists")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2}, "format 2.*Upgrade"),
        ({"version": "1"}, "version should be a whole number"),
        ({"predicates": [{"name": "dog", "pos": "n"}]}, r"predicates\[0\].args: Field required"),
        (
            {"predicates": [{"name": "a", "pos": None, "args": "x1"}]},
            r"\[0\].args: Input should be a valid array",
        ),
        ({"predicates": [{"name": "a", "pos": None, "args": []}]}, "one variable or more"),
        ({"events": [3]}, r"events\[0\]: Input should be an object"),
        ({"start_char": True}, "start_char: Input should be a valid integer"),
        ({"denied": [9]}, "denied should be positions"),
    ],
)
def test_a_fault_is_named(change, message):
    with pytest.raises(ValueError, match=message):
        from_json({**json.loads(STORED.read_text("utf-8")), **change})


@pytest.mark.parametrize(
    ("text", "message"), [("{", "line 1 column 2"), ("[]", "JSON object"), ('{"id": 1}', "form")]
)
def test_other_json_is_refused(text, message):
    with pytest.raises(ValueError, match=message):
        from_json(text)


def test_a_string_is_refused_with_advice():
    with pytest.raises(TypeError, match="parsed Doc"):
        to_json("A fox dug a den.")
