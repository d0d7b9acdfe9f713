"""The default network: its share in the parser's pass, its files, and fine-tuning."""

import subprocess
import sys
from pathlib import Path

import pytest
import spacy
import srsly
from spacy.tokens import Doc, Span
from spacy.training import Example
from thinc.api import Adam, fix_random_seed

import spacy_lfis
from spacy_lfis.models.encoder.encoder import Encoder

KEY = "information_status"
ROOT = Path(__file__).parents[2]
TEXT = "We rented a cottage. The roof leaked, so my sister phoned a builder. He came on Monday."


@pytest.fixture
def passes(monkeypatch):
    """The windows that any encoder reads."""
    seen, read = [], Encoder.read
    monkeypatch.setattr(Encoder, "read", lambda *arguments: seen.append(1) or read(*arguments))
    return seen


def test_one_pass_serves_the_parser_and_the_statuses_also_when_saved(
    own, summary, passes, tmp_path
):
    own.to_disk(tmp_path)
    assert summary(spacy.load(tmp_path)(TEXT)) == summary(own(TEXT))
    assert len(passes) == 2
    assert b"GUMBridge" in (tmp_path / KEY / "NOTICE").read_bytes()


def test_a_doc_whose_tokens_changed_is_read_again(own, passes):
    doc = own(TEXT, disable=[KEY, "logical_form"])
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[0:2])
    assert "The roof" in [span.text for span in own.get_pipe(KEY)(doc).spans[KEY]]
    assert len(passes) == 2


def test_a_docs_labels_do_not_depend_on_its_batch(own, summary):
    texts = [TEXT, "", "It rained.", "A fox dug a den. " * 60, " \n"]
    assert list(map(summary, own.pipe(texts))) == [summary(own(text)) for text in texts]


def test_a_small_models_files_bring_the_small_model(parser, summary):
    small = parser.create_pipe(KEY, config={"method": "small"})
    loaded = parser.create_pipe(KEY).from_bytes(small.to_bytes())
    assert summary(loaded(parser(TEXT))) == summary(small(parser(TEXT)))
    assert loaded.to_bytes() == small.to_bytes()


@pytest.mark.parametrize(
    ("weights", "message"),
    [(srsly.msgpack_dumps({"format": 99}), "Upgrade"), (b"", "damaged"), (None, "has no weights")],
)
def test_weights_that_cannot_be_read_are_named(own, weights, message):
    files = srsly.msgpack_loads(own.get_pipe(KEY).to_bytes()) | {"weights.msgpack": weights}
    data = srsly.msgpack_dumps({name: x for name, x in files.items() if x is not None})
    with pytest.raises(spacy_lfis.LfisError, match=message):
        own.create_pipe(KEY, "other").from_bytes(data)


def relabelled(own, text, labels):
    """An example in which the NPs that ``labels`` names have those statuses."""
    doc = own(text)
    reference = Doc(own.vocab, [w.text for w in doc], [bool(w.whitespace_) for w in doc])
    reference.spans[KEY] = [
        Span(reference, s.start, s.end, labels.get(s.text, s.label_), span_id=s._.status.chain + 1)
        for s in doc.spans[KEY]
    ]
    return Example(own(text, disable=[KEY]), reference)


@pytest.mark.parametrize("scheme", ["nissim", "gum"])
def test_fine_tuning_gives_a_users_labels_and_subtypes_back(own, scheme):
    labels = {"a builder": "mediated:trade", "The roof": "mediated:bound", "Monday": "new"}
    example = relabelled(own, TEXT, labels)
    fix_random_seed(0)
    component, optimizer = own.create_pipe(KEY, "other", config={"scheme": scheme}), Adam(0.001)
    component.initialize(lambda: [example], fine_tune=True)
    for _ in range(25):
        component.update([example], sgd=optimizer)
    loaded = own.create_pipe(KEY, "other", config={"scheme": scheme}).from_bytes(
        component.to_bytes()
    )
    doc = loaded(own(TEXT, disable=[KEY]))
    found = {span.text: (span.label_, span._.status.subtype) for span in doc.spans[KEY]}
    assert [found[text] for text in labels] == [
        ("mediated", "trade"),
        ("mediated", "bound"),
        ("new", None),
    ]
    assert "trade" not in str(own(TEXT).user_data)


def test_labels_that_fine_tuning_has_learned_stay_learned(own):
    example = relabelled(own, TEXT, {"a builder": "mediated:trade", "Monday": "new"})
    wanted = [span.label_.partition(":")[0] for span in example.reference.spans[KEY]]
    fix_random_seed(0)
    component, optimizer = own.create_pipe(KEY, "other"), Adam(0.001)
    component.initialize(lambda: [example], fine_tune=True)
    for step in range(40):
        component.update([example], sgd=optimizer)
        doc = component(example.predicted)
        assert step < 10 or [span.label_ for span in doc.spans[KEY]] == wanted


def test_too_many_subtypes_are_refused(own):
    text = " ".join(f"Room {n} is free." for n in range(50))
    example = relabelled(own, text, {f"Room {n}": f"new:kind{n}" for n in range(50)})
    with pytest.raises(spacy_lfis.LfisError, match="48 subtypes"):
        own.create_pipe(KEY, "other").update([example])


def test_spacy_train_with_the_fine_tuning_config(tmp_path):
    def run(*arguments):
        subprocess.run([sys.executable, "-m", *arguments], check=True, capture_output=True)

    sample = ROOT / "corpora" / "status" / "sample.conllu"
    paths = ["--paths.train", sample, "--paths.dev", sample, "--output", tmp_path]
    steps = ["--training.max_steps", "20", "--training.eval_frequency", "19"]
    run("spacy", "train", ROOT / "configs" / "fine_tune.cfg", *paths, *steps)
    doc = spacy.load(tmp_path / "model-last")("Chop two onions and fry them.")
    # The sample has GUM's subtypes, which the default scheme lacks.
    assert [(s.label_, s._.status.subtype) for s in doc.spans[KEY]] == [
        ("new", None),
        ("old", "act"),
    ]
