import json
import logging
import zipfile
from dataclasses import replace
from pathlib import Path

import openpyxl
import pytest
import udapi
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from pandas.testing import assert_frame_equal

import spacy_lfis
from spacy_lfis.corpora.labelled import create_corpus
from spacy_lfis.doc.marks import Mark, coreferents, in_text_order
from spacy_lfis.doc.revision import current_marks
from spacy_lfis.doc.status_storage import write_marks
from spacy_lfis.formats.mentions.files import read_marked
from spacy_lfis.formats.words import english, parsed_doc
from spacy_lfis.scoring.gold import read_gold

KEY = "information_status"
STORED = Path(__file__).parents[1] / "cli" / "data"
TALK = (
    "[00:05] Ann Lee: I bought a house 😊.  The door | gate was\r\npainted by my sister.\n\n"
    "[00:09] Bob: Did you like it? A nurse met a pilot. They shared a taxi.\n"
    "Bob: =SUM(A1) is raining, of course.\t\n"
)


@pytest.fixture(scope="module")
def outputs(tmp_path_factory, run, steady_model):
    """The real pipeline's output for two transcripts, in each format."""
    folder = tmp_path_factory.mktemp("outputs")
    texts = [{"id": 7, "year": 1990, "text": TALK}, {"id": "b c", "text": "Cy: It rained."}]
    (folder / "in.jsonl").write_text("".join(json.dumps(text) + "\n" for text in texts))
    paths = {
        name: folder / f"out.{name}" for name in ("spacy", "jsonl", "conllu", "xlsx", "webanno")
    }
    for name, path in paths.items():
        options = ["--speakers", "--model", steady_model, "--format", name]
        run("annotate", folder / "in.jsonl", "-o", path, *options)
    return paths


@pytest.mark.parametrize("format", ["jsonl", "conllu"])
def test_read_gives_back_all_that_a_docbin_holds(outputs, format):
    docs, expected = spacy_lfis.read(outputs[format]), spacy_lfis.read(outputs["spacy"])
    for make in (spacy_lfis.mention_table, spacy_lfis.predicate_table, spacy_lfis.status_table):
        assert_frame_equal(make(docs), make(expected))
    first = spacy_lfis.mention_table(docs).iloc[0]
    assert list(first[["document", "speaker", "turn_start", "year"]]) == [7, "Ann Lee", 5, 1990]
    assert docs[0].user_data["text"] == TALK
    for doc, other in zip(docs, expected, strict=True):
        assert [(t.text, t.head.i) for t in doc] == [(t.text, t.head.i) for t in other]
        assert [sent._.logical_form for sent in doc.sents] == other._.logical_forms
        assert list(map(str, doc.spans["non_referential"])) == list(
            map(str, other.spans["non_referential"])
        )


@pytest.mark.parametrize("format", ["webanno", "xlsx"])
def test_formats_without_trees_keep_mentions_speakers_and_chains(outputs, format):
    found, expected = (
        spacy_lfis.mention_table(spacy_lfis.read(outputs[f])) for f in (format, "spacy")
    )
    same = ["sentence", "turn", "speaker", "start_char", "end_char", "status", "subtype"]
    same += ["relation", "previous_mentions", "next_mentions"]
    assert_frame_equal(found[same], expected[same])
    assert list(found.document) == list(map(str, expected.document))


@pytest.mark.parametrize("name", ["version-1.jsonl", "version-1.spacy"])
def test_files_of_the_first_release_are_read(name):
    (record,) = map(json.loads, (STORED / "version-1.jsonl").read_text().splitlines())
    (doc,) = spacy_lfis.read(STORED / name)
    found = spacy_lfis.mention_table(doc)
    for column in ("text", "status", "chain", "variable"):
        assert list(found[column]) == [mention[column] for mention in record["mentions"]]
    forms = [str(sent._.logical_form) for sent in doc.sents]
    assert forms == [sentence["logical_form"] for sentence in record["sentences"]]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"id": 1, "text": "Hi."}', "line 1: it has no mentions"),
        ('\n{"id": 1, "text": "Hi.", "mentions": [{}]}', "line 2: not a record"),
        ('{"lfis_version": 9}', "format 9, which is newer"),
        ("# lfis_version = 9\n1\tHi" + "\t_" * 8, "format 9, which is newer"),
        ("#FORMAT=WebAnno TSV 3.3\n\n\n#Text=Hi\n1-1\t0-2\tHi\t", "no span layer"),
        ("#FORMAT=WebAnno TSV 3.3\n#T_SP=a|status\n\n#Text=Hi\n1-1\t0-2", "line 5: expected"),
        ("PK\x03\x04 cut short", "cannot be read"),
    ],
)
def test_a_bad_file_is_named(content, message):
    Path("bad").write_text(content)
    with pytest.raises(spacy_lfis.LfisError, match=message):
        spacy_lfis.read("bad")


