import pytest

from spacy_lfis.evaluation.trees import TreeScore, evaluate, links, score_docs
from spacy_lfis.formats.documents.conllu import parse_sentences
from tests.trees import COMPONENT, stored_doc

WORDS = "Ann/NNP saw/VBD men/NNS with/IN hats/NNS"
ON_THE_NOUN = "nsubj>2 ROOT dobj>2 prep>3 pobj>4"
ON_THE_VERB = "nsubj>2 ROOT dobj>2 prep>2 pobj>4"


def conllu(tagged, tree):
    rows = zip(tagged.split(), tree.split(), strict=True)
    lines = []
    for number, (item, arc) in enumerate(rows, start=1):
        (word, tag), (label, _, head) = item.split("/"), arc.partition(">")
        lines.append("\t".join([str(number), word, "_", "_", tag, "_", head or "0", label, *"__"]))
    return "\n".join(lines) + "\n\n"


def test_an_implied_participant_is_a_link_to_no_word():
    doc = COMPONENT(stored_doc("Lock/VB doors/NNS", "ROOT dobj>1"))
    assert links(doc) == {(0, 1, None), (0, 2, 1)}


def test_a_phrase_on_the_wrong_head():
    score = TreeScore()
    score.add(*(COMPONENT(stored_doc(WORDS, tree)) for tree in (ON_THE_VERB, ON_THE_NOUN)))
    assert score.measures() == pytest.approx({"sentences": 1, "link_f": 6 / 9, "same_form": 0})
    assert score.errors[0].startswith("saw.3=hats with.0=saw\twith.0=men\t")


def test_the_two_schemes_of_trees_agree():
    text = conllu(WORDS, "nsubj>2 root obj>2 case>5 nmod>3")
    score = score_docs([stored_doc(WORDS, ON_THE_NOUN)], parse_sentences(text.splitlines(), ""))
    assert score.measures() == {"sentences": 1, "link_f": 1.0, "same_form": 1.0}


def test_only_long_sentences_count(tmp_path, monkeypatch):
    long = conllu("Dogs/NNS bark/VBP" + " loudly/RB" * 18, "nsubj>2 root" + " advmod>2" * 18)
    (tmp_path / "treebanks").mkdir()
    short = conllu("Dogs/NNS bark/VBP", "nsubj>2 root")
    (tmp_path / "treebanks" / "en_ewt-ud-dev.conllu").write_text(short + long)
    monkeypatch.setenv("LFIS_DATA", str(tmp_path))
    (report,) = evaluate("en_core_web_sm", ["dev", "eval"])
    assert {name: row["sentences"] for name, row in report.figures.items()} == {"EWT dev": 1}
