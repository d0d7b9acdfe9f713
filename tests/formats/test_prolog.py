import os
import shutil
import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import DocBin

from spacy_lfis import to_prolog
from spacy_lfis.corpora.gum import split_files
from spacy_lfis.corpora.locations import HOW_TO_GET, corpus_folder
from spacy_lfis.formats.documents.conllu import read_sentences, to_doc
from spacy_lfis.formats.forms.prolog import atom

pytestmark = pytest.mark.skipif(
    not shutil.which("swipl"), reason="needs SWI-Prolog: apt-get install swi-prolog-nox"
)


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    """Each answer to a goal, as ``write`` prints ``A``. Any error or warning fails the test."""
    path = tmp_path_factory.mktemp("prolog") / "facts.pl"

    def answers(program, goal):
        path.write_text(program if isinstance(program, str) else to_prolog(program), "ascii")
        result = subprocess.run(
            [
                "swipl",
                "-q",
                "-f",
                "none",
                "-g",
                f"forall(({goal}), writeln(A))",
                "-t",
                "halt",
                path,
            ],
            capture_output=True,
            text=True,
            timeout=120,
            stdin=subprocess.DEVNULL,
            env={**os.environ, "LC_ALL": "C"},
        )
        assert (result.returncode, result.stderr) == (0, "")
        return result.stdout.splitlines()

    return answers


@pytest.mark.parametrize(
    ("text", "goal", "answers"),
    [
        ("The thief was arrested by the police.", "did(A, arrest, thief)", ["police"]),
        ("The bridge was built in Lisbon.", "did(A, build, bridge)", ["unknown"]),
        ("The ferry sailed to the island.", "did(A, sail)", ["ferry"]),
        ("The ferry sailed to the island.", "did(_, sail, A)", []),
        ("The cat chased a moth. The owl chased a vole.", "did(A, chase, vole)", ["owl"]),
        ("The baker and the tailor sold hats.", "did(A, sell, hat)", ["baker", "tailor"]),
        ("The baker or the tailor sold hats.", "did(A, sell, hat)", []),
        ("The baker or the tailor sold hats.", "stated(baker, sell, _, A, _)", ["unasserted"]),
        ("The clerk did not ignore the advice.", "did(A, ignore, _)", []),
        ("The clerk did not ignore the advice.", "stated(A, ignore, _, negated, _)", ["clerk"]),
        ("She bought a car but no bike.", "did(_, buy, A)", ["car"]),
        ("Three of the guards searched the truck.", "did(A, search, truck)", ["guard"]),
        ("None of the guards slept.", "did(guard, A)", []),
        ("Ada likes tea but not coffee.", "did(_, like, A)", ["tea"]),
        ("Ada likes tea but not coffee.", "stated(_, like, A, negated, _)", ["coffee"]),
        ("No dog barked.", "did(A, bark)", []),
        ("She said that he left.", "did(_, A)", ["say"]),
        ("If you heat ice, it melts.", "did(_, A)", []),
        (
            "Tenants must return the keys.",
            "stated(_, _, key, unasserted, E), modal(E, A)",
            ["must"],
        ),
        ("She painted the garden gate.", "did(A, paint, gate)", ["she"]),
        ("The clerk was a painter and sold portraits.", "did(painter, sell, A)", ["portrait"]),
        ("The paint is fresh.", "is_a(X, paint), property(X, A)", ["fresh"]),
        ("The old bridge is not safe.", "is_a(X, bridge), property(X, A)", ["old"]),
        ("She bought a red or blue hat.", "property(_, A)", []),
        (
            "Lichen grows on walls, roofs and stones.",
            "participant(_, on, X), name_of(X, A)",
            ["wall", "roof", "stone"],
        ),
        ("Ada wrote a letter. She mailed it.", "did('Ada', mail, A)", ["letter"]),
        ("Ada wrote a letter. She mailed it.", "did(she, mail, A)", ["letter"]),
        (
            "Ada wrote a letter. She mailed it.",
            "retractall(same_as(_, _)), did(W, mail, X), A = W-X",
            ["she-it"],
        ),
        ("Ada wrote a letter. She mailed it.", "status(d1_s2_x2, A, _)", ["old"]),
        (
            "Ada lost her keys.",
            "possessor(X, Y), name_of(X, K), name_of(Y, N), A = N-K",
            ["Ada-key"],
        ),
        ("A nurse met a pilot. They shared a taxi.", "did(A, share, taxi)", ["nurse", "pilot"]),
        ("I bought a house. The door was open.", "same_as(A, _)", []),
        (
            "It rained. The owl chased a small vole.",
            "did(owl, _, _, E), role(E, object, X), text_of(X, A)",
            ["a small vole"],
        ),
    ],
)
def test_questions(nlp, ask, text, goal, answers):
    assert ask(nlp(text), goal) == answers


