"""The component behind a model that knows nothing of the small one."""

import subprocess
import sys

import numpy as np
import pytest
import spacy
from thinc.api import Model

from spacy_lfis.status.mentions.arrays import repeats
from spacy_lfis.status.mentions.evidence import CLASSES, Evidence
from spacy_lfis.status.mentions.phrases import find_phrases

KEY = "information_status"
TOY = {"@architectures": "tests.SameLetter.v1", "letter": 0}
TEXT = "The plan was long. The policy was short. A bridge fell."


class SameLetter:
    """Two NPs corefer if their heads have the same letter at one place."""

    def __init__(self, words, letter):
        self.words, self.letter = words, letter

    def find_mentions(self, *, sure_only):
        return find_phrases(self.words)

    def placeholders(self, by_rule):
        return by_rule

    def weigh(self, mentions):
        letters = self.words.lower.map(lambda word: ord(word[self.letter]))[mentions.head]
        earlier = repeats(letters)[0][:, None]
        zeros = np.zeros(len(mentions))
        return Evidence(
            status=9 * np.eye(len(CLASSES))[(earlier[:, 0] >= 0).astype(int)],
            is_known=zeros,
            is_event=zeros,
            entity_type=np.full(len(mentions), -1),
            antecedents=earlier,
            antecedent_chances=1.0 * (earlier >= 0),
            anchors=np.full_like(earlier, -1),
            anchor_chances=zeros[:, None],
            gender=zeros,
        )


@spacy.registry.architectures(TOY["@architectures"])
def build(letter: int):
    def forward(model, words, is_train):
        return SameLetter(words, model.attrs["letter"]), None

    return Model("same_letter", forward, attrs={"letter": letter})


def labels(doc):
    return [span.label_ for span in doc.spans[KEY]]


@pytest.mark.parametrize("scheme", ["nissim", "gum"])
def test_its_evidence_becomes_statuses_and_chains(parser, scheme):
    component = parser.create_pipe(KEY, config={"model": TOY, "scheme": scheme})
    doc = component(parser(TEXT))
    plan, policy, bridge = (span._.status for span in doc.spans[KEY])
    assert (policy.label, policy.antecedent.text, bridge.label) == ("old", "The plan", "new")
    assert plan.chain == policy.chain != bridge.chain
    assert not component.is_trainable


def test_it_is_saved_in_thincs_own_format(parser, tmp_path):
    parser.create_pipe(KEY, config={"model": TOY}).to_disk(tmp_path)
    other = parser.create_pipe(KEY, config={"model": TOY | {"letter": -1}})
    assert "old" not in labels(other(parser(TEXT)))
    assert "old" in labels(other.from_disk(tmp_path)(parser(TEXT)))


def test_method_small_is_the_small_model_whatever_the_config_names(parser, annotate, summary):
    component = parser.create_pipe(KEY, config={"model": TOY, "method": "small"})
    assert summary(component(parser(TEXT))) == summary(annotate(TEXT, method="small"))
    assert component.is_trainable


def test_the_component_imports_no_model_and_annotating_imports_no_training():
    script = """
import sys, spacy, spacy_lfis.status.pipe
from spacy.tokens import Doc

def loaded(package):
    return [name for name in sys.modules if name.startswith(f"spacy_lfis.{package}")]

assert not loaded("status.model"), loaded("status.model")
nlp = spacy.blank("en")
doc = Doc(nlp.vocab, ["Dogs", "bark"], tags=["NNS", "VBP"], heads=[1, 1], deps=["nsubj", "ROOT"])
assert nlp.add_pipe("information_status")(doc).spans["information_status"]
assert not loaded("training"), loaded("training")
"""
    subprocess.run([sys.executable, "-c", script], check=True)
