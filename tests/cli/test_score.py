import json

import pytest
from typer.testing import CliRunner

from spacy_lfis.cli import app

GOLD = "Earth:n_(x1) provide:v_(e1, x1, x2) food:n_(x2) we(x3) eat:v_(e2, x3, x2; x4) day:n_(x4)"
SYSTEM = GOLD.replace("x3, x2; x4", "x3, x4")
DOG = "café:n_(x1) close:v_(e1, x1)"
TABLE = f'id\tsentence\tform\na\t"Eat, we\t{GOLD}\nb\tCafés close.\t{DOG}\n'


@pytest.fixture
def score(tmp_path):
    def run(system, gold, *flags):
        for name, content in (("system", system), ("gold", gold)):
            if content is not None:
                data = content if isinstance(content, bytes) else content.encode()
                (tmp_path / name).write_bytes(data)
        paths = [str(tmp_path / "system"), str(tmp_path / "gold")]
        return CliRunner().invoke(app, ["score", *paths, *flags])

    return run


def record(id_, *forms):
    return json.dumps({"id": id_, "sentences": [{"logical_form": form} for form in forms]}) + "\n"


def test_the_worked_example_is_printed_with_its_error(score):
    result = score(SYSTEM, GOLD, "--errors")
    assert result.exit_code == 0
    assert "Argument 0.900 0.818 0.857" in " ".join(result.stdout.split())
    assert "system: eat:v_(e2, x3, x4)\n" in result.stdout


@pytest.mark.parametrize(
    "system",
    [
        TABLE,
        f"{GOLD}\n{DOG}",
        f"# my forms\n{GOLD}\r\n{DOG}\r\n\r\n".encode("utf-8-sig"),
        f"{GOLD}\n{DOG}\n".encode("utf-16"),
        f"{GOLD}\n{DOG}\n".encode("cp1252"),
        f"b\t{DOG}\na\t{GOLD}\n",
        f'Results\nID,Form\nb,"{DOG}"\n,\na,"{GOLD}"\n',
        f'form;id\n"{GOLD}";a\n{DOG};b\n',
        f'id\tnote\tform\na\t"a\ttab\nand a line"\t{GOLD}\nb\t"Hi," I said\t{DOG}\n',
        record("b", DOG) + record("a", GOLD),
        record("story.txt", GOLD, DOG),
    ],
    ids=range(11),
)
def test_every_layout_gives_the_same_score(score, system):
    figures = json.loads(score(system, TABLE, "--json").stdout)
    assert figures.pop("sentences") == figures.pop("attempted") == 2
    assert set(figures.values()) == {1}


def test_a_sentence_cut_in_two_is_scored_as_one(score):
    result = score(record("a", "hi(x1)", "you(x1)"), "a\thi(x1) you(x2)", "--json")
    assert json.loads(result.stdout)["argument_f"] == 1


@pytest.mark.parametrize("system", [f"\n{DOG}\n", f"id\tform\nb\t{DOG}\n"])
def test_a_sentence_may_be_left_out(score, system):
    figures = json.loads(score(system, TABLE, "--json").stdout)
    assert (figures["attempted"], figures["argument_p"], figures["argument_r"]) == (1, 1, 3 / 14)


@pytest.mark.parametrize(
    ("system", "gold", "message"),
    [
        (f"{GOLD}\ndog:n_(y)", TABLE, "system, line 2, column 8: expected a variable"),
        ("id\tform\nb\tdog:n_(y)", TABLE, "system, line 2, column 10: expected a variable"),
        (f'id,note,form\nb,"never closed,{DOG}', TABLE, "line 2: a quoted cell does not end"),
        (GOLD, TABLE, "has 1 forms"),
        (f"c\t{DOG}", TABLE, "line 1: the id 'c' is not in"),
        (f"b\t{DOG}\nb\t{DOG}", TABLE, "line 2: the id 'b' is also on line 1"),
        ('{"text": "Hi"}', TABLE, "line 1: this is not a record"),
        (b"\x89PNG\0\x81", TABLE, "line 1: this is not text"),
        (GOLD, "", "gold holds no forms"),
        (None, TABLE, "system does not exist"),
    ],
    ids=range(10),
)
def test_a_bad_file_is_named_and_nothing_is_scored(score, system, gold, message):
    result = score(system, gold)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr
