import json
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
import spacy
import srsly
from spacy.pipeline import merge_noun_chunks
from spacy.tokens import Doc, DocBin, Span
from spacy.training import Example

from spacy_lfis.doc.span_values import SpanValues
from spacy_lfis.status.model import layers, weights

KEY = "information_status"
TEXT = "I bought a house. The door was painted by my sister. She likes it."
STORED = Path(__file__).parent / "stored"
both_methods = pytest.mark.parametrize("method", ["model", "rules"])


@both_methods
@pytest.mark.parametrize("text", ["", " \n ", "!", "Hello"])
def test_a_text_without_nps_gives_empty_groups(annotate, method, text):
    doc = annotate(text, method=method)
    assert (list(doc.spans[KEY]), list(doc.spans["non_referential"])) == ([], [])


def test_a_string_or_an_unparsed_doc_is_refused(parser):
    component = parser.create_pipe(KEY)
    with pytest.raises(TypeError, match="needs a parsed Doc"):
        component("A fox dug a den.")
    with pytest.raises(ValueError, match="no parse"):
        list(component.pipe([parser.make_doc("A fox dug a den.")]))


def test_other_languages_are_refused():
    with pytest.raises(ValueError, match="English only"):
        spacy.blank("de").add_pipe(KEY)


@pytest.mark.parametrize(
    "config",
    [
        {"method": "tree"},
        {"scheme": "GUM"},
        {"spans_key": "turns"},
        {"mentions_key": ""},
        {"model": {"width": 0}},
    ],
)
def test_a_wrong_setting_is_named(parser, config):
    with pytest.raises(ValueError, match=next(iter(config))):
        parser.create_pipe(KEY, config=config)


@both_methods
def test_mentions_key_labels_exactly_the_given_spans(annotate, parser, method):
    doc = parser("It is raining on a\nhouse. The house is old.")
    given = [doc[8:10], doc[0:1], doc[4:7], doc[5:7], doc[0:1], doc[1:9]]
    doc.spans["mine"] = given
    spans = annotate(doc, method=method, mentions_key="mine").spans[KEY]
    assert [(s.start, -s.end) for s in spans] == sorted((s.start, -s.end) for s in given)
    assert all(span._.status.label == span.label_ for span in spans)
    assert list(doc.spans["mine"]) == given
    assert not doc.spans["non_referential"]


def test_supplied_mentions_must_exist_and_hold_words(annotate, parser):
    doc = parser("A fox dug a den.")
    with pytest.raises(ValueError, match=r"Set doc.spans\['mine'\]"):
        annotate(doc, mentions_key="mine")
    doc.spans["mine"] = []
    assert not annotate(doc, mentions_key="mine").spans[KEY]
    doc.spans["mine"] = [doc[2:2]]
    with pytest.raises(ValueError, match="holds no word"):
        annotate(doc, mentions_key="mine")


@pytest.mark.parametrize("config", [{"method": "rules"}, {"scheme": "gum"}, {}], ids=str)
def test_a_doc_gets_the_same_result_in_any_batch(annotate, parser, summary, config):
    texts = [TEXT, "", "She likes it. That is good.", f"{TEXT} " * 90, '"You see', "A house fell."]
    component = parser.create_pipe(KEY, config=config)
    together = component.pipe(parser(text) for text in texts)
    assert list(map(summary, together)) == [summary(annotate(text, **config)) for text in texts]


def test_a_batch_changes_no_product_so_no_processor_can_tell(annotate, parser, monkeypatch):
    """Rounding differs with a product's shape only on some processors, so compare the shapes."""
    shapes, multiply = Counter(), layers.np.matmul

    def spy(rows, weights, out):
        shapes[rows.shape, weights.shape] += 1
        return multiply(rows, weights, out=out)

    monkeypatch.setattr(layers.np, "matmul", spy)
    docs = [parser(text) for text in (TEXT, f"{TEXT} " * 90, "A house fell.", "It is hot. " * 9)]
    for doc in docs:
        annotate(doc)
    alone = shapes.copy()
    shapes.clear()
    list(parser.create_pipe(KEY).pipe(docs))
    assert shapes == alone
    assert alone


