import csv
import gzip
import io
import json
import os
import shutil
import subprocess
from pathlib import Path

import pandas
import pytest
import spacy
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab
from typer.testing import CliRunner

import spacy_lfis
from spacy_lfis.cli import app
from spacy_lfis.formats.writing import Output

STORED = Path(__file__).parent / "data"
TEXT = "I bought a house. The door was painted by my sister."
CONLLU = """\
# newdoc id = fox
1\tFoxes\tfox\tNOUN\tNNS\t_\t2\tnsubj\t_\t_
2\tdig\tdig\tVERB\tVBP\t_\t0\troot\t_\t_

# newdoc id = broken
1\tRain\train\tNOUN\tNN\t_\t9\tnsubj\t_\t_

# newdoc id = odd
1\tTime\ttime\tVERB\tVB\t_\t0\troot\t_\t_
2\trunners\trunner\tNOUN\tNNS\t_\t1\tobj\t_\t_
"""


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def annotate(*arguments, stdin=None, status=0):
    result = CliRunner().invoke(app, ["annotate", *arguments], input=stdin, catch_exceptions=False)
    assert result.exit_code == status, result.stderr
    return result


def records(*arguments, **options):
    result = annotate(*arguments, "--format", "jsonl", **options)
    return [json.loads(line) for line in result.stdout.splitlines()]


def json_lines(*objects):
    return "".join(json.dumps(one) + "\n" for one in objects)


def forms(record):
    return [sentence["logical_form"] for sentence in record["sentences"]]


def labels(record):
    return [
        (" ".join(mention["text"].split()), mention["status"]) for mention in record["mentions"]
    ]


def test_text_from_standard_input():
    result = annotate(stdin=TEXT)
    assert "I bought a house.\n  I(x1) buy:v_(e1, x1, x2) house:n_(x2)\n" in result.stdout
    assert ["new", "x2", "a", "house"] in [line.split() for line in result.stdout.splitlines()]
    assert result.stderr == ""


def test_a_record_agrees_with_the_components(own):
    doc = own(TEXT)
    (record,) = records("-", stdin=TEXT)
    assert [spacy_lfis.from_json(s["form"]) for s in record["sentences"]] == doc._.logical_forms
    assert labels(record) == [(span.text, span.label_) for span in doc.spans["information_status"]]
    assert [(s["start_char"], s["end_char"]) for s in record["sentences"]] == [(0, 17), (18, 52)]


def test_a_file_as_people_save_it():
    clean = "Our house\n\nThe well-known porter carried the heavy trunk. He dropped the trunk."
    saved = (
        "Our house\r\nThe well-\r\nknown\xa0porter carried the heavy\r\n"
        "\ttrunk.  He dropped the\r\ntrunk.\r\n"
    )
    Path("a.txt").write_bytes(saved.encode("utf-16"))
    (record,), (expected,) = records("a.txt"), records(stdin=clean)
    assert record["text"] == saved
    assert forms(record) == forms(expected)
    assert [m["status"] for m in record["mentions"]] == [m["status"] for m in expected["mentions"]]
    assert all(saved[m["start_char"] : m["end_char"]] == m["text"] for m in record["mentions"])
    assert [saved[s["start_char"] : s["end_char"]] for s in record["sentences"]][::2] == [
        "Our house",
        "He dropped the\r\ntrunk.",
    ]


def test_a_text_parsed_in_pieces_is_one_discourse():
    text = (
        "Marta Quill owns a boat. " + "Rain fell on the old harbour. " * 400 + "Marta Quill left."
    )
    (record,) = records(stdin=text)
    first, *_, last = record["mentions"]
    assert (last["text"], last["status"], last["chain"]) == ("Marta Quill", "old", first["chain"])


def test_speakers():
    text = "Ann: I sold my bike\nBo: Why did you sell it?\nAnn: I needed the money."
    assert "--speakers" in annotate(stdin=text).stderr
    assert "no speakers" in annotate("--speakers", stdin=TEXT).stderr
    (record,) = records("--speakers", stdin=text)
    assert record["text"] == text
    assert [turn["speaker"] for turn in record["turns"]] == ["Ann", "Bo", "Ann"]
    assert not any(name in str((forms(record), labels(record))) for name in ("Ann", "Bo"))
    assert len({m["chain"] for m in record["mentions"] if m["text"] in ("I", "you")}) == 1


