import csv
import datetime
import io
import json
from pathlib import Path

import docx
import openpyxl
import pympi
import pytest
from docx.oxml import OxmlElement
from hypothesis import given
from hypothesis import strategies as st
from praatio import textgrid
from typer.testing import CliRunner

from spacy_lfis.cli import app
from spacy_lfis.formats.inputs import Reader, Source
from spacy_lfis.formats.reading.records import Failure, Notice, ReadOptions, Record
from spacy_lfis.formats.transcripts.cues import Cue
from spacy_lfis.formats.transcripts.switchboard import without_markup

TALK = [
    ("A", "I sold my bike.", 1.0, 2.5),
    ("B", "Why did you sell it?", 3.0, 4.0),
    ("A", "The brakes were broken.", 5.0, 8.0),
]
ROWS = [("Speaker", "Start", "End", "Text"), *((a, c, d, b) for a, b, c, d in TALK)]
TIMED = {
    "voices.vtt": "WEBVTT - a talk\n\nNOTE by A\n\nSTYLE\n::cue { color: red }\n\n"
    "two\n00:03.000 --> 00:04.000 align:start\n<v.loud B>Why did <i>you</i> sell it&#63;</v>\n\n"
    "00:01.000 --> 00:02.500\n<v A>I sold <00:02.000>my\nbike.\n\n"
    "00:05.000 --> 00:06.000\n<v A>The brakes\n\n00:06.000 --> 00:08.000\n<v A>were broken.\n",
    "names.srt": "1\n00:00:01,000 --> 00:00:02,500\n{\\an8}A: I sold my\n<b>bike</b>.\n\n"
    "2\n00:00:03,000 --> 00:00:04,000\n[door slams]\n- B: Why did you sell it?\n\n"
    "3\n00:00:05,000 --> 00:00:06,000\nA:\nThe brakes...\n\n"
    "4\n00:00:06,000 --> 00:00:08,000\n...were broken.\n",
    "talk.cha": "@UTF8\n@Begin\n@Participants:\tA Ann Mother, B Target_Child\n"
    "@ID:\teng|x|B|2;06.|male|||Target_Child|||\n"
    "*A:\tI <bought a> [//] &-uh sold my\n\tbike . \x151000_2500\x15\n%act:\tpoints\n"
    "*B:\t0 .\n\t*B:\twhy [/] Why did you se:ll it ? \x153000_4000\x15\n@Comment:\ta pause\n"
    "*A:\tThe brakes \x155000_6000\x15 were &=laughs broken +/. \x156000_8000\x15\n@End\n",
    "export.txt": '"#file:///talk.wav -- offset: 0"\n\n'
    "tx@A\tA\t00:00:01.000\t1000\t00:00:02.500\t2500\t00:00:01.500\t1500\tI sold my bike.\n"
    "tx@A\tA\t00:00:05.000\t5000\t00:00:08.000\t8000\t00:00:03.000\t3000\tThe brakes were broken.\n"
    "tx@A\tA\t00:00:08.000\t8000\t00:00:09.000\t9000\t00:00:01.000\t1000\t\n"
    "B\t\t00:00:03.000\t3000\t00:00:04.000\t4000\t00:00:01.000\t1000\tWhy did you sell it?\n",
    "columns.txt": "Begin Time - msec\tEnd Time - msec\tA\tB\n1000\t2500\tI sold my bike.\t\n"
    "3000\t4000\t\tWhy did you sell it?\n5000\t8000\tThe brakes were broken.\t\n",
}
UNTIMED = {
    "typed.txt": "[0:01] A: I sold my bike. [laughs]\nB: Why did you\n[0:04]\nsell it?\n"
    "A: The brakes were broken.",
    "talk.md": "**A:** I sold *my* bike.\n**B:** Why did you sell it?\n"
    "**A:** The brakes were broken.",
    "talk.html": "<p><b>A:</b> I sold my\nbike.<br>B: Why did you sell it?"
    "<p>A: The brakes were broken.",
    "sw.utt": "FILENAME:\t4000\n"
    + "=" * 60
    + "\n\nsd     A.1 utt1: [ I, + I ] sold [ my, + {F uh, } "
    "my ] bike. <laughter> /\nqw     B.2 utt1: # Why did # you, {F um, } sell it? /\n"
    "sd     A.3 utt1: [ The bra-, + The (( brakes )) ] were broken. / *[[listen]]\n",
}


