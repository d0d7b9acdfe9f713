"""Both components among spaCy's own ways of cutting, merging, saving and extending."""

import shutil
import warnings
from pathlib import Path

import pytest
import spacy
from spacy.pipeline import merge_noun_chunks
from spacy.tokens import Doc, Span

import spacy_lfis
from spacy_lfis.doc import form_storage, status_storage
from spacy_lfis.doc.span_values import SpanValues

TEXT = "A fox dug a deep den. The owl slept. My old aunt sold it."
SENSES = Path(__file__).parents[1] / "senses" / "data" / "senses-v1.npz"


def forms(doc):
    return [str(form) for form in doc._.logical_forms]


@pytest.mark.parametrize(("first", "last"), [(0, 0), (1, 1), (2, 2), (0, 1), (1, 2)])
def test_a_doc_cut_from_another_has_only_its_own_forms(nlp, first, last):
    doc = nlp(TEXT)
    sentences = list(doc.sents)
    cut = doc[sentences[first].start : sentences[last].end].as_doc(copy_user_data=True)
    assert forms(cut) == forms(doc)[first : last + 1]
    assert ("owl" in spacy_lfis.to_prolog(cut)) == (first <= 1 <= last)


def test_part_of_a_sentence_has_no_form(nlp):
    assert nlp(TEXT)[1:4].as_doc(copy_user_data=True)._.logical_forms is None


def test_cuttings_can_be_joined_in_another_order(nlp):
    doc = nlp(TEXT)
    cuttings = [sentence.as_doc(copy_user_data=True) for sentence in doc.sents]
    assert forms(Doc.from_docs(cuttings[::-1])) == forms(doc)[::-1]


def test_values_lie_where_spacy_keeps_a_span_extensions(parser):
    doc = parser.make_doc(TEXT)
    Span.set_extension("test_value", default=None)
    doc[1:3]._.test_value = 7
    Span.remove_extension("test_value")
    values = SpanValues(doc, "test_value")
    assert (list(values), values.get(2, 9)) == ([(2, 9)], 7)


@pytest.mark.parametrize(
    ("owner", "name", "component"),
    [
        (Span, "status", "information_status"),
        (Span, "logical_form", "logical_form"),
        (Doc, "logical_forms", "logical_form"),
    ],
)
def test_a_users_extension_lasts_until_the_component_is_added(owner, name, component):
    ours = owner.get_extension(name)
    owner.set_extension(name, default="mine", force=True)
    # This is what importing the entry points does.
    form_storage.register_extensions()
    status_storage.register_extension()
    assert owner.get_extension(name)[0] == "mine"
    with pytest.warns(UserWarning, match=rf"{component} replaces .*\._\.{name},"):
        spacy.blank("en").add_pipe(component)
    assert owner.get_extension(name) == ours
    with warnings.catch_warnings(action="error"):
        spacy.blank("en").add_pipe(component)


@pytest.mark.parametrize(
    "config", [{"senses": "nonsense"}, {"senses": "gone.npz"}, {"senses": 3}, {"multiwords": "x"}]
)
def test_a_bad_setting_of_logical_form_fails_at_once(config):
    with pytest.raises(ValueError, match=next(iter(config))):
        spacy.blank("en").add_pipe("logical_form", config=config)


def test_a_file_that_is_no_sense_model_fails_at_once():
    with pytest.raises(ValueError, match="not a sense model"):
        spacy.blank("en").add_pipe("logical_form", config={"senses": __file__})


def test_a_users_sense_model_is_saved_with_the_pipeline(parser, tmp_path):
    def tagged(pipeline):
        return forms(pipeline.get_pipe("logical_form")(parser("A fox saw the bank.")))

    mine = Path(shutil.copy(SENSES, tmp_path / "mine.npz"))
    nlp = spacy.blank("en")
    nlp.add_pipe("logical_form", config={"senses": str(mine)})
    expected = tagged(nlp)
    assert "bank:n_#" in expected[0]
    assert "fox:n_#" not in expected[0]
    mine.unlink()
    nlp.to_disk(tmp_path / "saved")
    spacy.load(tmp_path / "saved").to_disk(tmp_path / "again")
    assert tagged(spacy.load(tmp_path / "again")) == expected
    override = {"components.logical_form.senses": False}
    assert "#" not in tagged(spacy.load(tmp_path / "saved", config=override))[0]


@pytest.mark.parametrize("export", ["mention_table", "status_table", "to_html", "to_prolog"])
def test_exports_explain_a_merge_that_spoiled_the_spans(nlp, export):
    doc = merge_noun_chunks(nlp(TEXT))
    with pytest.raises(spacy_lfis.LfisError, match="merged or split"):
        getattr(spacy_lfis, export)(doc)


@pytest.mark.parametrize("component", ["logical_form", "information_status"])
def test_the_error_handler_gets_the_doc_at_fault_and_the_rest_go_on(parser, component):
    nlp, handled = spacy.blank("en"), []
    nlp.add_pipe(component)
    nlp.set_error_handler(lambda name, pipe, docs, error: handled.append((name, docs)))
    good, unparsed, other = parser("A fox slept."), nlp.make_doc("No parse."), parser("It ran.")
    assert list(nlp.pipe([good, unparsed, other])) == [good, other]
    assert other.user_data
    assert nlp(unparsed) is unparsed
    assert handled == [(component, [unparsed])] * 2
