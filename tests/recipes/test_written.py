from pathlib import Path

import pytest
from spacy.vocab import Vocab

from recipes.encoder.trees.written import written
from spacy_lfis.errors import LfisValueError

CORPUS = Path(__file__).parents[2] / "corpora" / "parser"
LISTS = """
@closed det/DT a
@closed punct/. !
@forms eat,ate,eaten
@frame F v o
  eat ; apple_pie
  stop ; bus
"""


def made(folder, tree, seed=0):
    (folder / "a.txt").write_text(f"# patterns 1\n## some 30\n{tree}\n{LISTS}", encoding="utf-8")
    return written(Vocab(), folder, seed)


def arcs(doc):
    return " ".join(f"{word}/{word.tag_}/{word.dep_}/{word.head.i}" for word in doc)


def test_a_frame_keeps_a_verb_with_its_object(tmp_path):
    docs = made(tmp_path, "nsubj:Ann F.v/VBD dobj[a F.o] (in Oslo) !")
    assert {doc.text: arcs(doc) for doc in docs} == {
        "Ann ate an apple pie in Oslo!": "Ann/NNP/nsubj/1 ate/VBD/ROOT/1 an/DT/det/4 "
        "apple/NN/compound/4 pie/NN/dobj/1 in/IN/prep/1 Oslo/NNP/pobj/5 !/./punct/1",
        "Ann stopped a bus in Oslo!": "Ann/NNP/nsubj/1 stopped/VBD/ROOT/1 a/DT/det/3 "
        "bus/NN/dobj/1 in/IN/prep/1 Oslo/NNP/pobj/4 !/./punct/1",
    }


def test_a_fronted_word_hangs_on_its_preposition(tmp_path):
    [doc] = made(tmp_path, ">pobj:who/WP aux:'s/VBZ=have nsubj:Bo voted/VBN prep:for<")
    assert [word.head.i for word in doc] == [4, 3, 3, 3, 3]
    assert [word.lemma_ for word in doc] == ["", "have", "", "", ""]


@pytest.mark.parametrize(
    ("tree", "message"),
    [
        ("dogs bark/VBP", "2 heads"),
        ("subject:dogs bark/VBP", "known label"),
        ("nsubj[dogs bark/VBP", "left open"),
        ("nsubj[dogs) bark/VBP", "do not match"),
        ("nsubj:DOGS bark/VBP", "slot DOGS"),
        (">dobj:what/WP ate/VBD", "does not reach the root"),
    ],
)
def test_a_broken_tree_is_refused(tmp_path, tree, message):
    with pytest.raises(LfisValueError, match=message):
        made(tmp_path, tree)


def test_the_corpus_gives_single_sentences_that_vary_with_the_seed():
    first, second = (written(Vocab(), CORPUS, seed) for seed in (0, 1))
    assert len(first) > 4000
    assert all(len(list(doc.sents)) == 1 for doc in first)
    assert len({doc.text for doc in first} - {doc.text for doc in second}) > 3500
