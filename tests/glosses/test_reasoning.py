"""Hypernyms and gloss axioms in the real SWI-Prolog."""

import doctest
import shutil
import subprocess
from pathlib import Path

import pytest
import spacy

from spacy_lfis import to_prolog
from spacy_lfis.glosses.axioms import gloss_axioms

pytestmark = [
    pytest.mark.usefixtures("wordnet"),
    pytest.mark.skipif(not shutil.which("swipl"), reason="needs swipl, from swi-prolog-nox"),
]


@pytest.fixture(scope="module")
def tagger():
    pipeline = spacy.load("en_core_web_sm", exclude=["ner"])
    pipeline.add_pipe("logical_form", config={"senses": True})
    return pipeline


def answers(program, goal):
    query = f":- forall(({goal}), writeln(A)).\n"
    command = ["swipl", "-q", "-f", "none", "-g", "load_files(stdin, [stream(user_input)]), halt"]
    result = subprocess.run(
        command, input=program + query, capture_output=True, text=True, timeout=60
    )
    assert (result.returncode, result.stderr) == (0, "")
    return sorted(set(result.stdout.replace("|: ", "").split()))


def holds(program, goal):
    return answers(program, f"{goal}, A = yes") == ["yes"]


@pytest.mark.parametrize("pipeline", ["tagger", "former"])
def test_after_a_beagle_barked_an_animal_barked(pipeline, request):
    doc = request.getfixturevalue(pipeline)("A beagle barked.")
    program = to_prolog(doc, hypernyms=True)
    assert holds(program, "did(animal, bark)")
    assert not holds(program, "did(plant, bark)")
    assert not holds(to_prolog(doc), "did(animal, bark)")


def test_a_denial_is_not_widened_into_a_fact(former):
    program = to_prolog(former("The beagle did not bark."), hypernyms=True)
    assert not holds(program, "did(animal, bark)")


def test_the_sense_decides_which_hypernyms_apply(tagger):
    docs = [tagger("The crane lifted the steel beams onto the building.")]
    docs.append(tagger("The crane flew over the marsh to its nest and eggs."))
    program = to_prolog(docs, hypernyms=True)
    assert answers(program, "did(bird, A)") == ["fly"]
    assert answers(program, "did(device, A)") == ["lift"]


def test_verbs_have_hypernyms_and_their_cycle_ends(former):
    program = to_prolog(former("Kim sprinted."), hypernyms=True)
    assert holds(program, "did('Kim', run)")
    cycle = "hypernym('travel.v.01', 'sprint.v.01').\n"
    assert not holds(program + cycle, "did('Kim', sleep)")


def with_axioms(nlp, text):
    doc = nlp(text)
    return to_prolog(doc, axioms=gloss_axioms(nlp, doc))


def test_a_definition_is_applied_to_the_participants(former):
    # varnish: cover with varnish
    program = with_axioms(former, "Kim varnished the chair.")
    goal = "implied(_, cover, v, [_, S, O|_]), name_of(S, Who), name_of(O, What), A = Who-What"
    assert answers(program, goal) == ["Kim-chair"]


@pytest.mark.parametrize("text", ["Kim did not varnish the chair.", "Varnish the chair."])
def test_nothing_follows_from_what_is_not_claimed(former, text):
    assert not holds(with_axioms(former, text), "implied(_, cover, v, _)")


def test_nothing_follows_from_a_choice_in_the_definition(former):
    # Peruvian: of or relating to or characteristic of Peru or its people
    program = with_axioms(former, "The beagle saw a Peruvian flag.")
    assert holds(program, "entity(X, beagle), implied(X, small, a, [X])")
    assert holds(program, "gloss_predicate(_, relate, v, _, possibly)")
    assert not holds(program, "implied(_, relate, v, _)")


def test_the_examples_in_the_manual():
    page = Path(__file__).parents[2] / "docs" / "wordnet.md"
    results = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert (results.failed, results.attempted > 5) == (0, True)


def test_axioms_must_be_axioms(former):
    with pytest.raises(TypeError, match="gloss_axioms"):
        to_prolog(former("A beagle barked."), axioms=["beagle"])
