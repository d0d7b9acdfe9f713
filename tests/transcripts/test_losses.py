"""Files as other programs write them: no word is lost, doubled or given to another speaker."""

import datetime
import zipfile
from pathlib import Path

import openpyxl
import pytest

from spacy_lfis.formats.inputs import Reader, Source
from spacy_lfis.formats.reading.records import Failure, Notice, ReadOptions, Record
from spacy_lfis.text.turns import spoken_text


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def items(name, content=None, **options):
    if content is not None:
        Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    return list(Reader([Source(Path(name))], ReadOptions(**options)))


def read(name, content=None, **options):
    *notices, record = items(name, content, **options)
    assert all(isinstance(notice, Notice) for notice in notices) and isinstance(record, Record)
    return record, " ".join(notice.message for notice in notices)


def said(record):
    text = spoken_text(record.text, record.turns)
    turns = [(turn.speaker, " ".join(text[turn.start : turn.end].split())) for turn in record.turns]
    return " / ".join(f"{who}: {words}" if who else words for who, words in turns if words)


def subrip(*captions):
    return "".join(
        f"{n + 1}\n00:00:{n:02},000 --> 00:00:{n + 1:02},000\n{caption}\n\n"
        for n, caption in enumerate(captions)
    )


@pytest.mark.parametrize(
    ("captions", "expected"),
    [
        (["No.", "No.", "<i>No.</i>", "<i>No.</i>", "No."], "No. / No. / No. / No. / No."),
        (["<u>We</u> left.", "We <u>left.</u>"] * 2, "We left. / We left."),
        (['<font color="red">We</font> left.', '<font color="red">We left.</font>'], "We left."),
        (["so", "so we", "so we left", "so we left\nearly"], "so we left early"),
        (["a b", "a b\nc d", "a b\nc d\ne f", "c d\ne f\ng h"], "a b c d e f g h"),
        (["no", "no\nno", "no\nno", "no\nway"], "no no no way"),
        (["Dr.", "Lund", "joined", "the", "U.S.", "Navy."], "Dr. Lund joined the U.S. Navy."),
        (["It was", "42", "in all."], "It was 42 in all."),
        (["If a <b, then c> d."], "If a <b, then c> d."),
        (["Ann: Hi.", "bo@x.org: Yes.", "Ann: Go."], "Ann: Hi. / bo@x.org: Yes. / Ann: Go."),
        (
            ["Ann: Hi.", "audience member: Yes.", "Ann: Go."],
            "Ann: Hi. / audience member: Yes. / Ann: Go.",
        ),
        (
            ["<v Ann>Hi.", "Bo: Yes.", "<v Ann>Go.", "Bo: No."],
            "Ann: Hi. / Bo: Yes. / Ann: Go. / Bo: No.",
        ),
        (["<v Ann>Hi.", "Listen: go.", "<v Bo>Note: no."], "Ann: Hi. Listen: go. / Bo: Note: no."),
        (["[Ann]\nHi.", "[Bo]\nYes.", "[Ann]\nGo."], "Ann: Hi. / Bo: Yes. / Ann: Go."),
        (["[birds chirping] Hi.", *["Yes."] * 8, "[birds chirping] Go."], None),
    ],
)
def test_each_word_of_subtitles_is_read_once(captions, expected):
    assert said(read("a.srt", subrip(*captions))[0]) == (expected or " / ".join(captions))


@pytest.mark.parametrize(
    "timing", ["--> 00:02.000 ", "--> 00:02.000 line:0 X1:5\n", "→ 00:02.000\n", "–> 00:02.000\n"]
)
def test_a_cues_timing_as_people_type_it(timing):
    record, _ = read("a.srt", f"1\n00:01.000 {timing}I left.\n\n2\n00:01.500 {timing}Why?\n")
    assert [turn.start_time for turn in record.turns] == [1, 1.5]
    assert said(record) == "I left. / Why?"


def test_a_title_in_place_of_the_first_number_is_named():
    assert "'My film'" in read("a.srt", subrip("Hi.").replace("1", "My film", 1))[1]


