import gzip
import json

import pytest

from spacy_lfis.training.parser import texts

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
    first, second = texts.web()
    assert (len(first), len(second)) == (99, 21)
    assert second.text.startswith("Owls hunt. Owls")
    assert [(t.tag_, t.is_sent_start) for t in second[2:4]] == [(".", False), ("NNS", True)]
    assert second.user_data["ud_heads"][:6] == [1, 1, 1, 4, 4, 4]
    assert not second.has_annotation("DEP")


def test_a_story_that_a_dev_set_quotes_is_not_trained_on(write):
    stories = [f"Ferry late May 3, 2008 {QUOTED}.", "Bridge opens May 4, 2008 Cars crossed it."]
    bare = {"nps": [], "coref": [], "np_relations": []}
    write("tne/train.jsonl.gz", "".join(json.dumps({"text": s} | bare) + "\n" for s in stories))
    write("qasrl/wikinews.dev.full.csv", f"tokens\n{QUOTED} .\n")
    write("gum/splits.md", "## dev\n")
    (doc,) = texts.news()
    assert doc.text.strip() == "Bridge opens Cars crossed it."
    assert [t.is_sent_start for t in doc[:4]] == [True, False, True, None]


def test_a_missing_corpus_is_named(write):
    with pytest.raises(FileNotFoundError, match="litbank is missing"):
        next(texts.fiction())
