import gzip

import pytest

from spacy_lfis.corpora.xwn import SPLITS, read_glosses
from spacy_lfis.evaluation.xwn import evaluate

PARSE = "<parse>(TOP (S (TO to) (VB dawdle) (VBZ is) (TO to) (VB {}) (RB slowly) (. .) ) )</parse>"


def gloss(number, verb, body, quality="GOLD", definitions=1):
    form = f'<lft quality="{quality}">dawdle:VB(e1, x1, x2) -> {body}</lft>'
    return (
        f'<gloss pos="VERB" synsetID="{number:08}"><synonymSet>dawdle, lag</synonymSet>'
        f"{PARSE.format(verb) * definitions}{form * definitions}</gloss>"
    )


@pytest.fixture
def corpus(tmp_path, monkeypatch):
    glosses = [
        gloss(1, "walk", "walk:VB(e1, x1, x9) slowly:RB(e1)"),
        gloss(2, "get_up", "get_up:VB(e1, x1, x9) slowly:RB(x1)"),
        gloss(3, "run", "run:VB(e1, x1, x2)", quality="NORMAL"),
        gloss(4, "run", "run:VB(e1, x1, x2)", definitions=2),
    ]
    (folder := tmp_path / "xwn").mkdir()
    (folder / "verb.xml").write_text(f'<xwn xmlns="urn:xwn">{"".join(glosses)}</xwn>')
    (folder / "adj.xml.gz").write_bytes(gzip.compress(b"<xwn/>"))
    monkeypatch.setenv("LFIS_DATA", str(tmp_path))
    return folder


def test_only_single_gold_definitions_are_read_each_into_one_split(corpus):
    definitions = [g.definition for split in SPLITS for g in read_glosses(corpus, split)]
    assert sorted(definitions) == ["get up slowly", "walk slowly"]


def test_a_disagreement_lowers_the_score_and_is_listed(corpus):
    (report,) = evaluate("en_core_web_sm", SPLITS)
    scores = [report.figures[split]["all"] for split in SPLITS]
    assert sum(s["argument_f"] * s["glosses"] for s in scores) == pytest.approx(1 + 3 / 4)
    errors = "".join(report.files.values())
    assert "get up slowly" in errors
    assert "walk" not in errors


def test_a_missing_corpus_gives_a_note(tmp_path, monkeypatch):
    monkeypatch.setenv("LFIS_DATA", str(tmp_path))
    (report,) = evaluate("en_core_web_sm", SPLITS)
    assert "spacy project assets" in report.notes[0]
