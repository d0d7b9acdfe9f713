import subprocess
import sys

import pytest
import spacy

import spacy_lfis
from spacy_lfis.models.encoder.encoder import Encoder, bundled_encoder

TEXT = "A boy dug a den. It was deep."


def encoders(nlp):
    return nlp.get_pipe("lfis_parser").encoder, nlp.get_pipe("information_status").network.encoder


def antecedent(doc):
    return doc.spans["information_status"][2]._.status.antecedent.text


def test_the_default_is_accurate(own):
    assert encoders(own) == (bundled_encoder("accurate"),) * 2
    assert bundled_encoder("accurate") is not bundled_encoder("fast")


@pytest.mark.parametrize("size", ["accurate", "fast"])
def test_both_components_share_one_pass(size, monkeypatch):
    nlp, passes, read = spacy_lfis.load(size=size), [], Encoder.read
    monkeypatch.setattr(Encoder, "read", lambda *args: passes.append(args[0]) or read(*args))
    doc = nlp(TEXT)
    assert passes == [bundled_encoder(size)]
    assert str(doc._.logical_forms[0]) == "boy:n_(x1) dig:v_(e1, x1, x2) den:n_(x2)"
    assert antecedent(doc) == "a den"


def test_the_components_may_differ_in_size():
    nlp = spacy_lfis.load({"components.lfis_parser.size": "fast"})
    assert encoders(nlp) == (bundled_encoder("fast"), bundled_encoder("accurate"))
    assert antecedent(nlp(TEXT)) == "a den"


def test_a_saved_pipeline_keeps_its_weights_whatever_the_setting(tmp_path):
    spacy_lfis.load(size="fast").to_disk(tmp_path)
    names = ("lfis_parser", "information_status")
    saved = spacy.load(tmp_path, config={f"components.{name}.size": "accurate" for name in names})
    assert encoders(saved) == (bundled_encoder("fast"),) * 2


@pytest.mark.parametrize("component", ["lfis_parser", "information_status"])
def test_another_size_is_refused(component):
    with pytest.raises(spacy_lfis.LfisError, match="'accurate' or 'fast', not 'small'"):
        spacy.blank("en").add_pipe(component, config={"size": "small"})


def annotate(*options):
    command = [sys.executable, "-m", "spacy_lfis", "annotate", "--format", "jsonl", *options]
    return subprocess.run(command, input=TEXT, capture_output=True, text=True)


def test_the_command_takes_a_size(tmp_path):
    spacy_lfis.load(size="fast").to_disk(tmp_path)
    fast = annotate("--size", "fast").stdout
    assert annotate("--model", tmp_path).stdout == fast != annotate().stdout
    refused = annotate("--model", tmp_path, "--size", "accurate")
    assert (refused.returncode, refused.stdout) == (2, "")
    assert "has its own weights" in refused.stderr
