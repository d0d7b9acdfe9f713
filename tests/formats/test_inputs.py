import csv
import gzip
import io
import json
import zipfile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_lfis.formats.inputs import Reader
from spacy_lfis.formats.reading.records import Failure, Notice, ReadOptions, Record
from spacy_lfis.formats.reading.sources import Source, find_sources

TEXT = "Zoë’s café closed.\r\nIt was “old”."
ROWS = [("007", "Yes, it rained.", {"year": "2020"}), ("8", 'She said "no".', {"year": ""})]
CSV = 'id,text,year\n007,"Yes, it rained.",2020\n8,"She said ""no"".",\n'


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("inputs")

    def read(name, content, **options):
        path = folder / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return list(Reader([Source(path)], ReadOptions(**options)))

    return read


def rows(items):
    return [(item.id, item.text, item.fields) for item in items if isinstance(item, Record)]


def failures(items):
    return {
        item.where.rpartition(":")[2]: item.reason for item in items if isinstance(item, Failure)
    }


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_text_is_unchanged_apart_from_decoding(read, encoding, pack):
    *notices, record = read("a.txt", pack(TEXT.encode(encoding)))
    assert record.text == TEXT
    assert ["--encoding" in notice.message for notice in notices] == [True] * (encoding == "cp1252")


def test_zero_bytes_after_a_text_are_padding(read):
    assert read("a.txt", "It rained.\0\0\nWe left.\0")[0].text == "It rained.\0\0\nWe left.\0"


@pytest.mark.parametrize(("name", "content"), [("a.csv", ""), ("a.csv", "text\n"), ("a.jsonl", "")])
def test_a_file_with_no_rows_is_noted(read, name, content):
    assert [notice.message for notice in read(name, content)] == ["holds no documents"]


def test_a_named_encoding(read):
    assert read("a.txt", "Łódź".encode("cp1250"), encoding="cp1250")[0].text == "Łódź"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary"),
        (b"%PDF-1.7 and so on", "PDF"),
        ("café ".encode() + b"caf\xe9", "--encoding"),
        ("“café” ".encode() + b"a \xed\xa0\x80 b", "surrogate"),
        (gzip.compress(b"word " * 500, mtime=0)[:-12], "cut short"),
    ],
)
def test_a_file_that_is_not_text_is_named(read, content, cause):
    (failure,) = read("a.txt", content)
    assert "a.txt" in failure.where
    assert cause in failure.reason


@pytest.mark.parametrize(
    "content",
    [
        CSV.replace("\n", "\r\n"),
        CSV.replace("\n", "\r"),
        "\ufeff" + CSV.replace("id,text", "ID, Text "),
        "Survey, text\n\n" + CSV,
        "Survey, spring, wave two\n" + CSV,
        "Exported,2024-05-01,Ann\n" + CSV,
        "Text,,\n,,\n" + CSV.replace("2020\n", "2020\n,,\n\n"),
        'sep=;\nid;text;year\n007;Yes, it rained.;2020\n8;"She said ""no"".";\n',
        'id\ttext\tyear\n007\tYes, it rained.\t2020\n8\tShe said "no".\n',
        'id, text, year\n007, "Yes, it rained.", 2020\n8, "She said ""no"".",\n',
        CSV.replace("\n", ",,\n"),
        f"```csv\n{CSV}```\n",
        CSV.replace("2020\n", "2020\n\ufeffid,text,year\n"),
    ],
)
def test_a_table_as_spreadsheets_save_it(read, content):
    items = read("a.csv", content)
    assert rows(items) == ROWS
    assert not failures(items)


def test_a_table_of_one_column_keeps_its_commas(read):
    assert [item.text for item in read("a.csv", 'text\nYes, it did.\n"No, never."\n')] == [
        "Yes, it did.",
        "No, never.",
    ]


def test_a_tsv_without_quoting_keeps_its_quotes(read):
    items = read("a.tsv", 'id\ttext\n1\t"Stop," he said.\n2\t"Why not\n3\tFine.\n')
    assert [item.text for item in items] == ['"Stop," he said.', '"Why not', "Fine."]


def test_bad_rows_are_named_and_the_rest_go_on(read):
    items = read(
        "a.csv", 'id,text\n1,"Two\nlines."\n2,"Never closed\n3,Fine.\n4,\n5,a,b\n6,Last.\n'
    )
    assert [row[0] for row in rows(items)] == ["1", "3", "6"]
    found = failures(items)
    assert list(found) == ["4", "6", "7"]
    assert "quoted" in found["4"] and "no text" in found["6"] and "3 cells" in found["7"]