def test_rows_as_turns_survive_a_second_run():
    rows = "id,who,start,text\nc1,Ann,0,I sold my bike.\nc1,Bo,2.5,Why did you sell it?\n"
    assert "--speaker-column 'who'" in annotate(stdin=rows).stderr
    (record,) = records("--speaker-column", "who", stdin=rows)
    assert [(t["speaker"], t["start_time"]) for t in record["turns"]] == [("Ann", 0), ("Bo", 2.5)]
    assert records(stdin=json_lines(record)) == [record]
    edited = record | {"text": "Then: " + record["text"]}
    assert records(stdin=json_lines(edited))[0]["turns"] == []


def test_ids_and_other_columns_are_carried():
    rows = json_lines(
        {"id": 7, "text": "I left.", "status": "draft", "mentions": 3},
        {"id": "007", "text": "We came.\u2028", "tags": ["é"]},
    )
    first, second = records(stdin=rows)
    assert (first["id"], first["status"], first["input_mentions"]) == (7, "draft", 3)
    assert (second["id"], second["tags"]) == ("007", ["é"])
    table = csv.DictReader(io.StringIO(annotate("--format", "csv", stdin=rows).stdout))
    assert [(r["document"], r["status"], r["input_status"], r["tags"]) for r in table] == [
        ("7", "old", "draft", ""),
        ("007", "old", "", '["é"]'),
    ]


def test_a_column_that_comes_late_is_not_lost():
    rows = json_lines(*[{"text": "Oh"}] * 300, {"text": "I left.", "late": 1})
    Path("a.jsonl").write_text(rows)
    options = "--format", "csv", "--size", "fast"
    assert annotate("a.jsonl", *options).stdout.rstrip().endswith(",1")
    assert annotate(*options, stdin=rows).stdout.rstrip().endswith('"{""late"": 1}"')


def test_no_cell_is_a_formula():
    row = {"id": "=1+1", "text": "I left.", "@a": " +2", "b": "-5", "c": "-A1"}
    header, cells = csv.reader(
        annotate("--format", "csv", stdin=json_lines(row)).stdout.splitlines()
    )
    assert (header[-3], cells[0], *cells[-3:]) == ("'@a", "'=1+1", "' +2", "-5", "'-A1")


@pytest.mark.parametrize(
    ("table", "function"),
    [
        ("mentions", "mention_table"),
        ("predicates", "predicate_table"),
        ("statuses", "status_table"),
    ],
)
def test_table_files_match_the_data_frames(own, table, function):
    pytest.importorskip("pyarrow")
    expected = getattr(spacy_lfis, function)(own(TEXT)).drop(columns="document")
    for name in ("out.parquet", "out.csv", "out.tsv.gz"):
        annotate("-o", name, "--table", table, stdin=TEXT)
        if name == "out.parquet":
            frame = pandas.read_parquet(name)
        else:
            frame = pandas.read_csv(name, sep="\t" if "tsv" in name else ",")
        frame = frame.drop(columns="document").astype(expected.dtypes)
        # CSV has one spelling for an empty string and a missing one.
        pandas.testing.assert_frame_equal(frame.replace("", None), expected.replace("", None))
    assert len(list(Path().iterdir())) == 3


def test_the_extension_chooses_the_format(own):
    doc = own(TEXT)
    doc.user_data["id"] = "stdin"
    for name in ("a.html", "a.pl", "a.fol", "a.jsonl.gz"):
        annotate("-o", name, stdin=TEXT)
    assert Path("a.html").read_text("utf-8") == spacy_lfis.to_html(doc)
    assert Path("a.pl").read_text("utf-8") == spacy_lfis.to_prolog(doc)
    assert "house_n(d1_s1_x2)" in Path("a.fol").read_text("utf-8")
    assert json.loads(gzip.decompress(Path("a.jsonl.gz").read_bytes()))["text"] == TEXT


