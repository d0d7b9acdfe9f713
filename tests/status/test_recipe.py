"""The recipe for the bundled weights, at a tiny size."""

import shutil
from pathlib import Path

import pytest
import spacy
from typer.testing import CliRunner

from recipes.status import fitting
from recipes.status.__main__ import app
from recipes.status.config import DEFAULT
from recipes.status.patterns import written
from spacy_lfis.corpora import nissim
from spacy_lfis.doc.labels import LABELS
from spacy_lfis.status.model import weights

ROOT = Path(__file__).parents[2]
PATTERNS = ROOT / "corpora" / "status" / "patterns.txt"
TALK = nissim.Document(
    "sw1",
    [("A", "I bought a house."), ("B", "You never know. Is the roof sound? Is it old?")],
    [
        nissim.Phrase(9, 16, "new"),
        nissim.Phrase(18, 21, "old", "generic"),
        nissim.Phrase(37, 45, "mediated", "bridging", "part", ((9, 16),)),
        nissim.Phrase(56, 58, "old", "ident", "", ((37, 45),)),
    ],
)


@pytest.fixture
def config(tmp_path, monkeypatch):
    """One document of each kind stands for the corpora."""
    for name in ("gum/dep", "gumbridge/train", "switchboard-train", "labels"):
        (tmp_path / name).mkdir(parents=True)
    first = (PATTERNS.with_name("sample.conllu")).read_text().split("# newdoc")[1]
    (tmp_path / "gum/dep/GUM_news_a.conllu").write_text(f"# newdoc{first}")
    (tmp_path / "gum/splits.md").write_text("## train\n* GUM_news_a\n## dev\n* GUM_news_a\n")
    lines = [f"{speaker}: {text}" for speaker, text in TALK.utterances]
    (tmp_path / "switchboard-train/1.txt").write_text("\n".join(lines))
    (tmp_path / "labels/documents.tsv").write_text(f"names\nsw1\ttrain\t{TALK.digest}\n")
    nissim.write_phrases({"sw1": TALK.phrases}, tmp_path / "labels/part1.tsv")
    nissim.write_phrases({}, tmp_path / "labels/gum-mentions.tsv")
    monkeypatch.setenv("LFIS_DATA", str(tmp_path))
    kept = [
        line
        for line in DEFAULT.read_text().splitlines()
        if line.split(" ")[0]
        not in ("bridging", "reparsed", "pronouns", "news", "fiction", "expletives")
    ]
    text = "\n".join(kept).replace("corpora/nissim", (tmp_path / "labels").as_posix())
    text = text.replace("corpora/status/patterns.txt", PATTERNS.as_posix())
    (tmp_path / "config.toml").write_text(text.replace("10_000", "40"))
    return tmp_path / "config.toml"


def run(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def test_it_trains_both_networks_from_nothing_and_resumes(config, own, tmp_path, monkeypatch):
    own.get_pipe("lfis_parser").to_disk(tmp_path / "encoder")
    options = ["--config", config, "--encoder", tmp_path / "encoder"]
    assert "labelled: " in run("convert", tmp_path / "data", *options)
    assert not run("convert", tmp_path / "data", *options)

    train = ["train", tmp_path / "data", tmp_path / "run", *options, "--steps", 30]
    monkeypatch.setattr(fitting, "REPORT_EVERY", 20)
    with monkeypatch.context() as stopped, pytest.raises(ZeroDivisionError):
        stopped.setattr(fitting, "fit_inferability", lambda *_: 1 / 0)
        run(*train)
    assert run(*train).startswith("Wrote")
    nlp = spacy.load(tmp_path / "run" / "model-best")
    assert nlp.get_pipe("information_status").network.encoder is own.get_pipe("lfis_parser").encoder
    doc = nlp("I bought a house.")
    assert [span.text for span in doc.spans["information_status"]] == ["I", "a house"]

    shutil.rmtree(tmp_path / "run")
    run(*train, "--small")
    run("bundle", tmp_path / "run" / "model-best", tmp_path / "small.msgpack")
    files = {"weights.msgpack": (tmp_path / "small.msgpack").read_bytes()}
    network = weights.load(files | {"lexicon.msgpack": weights.bundled_file("lexicon.msgpack")})
    assert (network.encoder, network.knows_nissim) == (None, True)


def test_written_texts_mark_whole_words_and_earlier_anchors():
    nlp = spacy.blank("en")
    for text, annotation in written(PATTERNS, copies=3):
        doc = nlp(text)
        assert not set(text) & set("[]{}|")
        for mark in annotation.marks:
            assert doc.char_span(*mark.extent) is not None
            assert annotation.nissim[mark.extent][0][0] in LABELS
            assert all(end < mark.start for _, end in mark.antecedents)