@pytest.mark.parametrize(
    ("content", "options", "flag"),
    [
        ("id,body\n1,Hi.\n", {}, "--text-column"),
        ("TEXT,Text\na,b\n", {}, "--text-column"),
        ("text,text\na,b\n", {}, "--text-column"),
        (CSV, {"id_column": "key"}, "--id-column"),
    ],
)
def test_an_unclear_column_names_the_flag(read, content, options, flag):
    (failure,) = read("a.csv", content, **options)
    assert flag in failure.reason
    assert failure.needs_flag


def test_named_columns(read):
    items = read("a.csv", "id,key,Body\n1,k,Hi.\n", text_column="body", id_column="key")
    assert rows(items) == [("k", "Hi.", {"id": "1", "key": "k"})]


CELL = st.text(st.sampled_from('ab ,;\t"\n\ré|'), max_size=12)


@given(st.lists(st.tuples(CELL.filter(str.strip), CELL), max_size=5), st.sampled_from(",;\t"))
def test_any_written_table_reads_back(read, cells, delimiter):
    buffer = io.StringIO()
    csv.writer(buffer, delimiter=delimiter).writerows([("text", "note"), *cells])
    items = read("a.csv", buffer.getvalue())
    assert [(text, fields["note"]) for _, text, fields in rows(items)] == cells


@given(st.sampled_from(["a.txt", "a.csv", "a.jsonl", "a.conllu", "a.spacy", "a"]),
       st.sampled_from([b"", b"text,id\n", b'{"text": "', b"\xff\xfe", b"\x1f\x8b", b"[{"]),
       st.binary(max_size=60))  # fmt: skip
def test_no_bytes_crash_a_reader(read, name, start, rest):
    for item in read(name, start + rest):
        if isinstance(item, Record):
            assert item.text.encode().decode() == item.text
        else:
            assert name in item.where


def test_bad_json_lines_are_named_and_the_rest_go_on(read):
    lines = [
        b'{"id": 1, "Text": "One.", "tags": ["a"]}',
        b'{"text": "Cut',
        b"",
        b"\0\1\2\xff",
        b'{"text": "a \\ud800"}',
        b'{"id": 6}',
        b'{"text": null}',
        b'"Only a string."',
        b"[" * 5000,
        b'{"text": "Fine.", "note": {"deep": "\\udfff"}}',
        b'{"id": 0, "text": "Last."}',
    ]
    items = read("a.jsonl", b"\n".join(lines))
    assert rows(items) == [(1, "One.", {"tags": ["a"]}), (0, "Last.", {})]
    causes = {"2": "broken JSON", "4": "binary", "5": "surrogate", "6": "no text", "7": "no text"}
    causes |= {"8": "no text", "9": "broken JSON", "10": "surrogate"}
    found = failures(items)
    assert list(found) == list(causes)
    assert all(cause in found[line] for line, cause in causes.items())


@pytest.mark.parametrize("indent", [None, 2])
def test_a_json_list(read, indent):
    content = json.dumps([{"id": 1, "text": "A."}, {"id": 2, "text": "B."}], indent=indent)
    assert rows(read("a.json", content)) == [(1, "A.", {}), (2, "B.", {})]
    assert "broken JSON" in read("a.json", content[:-1])[0].reason


def test_a_newer_record_is_refused(read):
    assert "newer" in read("a.jsonl", '{"text": "A.", "lfis_version": 2}')[0].reason


@pytest.mark.parametrize(
    ("content", "text"),
    [
        ('{"text": "Hi."}\n', "Hi."),
        ("id\ttext\n1\tHi.\n", "Hi."),
        (
            "Sound, text, and more\nare here, there, too.",
            "Sound, text, and more\nare here, there, too.",
        ),
        ("Text\nA heading is no header.", "Text\nA heading is no header."),
        ("Sound, text, pictures", "Sound, text, pictures"),
    ],
)
def test_content_decides_where_the_name_does_not(read, content, text):
    assert [item.text for item in read("export", content)] == [text]


def test_a_table_named_txt_is_read_with_a_note(read):
    notice, record = read("a.txt", "id\ttext\n1\tHi.\n")
    assert "--input-format" in notice.message and record.text == "Hi."
    assert read("a.txt", "id\ttext\n1\tHi.\n", kind="text")[0].text.startswith("id")


def test_a_text_column_is_never_ignored_on_a_pipe(read):
    assert "'body'" in read("pipe", "id,body\n1,Hi.\n", text_column="answer")[0].reason


def test_a_column_name_in_windows_1252(read):
    items = read("a.csv", "id;Réponse\n1;Oui.\n".encode("cp1252"), text_column="Réponse")
    assert rows(items) == [("1", "Oui.", {})]


def test_the_limit_is_on_each_document(read):
    assert read("a.txt", "\ufeff" + "a" * 10, max_chars=10)[0].text == "a" * 10
    assert "--max-chars" in read("a.txt", "a" * 11, max_chars=10)[0].reason
    lines = [json.dumps({"text": text}) for text in ("Short.", "a" * 11, "a" * 3_000_000, "Last.")]
    items = read("a.jsonl.gz", gzip.compress("\n".join(lines).encode()), max_chars=10)
    assert [row[1] for row in rows(items)] == ["Short.", "Last."]
    assert list(failures(items)) == ["2", "3"]


@pytest.mark.parametrize("name", ["a.txt.gz", "a.jsonl.gz", "a.csv.gz", "a.conllu.gz"])
def test_a_gzip_bomb_is_not_unpacked(read, name):
    # Reading to the end would meet the damage there.
    bomb = gzip.compress(b"text\n") + gzip.compress(b"a" * 2**20) * 100 + b"damage"
    reasons = " ".join(failures(read(name, bomb, max_chars=1000)).values())
    assert "--max-chars" in reasons
    assert "gzip" not in reasons