@pytest.mark.skipif(not shutil.which("swipl"), reason="swipl is not on PATH")
def test_a_stream_of_prolog_loads():
    annotate("-o", "a.pl", stdin=json_lines({"text": TEXT}, {"text": TEXT}))
    goal = "aggregate_all(count, document(_, _), N), writeln(N)"
    done = subprocess.run(["swipl", "-q", "-g", goal, "-t", "halt", "a.pl"], capture_output=True)
    assert (done.stdout, done.stderr) == (b"2\n", b"")


def test_a_docbin_out_and_in_again(own):
    rows = json_lines({"id": 3, "text": "I bought\r\na house.", "year": 1990}, {"text": TEXT})
    annotate("-o", "a.spacy", stdin=rows)
    doc, _ = DocBin().from_disk("a.spacy").get_docs(spacy.blank("en").vocab)
    assert doc.text == "I bought\r\na house."
    assert str(doc._.logical_forms[0]) == "I(x1) buy:v_(e1, x1, x2) house:n_(x2)"
    stored, fresh = records("a.spacy"), records(stdin=rows)
    assert stored == records(stdin=Path("a.spacy").read_bytes())
    # The encoder is told a stored Doc's sentence starts, which moves the confidences a little.
    for one, other in zip(stored, fresh, strict=True):
        for ours, theirs in zip(one["mentions"], other["mentions"], strict=True):
            for key in ("confidence", "link_confidence"):
                assert ours.pop(key) == pytest.approx(theirs.pop(key), abs=0.05)
    assert stored == fresh


def test_a_docbin_with_no_parse_gets_one():
    DocBin(docs=[spacy.blank("en")("We bought a house.")]).to_disk("a.spacy")
    assert forms(*records("a.spacy")) == ["we(x1) buy:v_(e1, x1, x2) house:n_(x2)"]


def test_files_of_version_1_still_open():
    (stored,) = map(json.loads, (STORED / "version-1.jsonl").read_text("utf-8").splitlines())
    (doc,) = DocBin().from_disk(STORED / "version-1.spacy").get_docs(spacy.blank("en").vocab)
    assert [spacy_lfis.from_json(s["form"]) for s in stored["sentences"]] == doc._.logical_forms
    assert list(spacy_lfis.mention_table(doc).status) == [m["status"] for m in stored["mentions"]]
    for name in ("version-1.jsonl", "version-1.spacy"):
        (again,) = records(str(STORED / name))
        assert again.keys() >= stored.keys()
        assert [again[key] for key in ("id", "year", "text")] == ["fox", 1990, stored["text"]]
        assert again["mentions"][0].keys() >= stored["mentions"][0].keys()


def test_bad_records_are_named_and_the_rest_go_on():
    Path("a.jsonl").write_text(
        '{"text": "I left."}\n{"text": \n{"text": ""}\n{"text": "We came."}\n'
    )
    result = annotate("a.jsonl", "-o", "out.jsonl", status=1)
    assert "error: a.jsonl:2: broken JSON" in result.stderr
    assert "note: a.jsonl:3: the text is empty" in result.stderr
    written = list(map(json.loads, Path("out.jsonl").read_text().splitlines()))
    assert [len(record["sentences"]) for record in written] == [1, 0, 1]


def test_a_document_that_raises_does_not_take_its_batch_along(monkeypatch):
    render = Output.render

    def fail_on_the_second(self, documents):
        if any(document.number == 2 for document in documents):
            raise MemoryError
        return render(self, documents)

    monkeypatch.setattr(Output, "render", fail_on_the_second)
    result = annotate(stdin=json_lines(*({"id": n, "text": "I left."} for n in "abc")), status=1)
    assert "stdin:2: MemoryError" in result.stderr
    assert [line for line in result.stdout.splitlines() if "#" in line] == ["# a", "# c"]


def test_the_output_never_overwrites_an_input():
    Path("texts").mkdir()
    Path("texts/a.txt").write_text(TEXT)
    Path("link.txt").symlink_to("texts/a.txt")
    Path("b.partial").hardlink_to("texts/a.txt")
    for output in ("texts/a.txt", "texts/../texts/a.txt", "link.txt", "b"):
        assert "overwrite" in annotate("texts", "-o", output, "--force", status=2).stderr
    assert Path("texts/a.txt").read_text() == TEXT


