import gzip

import pytest

from recipes.chains import Story
from recipes.encoder import texts
from recipes.encoder.config import Treebanks
from recipes.encoder.trees import treebanks

SENTENCE = (
    "1\tOwls\towl\tNOUN\tNNS\t_\t2\tnsubj\t_\t_\n"
    "2\thunt\thunt\tVERB\tVBP\t_\t0\troot\t_\tSpaceAfter=No\n"
    "3\t.\t.\tPUNCT\t.\t_\t2\tpunct\t_\t_\n\n"
)
QUOTED = "The ferry left the harbour an hour late on account of thick fog"


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.setenv("LFIS_DATA", str(tmp_path))

    def write(name, text):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes((gzip.compress if ".gz" in name else bytes)(text.encode()))

    return write


def test_a_treebank_comes_in_passages_with_its_tags_and_trees(write):
    write("treebanks/en_ewt-ud-train.conllu.gz", SENTENCE * 40)
    settings = Treebanks(guide="lfis_parser", ruler="en_core_web_sm", sources=["web"])
    first, second = treebanks.converted(settings)
    assert (len(first), len(second)) == (102, 18)
    assert [(t.tag_, t.pos_, t.dep_, t.head.i) for t in second[3:5]] == [
        ("NNS", "NOUN", "nsubj", 4),
        ("VBP", "VERB", "ROOT", 4),
    ]
    assert second.user_data["ud_heads"][:6] == [1, 1, 1, 4, 4, 4]


def test_a_story_that_a_dev_set_quotes_is_not_trained_on(write):
    stories = [f"Ferry late May 3, 2008 {QUOTED}.", "Bridge opens May 4, 2008 Cars crossed it."]
    write("qasrl/wikinews.dev.full.csv", f"tokens\n{QUOTED} .\n")
    write("gum/splits.md", "## dev\n")
    assert [s.text for s in texts.unquoted(Story(s, [], {}) for s in stories)] == stories[1:]


def test_a_missing_corpus_is_named(write):
    with pytest.raises(FileNotFoundError, match="treebanks is missing"):
        treebanks.web()
