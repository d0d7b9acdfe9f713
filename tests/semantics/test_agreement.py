"""Events, tables, Prolog, ``entails`` and ``ask`` give one answer on whether something happened."""

import shutil
import subprocess
from pathlib import Path

import pytest

from spacy_lfis import ask, entails, match, to_prolog, triple_table

LINES = (Path(__file__).parent / "data" / "sales.txt").read_text("utf-8").splitlines()
SALES = {text: label for label, _, text in (line.partition(" | ") for line in LINES) if text}


@pytest.fixture(scope="module")
def docs(own):
    return dict(zip(SALES, own.pipe(SALES), strict=True))


def disagreements(docs, read, names=None):
    """``names`` gives a reader's own word for each factuality."""
    found = {text: read(doc) for text, doc in docs.items()}
    wanted = {text: names[label] if names else label for text, label in SALES.items()}
    return [(text, found[text]) for text in SALES if found[text] != wanted[text]]


def test_events(docs):
    def read(doc):
        events = (event for form in doc._.logical_forms for event in form.events)
        return next(event.factuality for event in events if event.name == "sell")

    assert disagreements(docs, read) == []


def test_triples(docs):
    def read(doc):
        rows = (row for row in triple_table(doc).itertuples() if row.relation == "sell")
        return " ".join({row.factuality for row in rows if "bike" in row.object})

    assert disagreements(docs, read) == []


def test_match(docs):
    def read(doc):
        found = match(doc, "sell:v_(e1, x1, x2) bike:n_(x2)", factuality="any")
        return " ".join(set(found.factuality))

    assert disagreements(docs, read) == []


def test_entails(docs, own):
    sold = own("Ada sold the bike.")
    names = {"fact": "yes", "denied": "no", "open": "unknown"}
    assert disagreements(docs, lambda doc: entails(doc, sold).label, names) == []


def test_yes_no_question(docs, own):
    question = own("Did Ada sell the bike?")
    names = {"fact": ["yes"], "denied": ["no"], "open": []}
    assert disagreements(docs, lambda doc: list(map(str, ask(doc, question))), names) == []


def test_wh_question(docs, own):
    question = own("What did Ada sell?")
    names = {"fact": True, "denied": False, "open": False}
    assert disagreements(docs, lambda doc: bool(ask(doc, question, min_score=0)), names) == []


@pytest.mark.skipif(not shutil.which("swipl"), reason="needs SWI-Prolog")
def test_prolog(docs, tmp_path):
    (tmp_path / "facts.pl").write_text(to_prolog(docs.values()), "ascii")
    goal = "stated(_, sell, bike, S, E), source(E, _, _, T), format('~w|~w~n', [T, S])"
    command = ["swipl", "-q", "-f", "none", "-g", f"forall(({goal}), true)", "-t", "halt"]
    printed = subprocess.check_output([*command, tmp_path / "facts.pl"], text=True, timeout=120)
    found = dict(line.removesuffix("_negated").split("|") for line in printed.splitlines())
    names = {"fact": "fact", "denied": "negated", "open": "unasserted"}
    assert disagreements(docs, lambda doc: found.get(doc.text), names) == []
