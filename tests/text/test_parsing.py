import re
import textwrap

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.language import Language
from spacy.tokens import Token

from spacy_lfis.text.cleaning import LONGEST_SENTENCE, PIECE_CHARS, CleanText
from spacy_lfis.text.layout import find_passages
from spacy_lfis.text.parsing import parse_texts
from spacy_lfis.text.turns import Turn
from tests.talks import find_turns

CLEAN = (
    "The well-known porter who met Mary Lee at the station didn't carry the heavy trunk. "
    'She said "no", and The Times reported it in 1990 - twice. I filed the café\'s report.'
)


def parsed(parser, text, speakers=False):
    turns = find_turns(text) if speakers else [Turn(None, 0, len(text))]
    (doc,) = parse_texts(parser, parser.pipe_names, [text], [turns])
    return doc


def analysis(doc):
    words = [token for token in doc if not token.is_space]
    return [(t.norm_, t.lemma_, t.tag_, str(t.morph), t.dep_, words.index(t.head)) for t in words]


def passages(text):
    return [text[start:end] for start, end in find_passages(text, 0, len(text))]


@pytest.mark.parametrize(
    "text",
    [
        *(textwrap.fill(CLEAN, width) for width in (14, 20, 31, 40, 72)),
        "  " + textwrap.fill(CLEAN, 40, subsequent_indent="\t").replace("\n", " \r\n") + "\r\n",
        CLEAN.replace(" ", "\xa0"),
        CLEAN.replace(" ", "\t"),
        CLEAN.replace(". ", ".  "),
        CLEAN.replace("well-", "well-\n").replace("- twice", "-\ntwice"),
        CLEAN.replace("trunk.", "trunk\u200b."),
        CLEAN.replace("heavy", "\x1b[1;32mheavy\x1b[0m") + "\0",
        "\ufeff" + CLEAN.replace("station", "sta\xadtion").replace("heavy ", "heavy\u200b "),
        CLEAN.replace("é", "e\u0301").replace("fi", "\ufb01"),
        CLEAN.replace("'", "’").replace('"no"', "“no”"),
    ],
)
def test_layout_does_not_change_the_parse(parser, text):
    doc = parsed(parser, text)
    assert analysis(doc) == analysis(parser(CLEAN))
    assert doc.text == re.sub("[\ufeff\u200b\0]|\x1b.*?m", lambda gap: " " * len(gap[0]), text)


@pytest.mark.parametrize(
    "parts",
    [
        ["Annual report", "The company grew."],
        ["Annual report", "Sales grew quickly last year."],
        ["Quarterly report on the northern sales", "The firm grew."],
        ["Apples", "Pears", "Plums"],
        ["The porter carried\nthe heavy\r\ntrunk upstairs."],
        ["They gave the prize to\nMary."],
        ["We visited\nParis last year."],
        ["The porter met\nMary at the station."],
        ["It rained.\nWe left."],
    ],
)
def test_a_line_break_ends_a_heading_but_not_a_wrapped_line(parts):
    assert passages("\n".join(parts)) == parts


def test_other_paragraphs_show_how_narrow_the_wrap_is():
    parts = ["Are you ready to go and see\nMary?", "She waited at the old station\nall day."]
    assert passages("\n\n".join(parts)) == parts


def test_markup_is_left_out():
    text = "# Trip\nwe need:\n- a tent\n- two maps that\n  fold\n\n---\nTitle\n=====\n1. Go"
    assert passages(text) == ["Trip", "we need:", "a tent", "two maps that\n  fold", "Title", "Go"]


def test_turns():
    text = (
        "Interview\n[00:01] Dr. Lee: I know\none thing: it was at\n10:30, see\nhttp://a.example\n"
        "SPEAKER_02 (laughing):No.\r\nDr. Lee:\nWhy?"
    )
    assert [(t.speaker, text[t.start : t.end].split()[0]) for t in find_turns(text)] == [
        (None, "Interview"),
        ("Dr. Lee", "I"),
        ("SPEAKER_02", "No."),
        ("Dr. Lee", "Why?"),
    ]


def test_labels_are_not_words_and_no_sentence_crosses_a_turn(parser):
    doc = parsed(parser, "A: I sold my\nB: bike\nA:\nB: Why?", speakers=True)
    turns = [("A", "I sold my"), ("B", "bike"), ("B", "Why?")]
    assert [(turn.label_, turn.text) for turn in doc.spans["turns"]] == turns
    assert [sentence.text.strip() for sentence in doc.sents] == [text for _, text in turns]


def test_a_long_passage_is_cut_between_sentences():
    clean = CleanText("Dr. Lee met Mr. Kim at the market. " * 1000)
    pieces = list(clean.pieces())
    assert all(piece.endswith("market.") and len(piece) <= PIECE_CHARS for _, piece in pieces)
    assert all(clean.text.startswith(piece, start) for start, piece in pieces)
    assert " ".join(piece for _, piece in pieces) == clean.text
    assert max(len(piece) for _, piece in CleanText("on " * 50_000).pieces()) <= LONGEST_SENTENCE


@pytest.mark.parametrize("unit", ["!", "a", "a,", "(", "'s", "=-", "字"])
def test_a_run_with_no_space_is_one_token(parser, unit):
    run = unit * (100_000 // len(unit))
    assert [token.text for token in parsed(parser, f"See {run} here")] == ["See", run, "here"]


PARTS = [*"aZ1.-:#* \t\r\n\xa0\xad\u200b\u0301\ufb01’\x1b\u2028", "A: ", "!" * 20, "b" * 200]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PARTS), max_size=14).map("".join), st.booleans())
def test_offsets_index_the_original(parser, text, speakers):
    doc = parsed(parser, text, speakers)
    assert len(doc.text) == len(text)
    assert all(ours in (theirs, " ") for ours, theirs in zip(doc.text, text, strict=True))
    assert all(token.head.sent == token.sent for token in doc)
    if not speakers:
        assert doc.text.count("Z") == text.count("Z")


@Language.component("leave_notes")
def leave_notes(doc):
    doc.user_data["words"] = sum(not token.is_space for token in doc)
    doc.cats["seen"] = 1.0
    doc.spans["notes"] = [doc[-2:]]
    doc[-2]._.note = "last word"
    return doc


@pytest.mark.parametrize("place", [{"first": True}, {"before": "parser"}, {"last": True}])
def test_what_a_users_component_leaves_survives_any_number_of_paragraphs(parser, place):
    Token.set_extension("note", default=None, force=True)
    nlp = spacy.load("en_core_web_sm", exclude=["ner"])
    nlp.add_pipe("leave_notes", **place)
    for text, words in [("Rain fell.", 3), ("Rain fell.\n\nThe mice ran.\n\nSnow fell.", 10)]:
        doc = parsed(nlp, text)
        assert (doc.user_data["words"], doc.cats) == (words, {"seen": 1.0})
        assert (doc.spans["notes"][0].text, doc[-2]._.note) == ("fell.", "last word")
        assert analysis(doc) == analysis(parsed(parser, text))