def write_eaf(path):
    eaf = pympi.Eaf()
    eaf.add_linguistic_type("gloss", "Symbolic_Association", timealignable=False)
    for name in "AB":
        eaf.add_tier(f"talk {name}", part=name)
        eaf.add_tier(f"French {name}", "gloss", parent=f"talk {name}", part=name)
    eaf.add_tier("Gaze", part="A")
    eaf.add_annotation("Gaze", 0, 9000, "at the bike and then at the door, for a very long time")
    for name, words, start, end in TALK:
        eaf.add_annotation(f"talk {name}", int(1000 * start), int(1000 * end), words)
        eaf.add_ref_annotation(f"French {name}", f"talk {name}", 1000 * start + 1, "quelque chose")
    eaf.to_file(path)


def write_textgrid(path, tiers=None, form="long_textgrid"):
    spoken = {name: [(c, d, b) for a, b, c, d in TALK if a == name] for name in "AB"}
    grid = textgrid.Textgrid()
    for name, intervals in (tiers or spoken | {"A - phones": [(1, 2, "AY1")]}).items():
        grid.addTier(textgrid.IntervalTier(name, intervals, 0, 9))
    grid.addTier(textgrid.PointTier("accents", [(1, "H*")], 0, 9))
    grid.save(path, form, includeBlankSpaces=True)


def write_csv(path):
    with Path(path).open("w", newline="") as file:
        csv.writer(file).writerows(ROWS)


def write_xlsx(path):
    book = openpyxl.Workbook()
    for row in [["An interview"], [], *ROWS]:
        book.active.append(row)
    book.active["B6"] = datetime.time(0, 0, 5)
    book.create_sheet("Read me").append(["Recorded in May."])
    book.save(path)


def write_docx(path):
    document = docx.Document()
    for name, words, *_ in TALK:
        paragraph = document.add_paragraph()
        paragraph.add_run(f"{name}:\t").bold = True
        for change, text in (("w:del", "Struck out."), ("w:ins", words)):
            paragraph._p.append(tracked := OxmlElement(change))
            tracked.append(paragraph.add_run(text)._r)
    document.save(path)


def write_docx_table(path):
    document = docx.Document()
    table = document.add_table(0, 3)
    for row in [("Time", "Speaker", "Words"), *((f"0:0{c:.0f}", a, b) for a, b, c, _ in TALK)]:
        for cell, text in zip(table.add_row().cells, row, strict=True):
            cell.text = text
    document.save(path)


WRITERS = {
    "talk.eaf": write_eaf,
    "long.TextGrid": write_textgrid,
    "short.textgrid": lambda path: write_textgrid(path, form="short_textgrid"),
}


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def read(name, content=None, **options):
    if content is not None:
        Path(name).write_text(content, "utf-8")
    items = list(Reader([Source(Path(name))], ReadOptions(**options)))
    assert not [item for item in items if isinstance(item, Failure)]
    notes = " ".join(item.message for item in items if isinstance(item, Notice))
    return [item for item in items if isinstance(item, Record)], notes


def turns(record):
    return [
        (t.speaker, record.text[t.start : t.end], t.start_time, t.end_time) for t in record.turns
    ]


@pytest.fixture
def annotate(steady_model):
    def annotate(*arguments, status=0):
        result = CliRunner().invoke(app, ["annotate", "--model", steady_model, *arguments])
        assert result.exit_code == status, result.stderr
        return result

    return annotate


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("name", TIMED)
def test_turns_come_whole_and_in_time_order(name, encoding):
    Path(name).write_text(TIMED[name], encoding, newline="\r\n" if encoding == "utf-16" else "\n")
    (record,), _ = read(name)
    assert turns(record) == TALK


@pytest.mark.parametrize("name", WRITERS)
def test_only_tiers_of_speech_are_read(name):
    WRITERS[name](name)
    (record,), notes = read(name)
    assert turns(record) == TALK
    assert "left out 'French A', 'French B', 'Gaze'" in notes or "left out 'A - phones'" in notes