def test_running_again_replaces_the_results(annotate, summary):
    doc = annotate(annotate(TEXT, scheme="gum"), method="rules")
    assert summary(doc) == summary(annotate(TEXT, method="rules"))


def test_two_components_keep_their_own_results(annotate, summary):
    doc = annotate(annotate(TEXT), scheme="gum", spans_key="gum")
    assert summary(doc) == summary(annotate(TEXT))
    assert summary(doc, "gum") == summary(annotate(TEXT, scheme="gum")) != summary(doc)


@both_methods
def test_results_survive_serialisation(annotate, summary, method):
    doc = annotate(TEXT, method=method)
    stored = DocBin(store_user_data=True, docs=[doc]).to_bytes()
    (from_bin,) = DocBin().from_bytes(stored).get_docs(spacy.blank("en").vocab)
    assert summary(from_bin) == summary(Doc(doc.vocab).from_bytes(doc.to_bytes())) == summary(doc)


def test_joined_docs_keep_their_links_and_their_chains_apart(annotate):
    parts = [annotate("Ada sang. She left."), annotate("Bob sang. He left.")]
    joined = Doc.from_docs(parts)
    ada, she, bob, he = (span._.status for span in joined.spans[KEY])
    assert (she.antecedent.text, he.antecedent.text) == ("Ada", "Bob")
    assert ada.chain == she.chain != bob.chain == he.chain


def test_a_docbin_without_user_data_says_what_was_lost(annotate):
    doc = annotate(TEXT)
    (bare,) = DocBin(docs=[doc]).get_docs(doc.vocab)
    assert [span.label_ for span in bare.spans[KEY]] == [span.label_ for span in doc.spans[KEY]]
    with pytest.raises(ValueError, match="store_user_data=True"):
        _ = bare.spans[KEY][0]._.status


def test_after_merging_tokens_a_status_is_right_or_an_error(annotate):
    doc = merge_noun_chunks(annotate("The old miller sold a horse. He needed it."))
    assert doc[4:5]._.status.antecedent.text == "The old miller"
    with pytest.raises(ValueError, match="merged or split"):
        _ = doc.spans[KEY][0]._.status


def test_spans_changed_in_python_have_a_corrected_status(annotate):
    doc = annotate("A man dug a den today.")
    man, den = list(doc.spans[KEY])[:2]
    assert (man._.status.entity_type, man._.status.corrected) == ("person", False)
    man.label_ = "old"
    den.end += 1
    added = Span(doc, 2, 3, "mediated", span_id=KEY)
    for span, label in ((man, "old"), (added, "mediated")):
        assert (span._.status.label, span._.status.corrected) == (label, True)
    assert den._.status.label == "new"


def test_stored_docs_of_format_1_still_open():
    (doc,) = DocBin().from_disk(STORED / "docs-v1.spacy").get_docs(spacy.blank("en").vocab)
    statuses = {span.text: span._.status for span in doc.spans[KEY]}
    door, they = statuses["The door"], statuses["They"]
    assert (door.label, door.subtype, door.antecedent.text) == ("mediated", "bridging", "a house")
    assert (door.np_type, door.determiner, door.role) == ("common", "definite", "subject")
    assert [part.text for part in they.antecedents] == ["A nurse", "a pilot"]
    assert (door.relation, door.participant) == (None, None)


def test_a_doc_of_a_newer_format_is_refused(annotate):
    doc = annotate("A fox slept.")
    SpanValues(doc, "lfis_status").put(0, 5, ((99, KEY, "more"),))
    with pytest.raises(ValueError, match="format 99"):
        _ = doc.spans[KEY][0]._.status


def test_stored_weights_of_format_1_give_the_same_output(parser):
    """A tiny model, on a stored parse: this fails if any feature changes its meaning."""
    expected = json.loads((STORED / "model-v1" / "expected.json").read_text())
    component = parser.create_pipe(KEY, config={"scheme": "gum", "model": expected["model"]})
    (doc,) = DocBin().from_disk(STORED / "docs-v1.spacy").get_docs(parser.vocab)
    spans = component.from_disk(STORED / "model-v1")(doc).spans[KEY]
    assert [[span.text, span.label_] for span in spans] == expected["mentions"]
    confidences = [span._.status.confidence for span in spans]
    assert confidences == pytest.approx(expected["confidences"], abs=0.002)


