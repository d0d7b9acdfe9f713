import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from spacy_lfis.cli import app
from spacy_lfis.formats.forms.xwn import to_xwn
from spacy_lfis.glosses.axioms import Gloss, convert_glosses, gloss_axioms

AXIOMS = {
    "a young dog": "w:n_(x1) -> young:a_(x1) dog:n_(x1)",
    "(sports) a flag (often red); used at corners": "w:n_(x1) -> flag:n_(x1)",
    "making music": "w:n_(e1) -> make:v_(e1, x2, x1) music:n_(x1)",
    "grown in Peru": "w:n_(x1) -> grow:v_(e1, x3, x1; x2) in(e1, x2) Peru:n_(x2)",
    "walk slowly": "w:v_(e1, x1) -> walk:v_(e1, x1) slowly:r_(e1)",
    "cover with wax": "w:v_(e1, x1, x2) -> cover:v_(e1, x1, x2; x3) with(e1, x3) wax:n_(x3)",
    "give a name to": "w:v_(e1, x1, x2) -> give:v_(e1, x1, x3; x2) name:n_(x3) to(e1, x2)",
    "cause to melt": "w:v_(e1, x1, x2) -> cause:v_(e1, x1, x2, e2) to(e1, e2) melt:v_(e2, x2)",
    "make larger": "w:v_(e1, x1, x2) -> make:v_(e1, x1, x2) large:a_(x2)",
    "wash or paint": "w:v_(e1, x1, x2) -> wash:v_(e2, x1, x2) or(e1, e2, e3) paint:v_(e3, x1, x2)",
    "wash oneself": "w:v_(e1, x1) -> wash:v_(e1, x1, x1)",
    "very large": "w:a_(x1) -> very:r_(x1) large:a_(x1)",
    "having wings": "w:a_(x1) -> have:v_(e1, x1, x2) wing:n_(x2)",
    "without salt": "w:a_(x1) -> without(x1, x2) salt:n_(x2)",
    "of or relating to Peru": "w:a_(x1) -> of(x1, x2) relate:v_(e1, x1; x2) to(e1, x2) Peru:n_(x2)",
    "with much noise": "w:r_(e1) -> with(e1, x1) much:a_(x1) noise:n_(x1)",
}

IN_THE_DIALECT = {
    "sleep outdoors": "w:VB(e1, x1, x2) -> sleep:VB(e1, x1, x3) outdoors:RB(e1)",
    "become larger": "w:VB(e1, x1, x2) -> become:VB(e1, x1, x3) larger:JJ(x3)",
    "fall or rise quickly": "w:VB(e1, x1, x2) -> fall:VB(e2, x1, x3) or:CC(e1, e2, e3) "
    "rise:VB(e3, x1, x4) quickly:RB(e1)",
    "sell a copy or model of": "w:VB(e1, x1, x2) -> sell:VB(e1, x1, x4) copy:NN(x3) "
    "or:CC(x4, x3, x5) model:NN(x5) of:IN(x4, x2)",
    "involving or resulting from heat": "w:JJ(x1) -> involve:VB(e1, x1, x2) or:CC(e2, e1, e3) "
    "result:VB(e3, x1, x3) from:IN(e3, x2) heat:NN(x2)",
    "not happy": "w:JJ(x1) -> not:RB(x1) happy:JJ(x1)",
    "having no roof": "w:JJ(x1) -> have:VB(e1, x1, x2) no:JJ(x2) roof:NN(x2)",
    "relating to or causing pain": "w:JJ(x1) -> relate:VB(e1, x1, x3) to:IN(e1, x2) "
    "or:CC(e2, e1, e3) cause:VB(e3, x1, x2) pain:NN(x2)",
}


def axiom_of(nlp, definition, pos, transitive=True):
    (axiom,) = convert_glosses(nlp, [Gloss("w", pos, definition, transitive)])
    return axiom


@pytest.mark.parametrize(("definition", "expected"), AXIOMS.items(), ids=list(AXIOMS))
def test_the_headword_is_bound_into_the_body(former, definition, expected):
    assert str(axiom_of(former, definition, expected[2], "x2)" in expected[:16])) == expected