def test_the_same_talk_has_the_same_labels_in_every_format(annotate):
    for name, content in (TIMED | UNTIMED).items():
        Path(name).write_text(content, "utf-8")
    others = WRITERS | {"talk.docx": write_docx, "table.docx": write_docx_table}
    tables = {"turns.csv": write_csv, "turns.xlsx": write_xlsx}
    for name, write in (others | tables).items():
        write(name)
    output = annotate(*TIMED, *UNTIMED, *others, "--speakers", "--format", "jsonl").stdout
    output += annotate(*tables, "--speaker-column", "speaker", "--format", "jsonl").stdout
    found = {}
    for record in map(json.loads, output.splitlines()):
        found[record["id"]] = (
            [turn["speaker"] for turn in record["turns"]],
            [(one["text"], one["status"], one["subtype"]) for one in record["mentions"]],
            [sentence["logical_form"] for sentence in record["sentences"]],
        )
    assert len(found) == len(TIMED | UNTIMED | others | tables)
    speakers, mentions, _ = typed = found["typed.txt"]
    assert speakers == ["A", "B", "A"]
    assert [text for text, *_ in mentions] == ["I", "my bike", "my", "you", "it", "The brakes"]
    assert found == dict.fromkeys(found, typed)


def test_times_and_metadata_reach_the_table(annotate):
    Path("t.csv").write_text(
        "who,start,age,town,text\nA,0:01,31,Hull,I slept.\nB,2.5E+00,7,Hull,I ran."
    )
    Path("t.cha").write_text(TIMED["talk.cha"], "utf-8")
    output = annotate("t.csv", "--speaker-column", "who", "--format", "csv").stdout
    names = ("speaker", "turn_start", "age", "town")
    assert [tuple(row[name] for name in names) for row in csv.DictReader(io.StringIO(output))] == [
        ("A", "1.0", "31", "Hull"),
        ("B", "2.5", "7", "Hull"),
    ]
    rows = csv.DictReader(io.StringIO(annotate("t.cha", "--format", "csv").stdout))
    you = next(row for row in rows if row["text"] == "you")
    assert (you["turn_end"], you["speaker_role"], you["speaker_sex"]) == (
        "4.0",
        "Target_Child",
        "male",
    )


def test_each_file_gets_its_own_notes(annotate):
    for name in ("one.txt", "two.txt"):
        Path(name).write_text("Ann: Hi.\nWarning: loud.\nBob: Hello.\nAnn: Well.")
    for flags, note in ((["--speakers"], "'Warning' (line 2)"), ([], "looks like a transcript")):
        assert annotate("one.txt", "two.txt", *flags).stderr.count(note) == 2


def test_rows_with_one_id_are_one_document():
    content = (
        "id,speaker,start_ms,text\nx,Ann,900,Later.\ny,Cy,0,Hi.\nx,Bob,100,First.\n,,950,More."
    )
    records, notes = read("t.csv", content, speaker_column="Speaker")
    assert [(record.id, turns(record)) for record in records] == [
        (
            "x",
            [
                ("Bob", "First.", 0.1, None),
                ("Ann", "Later.", 0.9, None),
                ("Bob", "More.", 0.95, None),
            ],
        ),
        ("y", [("Cy", "Hi.", 0, None)]),
    ]
    assert all(part in notes for part in ("no id", "no speaker", "order of their times"))


@pytest.mark.parametrize(
    ("content", "note"),
    [
        ("conversation,who,text\nc1,A,Hi.\nc2,B,Yes.", "--id-column 'conversation'"),
        ("id,who,text\n1,A,Hi.\n2,B,Yes.", "each row has an id of its own"),
    ],
)
def test_a_doubtful_grouping_gets_a_note(content, note):
    assert note in read("t.csv", content, speaker_column="who")[1]


def test_a_missing_speaker_column_is_a_wrong_call(annotate):
    write_csv("t.csv")
    assert "'Speaker'" in annotate("t.csv", "--speaker-column", "who", status=2).stderr


def test_subtitles_without_speakers_keep_their_times():
    cues = ["It rained", "all day.", "Listen: it stopped.", "- Did it?\n- Yes.", "1 < 2 > 0."]
    content = "".join(
        f"{n}\n00:00:0{n},000 --> 00:00:0{n},900\n{c}\n\n" for n, c in enumerate(cues)
    )
    (record,), notes = read("film.srt", content + "9\n00:00:09 --> 00:00:10\nLast.")
    assert [turn[:3] for turn in turns(record)] == [
        (None, "It rained all day.", 0),
        (None, "Listen: it stopped.", 2),
        (None, "Did it?", 3),
        (None, "Yes.", 3),
        (None, "1 < 2 > 0.", 4),
        (None, "Last.", 9),
    ]
    assert "'Listen'" in notes