def test_markdown_nested_past_the_limit_fails():
    (failure,) = items("a.md", "> " * 200 + "Deep.")
    assert "limit of 100" in failure.reason


def test_sounds_and_words_above_the_first_cue_are_named():
    record, notes = read("a.srt", "My film\n\n" + subrip("[door slams]", "Hi."))
    assert said(record) == "Hi." and "'My film'" in notes and "'[door slams]'" in notes


@pytest.mark.parametrize(
    "content",
    [
        "[00:00.000 --> 00:03.200]  I sold my old\n[00:03.200 --> 00:05.000]  canoe.\n",
        "00:00:00.000 --> 00:00:03.200 I sold my old\n00:00:03.200 --> 00:00:05.000 canoe.\n",
        "00:00:01.000 --> 00:00:03.000\n\nI sold my old canoe.\n",
        "0:00\nI sold my old\n0:03\ncanoe.",
    ],
)
@pytest.mark.parametrize("speakers", [False, True])
def test_stamps_without_speakers_are_no_words(content, speakers):
    record, _ = read("a.txt", content, speakers=speakers)
    assert (record.text, said(record)) == (content, "I sold my old canoe.")


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (
            "(A) I sold my\n(A) canoe.\n(B) Why?\n(A) Age.",
            "A: I sold my canoe. / B: Why? / A: Age.",
        ),
        (
            "???: Why?\nAnn: Age.\n???: So?\n🙂: No.\n🙂: Yes.",
            "???: Why? / Ann: Age. / ???: So? / 🙂: No. / 🙂: Yes.",
        ),
        (
            "Q. Where?\nA. At home.\nQ. When?\nA. At ten.",
            "Q: Where? / A: At home. / Q: When? / A: At ten.",
        ),
        (
            "IDA. Go.\nOLD MAN. No.\nIDA. Go.\nOLD MAN. Why?",
            "IDA: Go. / OLD MAN: No. / IDA: Go. / OLD MAN: Why?",
        ),
        ("ann: hi\nann: there\nbo: yes", "ann: hi / ann: there / bo: yes"),
        ("Bo (X): A.\nBo (Y): B.\n" * 2, "Bo (X): A. / Bo (Y): B. / Bo (X): A. / Bo (Y): B."),
        (
            "(A) I have one\nthing: time.\n(B) No.\n(A) Yes.",
            "A: I have one thing: time. / B: No. / A: Yes.",
        ),
        (
            "Call\nMay 1, 2025, 10:00AM\n\nAnn  0:10\nHi.\nBo  0:15\nYes.\nAnn  0:20\nGo.\n"
            "Ann stopped transcription",
            "Call May 1, 2025, 10:00AM / Ann: Hi. / Bo: Yes. / Ann: Go.",
        ),
    ],
)
def test_typed_labels(content, expected):
    assert said(read("a.txt", content, speakers=True)[0]) == expected


def grid(*tiers):
    """Each tier is a name and the texts of its seconds."""
    parts = [f'"ooTextFile" "TextGrid" 0 9 <exists> {len(tiers)} tiers']
    for name, *texts in tiers:
        parts.append(f'"IntervalTier" "{name}" 0 9 {len(texts)}')
        parts += [f'{n - 1} {n}e0 "{text}"' for n, text in enumerate(texts)]
    return "\n".join(parts)


SENTENCE = ["I", "sold", "a", "house"]
SOUNDS = ["aI", "s@Uld", "@", "haUs"]


@pytest.mark.parametrize(
    ("tiers", "expected"),
    [
        ([["Ida", "I left.", ""], ["Ida", "", "We met."]], "Ida: I left. / Ida: We met."),
        ([["text", "I left."], ["text", "We met."]], "I left. / We met."),
        ([["Ida", "Say item [2] or text = 3!"]], "Ida: Say item [2] or text = 3!"),
        ([["ORT-MAU", *SENTENCE], ["KAN-MAU", *SOUNDS], ["MAU", *SOUNDS]], "I sold a house"),
        ([["sampa", *SOUNDS], ["Ida", "I sold", "it", "to", "him"]], "Ida: I sold it to him"),
        ([["Ida", "I left.", "We met."], ["Kai", "mhm"]], "Ida: I left. / Kai: mhm / Ida: We met."),
        ([["id", "s_01"], ["Ida", "I left."]], "Ida: I left."),
    ],
)
def test_the_tiers_of_speech(tiers, expected):
    record, _ = read("a.TextGrid", grid(*tiers))
    assert said(record) == expected and record.turns[0].start_time == -1