def test_a_folder_is_read_in_name_order(tmp_path):
    for name in ("b.TXT", "a/z.jsonl.gz", ".hidden.txt", "c.pdf", "a/.git/x.txt"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    (tmp_path / "a" / "loop").symlink_to(tmp_path)
    sources, (notice,) = find_sources([str(tmp_path)])
    assert [source.path.name for source in sources] == ["z.jsonl.gz", "b.TXT"]
    assert isinstance(notice, Notice) and "c.pdf" in notice.message


def notes(items):
    return [str(item) for item in items if isinstance(item, Notice)]


@pytest.mark.parametrize(
    "content",
    [
        "id,type,message\n1,text,I sold it.\n2,text,Why?\n3,image,A photo.\n",
        "id,Source,message\n1,Email,I sold it.\n2,Phone,It broke.\n3,Text,Why?\n4,Email,Old.\n",
        "Export\n\nwho;type;message\nAnn;text;hello\nBo;image;a photo\n",
        "id, type, message\n\na, text, I sold it.\n\nb, image, A photo.\n",
        "1\ttext\tmessage\n2\ttext\tWhy?\n",
    ],
)
def test_a_row_of_data_is_no_header(read, content):
    (failure,) = read("a.csv", content)
    assert failure.needs_flag and "'message'" in failure.reason


def test_a_header_that_may_be_data_is_noted(read):
    notice, record = read("a.csv", "comment\nText\nIt broke.\n")
    assert notice.where.endswith(":2") and "left out" in notice.message
    assert record.text == "It broke."


def test_the_parts_of_a_broken_row_are_named(read):
    items = read("a.csv", "id,text,author\n1,I sold it\nas it was old,Ann\n2,We left.,Bo\n")
    assert rows(items) == [("2", "We left.", {"author": "Bo"})]
    assert list(failures(items)) == ["2", "3"]


def test_rows_without_their_last_cells_are_noted_once(read):
    items = read("a.csv", "id,text,author\n1,I sold it.\n2,We left.\n")
    assert [row[1] for row in rows(items)] == ["I sold it.", "We left."]
    assert len(notes(items)) == 1


@pytest.mark.parametrize(
    "content",
    ['"text"\n"1","Hi."\n', "text\n1\tHi.\n", '"text" "x"\n"1" "Hi." 3\n'.replace(" ", ",")],
)
def test_unnamed_row_names_are_never_taken_for_text(read, content):
    (failure,) = read("a.csv", content)
    assert failure.where.endswith(":2") and "name every column" in failure.reason


def test_two_stray_quotes_do_not_join_rows_unseen(read):
    content = 'id\ttext\n1\t"I sold it.\n2\tIt shut.\n3\tI left."\n4\tFine.\n'
    texts = ['"I sold it.', "It shut.", 'I left."', "Fine."]
    assert [item.text for item in read("a.tsv", content)] == texts
    for other in (content.replace("\t", ","), content.translate(str.maketrans("1234", "abcd"))):
        assert "join 3 lines" in notes(read("a.csv", other))[0]


@pytest.mark.parametrize("plain_rows", [0, 30_000])
def test_a_file_has_one_encoding(read, plain_rows):
    # In Windows-1252 the first of these happens to be sound UTF-8 too.
    texts = ["Plain text."] * plain_rows + ["JOSÉ’S dog ran.", "The café shut.", "“CAFÉ” shut."]
    items = read("a.csv", "\n".join(["text", *texts]).encode("cp1252"))
    assert [row[1] for row in rows(items)] == texts
    assert len(notes(items)) == 1


def test_one_damaged_line_does_not_change_the_encoding(read):
    items = read("a.csv", "text\nZoë left.\n".encode() + b"caf\xc3\n")
    assert [row[1] for row in rows(items)] == ["Zoë left."]
    assert list(failures(items)) == ["3"]


@given(st.text(st.characters(min_codepoint=32, exclude_categories=["C"]), min_size=1))
def test_sound_utf8_is_read_as_utf8(read, text):
    assert read("a.txt", text, kind="text")[-1].text == text


def test_rows_before_damage_are_kept(read):
    items = read("a.csv.gz", gzip.compress(CSV.encode())[:-4])
    assert rows(items) == ROWS
    assert "cut short" in failures(items)["4"]


def test_fields_nested_past_the_limit(read):
    lines = (f'{{"text": "Hi.", "a": {"[" * depth}1{"]" * depth}}}' for depth in (90, 400))
    record, failure = read("a.jsonl", "\n".join(lines))
    assert record.text == "Hi." and "limit of 100" in failure.reason


def test_a_json_list_copied_with_its_fence(read):
    assert rows(read("a.json", '```json\n[\n{"id": 1, "text": "A."}\n]\n```\n')) == [(1, "A.", {})]


def test_a_table_that_passes_for_prose_is_noted(read):
    assert "looks like a table" in notes(read("a.txt", "id,who,body\n1,Ann,Hi there.\n"))[0]
    assert not notes(read("a.txt", "It cost 1,200,000, or so.\nYes, no, 3,000,000.\n"))


def test_comment_lines_do_not_stall_the_choice_of_format(read):
    assert read("a.txt", "# A heading\r\n" * 200 + "Words.")[0].text.endswith("Words.")


def test_an_archive_that_unpacks_past_the_limit_is_refused(read):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", b" " * 11_000_000)
    assert "--max-chars" in read("a.docx", buffer.getvalue(), max_chars=10)[0].reason


def test_our_own_record_may_be_longer_than_any_other(read):
    record = {"id": 1, "text": "I left. " * 1000, "lfis_version": 1, "lfis_parse": " " * 1_500_000}
    assert read("a.jsonl", json.dumps(record), max_chars=8000)[0].text == record["text"]
    del record["lfis_version"]
    assert "--max-chars" in read("a.jsonl", json.dumps(record), max_chars=8000)[0].reason


def test_a_workbook_that_repeats_one_long_cell_is_refused(read):
    book = openpyxl.Workbook()
    for cell in ("text", *[0] * 700):
        book.active.append([cell])
    book.save(plain := io.BytesIO())
    # As Excel writes it: each cell holds the number of a shared string.
    office = "schemas.openxmlformats.org/spreadsheetml/2006/main"
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    strings = f'<sst xmlns="http://{office}"><si><t>{"It rained. " * 2900}</t></si></sst>'
    entry = f'<Override PartName="/xl/sharedStrings.xml" ContentType="{kind}"/></Types>'
    with zipfile.ZipFile(plain) as parts, zipfile.ZipFile(shared := io.BytesIO(), "w") as archive:
        for name in parts.namelist():
            part = parts.read(name).decode()
            archive.writestr(name, part.replace('t="n"', 't="s"').replace("</Types>", entry))
        archive.writestr("xl/sharedStrings.xml", strings)
    first, *_, last = read("a.xlsx", shared.getvalue())
    assert first.text.startswith("It rained.") and "--max-chars" in last.reason