@pytest.mark.parametrize("format", ["jsonl", "conllu", "webanno", "xlsx", "spacy"])
def test_documents_without_words_do_no_harm(nlp, story, save, format):
    empty = [nlp(""), nlp(" \n")]
    for number, doc in enumerate(empty):
        doc.user_data["id"] = number
    docs = spacy_lfis.read(save([*empty, story], format))
    assert list(spacy_lfis.mention_table(docs).document) == ["story"] * 9


@pytest.mark.parametrize("format", ["jsonl", "conllu", "spacy"])
def test_probabilities_and_link_confidence_come_back(story, save, format):
    marks = current_marks(story)
    marks[3] = replace(marks[3], probabilities=(0.9, 0.075, 0.025), link_confidence=0.75)
    write_marks(story, marks)
    (doc,) = spacy_lfis.read(save([story], format))
    status = doc.spans[KEY][3]._.status
    assert status.probabilities == {"old": 0.9, "mediated": 0.075, "new": 0.025}
    assert (status.link_confidence, status.checked) == (0.75, False)
    row = spacy_lfis.mention_table(doc).iloc[3]
    assert list(row[["p_old", "p_mediated", "p_new", "link_confidence"]]) == [
        0.9,
        0.075,
        0.025,
        0.75,
    ]


def in_udapi(path):
    document = udapi.Document()
    document.from_conllu_string(Path(path).read_text("utf-8"))
    return document


def test_udapi_reads_the_entities_and_speakers(outputs, caplog):
    with caplog.at_level(logging.WARNING):
        document = in_udapi(outputs["conllu"])
        mentions = document.coref_mentions
    assert not caplog.records
    expected = spacy_lfis.mention_table(spacy_lfis.read(outputs["spacy"]))
    assert [(m.head.form, m.other["infstat"]) for m in mentions] == list(
        zip(expected["head"], expected.status, strict=True)
    )
    assert [m.entity.mentions.index(m) for m in mentions] == list(expected.previous_mentions)
    trees = list(document.trees)
    assert "speaker = Ann Lee" in trees[0].comment
    assert [tree.text for tree in trees] == [tree.compute_text() for tree in trees]


def test_bridges_and_edits_made_in_udapi(story, save):
    document = in_udapi(save([story], "conllu"))
    door, bo = document.coref_mentions[2], document.coref_mentions[5]
    ((target, relation),) = [(link.target, link.relation) for link in door.bridging]
    assert (target.mentions[0].head.form, relation) == ("house", "part")
    bo.other["infstat"] = "mediated"
    document.store_conllu("edited.conllu")
    found = spacy_lfis.mention_table(spacy_lfis.read("edited.conllu"))
    assert list(found.text[found.corrected]) == ["Bo"] and found.relation[2] == "part"


def test_conllu_whose_words_were_changed_gets_new_forms(story, save):
    path = save([story], "conllu")
    path.write_text(path.read_text().replace("\tAda\tAda\t", "\tAdelaide\tAdelaide\t"))
    (doc,) = spacy_lfis.read(path)
    assert str(doc._.logical_forms[0]).startswith("Adelaide:n_")
    assert doc.spans[KEY][3]._.status.antecedent.text == "Adelaide"


def test_webanno_offsets_count_utf16_units(outputs):
    """The text is rebuilt as INCEpTION does it, and each token must stand at its offsets."""
    header, body = outputs["webanno"].read_text("utf-8").split("\n\n\n")
    width = 3 + header.count("|")
    text = b""
    for block in body.split("\n\n"):
        _, sentence, *rows = (line.split("\t") for line in block.strip("\n").split("\n"))
        start = 2 * int(rows[0][1].split("-")[0])
        assert start >= len(text)
        text = text.ljust(start) + sentence[0].removeprefix("#Text=").encode("utf-16-le")
        for row in rows:
            begin, end = (2 * int(offset) for offset in row[1].split("-"))
            assert text[begin:end].decode("utf-16-le") == row[2].replace("\\", "")
            assert len(row) == width + 1


def test_webanno_as_other_projects_export_it():
    Path("a.tsv").write_text(
        "#FORMAT=WebAnno TSV 3.2\n#T_SP=custom.Pos|value\n#T_SP=custom.NP|entity|Status\n"
        "#T_RL=custom.Link|type|BT_custom.NP\n\n\n#Text=Dogs ran .\n#Text=Its paws hurt\n"
        "1-1\t0-4\tDogs\tN\t_\t_\t_\t_\n1-1.1\t0-3\tDog\t_\tanimal\tnew\tana\t1-4[2_0]\n"
        "1-2\t5-8\tran\tV\t_\t_\t_\t_\n1-3\t9-10\t.\t_\t_\t_\t_\t_\n"
        "1-4\t11-14\tIts\t_\t*[1]|animal[2]\tacc[1]|giv[2]\tbridge:entity-meronomy\t1-4[1_2]\n"
        "1-5\t15-19\tpaws\t_\t*[1]\tacc[1]\t_\t_\n1-6\t20-24\thurt\t_\t_\t_\t_\t_\n"
    )
    (document,) = read_marked(Path("a.tsv"), english().vocab)
    assert [(m.extent, m.label, m.antecedents, m.relation) for m in document.marks] == [
        ((0, 3), "new", (), None),
        ((11, 19), "mediated", ((11, 14),), "part"),
        ((11, 14), "old", ((0, 3),), None),
    ]


