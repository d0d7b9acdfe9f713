import signal
import threading
from pathlib import Path

import pytest

from spacy_lfis import LfisError
from spacy_lfis.entailment import entailment
from spacy_lfis.entailment.axioms.rules import ASSUMPTIONS, UNSAFE
from spacy_lfis.entailment.entailment import entails

LINES = (Path(__file__).parent / "data" / "problems.txt").read_text("utf-8").splitlines()
PROBLEMS = [line.split(" | ") for line in LINES if line and not line.startswith("#")]


@pytest.fixture(scope="module")
def nlp(own):
    return own


@pytest.fixture(scope="module")
def docs(nlp):
    texts = list(dict.fromkeys(text for _, *pair in PROBLEMS for text in pair))
    return dict(zip(texts, nlp.pipe(texts), strict=True))


@pytest.fixture
def verdict(nlp):
    return lambda premises, claim, **options: entails(nlp(premises), nlp(claim), **options)


@pytest.mark.parametrize(("label", "premises", "hypothesis"), PROBLEMS)
def test_constructions(docs, label, premises, hypothesis):
    found = entails(docs[premises], docs[hypothesis])
    assert found.label == label
    assert found.reason in (None, "Neither the hypothesis nor its negation follows.")


def test_a_sentence_of_the_text_follows_from_it_unless_it_asks(verdict):
    text = "Ada came. That was far from what anyone but she would have called early. Did John come?"
    assert (
        verdict(text, "That was far from what anyone but she would have called early.").label
        == "yes"
    )
    assert verdict(text, "Did John come?").label == "unknown"


def test_a_quoted_sentence_does_not_follow_from_its_words(verdict):
    text = 'Bo was angry. "Ada stole the bike. She sold it. Cy saw her," he said.'
    assert verdict(text, "She sold it.").label == "unknown"


def test_either_is_not_settled_by_one_of_its_readings(verdict):
    problem = "Ada is a nurse. Ada is a pilot.", "Ada is either a nurse or a pilot."
    assert "either" in verdict(*problem).reason
    assert verdict(*problem, assume="either").label == "no"
    assert verdict("Ada is a nurse. Ada is not a pilot.", problem[1]).label == "yes"


def test_a_verdict_names_just_what_the_proof_used(verdict):
    found = verdict("Ada sold her bike in May. She bought a scooter.", "Ada bought a vehicle.")
    assert [span.text for span in found.sentences] == ["She bought a scooter."]
    assert found.axioms == ("scooter -> vehicle (wordnet)",)
    assert (found.label, found.assumptions, found.reason) == ("yes", ("pronouns",), None)


def test_premises_may_be_several_docs_or_none(nlp):
    premises = [nlp("Every man is mortal."), nlp("Rain fell."), nlp("Socrates is a man.")]
    found = entails(iter(premises), nlp("Socrates is mortal."))
    assert [span.doc for span in found.sentences] == [premises[0], premises[2]]
    assert entails([], nlp("Socrates is mortal.")).label == "unknown"


@pytest.mark.parametrize("claim", ["Ada sang.", "John danced.", "Ada did not sing."])
def test_contradictory_premises_prove_nothing(verdict, claim):
    found = verdict("Ada sang. John danced. Ada did not sing.", claim)
    assert found.label == "unknown"
    assert "contradict" in found.reason
    assert [span.text for span in found.sentences] == ["Ada sang.", "Ada did not sing."]


def test_an_assumption_gives_way_before_the_text_does(verdict):
    story = "The hall was empty. The hall was full."
    assert verdict(story, "The hall was full.").label == "yes"
    assert verdict(story.replace("was", "is"), "The hall is full.").label == "yes"


