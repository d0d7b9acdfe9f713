import subprocess
import sys

import pytest
import spacy
from spacy.tokens import Doc


@pytest.fixture(scope="module")
def tagger():
    pipeline = spacy.load("en_core_web_sm", exclude=["ner"])
    pipeline.add_pipe("logical_form", config={"senses": True})
    return pipeline


def senses(doc):
    return {p.name: p.sense for form in doc._.logical_forms for p in form.predicates}


@pytest.mark.parametrize(
    ("text", "word", "key"),
    [
        ("She deposited her money in the bank.", "bank", "bank%1:14:00::"),
        ("They fished from the grassy bank of the river.", "bank", "bank%1:17:01::"),
        ("The plant has green leaves and deep roots.", "plant", "plant%1:03:00::"),
        ("The plant employs 300 workers who make cars.", "plant", "plant%1:06:01::"),
        ("She plays the violin.", "play", "play%2:36:01::"),
        ("He runs a small company.", "run", "run%2:41:02::"),
    ],
)
def test_the_context_decides(tagger, text, word, key):
    assert senses(tagger(text))[word] == key


def test_collocations_get_a_sense_and_words_that_wordnet_lacks_none(tagger):
    doc = tagger("She gave up at the zorbly high school.")
    found = senses(doc)
    assert found["give_up"].startswith("give_up%2:")
    assert found["high_school"] == "high_school%1:14:00::"
    assert found["zorbly"] is found["she"] is found["at"] is None
    assert "high_school:n_#1(x2)" in str(doc._.logical_forms[0])


@pytest.mark.parametrize(
    ("text", "key"),
    [("The Americans left.", "american%1:18:00::"), ("They toured the U. S. today.", "u.s.%1:")],
)
def test_a_name_is_found_under_wordnets_spelling(tagger, text, key):
    assert any(sense and sense.startswith(key) for sense in senses(tagger(text)).values())


def test_the_number_is_that_of_the_key_and_survives_storing(tagger):
    doc = tagger("She deposited her money in the bank.")
    assert "bank:n_#2(" in str(doc._.logical_forms[0])
    assert Doc(doc.vocab).from_bytes(doc.to_bytes())._.logical_forms == doc._.logical_forms


def test_first_sense_on_request(parser):
    from spacy_lfis.logic.component import LogicalFormer

    component = LogicalFormer("forms", multiwords=True, senses="first", scorer=None)
    assert senses(component(parser("She deposited money in the bank.")))["bank"] == "bank%1:17:01::"


def test_a_lone_word_gets_its_first_sense(tagger):
    assert "#1(" in str(tagger("Banks")._.logical_forms[0])


@pytest.mark.parametrize("text", ["", " \n ", "?!", "It is he.", "\n\nA dog.\n\n \n\nA cat.\n"])
def test_texts_with_little_in_them(tagger, text):
    doc = tagger(text)
    assert len(doc._.logical_forms) == (len(list(doc.sents)) if text else 0)


def test_a_long_text_is_tagged_to_its_end(tagger):
    forms = tagger("The bank lent money. " * 320)._.logical_forms
    assert len(forms) > 300
    assert all(p.sense for form in forms for p in form.predicates if p.pos)


def test_nothing_is_loaded_until_asked_for_and_nltk_never():
    script = """
import sys, spacy
nlp = spacy.load("en_core_web_sm", exclude=["ner"])
component = nlp.add_pipe("logical_form")
nlp("A beagle barked.")
assert not any(".senses" in name for name in sys.modules if name.startswith("spacy_lfis"))
component.senses = True
assert "beagle:n_#1" in str(nlp("A beagle barked.")._.logical_forms[0])
assert "nltk" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True, timeout=120)
