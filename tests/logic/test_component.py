from pathlib import Path

import pytest
import spacy
from spacy.tokens import Doc, DocBin
from spacy.training import Example

from spacy_lfis import from_senseval
from tests.trees import COMPONENT, stored_doc

TEXT = "The old miller sold a horse. He did not give it up."


@pytest.fixture
def doc(parser):
    return COMPONENT(parser(TEXT))


def test_one_form_per_sentence(doc):
    assert [sentence._.logical_form for sentence in doc.sents] == doc._.logical_forms
    assert [form.text for form in doc._.logical_forms] == [s.text for s in doc.sents]
    assert doc[1:3]._.logical_form is None


def test_a_doc_that_was_not_annotated_has_none(parser):
    assert parser(TEXT)._.logical_forms is None


def test_empty_text(parser):
    assert COMPONENT(parser(""))._.logical_forms == []


def test_bytes(doc):
    assert Doc(doc.vocab).from_bytes(doc.to_bytes())._.logical_forms == doc._.logical_forms


def test_docbin(doc):
    stored = DocBin(store_user_data=True, docs=[doc]).to_bytes()
    (restored,) = DocBin().from_bytes(stored).get_docs(spacy.blank("en").vocab)
    assert restored._.logical_forms == doc._.logical_forms


def test_from_docs_moves_the_offsets(parser, doc):
    merged = Doc.from_docs([COMPONENT(parser("A fox dug a den.")), doc], exclude=["tensor"])
    last = list(merged.sents)[-1]._.logical_form
    assert str(last) == str(doc._.logical_forms[-1])
    assert merged.text[last.predicates[1].start_char : last.predicates[1].end_char] == "give it up"
    assert last.text_of(last.events[0].subject) == "He"


def test_merging_tokens_changes_nothing(parser, doc):
    before = doc._.logical_forms
    merged = parser.create_pipe("merge_noun_chunks")(doc)
    assert merged[0].text == "The old miller"
    assert [sentence._.logical_form for sentence in merged.sents] == before


def test_annotating_again_replaces_the_forms(parser, doc):
    parser.create_pipe("logical_form", config={"multiwords": False})(doc)
    assert len(doc._.logical_forms) == 2
    assert str(doc._.logical_forms[1]) == "he(x1) give:v_(e1, x1, x2) it(x2) up:r_(e1)"


def test_each_doc_keeps_its_own_pipelines_forms(parser):
    single = parser.create_pipe("logical_form", config={"multiwords": False})
    apart, joined = single(parser("New York sleeps.")), COMPONENT(parser("New York sleeps."))
    assert str(joined._.logical_forms[0]).startswith("New_York:n_(x1)")
    assert str(apart._.logical_forms[0]).startswith("nn(x1, x2, x3) New:n_(x2) York:n_(x3)")


def test_a_doc_stored_in_format_1_opens_whole():
    path = Path(__file__).parent / "data" / "format_1.spacy"
    (stored,) = DocBin().from_disk(path).get_docs(spacy.blank("en").vocab)
    (form,) = stored._.logical_forms
    assert str(form) == "Ann:n_(x1) buy:v_(e1, x1, x2) red:a_(x2) blue:a_(x2) car:n_(x2)"
    assert (form.events[0].negated, form.events[0].tense) == (True, "past")
    assert (form.entities[1].determiner, form.text_of("x2")) == ("a", "a red or blue car")
    assert form.alternatives == (((2,), (3,)),)


def test_a_newer_format_is_refused(doc):
    for key, value in doc.user_data.items():
        doc.user_data[key] = (3, *value[1:])
    with pytest.raises(ValueError, match="format 3"):
        _ = doc._.logical_forms


def test_lemmas_come_from_the_lookup_tables_when_the_pipeline_has_none():
    doc = stored_doc("Mice/NNS ate/VBD berries/NNS", "nsubj>2 ROOT dobj>2")
    assert not doc.has_annotation("LEMMA")
    assert [p.name for p in COMPONENT(doc)._.logical_forms[0].predicates] == [
        "mouse",
        "eat",
        "berry",
    ]


def test_errors_say_what_to_do():
    with pytest.raises(TypeError, match=r"needs a parsed Doc, not a str.*en_core_web_sm"):
        COMPONENT("A fox dug a den.")
    with pytest.raises(ValueError, match=r"has no parse.*en_core_web_sm"):
        COMPONENT(spacy.blank("en")("A fox dug a den."))
    with pytest.raises(ValueError, match="English only"):
        spacy.blank("de").add_pipe("logical_form")


def test_nlp_evaluate(nlp):
    reference = nlp.make_doc("Ann fed the dog.")
    reference[:]._.logical_form = from_senseval("Ann:n_(x1) feed:v_(e1, x2, x1) dog:n_(x2)")
    scores = nlp.evaluate([Example(nlp.make_doc(reference.text), reference)])
    assert scores["lf_predicate_name_f"] == 1.0
    assert scores["lf_argument_f"] == pytest.approx(3 / 5)


def test_nlp_evaluate_with_no_gold_forms(nlp):
    example = Example(nlp.make_doc("Ann left."), nlp.make_doc("Ann left."))
    assert nlp.evaluate([example])["lf_argument_f"] is None
