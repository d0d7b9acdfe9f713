import json
import runpy
from pathlib import Path

import pytest
from typer.testing import CliRunner

from spacy_lfis.corpora.gum import split_files
from spacy_lfis.corpora.locations import corpus_folder
from spacy_lfis.corpora.nissim import (
    Document,
    Phrase,
    read_documents,
    read_phrases,
    read_utterances,
    write_phrases,
)
from spacy_lfis.errors import LfisFileNotFoundError, LfisValueError

ROOT = Path(__file__).parents[2]
CORPUS = ROOT / "corpora" / "nissim"
HEADER = "# nissim-labels 2\ndocument\tstart\tend\tlabel\tsubtype\trelation\tlinks\n"
TALK = "A: I bought a barn.\nB: Is the roof bad?\nB: They say it leaks.\n"
BARN = Phrase(9, 15, "new")
ROOF = Phrase(20, 28, "mediated", "bridging", "part", (BARN[:2],))
THEY = Phrase(34, 38, "old", "generic")
IT = Phrase(43, 45, "old", "ident", "", (ROOF[:2],))
PHRASES = [BARN, ROOF, THEY, IT]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (tmp_path / "switchboard-train").mkdir()
    (tmp_path / "switchboard-train" / "1.txt").write_text(TALK, encoding="utf-8")
    monkeypatch.setenv("LFIS_DATA", str(tmp_path))
    monkeypatch.setenv("LFIS_SHEETS", str(tmp_path))
    (tmp_path / "sw1.json").write_text(json.dumps([(0, 1), *(p[:2] for p in PHRASES)]), "utf-8")
    digest = Document("sw1", read_utterances("sw1"), []).digest
    listing = f"document\tsplit\tdigest\nsw1\tdev\t{digest}\nsw2\tdev\t0\n"
    (tmp_path / "documents.tsv").write_text(listing, encoding="utf-8")
    return tmp_path


def label(*arguments):
    app = runpy.run_path(str(ROOT / "scripts" / "label_nissim.py"))["app"]
    return CliRunner().invoke(app, [str(argument) for argument in arguments])


def answer(folder, text):
    (folder / "answers.txt").write_text(text, encoding="utf-8")
    return label("add", folder / "answers.txt", folder / "part1.tsv")


def test_labels_join_the_text_of_their_split(folder):
    write_phrases({"sw1": PHRASES[::-1]}, folder / "part1.tsv")
    [document] = read_documents(folder, "dev")
    assert document.phrases == PHRASES
    texts = [document.text[phrase.start : phrase.end] for phrase in PHRASES]
    assert texts == ["a barn", "the roof", "They", "it"]
    assert not list(read_documents(folder, "train"))


def test_gum_is_read_by_sentence(folder):
    (folder / "gum" / "dep").mkdir(parents=True)
    text = "# speaker = Ann\n# text = Hi.\n1\tHi\n\n# text = A title\n1\tA\n\n"
    (folder / "gum" / "dep" / "GUM_vlog_barn.conllu").write_text(text, encoding="utf-8")
    assert read_utterances("GUM_vlog_barn") == [("Ann", "Hi."), ("", "A title")]


def test_another_text_is_refused(folder):
    write_phrases({"sw1": PHRASES}, folder / "part1.tsv")
    (folder / "switchboard-train" / "1.txt").write_text("A: Well.\n" + TALK, encoding="utf-8")
    with pytest.raises(LfisValueError, match="not the one"):
        list(read_documents(folder, "dev"))


@pytest.mark.parametrize(
    ("text", "error", "message"),
    [
        (HEADER.replace("2", "3"), LfisValueError, "does not start with"),
        (f"{HEADER}sw1\t2\t4\tnew\tposs\n", LfisValueError, "line 3"),
        (f"{HEADER}sw1\t2\n", LfisValueError, "line 3"),
        (f"{HEADER}sw1\t2\t4\told\tident\t\t7\n", LfisValueError, "line 3"),
        (HEADER + "sw1\t2\t4\tnew\n" * 2, LfisValueError, "line 4.*already"),
        (f"{HEADER}sw2\t2\t4\tnew\n", LfisFileNotFoundError, "lacks 2.txt"),
        (f"{HEADER}sw3\t2\t4\tnew\n", LfisValueError, "does not list"),
    ],
)
def test_a_file_that_does_not_fit_is_refused(folder, text, error, message):
    (folder / "part1.tsv").write_text(text, encoding="utf-8")
    with pytest.raises(error, match=message):
        list(read_documents(folder, "dev"))


def test_a_labeller_answers_by_number(folder):
    lines = [line.strip() for line in label("show", "sw1").output.splitlines()]
    assert lines[1:3] == [
        "A: I bought [1 a barn].",
        "B: Is [2 the roof] bad? [3 They] say [4 it] leaks.",
    ]
    assert answer(folder, "sw1 1g 2p1\n3y 4o2\nsw1 1n").exit_code == 0
    assert read_phrases(folder / "part1.tsv") == {"sw1": PHRASES}


def test_a_new_sheet_has_the_pipelines_phrases(folder):
    (folder / "sw1.json").unlink()
    assert "I bought [1 a barn]." in label("show", "sw1").output


@pytest.mark.parametrize(
    ("answers", "message"),
    [
        ("1n 2p1 4o2", "3 [They] has no answer"),
        ("1n 2p1 3y 4o2 5n", "'5n' is not"),
        ("1n 2q 3y 4o2", "unknown letter"),
        ("1y 2p1 3y 4o2", "1 [a barn] cannot be y"),
        ("1n 2p1 3y 4o", "needs an antecedent"),
        ("1n 2n1 3y 4o2", "takes no link"),
        ("1n 2p4 3y 4o2", "does not come before"),
        ("1x 2p1 3y 4o2", "[a barn] is x"),
        ("1n 2p1 3y 4o3", "[They] is y"),
    ],
)
def test_impossible_answers_are_named_and_change_nothing(folder, answers, message):
    write_phrases({"sw1": PHRASES}, folder / "part1.tsv")
    result = answer(folder, f"sw1 {answers}")
    assert result.exit_code == 1 and message in result.output
    assert read_phrases(folder / "part1.tsv") == {"sw1": PHRASES}


def test_kappa_allows_for_chance(folder):
    for name, statuses in (("a", [BARN, BARN, ROOF, ROOF]), ("b", [BARN, ROOF, ROOF, ROOF])):
        rows = [row._replace(start=i, end=i + 1) for i, row in enumerate(statuses)]
        write_phrases({"sw1": rows}, folder / name)
    output = label("agree", folder / "a", folder / "b").output
    assert "status: agreement 0.750, kappa 0.500" in output


@pytest.mark.skipif(
    not (corpus_folder("gum") and corpus_folder("switchboard-train")),
    reason="GUM or Switchboard is not at hand",
)
@pytest.mark.parametrize("split", ["train", "dev"])
def test_the_labels_fit_their_sources_and_keep_to_gums_split(split):
    documents = list(read_documents(CORPUS, split, "[pg]*.tsv"))
    names = [document.name for document in documents]
    assert names and len(names) == len(set(names))
    allowed = {path.stem for path in split_files(corpus_folder("gum"), split)}
    assert {name for name in names if name.startswith("GUM_")} <= allowed
    for document in documents:
        extents, text = {phrase[:2] for phrase in document.phrases}, document.text
        assert all(text[start:end].strip() == text[start:end] != "" for start, end in extents)
        assert all(extents.issuperset(phrase.links) for phrase in document.phrases)