def test_the_workbook_has_a_list_of_labels_and_no_formula(story, save):
    story.user_data["id"] = "=1+1"
    path = save([story], "xlsx")
    sheet = openpyxl.load_workbook(path).active
    assert (sheet["A2"].value, sheet["A2"].data_type) == ("=1+1", "s")
    rule = sheet.data_validations.dataValidation[0]
    assert rule.type == "list" and rule.formula1 == '"old,mediated,new,non-referential,delete"'
    assert sheet.cell(1, next(iter(rule.sqref)).min_col).value == "status"
    with zipfile.ZipFile(path) as archive:
        assert not any(b"<f>" in archive.read(name) for name in archive.namelist())


@pytest.mark.parametrize("format", ["jsonl", "conllu", "webanno", "xlsx", "spacy"])
def test_training_takes_every_format(story, save, format):
    (example,) = create_corpus(save([story], format))(english())
    gold = read_gold(example.reference, KEY)
    assert [mention.chain for mention in gold] == [1, 2, 3, 1, 3, 4, 2, 4, 1]
    door = gold[2]
    assert (door.label, door.antecedents, door.relation) == ("mediated", (gold[1].extent,), "part")
    assert len(list(example.predicted.sents)) == 5


def test_evaluate_takes_a_workbook(story, save, run, monkeypatch, tmp_path):
    monkeypatch.setenv("LFIS_DATA", str(tmp_path))
    run("evaluate", "--labelled", save([story], "xlsx"), "--model", "en_core_web_sm")
    figures = json.loads(Path("metrics/status-labelled.json").read_text())["splits"]["story.xlsx"]
    assert figures["distribution"] == {"old": 5, "mediated": 1, "new": 3}
    error = run("evaluate", "--labelled", save([story], "csv"), "--force", status=2)
    assert "spacy-lfis correct" in error.stderr


@st.composite
def labelled_docs(draw):
    words = draw(
        st.lists(st.text("a|_\\[*;#=(😊-", min_size=1, max_size=3), min_size=1, max_size=7)
    )
    text, starts = draw(st.sampled_from(["", " ", "\n"])), []
    for word in words:
        starts.append(len(text))
        text += word + draw(st.sampled_from(["", " ", "\r\n", " \t", "\u2028"]))
    ends = [start + len(word) for start, word in zip(starts, words, strict=True)]
    split = draw(st.integers(0, len(words) - 1))
    columns = {name: ["X"] * len(words) for name in ("deps", "tags", "pos", "lemmas")}
    columns |= {"starts": starts, "ends": ends, "morphs": [""] * len(words)}
    columns["heads"] = [split * (n >= split) for n in range(len(words))]
    doc = parsed_doc(english().vocab, text, columns)
    places = st.lists(st.integers(0, len(words) - 1), min_size=2, max_size=2).map(sorted)
    marks = []
    for first, last in draw(st.lists(places.map(tuple), unique=True, max_size=5)):
        mark = Mark(starts[first], ends[last], "old", draw(st.integers(0, 2)), subtype="a-b:(c)|")
        # CorefUD's brackets cannot tell two crossing mentions of one entity from nested ones.
        pairs = (sorted([mark.extent, m.extent]) for m in marks if m.chain == mark.chain)
        if not any(a[0] < b[0] < a[1] < b[1] for a, b in pairs):
            marks.append(mark)
    write_marks(doc, marks := in_text_order(marks))
    doc.user_data["id"] = "a b@1"
    return doc, marks


@settings(max_examples=60, suppress_health_check=list(HealthCheck))
@given(labelled_docs())
def test_any_words_and_mentions_come_back(save, labelled):
    doc, marks = labelled
    for format in ("conllu", "webanno"):
        (back,) = read_marked(save([doc], format), doc.vocab)
        assert back.id == "a b@1" and back.doc.text.split() == doc.text.split()
        assert [(m.extent, m.subtype, m.corrected) for m in back.marks] == [
            (m.extent, m.subtype, False) for m in marks
        ]
        assert coreferents(back.marks) == coreferents(marks)
    assert len(in_udapi("story.conllu").coref_mentions) == len(marks)
