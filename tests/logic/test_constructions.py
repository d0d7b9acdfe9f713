from pathlib import Path

import pytest
from spacy.tokens import Doc, DocBin

from spacy_lfis.syntax.lemmas import lemma_of
from spacy_lfis.syntax.parser_name import parser_name
from spacy_lfis.syntax.repairs import ALL_REPAIRS, repairs_for
from spacy_lfis.syntax.tags import universal_tag
from tests.trees import BLANK, COMPONENT, read_blocks, stored_doc, stored_form
from tests.wellformed import problems

DATA = Path(__file__).parent / "data"
CONSTRUCTIONS = read_blocks(DATA / "constructions.txt")


@pytest.mark.parametrize(
    ("tagged", "tree", "expected"),
    [
        pytest.param(tagged, tree, expected, id=f"{name}, {scheme}")
        for name, tagged, clearnlp, universal, expected in CONSTRUCTIONS
        for scheme, tree in (("ClearNLP", clearnlp), ("UD", universal))
    ],
)
def test_construction(tagged, tree, expected):
    form = stored_form(tagged, tree)
    assert str(form) == expected
    assert problems(form) == []


@pytest.mark.parametrize(
    ("tagged", "tree", "expected", "asserted"),
    [pytest.param(*case, id=name) for name, *case in read_blocks(DATA / "right_trees.txt")],
)
def test_right_tree(tagged, tree, expected, asserted):
    form = stored_form(tagged, tree)
    assert str(form) == expected
    assert (" ".join(event.name for event in form.events if event.asserted) or "-") == asserted
    assert problems(form) == []


def test_repairs_follow_the_doc_and_not_the_pipeline(nlp):
    """A treebank's heading stays a noun phrase, even in a pipeline that holds a small parser."""
    tagged, tree = "Video/NN shows/NNS cartoons/NNS~ ./.", "compound>2 compound>3 ROOT punct>3"
    doc = stored_doc(tagged, tree)
    assert nlp.get_pipe("logical_form")(doc)._.logical_forms[0].events == ()
    assert stored_form(tagged, tree, small_parser=True).events[0].name == "show"
    forced = BLANK.create_pipe("logical_form", config={"repairs": True})
    assert forced(doc)._.logical_forms[0].events[0].name == "show"


def test_the_parsers_name_survives_storing_and_joining(former):
    doc = former("Dogs bark.")
    (stored,) = DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(BLANK.vocab)
    for copy in (stored, Doc.from_docs([stored, stored])):
        assert parser_name(copy) == "en_core_web_sm"
        assert repairs_for(copy) == ALL_REPAIRS


@pytest.mark.parametrize(
    ("tagged", "tree", "expected"),
    [pytest.param(*case, id=name) for name, *case in read_blocks(DATA / "slips.txt")],
)
def test_parser_slip_is_repaired(tagged, tree, expected):
    assert str(stored_form(tagged, tree, small_parser=True)) == expected


@pytest.mark.parametrize("case", CONSTRUCTIONS, ids=lambda case: case[0])
def test_universal_tags_are_enough(case):
    _, tagged, _, universal, expected = case
    doc = stored_doc(tagged, universal)
    for token in doc:
        token.pos_ = universal_tag(token.tag_)
        token.lemma_ = lemma_of(token.text, token.tag_)
        token.set_morph("VerbForm=Part" if token.tag_ == "VBN" else None)
        token.tag_ = ""
    assert str(COMPONENT(doc)._.logical_forms[0]) == expected