@pytest.mark.parametrize(
    ("definition", "expected"), IN_THE_DIALECT.items(), ids=list(IN_THE_DIALECT)
)
def test_axioms_in_the_dialect(former, definition, expected):
    pos = "v" if expected.startswith("w:VB") else "a"
    assert to_xwn(axiom_of(former, definition, pos, transitive=False)) == expected


def test_a_sentence_in_the_dialect(former):
    doc = former("Kim did not sleep in Rome.")
    assert to_xwn(doc._.logical_forms[0]) == (
        "kim:NN(x1) not:RB(e1) sleep:VB(e1, x1, x3) in:IN(e1, x2) rome:NN(x2)"
    )
    with pytest.raises(TypeError, match="LogicalForm"):
        to_xwn(doc)


def test_the_body_keeps_what_the_string_drops(former):
    body = axiom_of(former, "of or relating to Peru", "a").body
    (choices,) = body.alternatives
    assert [[body.predicates[i].name for i in choice] for choice in choices] == [["of"], ["relate"]]
    assert body.text_of("x2") == "Peru"
    assert not body.events[0].asserted


PIECES = "of|or|to|not|it|one's|cause|make|relating to|red|a dog|eat|,|;|(|)|'| |with|and|be|é"


@settings(max_examples=150)
@given(st.lists(st.sampled_from(PIECES.split("|")), max_size=9), st.sampled_from("nvar"))
def test_any_definition_gives_a_consistent_axiom(former, pieces, pos):
    axiom = axiom_of(former, " ".join(pieces), pos)
    body = axiom.body
    variables = {*axiom.head.args, *(arg for p in body.predicates for arg in p.args)}
    for letter in "xe":
        numbers = sorted(int(v[1:]) for v in variables if v[0] == letter)
        assert numbers == list(range(1, len(numbers) + 1))
    assert all(0 <= p.start_char <= p.end_char <= len(body.text) for p in body.predicates)
    assert all(i < len(body.predicates) for i in body.denied)
    assert "->" in to_xwn(axiom)


def test_axioms_for_the_words_of_a_doc(wordnet, former):
    axioms = gloss_axioms(former, former("A beagle slept. The beagle xyzzied."))
    assert [str(axiom.head) for axiom in axioms] == ["beagle:n_#1(x1)", "sleep:v_#1(e1, x1)"]


def test_axioms_for_a_word(wordnet, former):
    assert str(gloss_axioms(former, "puppy")[0]) == "puppy:n_#1(x1) -> young:a_(x1) dog:n_(x1)"


def test_a_pipeline_without_forms_is_refused(wordnet, parser):
    with pytest.raises(ValueError, match=r"add_pipe\('logical_form'\)"):
        gloss_axioms(parser, "beagle")


def run(*args):
    return CliRunner().invoke(app, ["gloss", *map(str, args)])


def test_the_command_prints_each_sense_and_names_unknown_words(wordnet):
    result = run("xyzzy", "bark", "--pos", "v")
    assert result.stdout.splitlines()[2:4] == [
        "# bark%2:35:01::  cover with bark",
        "bark:v_#2(e1, x1, x2) -> cover:v_(e1, x1, x2; x3) with(e1, x3) bark:n_(x3)",
    ]
    assert (result.exit_code, len(result.stdout.splitlines())) == (1, 10)
    assert "xyzzy" in result.stderr


def test_all_converts_every_synset(write_wordnet, tmp_path):
    result = run("--all", "--format", "jsonl", "--wordnet", write_wordnet(tmp_path / "dict"))
    records = [json.loads(line) for line in result.stdout.splitlines()]
    assert (result.exit_code, len(records)) == (0, 5)
    assert records[2]["head"] == "bank:n_#2(x1)"
    assert records[2]["body"] == "land:n_(x1) beside(x1, x2) river:n_(x2)"


def test_wrong_calls_exit_with_2(tmp_path):
    assert run().exit_code == run("dog", "--all").exit_code == 2
    result = run("dog", "--wordnet", tmp_path)
    assert (result.exit_code, "install" in result.stderr) == (2, True)
