import shutil
import subprocess

import pytest

from spacy_lfis import to_prolog, triple_table

pytestmark = pytest.mark.skipif(not shutil.which("swipl"), reason="needs SWI-Prolog")


@pytest.fixture
def ask(tmp_path):
    def answers(docs, goal):
        (path := tmp_path / "facts.pl").write_text(to_prolog(docs))
        command = ["swipl", "-q", "-f", "none", "-g", f"forall(({goal}), writeln(A))", "-t", "halt"]
        result = subprocess.run([*command, path], capture_output=True, text=True, timeout=60)
        assert (result.returncode, result.stderr) == (0, "")
        return result.stdout.splitlines()

    return answers


def test_did_gives_the_tables_names(linked, ask):
    docs = [
        linked("Stone sold Apollo 8 to Acme."),
        linked("Ada Stone is a pilot. She sold Apollo 11.", ("She", "a pilot", 0.9)),
        linked(
            "Acme Corp. grew. The company sold the Bank of England.",
            ("The company", "Acme Corp.", 0.9),
            types={"Acme Corp.": "organization"},
        ),
        linked("Bo Berg left. He sold Lumo.", ("He", "Bo Berg", 0.3)),
    ]
    table = triple_table(docs).query("relation == 'sell'")
    expected = ["Ada Stone/Apollo 8", "Ada Stone/Apollo 11", "Acme Corp./Bank of England"]
    assert list(table["subject"] + "/" + table["object"]) == [*expected, "He/Lumo"]
    assert ask(docs, "did(S, sell, O), atomic_list_concat([S, O], /, A)") == [*expected, "he/Lumo"]
    assert ask(docs, "did('Ada Stone', sell, A)") == ["Apollo 8", "Apollo 11"]
    assert ask(docs, "did('Bo Berg', A)") == ask(docs, "did('Bo_Berg', A)") == ["leave"]
    assert ask(docs, "did(_, be, A)") == ["pilot"]


def test_dates_and_amounts_are_values(own, ask):
    doc = own("Ada paid $4.5 million in May 1990. Bo sold more than 300 cars.")
    assert ask(doc, "did(_, pay, A), number(A)") == ["4500000"]
    assert ask(doc, "participant(_, in, X), name_of(X, A)") == ["1990-05"]
    assert ask(doc, "did(_, sell, N, E), role(E, object, X), value(X, V, _, B), A = N/V/B") == [
        "car/300/more_than"
    ]


def test_events_are_those_of_the_graph(own, ask):
    doc = own("Nina and Tomas visited Rome and Oslo respectively. Bo kicked the bucket.")
    pairs = "did(S, visit, O), atomic_list_concat([S, O], /, A)"
    assert ask(doc, pairs) == ["Nina/Rome", "Tomas/Oslo"]
    assert ask(doc, "did('Bo', A)") == ["kick_the_bucket"]
    doc = own("Nina and Tomas arrived in 1990 and 1995 respectively.")
    assert ask(doc, "did('Tomas', arrive, _, E), participant(E, in, X), name_of(X, A)") == ["1995"]
