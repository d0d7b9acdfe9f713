"""A random talk, written in each format, gives back the same words under the same speakers."""

import csv
import io
import json
from html import escape
from itertools import groupby

import docx
import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_lfis.formats.inputs import Reader, Source
from spacy_lfis.formats.reading.records import Failure, ReadOptions, Record
from spacy_lfis.text.turns import spoken_text

NAMES = [
    "Ann",
    "Maria de la Cruz Diaz",
    "bo@example.org",
    "Kai Lund, PhD",
    'Kai "Red" Berg',
    "Bob Ray - Acme Corp",
    "speaker 2",
    "john smith",
    "Zoë O'Neill & Co",
    "Room 4 | Oslo",
    "李明",
    "+47 555 01 234",
]
CODES = ["CHI", "MOT", "INV"]
WORDS = "we sold the old canoe to a neighbour café it's 10:30 U.S. Dr. item size very very".split()

SENTENCES = st.builds(
    lambda first, words, last: " ".join([first, *words, last]),
    st.sampled_from(["I", "Then", "No", "Look"]),
    st.lists(st.sampled_from(WORDS), max_size=6),
    st.sampled_from(["today.", "there?", "now!"]),
)


@st.composite
def talks(draw, names):
    """Turns as (speaker, words). Everyone speaks at least twice."""
    cast = draw(st.lists(st.sampled_from(names), min_size=2, max_size=3, unique=True))
    order = draw(st.permutations(cast * 2 + draw(st.lists(st.sampled_from(cast), max_size=3))))
    return [(name, draw(SENTENCES)) for name in order]


def clock(seconds, mark="."):
    return f"00:{int(seconds) // 60:02}:{seconds % 60:06.3f}".replace(".", mark)


def lines(layout, spell=str):
    return lambda talk: "".join(
        layout.format(n=n, at=clock(2 * n), to=clock(2 * n + 2), who=spell(who), said=spell(said))
        for n, (who, said) in enumerate(talk)
    )


def subrip(captions):
    return "".join(
        f"{n + 1}\n{clock(n / 4, ',')} --> {clock((n + 1) / 4, ',')}\n{caption}\n\n"
        for n, caption in enumerate(captions)
    )


def highlighted(talk):
    for who, said in talk:
        words = said.split()
        for n, word in enumerate(words):
            yield from [f"[{who}]: {said}"] * bool(n)
            yield " ".join([f"[{who}]:", *words[:n], f"<u>{word}</u>", *words[n + 1 :]])


def rolling(talk):
    shown = ""
    for who, said in talk:
        first, _, rest = said.partition(" ")
        for line in (f"{who}: {first}", rest):
            yield from (f"{shown or ' '}\n{line}", line)
            shown = line


def by_speaker(talk):
    return {
        name: [(2 * n, 2 * n + 2, said) for n, (who, said) in enumerate(talk) if who == name]
        for name, _ in talk
    }


def textgrid(labels):
    def write(talk):
        def value(label, content):
            content = (
                '"{}"'.format(content.replace('"', '""')) if str(content) == content else content
            )
            return f"{label} = {content} ! the {label}\n" if labels else f"{content} "

        tiers = by_speaker(talk)
        parts = ['"ooTextFile" "TextGrid" -1 9e1 <exists>\n', value("size", len(tiers))]
        for n, (name, intervals) in enumerate(tiers.items(), 1):
            parts += [f"item [{n}]:\n", value("class", "IntervalTier"), value("name", name)]
            parts += [value("xmin", -1), value("xmax", 90), value("size", len(intervals))]
            for interval in intervals:
                parts += map(value, ("xmin", "xmax", "text"), interval)
        return "".join(parts)

    return write


def elan(talk):
    slots = "".join(f'<TIME_SLOT TIME_SLOT_ID="t{n}" TIME_VALUE="{n}000"/>' for n in range(30))
    tiers = ""
    for n, (name, intervals) in enumerate(by_speaker(talk).items()):
        ids = f'<TIER TIER_ID="ids {n}" PARTICIPANT="{escape(name)}">'
        words = f'<TIER TIER_ID="tier {n}" PARENT_REF="ids {n}" PARTICIPANT="{escape(name)}">'
        for start, end, said in intervals:
            ids += (
                f'<ANNOTATION><ALIGNABLE_ANNOTATION ANNOTATION_ID="a{start}" '
                f'TIME_SLOT_REF1="t{start}" TIME_SLOT_REF2="t{end}"><ANNOTATION_VALUE>talk_{start}'
                "</ANNOTATION_VALUE></ALIGNABLE_ANNOTATION></ANNOTATION>"
            )
            words += (
                f'<ANNOTATION><REF_ANNOTATION ANNOTATION_ID="b{start}" ANNOTATION_REF="a{start}">'
                f"<ANNOTATION_VALUE>{escape(said)}</ANNOTATION_VALUE></REF_ANNOTATION></ANNOTATION>"
            )
        tiers += f"{ids}</TIER>{words}</TIER>"
    return f"<ANNOTATION_DOCUMENT><TIME_ORDER>{slots}</TIME_ORDER>{tiers}</ANNOTATION_DOCUMENT>"