@pytest.mark.parametrize(
    ("content", "message"),
    [(srsly.msgpack_dumps({"format": 99}), "Upgrade"), (b"\x00x", "damaged")],
)
def test_unreadable_weights_are_refused(parser, tmp_path, content, message):
    for name in (weights.WEIGHTS_FILE, weights.LEXICON_FILE):
        (tmp_path / name).write_bytes(content)
    with pytest.raises(ValueError, match=message):
        parser.create_pipe(KEY).from_disk(tmp_path)


def test_another_shape_needs_training(parser):
    with pytest.raises(ValueError, match="train the model"):
        parser.create_pipe(KEY, config={"model": {"width": 8}})(parser(TEXT))


def test_the_shipped_files_stay_small():
    assert len(weights.bundled_file("accurate.msgpack")) < 7e6
    names = ("fast", "small", "lexicon")
    assert sum(len(weights.bundled_file(f"{name}.msgpack")) for name in names) < 16e6


def test_annotating_imports_no_training():
    script = """
import sys, spacy
from spacy.tokens import Doc

nlp = spacy.blank("en")
doc = Doc(nlp.vocab, ["Dogs", "bark"], tags=["NNS", "VBP"], heads=[1, 1], deps=["nsubj", "ROOT"])
assert nlp.add_pipe("information_status")(doc).spans["information_status"]
assert not [name for name in sys.modules if name.startswith("spacy_lfis.training")]
"""
    subprocess.run([sys.executable, "-c", script], check=True)


SCRIPT = """
import json, multiprocessing, sys
import spacy

if __name__ == "__main__":
    multiprocessing.set_start_method("spawn")
    nlp = spacy.load(sys.argv[1])
    docs = nlp.pipe([sys.argv[2]] * 6, n_process=2, batch_size=2)
    spans = [[(s.text, s._.status.subtype) for s in d.spans["information_status"]] for d in docs]
    print(json.dumps(spans))
"""


def test_a_saved_pipeline_runs_in_fresh_processes_that_never_import_the_package(nlp, tmp_path):
    nlp.to_disk(tmp_path / "pipeline")
    (tmp_path / "script.py").write_text(SCRIPT)
    command = [sys.executable, tmp_path / "script.py", tmp_path / "pipeline", TEXT]
    output = subprocess.run(command, capture_output=True, check=True, text=True).stdout
    doc = nlp(TEXT)
    assert json.loads(output) == [[[s.text, s._.status.subtype] for s in doc.spans[KEY]]] * 6


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_two_processes_give_the_same_output(nlp, summary):
    texts = ["A fox dug a den.", TEXT] * 3
    docs = nlp.pipe(texts, n_process=2, batch_size=2)
    assert list(map(summary, docs)) == list(map(summary, nlp.pipe(texts, batch_size=2)))


def test_ud_trees_give_the_same_nps(annotate, parser):
    doc = Doc(
        parser.vocab,
        "The roof of my house is a ruin".split(),
        pos="DET NOUN ADP PRON NOUN AUX DET NOUN".split(),
        heads=[1, 7, 4, 4, 1, 7, 7, 7],
        deps="det nsubj case nmod:poss nmod cop det ROOT".split(),
    )
    assert [(span.text, span._.status.role) for span in annotate(doc).spans[KEY]] == [
        ("The roof of my house", "subject"),
        ("my house", "oblique"),
        ("my", "possessor"),
        ("a ruin", "predicative"),
    ]


def test_nlp_evaluate_uses_the_scorer(nlp):
    reference = nlp.make_doc("A fox dug a den.")
    reference.spans[KEY] = [Span(reference, 0, 2, "new"), Span(reference, 3, 5, "old")]
    scores = nlp.evaluate([Example(nlp.make_doc(reference.text), reference)])
    assert (scores["status_mention_f"], scores["status_acc"], scores["status_f"]) == (1, 0.5, 0.5)
    assert scores["status_per_type"]["new"] == {"p": 0.5, "r": 1, "f": pytest.approx(2 / 3)}
    assert scores["status_link_f"] is None
