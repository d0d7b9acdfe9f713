"""``project.yml``, run by spaCy itself in a copy of the project."""

import json
import os
import shutil
import subprocess
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest

from spacy_lfis.corpora.locations import CONTENTS, corpus_problem, digest

ROOT = Path(__file__).parents[1]


@pytest.fixture
def project(tmp_path):
    folder = tmp_path / "project"
    shutil.copytree(ROOT / "corpora", folder / "corpora")
    shutil.copy(ROOT / "project.yml", folder)
    return folder


def spacy_project(folder, *arguments):
    environment = {key: value for key, value in os.environ.items() if key != "LFIS_DATA"}
    environment["NO_PROXY"] = environment["no_proxy"] = "127.0.0.1"
    command = [sys.executable, "-m", "spacy", "project", *arguments]
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)


def test_evaluate_needs_only_the_projects_corpora(project):
    result = spacy_project(project, "run", "evaluate")
    assert result.returncode == 0, result.stdout + result.stderr
    assert "spacy project assets" in result.stdout
    forms = json.loads((project / "metrics" / "forms.json").read_text())
    assert forms["dev"]["default"]["argument_f"] > 0.95
    assert forms["dev"]["default"]["constructions"]["coordination"]["sentences"] == 25
    assert forms["dev"]["multiwords=False"]["predicate_name_f"] < 0.9
    assert "eval" in forms
    assert (project / "metrics" / "forms_errors_dev.tsv").read_text().startswith("id\tsentence")
    assert list((project / "metrics").glob("status*.json"))


def make_repository(folder, files, branch):
    for name in files:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(name)
    git = ["git", "-C", folder, "-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    for arguments in (["init", "-b", branch], ["add", "."], ["commit", "-m", "Add files"]):
        subprocess.run([*git, *arguments], check=True, capture_output=True)


def test_assets_land_where_the_readers_look(project, tmp_path):
    make_repository(tmp_path / "gum", ["dep/GUM_news_a.conllu", "splits.md"], "V11.1.0")
    make_repository(tmp_path / "semcor", ["data/semcor3.0/brown1/tagfiles/br-a01"], "master")
    for name in ("en_ewt-up-dev.conllu", "verb.xml.gz", "adj.xml.gz"):
        (tmp_path / name).write_text(name)
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}"
        sources = {"propbank_url": url, "xwn_url": url}
        sources |= {f"{name}_repo": tmp_path / name for name in ("gum", "semcor")}
        result = spacy_project(
            project, "assets", ".", *(f"--vars.{k}={v}" for k, v in sources.items())
        )
        server.shutdown()
    assert result.returncode == 0, result.stdout + result.stderr
    for name, (pattern, _) in CONTENTS.items():
        assert list((project / "assets" / name).glob(pattern)), name

    check = spacy_project(project, "run", "check")
    assert check.returncode == 1
    assert "gum is incomplete, or not the version" in check.stderr


def test_a_corpus_is_whole_only_with_the_right_digest(tmp_path, monkeypatch):
    monkeypatch.setenv("LFIS_DATA", str(tmp_path))
    assert "is missing" in corpus_problem("xwn")
    (tmp_path / "xwn").mkdir()
    (tmp_path / "xwn" / "a.txt").write_bytes(b"one\ntwo\n")
    monkeypatch.setitem(CONTENTS, "xwn", ("*.txt", digest(tmp_path / "xwn", "*.txt")))
    (tmp_path / "xwn" / "a.txt").write_bytes(b"one\r\ntwo\r\n")
    assert corpus_problem("xwn") is None
    (tmp_path / "xwn" / "a.txt").write_bytes(b"one\n")
    assert "incomplete" in corpus_problem("xwn")