@pytest.mark.parametrize("name", ["review.xlsx", "b.txt", "out.jsonl.gz"])
def test_an_existing_output_needs_force_and_is_refused_before_any_work(name):
    Path("a.txt").write_text(TEXT)
    Path(name).write_text("a day's work")
    for inputs in (["a.txt"], []):
        said = annotate(*inputs, "-o", name, "--model", "missing", stdin="", status=2).stderr
        assert "--force" in said and Path(name).read_text() == "a day's work"
    annotate("a.txt", "-o", name, "--force")
    assert Path(name).read_bytes() != b"a day's work"


def test_resume_replaces_only_what_its_own_run_was_to_replace():
    Path("a.txt").write_text(TEXT)
    os.utime("a.txt", (0, 0))
    Path("out.csv").write_text("a day's work")
    assert "nothing to resume" in annotate("a.txt", "-o", "out.csv", "--resume").stderr
    os.utime("a.txt", (2**31, 2**31))
    assert "--force" in annotate("a.txt", "-o", "out.csv", "--resume", status=2).stderr
    assert Path("out.csv").read_text() == "a day's work"
    Path("out.csv.journal").touch()
    os.utime("out.csv.journal", (1, 1))  # The output was edited after that run was cut short.
    assert "--force" in annotate("a.txt", "-o", "out.csv", "--resume", status=2).stderr
    Path("out.csv.journal").touch()
    annotate("a.txt", "-o", "out.csv", "--resume")
    assert "a house" in Path("out.csv").read_text()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("missing.txt", "no such file"),
        ("a.csv", "--text-column"),
        ("a.csv --table statuses", "--format csv"),
        ("a.csv --encoding rot13", "no encoding"),
        ("a.csv -o nowhere/out.csv", "does not exist"),
        ("a.csv -o out.docx", "cannot write out.docx"),
        ("a.csv -o OUT.XML.gz", "--format"),
        ("a.csv -o out.parquet.gz", "leave out .gz"),
        ("a.csv --model missing_model", "spacy download"),
        ("a.csv --model blank:de", "English"),
    ],
)
def test_a_wrong_call_names_its_cause_and_leaves_the_output_alone(arguments, cause):
    Path("a.csv").write_text("id,body\n1,I left.\n")
    Path("out.txt").write_text("earlier")
    assert cause in annotate("-o", "out.txt", "--force", *arguments.split(), status=2).stderr
    assert Path("out.txt").read_text() == "earlier"
    assert len(list(Path().iterdir())) == 2


@pytest.mark.parametrize("model", ["en_core_web_sm", "blank:en"])
def test_conllu_keeps_its_trees(model):
    Path("a.conllu.gz").write_bytes(gzip.compress(CONLLU.replace("\n", "\r\n").encode("utf-16")))
    result = annotate("a.conllu.gz", "--model", model, "--format", "jsonl", status=1)
    assert "a.conllu.gz:6: the head '9'" in result.stderr
    assert {r["id"]: forms(r) for r in map(json.loads, result.stdout.splitlines())} == {
        "fox": ["fox:n_(x1) dig:v_(e1, x1)"],
        "odd": ["time:v_(e1, x2, x1) runner:n_(x1)"],
    }


def test_a_saved_pipeline_keeps_its_components_under_the_flags(nlp):
    nlp.to_disk("saved")
    text = "I sold my bike."
    assert ("my bike", "mediated") in labels(*records("--model", "saved", stdin=text))
    assert ("my bike", "new") in labels(*records("--model", "saved", "--scheme", "gum", stdin=text))


def test_a_read_only_output_stays():
    Path("out.log").write_text("earlier")
    Path("out.log").chmod(0o444)
    assert "out.log: it is read-only" in annotate("-o", "out.log", stdin=TEXT, status=2).stderr
    assert Path("out.log").read_text() == "earlier"


def test_an_output_that_cannot_be_opened_is_a_wrong_call():
    said = annotate("-o", "a" * 254, stdin=TEXT, status=2).stderr
    assert "cannot write aaa" in said and "--resume" not in said and ".lock" not in said


def test_a_container_on_standard_output():
    data = annotate("--format", "parquet", stdin=TEXT).stdout_bytes
    assert "a house" in list(pandas.read_parquet(io.BytesIO(data)).text)


