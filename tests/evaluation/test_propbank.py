import pytest

from spacy_lfis.corpora.propbank import propositions
from spacy_lfis.evaluation.propbank import LinkScore
from spacy_lfis.formats.documents.conllu import parse_sentences, to_doc
from tests.trees import BLANK, COMPONENT

# "The dogs that barked looked at Ann", with made-up roles.
ROWS = """\
1 The the DET DT _ 2 det _ _ _ _ _
2 dogs dog NOUN NNS _ 5 nsubj _ _ _ ARG0 ARG0
3 that that PRON WDT _ 4 nsubj _ _ _ R-ARG0 _
4 barked bark VERB VBD _ 2 acl:relcl _ _ bark.01 V _
5 looked look VERB VBD _ 0 root _ _ look.01 _ V
6 at at ADP IN _ 7 case _ _ _ _ _
7 Ann Ann PROPN NNP _ 5 obl _ _ _ _ ARG1
"""


def score(rows):
    (sentence,) = parse_sentences(rows.replace(" ", "\t").splitlines(), "test")
    links = LinkScore()
    links.add(COMPONENT(to_doc([sentence], BLANK.vocab)), list(propositions(sentence)))
    return links


def test_an_argument_leaves_out_its_own_verbs_clause():
    (sentence,) = parse_sentences(ROWS.replace(" ", "\t").splitlines(), "test")
    bark, look = propositions(sentence)
    assert bark.arguments == [("ARG0", {0, 1})]
    assert look.arguments == [("ARG0", {0, 1, 2, 3}), ("ARG1", {5, 6})]


def test_an_oblique_is_no_link():
    links = score(ROWS)
    assert links.measures() == pytest.approx({"link_p": 1.0, "link_r": 2 / 3, "link_f": 0.8})
    assert links.errors[0].startswith("looked\tmissed ARG1 at Ann")


def test_a_link_outside_every_argument_is_wrong():
    links = score(ROWS.replace("ARG0 ARG0", "_ ARG2"))
    assert links.measures() == {"link_p": 0.5, "link_r": 0.0, "link_f": 0.0}