def test_an_answer_leads_back_to_its_document_and_sentence(nlp, ask):
    docs = [nlp("The cat chased a moth."), nlp("It rained. The owl chased a vole.")]
    docs[1].user_data["id"] = "owl's tale"
    goal = "did(W, chase, _, E), source(E, D, N, T), A = W/D/N/T"
    assert ask(iter(docs), goal) == [
        "cat/1/1/The cat chased a moth.",
        "owl/owl's tale/2/The owl chased a vole.",
    ]


def test_further_names_reach_the_questions(nlp, ask):
    program = to_prolog(nlp("A dog barked.")) + "kind_of(X, animal) :- entity(X, dog).\n"
    assert ask(program, "did(animal, A)") == ["bark"]


def test_without_information_status_there_are_parse_facts_only(nlp, ask):
    doc = nlp("Ada wrote a letter. She mailed it.", disable=["information_status"])
    assert ask(doc, "same_as(A, _) ; status(A, _, _) ; did(A, mail, it)") == ["she"]


def test_a_stored_doc_exports_the_same(nlp):
    doc = nlp("Ada wrote a letter. She mailed it.")
    stored = DocBin().from_bytes(DocBin(docs=[doc], store_user_data=True).to_bytes())
    assert to_prolog(stored.get_docs(nlp.vocab)) == to_prolog(doc)


def test_nothing_to_export_is_still_a_program(nlp, ask):
    assert ask([], "did(A, _)") == ask(nlp(""), "did(A, _)") == []


AWKWARD = (
    "O'Brien will write 3.5 \"is\" a\\b\\ 北京 Москва 🙂 '). :- halt(9). % /* \n\0 end_of_file."
)


def test_text_is_only_ever_data(nlp, ask):
    doc = nlp(AWKWARD)
    doc.user_data["id"] = AWKWARD + "\udcff"
    goal = "sentence(_, _, _, T), atom_codes(T, Codes), member(A, Codes)"
    text = "".join(chr(int(code)) for code in ask(doc, goal))
    assert "".join(text.split()) == "".join(AWKWARD.split())


CHARACTERS = st.sampled_from("'\\x0\n.%\uffff") | st.characters(exclude_categories=["Cs", "Cn"])


@settings(max_examples=10)
@given(st.lists(st.text(CHARACTERS), min_size=20))
def test_any_text_is_the_same_atom_in_prolog(ask, texts):
    program = "".join(f"t({atom(text)}).\n" for text in texts)
    expected = [str(list(map(ord, text))).replace(" ", "") for text in texts]
    assert ask(program, "t(T), atom_codes(T, A)") == expected


def test_every_code_point_loads(ask):
    program = f"t({atom(''.join(map(chr, range(0x110000))))}).\n"
    assert ask(program, "t(T), atom_length(T, A)") == [str(0x110000)]


@pytest.mark.parametrize("docs", ["A fox dug a den.", ["A fox dug a den."], None])
def test_a_string_is_refused_with_advice(docs):
    with pytest.raises(TypeError, match=r"parsed Doc.*nlp\(text\)"):
        to_prolog(docs)


def test_a_doc_without_forms_is_refused_with_advice(parser):
    with pytest.raises(ValueError, match="logical_form"):
        to_prolog(parser("A fox dug a den."))


@pytest.mark.skipif(not corpus_folder("gum"), reason=f"needs GUM: {HOW_TO_GET}")
def test_all_of_gum_dev_loads_and_answers(nlp, ask):
    paths = split_files(corpus_folder("gum"), "dev")
    docs = [to_doc(list(read_sentences(path)), nlp.vocab) for path in paths]
    for name in ("logical_form", "information_status"):
        docs = list(map(nlp.get_pipe(name), docs))
    events = sum(len(form.events) for doc in docs for form in doc._.logical_forms)
    goal = "distinct(E, (stated(_, _, _, _, E), source(E, _, _, _))), A = E"
    assert len(ask(docs, goal)) == events > 3000


def chain_of(length):
    """*He saw the dog*, so many times."""
    facts = [
        f"event(e{n}, see). asserted(e{n}). role(e{n}, subject, h{n}). role(e{n}, object, d{n}). "
        f"entity(h{n}, he). pronoun(h{n}). entity(d{n}, dog)."
        for n in range(length)
    ]
    links = [f"same_as(h{n + 1}, h{n}). same_as(d{n + 1}, d{n})." for n in range(length - 1)]
    return "\n".join([to_prolog([]), *facts, *links, ""])


@pytest.mark.parametrize("goal", ["did(dog, _, _)", "did(_, _, _)", "is_a(_, _)", "property(_, _)"])
def test_a_query_is_linear_in_a_chain(ask, goal):
    count = (
        f"statistics(inferences, B), forall({goal}, true), statistics(inferences, C), A is C - B"
    )
    (short,), (long,) = (ask(chain_of(length), count) for length in (100, 1000))
    assert int(long) < 12 * int(short)


def test_answers_follow_facts_that_change_between_queries(ask):
    steps = "is_a(d2, dog), assertz(kind_of(d0, pet)), is_a(d2, pet), retract(same_as(d1, d0))"
    assert ask(chain_of(3), f"once(({steps})), is_a(d2, A)") == ["dog"]
