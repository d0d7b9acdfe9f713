"""``project.yml``, run by spaCy itself in a copy of the project."""

import json
import os
import shlex
import shutil
import subprocess
import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest
from typer.testing import CliRunner
from weasel.util import load_project_config

from recipes.check_corpora import CONTENTS, DIGESTS, corpus_problem, digest
from spacy_lfis.cli import app
from spacy_lfis.cli.evaluate import Task

ROOT = Path(__file__).parents[1]


@pytest.fixture
def project(tmp_path):
    folder = tmp_path / "project"
    shutil.copytree(ROOT / "corpora", folder / "corpora")
    shutil.copy(ROOT / "project.yml", folder)
    shutil.copytree(ROOT / "recipes", folder / "recipes")
    return folder


def spacy_project(folder, *arguments):
    environment = {key: value for key, value in os.environ.items() if key != "LFIS_DATA"}
    environment["NO_PROXY"] = environment["no_proxy"] = "127.0.0.1"
    command = [sys.executable, "-m", "spacy", "project", *arguments]
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)


def test_evaluate_needs_only_the_projects_corpora(project):
    result = spacy_project(project, "run", "evaluate")
    assert result.returncode == 0, result.stdout + result.stderr
    assert "--model lfis_parser " in result.stdout
    assert "spacy project assets" in result.stdout
    forms = json.loads((project / "metrics" / "forms.json").read_text())
    assert forms["dev"]["default"]["argument_f"] > 0.95
    assert forms["dev"]["default"]["constructions"]["coordination"]["sentences"] == 25
    assert forms["dev"]["multiwords=False"]["predicate_name_f"] < 0.9
    assert "eval" in forms
    assert (project / "metrics" / "forms_errors_dev.tsv").read_text().startswith("id\tsentence")
    assert list((project / "metrics").glob("status*.json"))
    # The refusal to replace figures finds them by their task's name.
    assert all(path.name.startswith(tuple(Task)) for path in (project / "metrics").iterdir())


def test_evaluate_replaces_no_figures_without_force(tmp_path):
    (tmp_path / "forms_errors_dev.tsv").write_text("my notes")
    result = CliRunner().invoke(app, ["evaluate", "parser", "forms", "-o", str(tmp_path)])
    assert (result.exit_code, result.stdout) == (2, "")
    assert "--force" in result.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["my notes"]


def test_windows_splits_each_script_into_the_same_arguments(project):
    for command in load_project_config(project)["commands"]:
        for line in command["script"]:
            assert shlex.split(line, posix=False) == shlex.split(line), line
            assert line.startswith("python ") and "$" not in line


def make_repository(folder, files, branch):
    for name in files:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(name)
    git = ["git", "-C", folder, "-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    for arguments in (["init", "-b", branch], ["add", "."], ["commit", "-m", "Add files"]):
        subprocess.run([*git, *arguments], check=True, capture_output=True)


# Each repository's branch, and files that are laid out as its own are.
REPOSITORIES = {
    "amir-zeldes/gum": ("V11.1.0", ["dep/GUM_news_a.conllu"]),
    "marcverhagen/semcor": ("master", ["data/semcor3.0/brown1/tagfiles/br-a01"]),
    "UniversalDependencies/UD_English-CHILDES": (
        "master",
        ["not-to-release/CHILDES_gold/Eve_Brown_eud_gold.conllu"],
    ),
    "dbamman/litbank": ("master", ["coref/conll/158_emma_brat.conll"]),
    "NathanDuran/Switchboard-Corpus": (
        "master",
        ["swda_data/val/2347.txt", "swda_data/train/2005.txt"],
    ),
    "lauren-lizzy-levine/gumbridge": (
        "main",
        [f"data/{split}/GUM_news_a.tsv" for split in ("train", "dev", "test")],
    ),
}


class AnyFile(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(404 if self.path.endswith("/SICK_trial.txt") else 200)
        self.send_header("Content-Length", "1")
        self.end_headers()
        self.wfile.write(b"x")


def test_assets_land_where_the_readers_look(project, tmp_path):
    for name, (branch, files) in REPOSITORIES.items():
        make_repository(tmp_path / name, files, branch)
    with ThreadingHTTPServer(("127.0.0.1", 0), AnyFile) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        sources = f"--vars.files=http://127.0.0.1:{server.server_port}", f"--vars.repos={tmp_path}"
        result = spacy_project(project, "assets", ".", *sources)
        server.shutdown()
    assert result.returncode == 0, result.stdout + result.stderr

    check = spacy_project(project, "run", "check")
    assert check.returncode == 1
    assert "gum is incomplete, or not the version" in check.stderr
    assert "sick lacks SICK_trial.txt" in check.stderr
    assert check.stderr.count(" lacks ") == 1
    for name in CONTENTS.keys() - DIGESTS.keys() - {"sick"}:
        assert f"{name} is whole" in check.stdout


def test_a_corpus_is_whole_only_with_the_right_digest(tmp_path, monkeypatch):
    monkeypatch.setenv("LFIS_DATA", str(tmp_path))
    assert "is missing" in corpus_problem("xwn")
    (tmp_path / "xwn").mkdir()
    (tmp_path / "xwn" / "a.txt").write_bytes(b"one\ntwo\n")
    monkeypatch.setitem(CONTENTS, "xwn", ["*.txt"])
    monkeypatch.setitem(DIGESTS, "xwn", digest(tmp_path / "xwn", "*.txt"))
    (tmp_path / "xwn" / "a.txt").write_bytes(b"one\r\ntwo\r\n")
    assert corpus_problem("xwn") is None
    (tmp_path / "xwn" / "a.txt").write_bytes(b"one\n")
    assert "incomplete" in corpus_problem("xwn")
