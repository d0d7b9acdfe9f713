import gzip

import pytest

from spacy_lfis.evaluation.parser import evaluate

ROWS = """Mary Mary PROPN NNP _ 4 nsubj
Lee Lee PROPN NNP _ 1 flat
is be AUX VBZ _ 4 cop
happy happy ADJ JJ _ 0 root
. . PUNCT . _ 4 punct

She she PRON PRP _ 2 nsubj
bought buy VERB VBD _ 0 root
ice_cream ice_cream NOUN NN _ 2 obj
. . PUNCT . _ 2 punct"""


@pytest.mark.parametrize("model", ["lfis_parser", "en_core_web_sm"])
def test_a_parser_is_scored_on_plain_text_whatever_its_tokens(model, tmp_path, monkeypatch):
    lines = []
    for sentence in ROWS.split("\n\n"):
        for number, row in enumerate(sentence.splitlines(), 1):
            lines.append(f"{number} {row} _ _".replace(" ", "\t").replace("e_c", "e c"))
        lines.append("")
    (tmp_path / "treebanks").mkdir()
    packed = gzip.compress("\n".join(lines).encode())
    (tmp_path / "treebanks" / "en_ewt-ud-dev.conllu.gz").write_bytes(packed)
    monkeypatch.setenv("LFIS_DATA", str(tmp_path))
    (report,) = evaluate(model, ["dev", "eval"])
    words = pytest.approx(2 * 8 / (9 + 10))  # "ice cream" is one word there, and two here.
    assert report.figures == {
        "EWT dev": {
            "words": 9,
            "tokens": words,
            "tags": words,
            "lemmas": words,
            "sentence_starts": 1.0,
            "arguments": pytest.approx(2 / 3),
        }
    }


def test_without_a_treebank_it_says_how_to_get_one(tmp_path, monkeypatch):
    monkeypatch.setenv("LFIS_DATA", str(tmp_path))
    (report,) = evaluate("lfis_parser", ["dev"])
    assert not report.figures and "spacy project assets" in report.notes[0]