def chat(talk):
    tiers = (f"*{a}:\t<the a> [//] &-uh {b[:-1]} {b[-1]}\n%com:\ta note\n" for a, b in talk)
    return f"@UTF8\n@Begin\n{''.join(tiers)}@End\n"


def saved(document):
    document.save(buffer := io.BytesIO())
    return buffer.getvalue()


def word(talk):
    document = docx.Document()
    for n, (who, said) in enumerate(talk):
        document.add_paragraph(f"\n{who}   0:{n:02}\n{said}")
    return saved(document)


def word_table(talk):
    document = docx.Document()
    for row, turn in zip(document.add_table(len(talk), 2).rows, talk, strict=True):
        row.cells[0].text, row.cells[1].text = turn
    return saved(document)


def excel(talk):
    book = openpyxl.Workbook()
    for row in [("speaker", "text"), *talk]:
        book.active.append(row)
    return saved(book)


def table(talk):
    csv.writer(buffer := io.StringIO()).writerows([("speaker", "text"), *talk])
    return buffer.getvalue()


WRITERS = {
    "colon.txt": lines("{who}: {said}\n"),
    "stamped.txt": lines("[{at} --> {to}] {who}: {said}\n"),
    "above.txt": lines("{who}  {at}\n{said}\n\n"),
    "teams.txt": lines("{at} --> {to}\n{who}\n{said}\n"),
    "brackets.txt": lines("({who}) {said}\n"),
    "tabs.txt": lines("{who}\t{said}\n"),
    "dashes.txt": lines("{who} — {said}\n"),
    "script.txt": lines("{who}\n{said}\n\n"),
    "bold.md": lines("**{who}:** {said}\n\n"),
    "brackets.md": lines("[{who}]: {said}\n\n"),
    "page.html": lines("<p><b>{who}:</b> {said}", escape),
    "voices.vtt": lambda talk: (
        "WEBVTT\n\n" + lines("{at} --> {to}\n<v {who}>{said}\n\n", escape)(talk)
    ),
    "zoom.vtt": lambda talk: "WEBVTT\n\n" + lines("{n}\n{at} --> {to}\n{who}: {said}\n\n")(talk),
    "double-spaced.srt": lines("{n}\n\n{at} --> {to}\n\n{who}: {said}\n\n\n"),
    "crowded.srt": lines("{n}\n{at} --> {to}\n{who}: {said}\n"),
    "words.srt": lambda talk: subrip(f"{who}: {x}" for who, said in talk for x in said.split()),
    "highlighted.srt": lambda talk: subrip(highlighted(talk)),
    "rolling.srt": lambda talk: subrip(rolling(talk)),
    "long.TextGrid": textgrid(labels=True),
    "short.TextGrid": textgrid(labels=False),
    "talk.eaf": elan,
    "export.txt": lines("tx\t{who}\t{at}\t{to}\t{said}\n"),
    "talk.cha": chat,
    "talk.utt": lines("{who}.{n} utt1: [ the, + ] {{F uh, }} {said} /\n"),
    "teams.docx": word,
    "table.docx": word_table,
    "rows.xlsx": excel,
    "rows.csv": table,
    "rows.jsonl": lambda talk: "\n".join(json.dumps({"speaker": a, "text": b}) for a, b in talk),
}


def by_turn(talk):
    return [
        (who, " ".join(said for _, said in turns).split())
        for who, turns in groupby(talk, lambda turn: turn[0])
    ]


@pytest.mark.parametrize("name", WRITERS)
@settings(max_examples=20)
@given(data=st.data())
def test_a_talk_reads_back(tmp_path_factory, name, data):
    talk = data.draw(talks({"talk.cha": CODES, "talk.utt": "AB"}.get(name, NAMES)))
    content = WRITERS[name](talk)
    path = tmp_path_factory.getbasetemp() / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    has_rows = name.startswith("rows")
    options = ReadOptions(speaker_column="speaker" if has_rows else None, speakers=not has_rows)
    items = list(Reader([Source(path)], options))
    assert not [item for item in items if isinstance(item, Failure)]
    (record,) = (item for item in items if isinstance(item, Record))
    text = spoken_text(record.text, record.turns)
    found = [(turn.speaker, text[turn.start : turn.end]) for turn in record.turns]
    assert by_turn(turn for turn in found if turn[1].strip()) == by_turn(talk)
