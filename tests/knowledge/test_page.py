"""The manual's page is run as it stands."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

from spacy_lfis import triple_table
from spacy_lfis.cli import app

DOCS = Path(__file__).parents[2] / "docs"
PAGE = (DOCS / "knowledge-graph.md").read_text("utf-8")


def blocks(language):
    return re.findall(rf"(?s)```{language}\n(.*?)```", PAGE)


def test_from_a_folder_to_a_picture(tmp_path, monkeypatch, capsys):
    shutil.copytree(DOCS / "examples" / "articles", tmp_path / "articles")
    monkeypatch.chdir(tmp_path)
    for line in blocks("sh")[0].splitlines():
        result = CliRunner().invoke(app, shlex.split(line)[1:], catch_exceptions=False)
        assert result.exit_code == 0, result.output
    assert "Corvex Inc.,Lumo" in Path("purchases.csv").read_text()
    exec("".join(blocks("python")), {})
    assert capsys.readouterr().out.split() == "".join(blocks("text")).split()
    assert Path("graph.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("text, shown", re.findall(r"(?m)^\| ([^|`]*\.) \| (.*`.*) \|$", PAGE))
def test_the_triples_shown(own, text, shown):
    rows = triple_table(own(text))[["subject", "relation", "object"]].to_numpy()
    assert {"{} `{}` {}".format(*row) for row in rows} == set(shown.split("; "))