def test_running_out_is_reported_and_repeats_exactly(verdict):
    problem = "Every man is mortal. Socrates is a man.", "Socrates is mortal."
    found = verdict(*problem, limit=1)
    assert (found.label, "ran out" in found.reason) == ("unknown", True)
    limits = (30, 100, 200, 400, 5000)
    labels = [[verdict(*problem, limit=limit).label for limit in limits] for _ in range(2)]
    assert labels[0] == labels[1]
    assert set(labels[0]) == {"unknown", "yes"}


def test_premises_with_only_infinite_models_come_to_an_end(verdict):
    found = verdict(
        "Ada is a nurse. Every nurse is taller than some nurse.", "Ada is taller than John."
    )
    assert found.label == "unknown"
    assert "ran out" in found.reason


ASSUMED = {
    "scene": ("A man is running.", "A man is not running."),
    "reports": ("Officials said that the bridge collapsed.", "The bridge collapsed."),
    "senses": ("The server smiled.", "A waiter smiled."),
    "opposites": ("Ada won the race.", "Ada lost the race."),
    "either": ("Ada is either a nurse or a pilot. Ada is a nurse.", "Ada is a pilot."),
    "adjectives": ("Ada is a tall nurse.", "Ada is tall."),
    "attachment": ("A man is sleeping in a park.", "A man is in a park."),
    "prepositions": ("A house with a garden is empty.", "A house has a garden."),
    "compounds": ("Ada built a tower of bricks.", "Ada built a brick tower."),
    "groups": ("A group of nurses sang.", "Nurses sang."),
    "derivations": ("The founder of Acme, Nina Holt, resigned.", "Nina Holt founded Acme."),
    "possession": ("Ada's dog is asleep.", "Ada has a dog."),
    "names": ("Ada sang.", "Someone sang."),
    "generics": ("Cats are hunters. Tom is a cat.", "Tom is a hunter."),
    "time": ("Ada was a nurse. Every nurse sang.", "Ada sang."),
    "descriptions": ("The doctor smiled.", "The doctor did not smile."),
    "pronouns": ("Ada sang. She danced.", "Ada danced."),
    "ellipsis": ("John spoke to Mary. Bill did not.", "Bill spoke to Mary."),
}


@pytest.mark.parametrize("name", sorted(ASSUMPTIONS))
def test_each_assumption_is_named_and_has_a_switch(nlp, name):
    premises, claim = map(nlp, ASSUMED[name])
    on, off = ({"assume": name}, {}) if name in UNSAFE else ({}, {"without": name})
    found = entails(premises, claim, **on)
    assert found.label != "unknown"
    assert name in found.assumptions
    assert entails(premises, claim, **off).label == "unknown"
    assert entails(premises, claim, without=["assumptions"]).label == "unknown"


def test_a_pronoun_belongs_to_its_document(nlp):
    writers = [nlp("I own a dog."), nlp("I do not own a dog. I sing.")]
    assert entails(writers, nlp("Someone owns a dog.")).label == "yes"
    assert entails(writers, nlp("Someone who owns a dog sings.")).label == "unknown"


def test_a_denial_of_another_time_spoils_no_proof(verdict):
    story = "Tomas did not sign. Nina left. Tomas signed a week later."
    assert verdict(story, "Nina left.").label == "yes"


def test_a_denial_is_not_stretched_over_another_occasion(verdict):
    for later in ("on the way back", "a week later"):
        assert verdict("Tomas did not stop.", f"Tomas did not stop {later}.").label == "unknown"
    story = "Ida did not stop. On the way back she stopped."
    assert verdict(story, "Ida stopped.").label == "yes"
    assert verdict(story, "Ida did not stop.").label != "no"


def test_ctrl_c_stops_a_loop_of_proofs(nlp, request):
    # A shell's background job starts with the signal ignored.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, before))
    pair = (
        nlp("Ada is a nurse. Every nurse is taller than some nurse."),
        nlp("Ada is taller than Ada."),
    )
    for _ in range(3):
        timer = threading.Timer(0.1, signal.raise_signal, [signal.SIGINT])
        timer.start()
        with pytest.raises(KeyboardInterrupt):
            for _ in range(20):
                entails(*pair)
            timer.join()


