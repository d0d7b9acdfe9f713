import pytest
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import DocBin

from spacy_lfis.doc import turn_storage
from spacy_lfis.doc.turn_storage import get_details
from spacy_lfis.formats.reading.records import Record
from spacy_lfis.formats.transcripts.typed import speakers_hint, with_typed_turns
from spacy_lfis.text.layout import find_passages
from spacy_lfis.text.parsing import parse_texts
from spacy_lfis.text.turns import spoken_text
from tests.talks import find_turns

TALK = [("Ann Lee", "I sold my bike."), ("Bob", "Why?"), ("Ann Lee", "It was too small.")]


def said(text):
    turns = find_turns(text)
    spoken = spoken_text(text, turns)
    return [(turn.speaker, " ".join(spoken[turn.start : turn.end].split())) for turn in turns]


def notes(text):
    *notices, _ = with_typed_turns(Record("talk", text, "talk"))
    return [notice.message for notice in notices]


def passages(text):
    extents = (find_passages(text, turn.start, turn.end) for turn in find_turns(text))
    return [text[start:end] for its in extents for start, end in its]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "layout",
    [
        "[00:0{n}] {name}: {words}",
        "(0:0{n}) {name} (laughing): {words}",
        "00:00:0{n} - {name}: {words}",
        "00:00:0{n}.000\t{name}\t{words}",
        "[00:0{n}.000 --> 00:09.000]  [{name}]: {words}",
        "[00:00:0{n}] **{name}:** {words}",
        "[00:00:0{n}]\n{name}: {words}",
        "0:0{n}\n\n{name}: {words}\n",
        "{name}: [00:00:0{n}] {words}",
        "{name}: 0:0{n} {words}",
        "{name} 00:0{n}: {words}",
        "{name} [00:0{n}]: {words}",
        "{name} (00:0{n}):\n{words}\n",
        "{name}  0:0{n}\n{words}\n",
        "{name} - 0:0{n}\n{words}",
        "[{name}] 00:00:0{n}\n{words}\n",
        "00:00:0{n} {name}\n{words}",
        "0:0:{n}.0 --> 0:0:9.5\n{name}\n{words}",
    ],
)
def test_a_stamp_in_any_usual_place_is_the_turns_time(layout, line_end):
    lines = [layout.format(n=n, name=name, words=words) for n, (name, words) in enumerate(TALK)]
    text = "\n".join(lines).replace("\n", line_end)
    assert said(text) == TALK
    assert [turn.start_time for turn in find_turns(text)] == [0, 1, 2]
    assert notes(text) == []
    assert "--speakers" in speakers_hint(Record("talk", text, "talk"))


@pytest.mark.parametrize(
    "layout",
    [
        "{name}\t{words}",
        "0{n}  {name}: {words}",
        ">> {name}: {words}",
        "*{name}:\t{words}",
        "{name}： {words}",
        "{name}: {words} #00:00:0{n}-3#",
        "[1:0{n} PM] {name}: {words}",
        "12/03/2020, 13:0{n} - {name}: {words}",
    ],
)
def test_labels_with_no_time_into_the_recording(layout):
    text = "\n".join(layout.format(n=n, name=who, words=said) for n, (who, said) in enumerate(TALK))
    assert said(text) == TALK
    assert {turn.start_time for turn in find_turns(text)} == {None}


def test_marks_are_not_words_but_times_that_are_said_are():
    text = (
        "Ann: I sold [laughs] my (0.5) old\n00:00:07\nbike ((points)) [inaudible 00:09] today.\n"
        "BOB: 10:30 suits me (the music is late), and [the shop] too.\nBob: Or\nAt 10:45\nthen."
    )
    assert said(text) == [
        ("Ann", "I sold my old bike today."),
        ("BOB", "10:30 suits me (the music is late), and [the shop] too."),
        ("BOB", "Or At 10:45 then."),
    ]


@pytest.mark.parametrize(
    ("line", "note"),
    [
        ("Warning: it is loud.", "read as words, not as a speaker's label: 'Warning' (line 3)"),
        ("The point is: it is loud.", "'The point is' (line 3)"),
        ("Head of the Sales and Service Team: Hi.", "'Head of the Sales and Service Team'"),
        ("Bob; Hello.", "read as words, not as a speaker's label: 'Bob' (line 3)"),
        ("Ingredients: flour.", "speaks only once: 'Ingredients' (line 3)"),
    ],
)
def test_a_doubtful_label_gets_a_note(line, note):
    (found,) = notes(f"Ann: Hi.\nBob: Hello.\n{line}\nAnn: Yes.\nBob: No.")
    assert note in found


def test_a_heading_is_no_speaker():
    text = "Date: 1 May\nAnn: We need:\n- Paint: two tins\nBob: Yes."
    assert [speaker for speaker, _ in said(text)] == [None, "Ann", "Bob"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Bob: 42. I had a birthday.", ["42. I had a birthday."]),
        ("Bob: 2. Both are girls.", ["2. Both are girls."]),
        ("42. I had a birthday.", ["42. I had a birthday."]),
        ("Bob: 1. Buy paint\n2. Fix the roof", ["Buy paint", "Fix the roof"]),
        ("41. Buy paint\n\n42. Fix the roof", ["Buy paint", "Fix the roof"]),
        ("Bob: - 5 degrees", ["- 5 degrees"]),
        ("- 5 eggs\n- 2 lemons", ["5 eggs", "2 lemons"]),
    ],
)
def test_a_lone_number_or_sign_is_no_bullet(text, expected):
    assert passages(text) == expected


def test_times_and_metadata_survive_a_docbin(parser, monkeypatch):
    text = "[00:01] Ann (softly): Hi.\n[1:02 PM] Bob: Hello.\nAnn: Well."
    docs = parse_texts(parser, parser.pipe_names, [text], [find_turns(text)])
    stored = DocBin(docs=docs, store_user_data=True).to_bytes()
    (doc,) = DocBin(store_user_data=True).from_bytes(stored).get_docs(parser.vocab)
    assert list(map(get_details, doc.spans["turns"])) == [
        (1, None, {"aside": "softly"}),
        (None, None, {"stamp": "1:02 PM"}),
        (None, None, {}),
    ]
    monkeypatch.setattr(turn_storage, "FORMAT_VERSION", 0)
    with pytest.raises(ValueError, match="Upgrade"):
        get_details(doc.spans["turns"][0])


PARTS = ["Ann", "Bob", "so", "0:01", "[0:02]", "[laughs]", " --> ", *":\n\r\t -(*)"]


@given(st.lists(st.sampled_from(PARTS), max_size=20).map("".join))
def test_turns_never_overlap_and_offsets_hold(text):
    turns = find_turns(text)
    edges = [
        edge for t in turns for edge in (t.start, *(e for gap in t.unspoken for e in gap), t.end)
    ]
    assert edges == sorted(edges)
    pairs = zip(spoken_text(text, turns), text, strict=True)
    assert all(ours in (theirs, " ") for ours, theirs in pairs)
    notes(text)