def test_rolling_captions_are_read_once():
    cues = [" \nso<00:00.500><c> we</c>", "so we", "so we\nleft<00:02.500><c> early</c>"]
    content = "".join(f"00:0{n}.000 --> 00:0{n + 1}.000\n{c}\n\n" for n, c in enumerate(cues))
    (record,), _ = read("auto.vtt", f"WEBVTT\n\n{content}")
    assert record.text == "so we left early\n"


def test_aligned_words_are_joined_before_speakers_are_interleaved():
    tiers = {
        "Ann - words": [(0, 1, "we"), (1, 1.2, "sp"), (1.2, 2, "left"), (2, 3, "early")],
        "Bob - words": [(1.5, 2, "yes")],
    }
    write_textgrid("t.TextGrid", tiers)
    (record,), _ = read("t.TextGrid")
    assert turns(record) == [("Ann", "we left early", 0, 3), ("Bob", "yes", 1.5, 2)]


def test_a_tier_may_name_the_speakers():
    tiers = {"speaker": [(0, 1, "Ann"), (1, 2, "Bob")], "text": [(0, 1, "Hi."), (1, 2, "Yes.")]}
    write_textgrid("t.TextGrid", tiers)
    (record,), notes = read("t.TextGrid")
    assert record.text == "Ann: Hi.\nBob: Yes.\n" and "'speaker'" not in notes


def test_switchboard_markup_in_a_table():
    content = 'caller,text\nA,"{D Well, } [ we, + I ] left. / {C And } it, -/"\nB,<laughter> /'
    (record,), notes = read("t.csv", content, speaker_column="caller")
    assert "Switchboard's markup" in notes
    assert record.text == "A: Well, I left.\nA: And it,\n"


WORDS = st.sampled_from(["we", "left", "early"]).map(lambda word: (word, word))


def marked_up(parts):
    """Pairs of markup and the words that it stands for."""
    pairs = st.tuples(parts, parts)
    return st.one_of(
        pairs.map(lambda two: (f"{two[0][0]} {two[1][0]}", f"{two[0][1]} {two[1][1]}")),
        pairs.map(lambda two: (f"[ {two[0][0]}, + {{F uh, }} {two[1][0]} ]", two[1][1])),
        parts.map(lambda one: (f"{{C {one[0]} }} <noise>", one[1])),
    )


@given(st.recursive(WORDS, marked_up, max_leaves=8))
def test_switchboard_markup_nests(pair):
    markup, words = pair
    assert [cue.text for cue in without_markup([Cue("A", markup)])] == [words]


@pytest.mark.parametrize(
    "name", ["t.vtt", "t.cha", "t.eaf", "t.TextGrid", "t.docx", "t.xlsx", "t.utt"]
)
def test_a_file_that_is_not_what_its_name_says_fails(name):
    Path(name).write_text("Just some words.\n")
    (failure,) = Reader([Source(Path(name))], ReadOptions())
    assert isinstance(failure, Failure) and name in failure.where


@pytest.mark.parametrize(
    "row",
    [
        '"A"\t"A"\t"00:00:01.000"\t"00:00:02.500"\t"I sold ""it""."\n',
        'A \tA \t00:00:01.000 \t00:00:02.500 \tI sold "it". \n',
        'A\tA\t00:00:01.000\t00:00:02.500\t"I sold\t""it""."\n',
    ],
)
def test_elans_export_as_a_spreadsheet_saves_it(row):
    (record,), _ = read("export.txt", row)
    assert turns(record) == [("A", 'I sold "it".', 1.0, 2.5)]


def test_switchboard_with_no_break_spaces():
    (record,), _ = read("sw.txt", "A.1 utt1: [ I, + I ] left. /\n".replace(" ", "\xa0"))
    assert turns(record) == [("A", "I left.", None, None)]


def test_a_time_that_cannot_be_read_is_noted_once():
    rows = "who,start,text\nA,,Hi.\nB,about 2,Yes.\nA,later,No.\n"
    _, notes = read("turns.csv", rows, speaker_column="who")
    assert notes.count("is no time") == 1 and "'about 2'" in notes


def test_speakers_for_a_table_of_turns_names_the_other_option(annotate):
    write_csv("turns.csv")
    notes = annotate("turns.csv", "--speakers").stderr
    assert notes.count("note:") == 1 and "--speaker-column 'Speaker'" in notes