def test_our_outputs_in_a_folder_are_passed_over():
    Path("c").mkdir()
    Path("c/a.txt").write_text(TEXT)
    for name in (
        "out.csv",
        "out.tsv.gz",
        "out.jsonl",
        "out.spacy",
        "out.txt",
        "out.html",
        "out.xlsx",
        "out.conllu",
        "out.csv",
    ):
        said = annotate("c", "-o", f"c/{name}", "--force").stderr
        assert "1 document annotated" in said
    assert "left out as outputs" in said and "out.spacy" in said
    Path("c/a.txt").unlink()
    assert [record["id"] for record in records("c")] == ["c/a.txt"] * 3


def test_numbers_that_json_lacks_are_not_written():
    doc = spacy.blank("en")("It rained.")
    doc.user_data["fields"] = {"score": [float("nan")]}
    DocBin(store_user_data=True, docs=[doc]).to_disk("a.spacy")
    Path("a.jsonl").write_text('{"id": NaN, "text": "Hi.", "big": 1e999, "low": -Infinity}')
    lines = annotate("a.jsonl", "a.spacy", "--format", "jsonl").stdout.splitlines()
    first, second = (json.loads(line, parse_constant=pytest.fail) for line in lines)
    assert (first["id"], first["big"], first["low"]) == ("a.jsonl#1", "1e999", "-Infinity")
    assert second["score"] == [None]


def conllu_of(*rows):
    cells = (row.split() for row in rows)
    return "".join(
        f"{n}\t{word}\t{word}\t{pos}\t_\t_\t{head}\t{label}\t_\t_\n"
        for n, (word, pos, head, label) in enumerate(cells, 1)
    )


@pytest.mark.parametrize(
    ("rows", "note"),
    [
        ("Ann PROPN 2 subj; bought VERB 0 root; bread NOUN 2 comp:obj", "'comp', 'subj'"),
        ("Ann PROPN 2 _; bought VERB 0 _; bread NOUN 2 _", "'_'"),
        ("Ann _ 2 nsubj; bought _ 0 root; bread _ 2 obj", "no part-of-speech tags"),
        (
            "Ann PROPN 2 nsubj; bought VERB 0 root; bread NOUN 2 dobj; in ADP 5 case; "
            "Rome PROPN 2 nmod",
            "'dobj'",
        ),
    ],
)
@pytest.mark.parametrize("name", ["a.conllu", "a.spacy"])
def test_trees_that_would_be_misread_get_a_new_parse(rows, note, name):
    Path("a.conllu").write_text(conllu_of(*rows.split(";")))
    words, pos, heads, deps = map(list, zip(*map(str.split, rows.split(";")), strict=True))
    heads = [int(head) - 1 if head != "0" else i for i, head in enumerate(heads)]
    pos = [tag.strip("_") for tag in pos]
    DocBin(docs=[Doc(Vocab(), words, pos=pos, heads=heads, deps=deps)]).to_disk("a.spacy")
    result = annotate(name)
    assert note in result.stderr and "--model parses it anew" in result.stderr
    assert "buy:v_(e1, x1, x2" in result.stdout


@pytest.mark.parametrize(("depth", "status"), [(90, 0), (500, 1)])
def test_the_limit_on_nesting(depth, status):
    rows = ["cats NOUN 0 root"]
    for n in range(1, 3 * depth, 3):
        rows += [f"that PRON {n + 2} nsubj", f"chased VERB {n} acl:relcl", f"cats NOUN {n + 2} obj"]
    said = annotate("--format", "csv", stdin=conllu_of(*rows), status=status).stderr
    assert ("stdin:1: its noun phrases are nested over the limit of 100" in said) == bool(status)


def test_an_id_that_comes_twice_is_named():
    rows = json_lines(*({"id": id_, "text": "I left."} for id_ in (1, 2, "1")))
    assert annotate(stdin=rows).stderr.startswith(
        "note: stdin:3: an earlier document has the id '1'"
    )


def test_our_own_table_is_not_read_as_documents():
    annotate("-o", "review.csv", stdin=TEXT)
    assert "spacy-lfis correct" in annotate("review.csv", status=2).stderr
    assert len(records("review.csv", "--text-column", "text")) > 1