def test_tier_settles_a_doubt():
    content = grid(["Tone", "I left."], ["Kai", "", "Why?"])
    assert "left out 'Tone'; --tier" in read("a.TextGrid", content)[1]
    record, notes = read("a.TextGrid", content, tiers=("tone", "Kai"))
    assert (said(record), notes) == ("Tone: I left. / Kai: Why?", "")
    (failure,) = items("a.TextGrid", content, tiers=("Ida",))
    assert failure.needs_flag and "'Tone', 'Kai'" in failure.reason


@pytest.mark.parametrize("size", [1, 3])
def test_a_textgrid_with_a_wrong_size_fails_and_loses_nothing_unseen(size):
    (failure,) = items("a.TextGrid", grid(["Ida", "A.", "B."]).replace("0 9 2", f"0 9 {size}"))
    assert isinstance(failure, Failure) and "line 4" in failure.reason


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("I want the ↫b-b-b↫ball .", "I want the ball."),
        ("it 0is weighs 0.5 .", "it weighs 0.5."),
        ("at 10:30 we le:ft +...", "at 10:30 we left..."),
        ('+" the ☺ball☺ ≠fell ∙ ⁇here⁇ +//?', "the ball fell here?"),
        ("<I <a a> [/] a> [//] we goed [: went] [* m] . [+ IMI]", "we went."),
        (
            "xxx the wug@n 0is (..) &=laughs in (th)e fire+truck@s:spa !",
            "the wug in the fire truck!",
        ),
        ("it weighs 1.5 [= kilos] [>1] ‡ Mummy .", "it weighs 1.5, Mummy."),
    ],
)
def test_chat_gives_clean_words(line, words):
    assert said(read("a.cha", f"@Begin\n*MOT:\t{line}\n@End\n")[0]) == f"MOT: {words}"


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraph(*runs):
    return f"<w:p>{''.join(runs)}</w:p>"


def cell(text):
    return f"<w:tc>{paragraph(run(text))}</w:tc>"


def table(*rows):
    cells = ("".join(map(cell, row.split(","))) for row in rows)
    return f"<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in cells)}</w:tbl>"


def control(content):
    return f"<w:sdt><w:sdtContent>{content}</w:sdtContent></w:sdt>"


STYLES = """<w:style w:styleId="Secret"><w:rPr><w:vanish/></w:rPr></w:style>
<w:style w:styleId="Key"><w:basedOn w:val="Secret"/></w:style>"""
KEY = '<w:pPr><w:pStyle w:val="Key"/></w:pPr>'
TWICE = f"<w:Choice>{run('A.')}</w:Choice><w:Fallback>{run('A.')}</w:Fallback>"
BOX = f"<w:r><w:txbxContent>{paragraph(run('B.'))}</w:txbxContent></w:r>"


