import json
import re

import pytest
import typer
from typer.testing import CliRunner

from spacy_lfis.cli.ask import ask

app = typer.Typer()
app.command()(ask)


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "story.txt").write_text("Ada sold her bike in May. She bought a scooter.\n")

    def run(question, *arguments, input=None):
        call = ["--question", question, "--model", "en_core_web_sm", *arguments]
        return CliRunner().invoke(app, call, input=input)

    return run


def test_an_answer_comes_with_its_sentence(run):
    result = run("When did Ada sell the bike?", "story.txt")
    assert result.exit_code == 0
    listing = r"in May\n    Ada sold her bike in May\. \(story\.txt:18-24, score 0\.[89]\d\)\n"
    assert re.fullmatch(listing, result.stdout)


def test_silence_is_no_failure(run):
    result = run("Who sold the car?", "story.txt")
    assert (result.exit_code, result.stdout, result.stderr) == (0, "", "The text does not say.\n")


def test_standard_input_and_hard_wrapped_lines(run):
    result = run("Who built the barn?", input="The barn was\nbuilt by old\nmonks.")
    assert result.stdout.startswith("old monks\n    The barn was built by old monks. (stdin:")


def test_rows_of_a_table_are_ranked_together(run, tmp_path):
    rows = "key;body\na;Bo painted the fence.\nb;It rained.\nc;Lena painted the old fence.\n"
    (tmp_path / "rows.csv").write_text(rows)
    call = "Who painted the old fence?", "rows.csv", "--text-column", "body", "--id-column", "key"
    answers = [json.loads(line) for line in run(*call, "--json").stdout.splitlines()]
    assert [(answer["id"], answer["text"]) for answer in answers] == [("c", "Lena"), ("a", "Bo")]
    assert run(*call, "--json", "--top", "1").stdout.count("\n") == 1
    assert run(*call[:2]).exit_code == 2


def test_a_bad_document_is_named_and_the_rest_are_asked(run, tmp_path):
    (tmp_path / "rows.jsonl").write_text('{"text": 3}\n{"text": "Bo left."}\n')
    result = run("Who left?", "rows.jsonl")
    assert result.exit_code == 1
    assert "rows.jsonl:1" in result.stderr
    assert result.stdout.startswith("Bo\n")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["Ada sold the bike.", "story.txt"], "is not a question"),
        (["", "story.txt"], "is empty"),
        (["Who left?", "lost.txt"], "no such file"),
        (["Who left?", "story.txt", "--encoding", "klingon"], "klingon"),
    ],
)
def test_wrong_calls(run, arguments, message):
    result = run(*arguments)
    assert result.exit_code == 2
    assert message in result.stderr
