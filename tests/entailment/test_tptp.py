"""The real E prover reads each problem, and must agree with Z3."""

import re
import subprocess

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc
from typer.testing import CliRunner

from spacy_lfis.cli import app
from spacy_lfis.entailment.entailment import entails
from spacy_lfis.formats.forms.tptp import to_tptp
from tests.entailment.test_entailment import PROBLEMS
from tests.formats.test_fol import random_docs

BLANK = spacy.blank("en")
BLANK.add_pipe("logical_form")


def status(problem):
    command = ["eprover", "--auto", "--silent", "--processed-clauses-limit=3000"]
    result = subprocess.run(command, input=problem, capture_output=True, text=True, timeout=60)
    assert result.stderr == ""
    return re.search(r"SZS status (\w+)", result.stdout)[1]


@pytest.mark.parametrize(("label", "premises", "hypothesis"), PROBLEMS[::5])
def test_e_proves_just_what_entails_does(own, label, premises, hypothesis):
    found = status(to_tptp(own(premises), own(hypothesis)))
    assert found in (["Theorem"] if label == "yes" else ["CounterSatisfiable", "ResourceOut"])


def test_premises_alone_have_no_conjecture(nlp):
    assert status(to_tptp(nlp("Ada sang. Every dog barked."))) == "Satisfiable"
    assert status(to_tptp([nlp("Ada sang."), nlp("Ada did not sing.")])) == "Unsatisfiable"


def test_axioms_and_switches_are_those_of_entails(nlp):
    pair = nlp("Ada has a beagle."), nlp("Ada has a dog.")
    assert status(to_tptp(*pair, without="wordnet")) == "CounterSatisfiable"
    assert status(to_tptp(*pair, without="wordnet", axioms="beagle -> dog")) == "Theorem"


def clause(*words):
    tags, deps = ["NNP", "VBD", "NN"], ["nsubj", "ROOT", "dobj"]
    return BLANK(Doc(BLANK.vocab, list(words), tags=tags, heads=[1, 1, 1], deps=deps))


SYNTAX = ["$true", "fof", "X1", "a'b", "a\\", "%x", "/*x", "x).", "Zoë", "猫", "x=y", "real", "3.5"]
WORDS = st.sampled_from(SYNTAX) | st.text(
    st.characters(categories=["L", "N", "P", "S"]), min_size=1
)


@settings(max_examples=15)
@given(WORDS)
def test_any_word_stays_a_symbol(word):
    said, other = clause(f"A{word}", f"v{word}", f"n{word}"), clause(f"A{word}", f"v{word}", "pear")
    problem = to_tptp(said, said)
    assert problem.isascii()
    assert status(problem) == "Theorem"
    assert status(to_tptp(said, other)) == "CounterSatisfiable"


@settings(max_examples=25)
@given(random_docs())
def test_any_tree_gives_a_problem_that_both_provers_read(doc):
    assert status(to_tptp(doc))
    assert entails(doc, clause("Zed", "juggled", "pear"), limit=20_000).label != "yes"


def test_the_command_keeps_documents_apart(tmp_path):
    (tmp_path / "a.txt").write_text("The dog barked. I sang.")
    (tmp_path / "b\n.txt").write_text("The dog did not bark. Ada sang. I did not sing.")
    output = tmp_path / "out.tptp"
    arguments = ["annotate", str(tmp_path), "-o", str(output), "--model", "en_core_web_sm"]
    assert CliRunner().invoke(app, arguments).exit_code == 0
    facts = output.read_text()
    assert status(facts) == "Satisfiable"
    assert status(f"{facts}fof(goal, conjecture, ?[E]: sing_v(E,'Ada',past)).") == "Theorem"