@pytest.mark.parametrize(
    ("body", "text", "note"),
    [
        (paragraph(run("A."), run("B.", "<w:vanish/>")), "A.", "hidden text"),
        (paragraph(run("A."), run("B.", '<w:rStyle w:val="Key"/>')), "A.", "hidden text"),
        (paragraph(KEY, run("A.", '<w:vanish w:val="0"/>'), run("B.")), "A.", "hidden text"),
        (paragraph(run("A."), run("B.", "<w:strike/>")), "A.", "struck-out text"),
        (
            paragraph(run("A."), f"<w:r><w:drawing>{run('B.')}</w:drawing></w:r>"),
            "A.",
            "text boxes",
        ),
        (
            paragraph("<w:pPr><w:rPr><w:vanish/></w:rPr></w:pPr>", run("A")) + paragraph(run(".")),
            "A.",
            "",
        ),
        (
            paragraph(
                run("A."), f"<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr>{run('B.')}</w:sdt>"
            ),
            "A.",
            "empty fields' prompts",
        ),
        *(
            (
                f"<w:tbl><w:tr><w:trPr><w:{mark}/></w:trPr><w:tc>{paragraph(run('B.'))}</w:tc>"
                f"</w:tr></w:tbl>{paragraph(run('A.'))}",
                "A.",
                note,
            )
            for mark, note in (("hidden", "hidden text"), ("del", ""))
        ),
        (
            table("Name,Age,Town", "Ann,31,Hull", "Bo,7,York"),
            "Name Age Town Ann 31 Hull Bo 7 York".replace(" ", "\n\n"),
            "",
        ),
        (
            table("1,Ann,Hi.", "2,Bo,Yes.", "3,Ann,Go."),
            "Ann: Hi.\n\nBo: Yes.\n\nAnn: Go.",
            "a table's line numbers",
        ),
        (paragraph(run("A."), BOX), "A.", "text boxes"),
        (paragraph(run("A."), "<w:r><w:footnoteReference/></w:r>"), "A.", "footnotes"),
        (paragraph(f"<w:AlternateContent>{TWICE}</w:AlternateContent>"), "A.", ""),
        (paragraph(run("A"), '<w:r><w:br w:type="page"/></w:r>', run("B")), "A\n\nB", ""),
        (
            paragraph("<w:pPr><w:rPr><w:del/></w:rPr></w:pPr>", run("A ")) + paragraph(run("b.")),
            "A b.",
            "",
        ),
        (
            f"<w:tbl>{control('<w:tr>' + cell('A.') + control(cell('B.')) + '</w:tr>')}</w:tbl>",
            "A.\n\nB.",
            "",
        ),
    ],
)
def test_the_text_as_word_shows_it(body, text, note):
    with zipfile.ZipFile("a.docx", "w") as archive:
        for name, content in (("document", f"<w:body>{body}</w:body>"), ("styles", STYLES)):
            archive.writestr(f"word/{name}.xml", f'<w:{name} xmlns:w="w">{content}</w:{name}>')
    record, notes = read("a.docx")
    assert (record.text, notes) == (text, note and f"left out {note}")


@pytest.mark.parametrize(
    ("name", "content", "text", "note"),
    [
        (
            "a.xhtml",
            '<title/><p>A.</p><script src="a.js"/><p><![CDATA[B & C.]]></p>',
            "A.\n\nB & C.",
            "",
        ),
        ("a.html", "<p>A.<dialog>B.</dialog>", "A.", "hidden text"),
        ("a.md", "> " * 30 + "Deep.", "Deep.", ""),
        ("a.html", '<p>A.<p style="DISPLAY : none">B.', "A.", "hidden text"),
        (
            "a.html",
            "<style>@media print {p {display:none}} i, .x {display:none}</style><p>A.<p class=x>B.",
            "A.",
            "hidden text",
        ),
        ("a.html", '<meta charset="iso-8859-2"><p>Łódź'.encode("iso-8859-2"), "Łódź", ""),
        ("a.html", '<meta charset="iso-8859-2"><p>Łódź', "Łódź", ""),
        (
            "a.md",
            "Talk\n\n    I bought a house.\n    It was red.",
            "Talk\n\nI bought a house.\nIt was red.",
            "",
        ),
        ("a.md", "Run\n\n    x = f(y)", "Run", "code blocks"),
        ("a.md", "See [it][1].\n\n[1]: https://example.org", "See it.", ""),
    ],
)
def test_the_text_as_a_browser_shows_it(name, content, text, note):
    record, notes = read(name, content)
    assert (record.text, notes) == (text, note and f"left out {note}")


def test_what_excel_hides_stays_out():
    book = openpyxl.Workbook()
    for row in [("text", "salary"), ("Filtered.", 1), ("It broke_x000D_\ntoday.", 2)]:
        book.active.append(row)
    book.active.row_dimensions[2].hidden = book.active.column_dimensions["B"].hidden = True
    draft = book.create_sheet("draft")
    draft["A1"], draft["A2"], draft.sheet_state = "text", "A draft.", "veryHidden"
    book.save("a.xlsx")
    record, notes = read("a.xlsx")
    assert (record.text, record.fields) == ("It broke\r\ntoday.", {})
    assert all(f"hidden {what}" in notes for what in ("sheets: 'draft'", "rows", "columns"))


