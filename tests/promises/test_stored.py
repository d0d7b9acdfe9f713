"""Each release wrote the files in the folder of its number. Never write them again.

Most come from ``annotate --speakers --senses`` on one short talk. The pipelines have tiny or
thinned weights. The first release's sense model is in ``tests/senses``.
"""

import csv
import json
import shutil
import subprocess
from pathlib import Path

import pytest
import spacy
from spacy.tokens import Doc, DocBin
from typer.testing import CliRunner

import spacy_lfis
from spacy_lfis.cli import app

FIRST, SECOND = (Path(__file__).parent / release for release in ("0.1", "0.2"))
QUESTIONS = """did(A,B) did(A,B,C) did(A,B,C,D) stated(A,B,C,D,E) standing(A,B) participant(A,B,C)
name_of(A,B) is_a(A,house) property(A,B) corefers(d1_s2_x1,A) source(d1_s2_e1,A,B,C)
text_of(d1_s1_x2,A) document(A,B) sentence(A,B,C,D) span(A,B,C,D) predicate(A,B,C,D,E) event(A,B)
role(A,B,C) asserted(A) negated(A) modal(A,B) tense(A,B) voice(A,B) mood(A,B) entity(A,B) pronoun(A)
determiner(A,B) grammatical_number(A,B) group(A,B) member_of(A,B) compound_head(A,B)
predicative(A,B) denied(A) alternative(A,B,C) sense(A,B,C) status(A,B,C) same_as(A,B) includes(A,B)
possessor(A,B) anchor(A,B) kind_of(A,B) lfis_format_version(A)""".split()


@pytest.fixture(params=[FIRST, SECOND], ids=lambda folder: folder.name)
def stored(request):
    return request.param


def from_docbin(stored):
    (doc,) = DocBin().from_disk(stored / "talk.spacy").get_docs(spacy.blank("en").vocab)
    return doc


def from_bytes(stored):
    return Doc(spacy.blank("en").vocab).from_disk(stored / "talk.doc")


def rows(text):
    return list(csv.DictReader(text.splitlines()))


def holds(now, then):
    """Later releases may add keys, at any depth."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


@pytest.mark.parametrize("opened", [from_docbin, from_bytes])
@pytest.mark.parametrize("table", ["mention", "predicate"])
def test_a_doc_gives_the_tables_that_it_gave(stored, opened, table):
    frame = getattr(spacy_lfis, f"{table}_table")(opened(stored))
    then = rows((stored / f"{table}s.csv").read_text("utf-8"))
    now = rows(frame.to_csv(index=False))
    assert [{key: row[key] for key in then[0]} for row in now] == then


def test_a_forms_json(stored):
    text = (stored / "form.json").read_text("utf-8")
    form = spacy_lfis.from_json(text)
    assert form == from_docbin(stored)._.logical_forms[1]
    assert str(form) == "she(x1) paint:v_#2(e1, x1, x2) door:n_#1(x2)"
    assert form.events[0].negated
    assert (form.end_char, form.text_of("x2")) == (62, "the door")
    assert form.predicates[1].slots == ("e1", "x1", "x2")
    assert holds(json.loads(spacy_lfis.to_json(form)), json.loads(text))


@pytest.mark.parametrize("name", ["talk.jsonl", "talk.spacy"])
def test_an_output_comes_through_correct_whole(stored, name):
    arguments = ["correct", str(stored / name), str(stored / "mentions.csv")]
    result = CliRunner().invoke(app, arguments)
    assert "0 changed, 0 added, 0 deleted" in result.stderr
    record = json.loads(result.stdout)
    for key, value in json.loads((stored / "talk.jsonl").read_text("utf-8")).items():
        assert holds(record[key], value), (key, record[key], value)


@pytest.mark.parametrize("name", ["talk.jsonl", "talk.conllu", "talk.xlsx", "talk.webanno"])
def test_an_annotated_file_keeps_its_labels_and_links(name):
    def labels(docs):
        spans = (span for doc in docs for span in doc.spans["information_status"])
        return [(s.text, s.label_, s._.status.subtype, str(s._.status.antecedent)) for s in spans]

    assert labels(spacy_lfis.read(SECOND / name)) == labels([from_docbin(SECOND)])


@pytest.mark.parametrize("name", ["talk.conllu", "talk.xlsx", "talk.webanno", "talk.parquet"])
def test_an_unedited_export_still_applies(name):
    result = CliRunner().invoke(app, ["correct", str(SECOND / "talk.jsonl"), str(SECOND / name)])
    assert "0 changed, 0 added, 0 deleted" in result.stderr


def test_a_pipeline_with_an_encoder_keeps_its_settings_and_weights(tmp_path):
    shutil.unpack_archive(SECOND / "pipeline.zip", tmp_path)
    nlp, doc = spacy.load(tmp_path), from_docbin(SECOND)
    parsed = nlp("Owls hunt.", disable=["information_status"])
    assert [token.dep_ for token in parsed] == ["nsubj", "ROOT", "punct"]
    doc.spans["given"] = [doc[span.start : span.end] for span in doc.spans["information_status"]]
    first = list(nlp(doc, disable=["lfis_parser"]).spans["information_status"])[:2]
    assert [(s.text, s.label_) for s in first] == [("Ada", "mediated"), ("a red house", "mediated")]
    assert first[0]._.status.confidence == pytest.approx(0.68, abs=0.002)


def test_a_saved_pipeline_keeps_its_settings_and_weights(tmp_path):
    shutil.unpack_archive(FIRST / "pipeline.zip", tmp_path)
    doc = spacy.load(tmp_path)(from_docbin(FIRST))
    assert str(doc._.logical_forms[0]) == (
        "Ada:n_#1(x1) buy:v_#1(e1, x1, x2) red:a_#1(x2) house:n_#1(x2)"
    )
    first = list(doc.spans["information_status"])[:4]
    assert [(span.text, span.label_) for span in first] == [
        ("Ada", "mediated"),
        ("a red house", "new"),
        ("She", "old"),
        ("the door", "mediated"),
    ]
    confidences = [span._.status.confidence for span in first]
    assert confidences == pytest.approx([0.509, 0.952, 0.7, 0.919], abs=0.002)


@pytest.mark.skipif(not shutil.which("swipl"), reason="needs SWI-Prolog (swi-prolog-nox)")
def test_prolog_questions_get_the_answers_that_they_got(stored, tmp_path):
    def answers(program):
        goal = (
            f"forall(member(Q, [{','.join(QUESTIONS)}]), "
            "(findall(Q, Q, All), sort(All, Set), forall(member(One, Set), (writeq(One), nl))))"
        )
        command = ["swipl", "--on-error=status", "-g", goal, "-t", "halt", program]
        result = subprocess.run(command, capture_output=True, text=True, check=True)
        return result.stdout.splitlines()

    (tmp_path / "now.pl").write_text(spacy_lfis.to_prolog(from_docbin(stored)), "utf-8")
    then = answers(stored / "talk.pl")
    assert "did('Ada',buy,house)" in then
    assert answers(tmp_path / "now.pl") == then