def test_wordnet_is_no_assumption_and_has_its_own_switch(verdict):
    problem = "Ada has a beagle.", "Ada has a dog."
    assert verdict(*problem, without="assumptions").label == "yes"
    assert verdict(*problem, without="wordnet").label == "unknown"


def test_rules_between_words_chain_with_one_another_and_with_wordnet(verdict):
    problem = "Ada bought a zorb.", "Ada bought an animal."
    assert verdict(*problem).label == "unknown"
    found = verdict(*problem, axioms=["Zorb => blick", "beagle <-> blick"])
    assert found.label == "yes"
    assert {"zorb -> blick (user)", "blick -> beagle (user)"} < set(found.axioms)
    assert verdict("Rex is a dog.", "Rex is a cat.", axioms="dog -> not cat").label == "no"


def test_a_sentence_can_be_an_axiom(nlp, verdict):
    rule = nlp("Every tenant who owns a dog pays a fee.")
    found = verdict("Ada is a tenant. Ada owns a beagle.", "Ada pays a fee.", axioms=rule)
    assert found.label == "yes"
    assert f"{rule.text} (user)" in found.axioms
    assert len(found.sentences) == 2


def test_a_long_text_is_searched_for_what_bears_on_the_claim(nlp, monkeypatch):
    monkeypatch.setattr(entailment, "MOST_SENTENCES", 6)
    filler = [nlp(f"A farmer sold {count} apples.") for count in range(2, 14)]
    premises = [nlp("Rex is a beagle."), *filler, nlp("Every dog barks.")]
    assert entails(premises, nlp("Rex barks.")).label == "yes"
    assert "left out" in entails(premises, nlp("Rex sings.")).reason


def test_an_article_does_not_exhaust_the_prover(nlp):
    years = range(1950, 1990)
    story = " ".join(f"In {y} she met a chemist who did not own a large house." for y in years)
    doc = nlp(f"Nina Holt was born in Oslo. {story} In 1995 she founded a small company in Lima.")
    assert entails(doc, nlp("She founded a company in 1995.")).label == "yes"
    for claim in ("She founded a house in 1995.", "A chemist founded a company in Oslo."):
        assert entails(doc, nlp(claim)).reason.startswith("Neither the hypothesis nor")


def test_speakers_are_different_people(nlp):
    from spacy_lfis import dialogue

    talk = dialogue(nlp, [("Ann", "I have a dog."), ("Bob", "I do not have a dog.")])
    assert entails(talk, nlp("Someone has a dog.")).label == "yes"


def test_wrong_calls_get_clear_errors(nlp, parser):
    doc = nlp("Ada sang.")
    calls = [
        ("no logical forms", lambda: entails(parser("Ada sang."), doc)),
        ("no logical forms", lambda: entails(doc, parser("Ada sang."))),
        ("hypothesis is empty", lambda: entails(doc, nlp(""))),
        ("hypothesis is empty", lambda: entails(doc, nlp(" ... "))),
        ("parsed Doc", lambda: entails("Ada sang.", doc)),
        ("parsed Doc", lambda: entails(doc, "Ada sang.")),
        ("needs a hypothesis", lambda: entails(doc, None)),
        ("Use ask", lambda: entails(doc, nlp("Who sang?"))),
        ("no assumption 'scenes'", lambda: entails(doc, doc, without="scenes")),
        ("no assumption 'luck'", lambda: entails(doc, doc, assume="luck")),
        ("both on and off", lambda: entails(doc, doc, assume="scene", without="scene")),
        ("Cannot read the axiom", lambda: entails(doc, doc, axioms="Every tram is red.")),
        ("more than one word", lambda: entails(doc, doc, axioms="red tram -> vehicle")),
        ("whole number", lambda: entails(doc, doc, limit=0)),
    ]
    for message, call in calls:
        with pytest.raises(LfisError, match=message):
            call()