def test_a_time_in_excel_is_what_was_typed():
    book = openpyxl.Workbook()
    book.active.append(["who", "start", "text"])
    typed = {
        "h:mm": datetime.time(0, 12),
        "[h]:mm:ss": datetime.timedelta(hours=25, minutes=30),
        "h:mm:ss": datetime.time(1, 2),
    }
    for row, (number_format, time) in enumerate(typed.items(), 2):
        book.active.append(["A", time, "Hi."])
        book.active.cell(row, 2).number_format = number_format
    book.save("a.xlsx")
    record, _ = read("a.xlsx", speaker_column="who")
    assert [turn.start_time for turn in record.turns] == [12, 25 * 60 + 30, 3720]


@pytest.mark.parametrize(("second", "seconds"), [(2000, 2), (2, 2), (60, 60)])
def test_the_pace_of_speech_tells_milliseconds(second, seconds):
    content = (
        f"start\tend\twho\ttext\n0\t{second}\tA\tI sold it.\n{second}\t{2 * second}\tB\tWhy so?"
    )
    record, notes = read("a.tsv", content, speaker_column="who")
    assert record.turns[1].start_time == seconds
    assert ("milliseconds" in notes) == (second != seconds)


def test_a_row_of_no_height_is_hidden():
    book = openpyxl.Workbook()
    for text in ("text", "It is secret.", "It rained."):
        book.active.append([text])
    book.active.row_dimensions[2].height = 0.1
    book.save("a.xlsx")
    record, notes = read("a.xlsx")
    assert record.text == "It rained." and "hidden rows" in notes


def test_webanno_gives_its_text():
    rows = "1-1\t0-4\ttext" + "\t_" * 7
    content = f"#FORMAT=WebAnno TSV 3.3\n\n\n#Text=text\\_a\n{rows}\n\n#Text=It ran .\n{rows}\n"
    assert read("a.tsv", content)[0].text == "text_a\n\nIt ran ."


@pytest.mark.parametrize(
    ("text", "is_noted"),
    [
        ("Mein Bruder hat ein neues Boot gekauft.", True),
        ("Mon frère a vendu son vieux bateau hier.", True),
        ("我的哥哥昨天卖掉了他的旧船，然后回家了。", True),
        ("for i in range(10):\n    total = total + i\n", True),
        ("12.5 13.1 14.8\n15.2 16.9 17.4\n", True),
        ("Kai Lund and Zoë Okoro flew from Tromsø to Łódź on 3 May 2020.", False),
        ("pt denies chest pain, bp stable, follow up in two weeks", False),
        ("OK", False),
    ],
)
def test_a_note_names_a_document_that_is_not_english(text, is_noted):
    _, notes = read("a.csv", f'id,text\nd7,"{text}"\n')
    assert ("'d7' is not English" in notes) == is_noted


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.utt", "A.1 utt1: \x1b[32mI left. /\x1b[0m\0\r\n"), ("a.md", "-\xa0\x1b[32mA: I left.\0")],
)
def test_a_terminals_marks_do_not_disturb_markup(name, content):
    assert said(read(name, content, speakers=True)[0]) == "A: I left."


def test_a_name_or_a_time_typed_another_way():
    record, notes = read(
        "a.csv", "who,start,text\nAnn,1,A.\nＡＮＮ.,１．５,B.", speaker_column="who"
    )
    assert ([turn[::3] for turn in record.turns], notes) == ([("Ann", 1, ()), ("Ann", 1.5, ())], "")


@pytest.mark.parametrize("date", ["07/14/2000", "July 14, 2000,", "Friday, 14 July 2000 at"])
def test_a_date_is_no_speaker_though_it_recurs(date):
    record, _ = read("a.txt", f"{date} 09:12 AM\nI left.\n" * 3, speakers=True)
    assert [turn.speaker for turn in record.turns] == [None]
