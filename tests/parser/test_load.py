import textwrap
import unicodedata

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st

import spacy_lfis

CLEAN = (
    "The well-known porter met Zoé at the café. She didn't carry the heavy trunk to the station, "
    'and he said "no".'
)


def results(doc):
    forms = [unicodedata.normalize("NFC", str(form)) for form in doc._.logical_forms]
    return forms, [np.label_ for np in doc.spans["information_status"]]


def test_it_needs_nothing_else(own):
    doc = own("A fox dug a den. It slept.")
    assert results(doc) == (
        ["fox:n_(x1) dig:v_(e1, x1, x2) den:n_(x2)", "it(x1) sleep:v_(e1, x1)"],
        ["new", "new", "old"],
    )


@pytest.mark.parametrize(
    "text",
    [
        *(textwrap.fill(CLEAN, width) for width in (14, 31, 72)),
        CLEAN.replace(" ", "\xa0"),
        unicodedata.normalize("NFD", CLEAN),
        "\ufeff" + CLEAN.replace("heavy ", "heavy\u200b "),
        CLEAN.replace("'", "’").replace('"no"', "“no”"),
        CLEAN.replace("café.", "café.[12]"),
        "- " + CLEAN + "\n\n-----\n",
    ],
)
def test_untidy_text_keeps_its_characters_and_gives_the_tidy_result(own, text):
    doc = own(text)
    assert doc.text == text
    assert results(doc) == results(own(CLEAN))


def test_no_sentence_crosses_a_heading_or_a_list_item(own):
    doc = own("Things to do\n\n1. Feed the cat\n2. Water the roses")
    words = [[t.text for t in sent if t.tag_ != "_SP"] for sent in doc.sents]
    assert words == [["Things", "to", "do"], ["Feed", "the", "cat"], ["Water", "the", "roses"]]


def test_dashes_and_dropped_aitches_are_split_off(own):
    doc = own.make_doc('"It fits,"--he had\'em--"so go"')
    assert [t.text for t in doc] == '" It fits , " -- he had \'em -- " so go "'.split()
    assert [t.text for t in own.make_doc("We fed'em.")] == ["We", "fed", "'em", "."]


@pytest.mark.parametrize(
    "words",
    ["DO N'T", "Ann 'll", "day , I 'm", "talk ? they", "speech --", "-- so", "body ( African"],
)
def test_what_spacy_leaves_joined_is_split(own, words):
    assert [t.text for t in own.make_doc(words.replace(" ", ""))] == words.split()


def test_other_words_are_cut_as_spacy_cuts_them(own, parser):
    text = "I can't, ma'am; it's O'Reilly's friend(s) at https://a.example/x?q=1;b -- 5 o'clock :-)"
    assert [t.text for t in own.make_doc(text)] == [t.text for t in parser.make_doc(text)]


@settings(max_examples=150)
@given(st.text("ab A.-1\n\r\t\xad\u200b\u0301\ufb01[]*"))
def test_the_tokenizer_loses_no_character(own, text):
    assert own.make_doc(text).text == text


def test_settings_are_given_as_to_spacy():
    text = "She gave up."
    for config in (
        {"components.logical_form.multiwords": False},
        {"components": {"logical_form": {"multiwords": False}}},
    ):
        assert "give_up" not in str(spacy_lfis.load(config=config)(text)._.logical_forms[0])
    for config in ({"scheme": "gum"}, {"components.logical_from.senses": True}):
        with pytest.raises(ValueError, match="Name a setting in full"):
            spacy_lfis.load(config=config)


def test_a_pipelines_name_is_no_config():
    with pytest.raises(spacy_lfis.LfisError, match=r"use spacy\.load"):
        spacy_lfis.load("en_core_web_sm")


def test_a_saved_pipeline_keeps_its_tokenizer(tmp_path):
    nlp = spacy_lfis.load()
    nlp.tokenizer.add_special_case("lemme", [{"ORTH": "lem"}, {"ORTH": "me"}])
    nlp.to_disk(tmp_path)
    text = textwrap.fill(CLEAN, 14) + " Now lemme go."
    saved = spacy.load(tmp_path)(text)
    assert [t.text for t in saved[-4:]] == ["lem", "me", "go", "."]
    assert results(saved) == results(nlp(text))
