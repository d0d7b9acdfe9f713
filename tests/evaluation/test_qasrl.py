import pytest

from spacy_lfis.corpora.qasrl import read_qasrl
from spacy_lfis.evaluation.qasrl import AnswerScore, evaluate
from tests.trees import COMPONENT, stored_doc

SENTENCES = "qasrl_id,tokens\ns1,Ann and Bo sold the farm cart to Cy\ns2,No verb\n"
QUESTIONS = """\
qasrl_id,verb_idx,question,answer_range,wh
s1,3,Who sold something?,0:1~!~2:3,who
s1,3,What was sold?,4:6,what
s1,3,Who was something sold to?,8:9,who
s1,3,When was something sold?,4:5,when
"""


def write_corpus(folder, questions=QUESTIONS):
    for part, text in (("full", SENTENCES), ("gold", questions)):
        (folder / part).mkdir(parents=True)
        (folder / part / f"wikinews.dev.{part}.csv").write_text(text)


def score(folder, questions):
    write_corpus(folder, questions)
    (sentence,) = read_qasrl(folder, "dev")
    doc = stored_doc(
        "Ann/NNP and/CC Bo/NNP sold/VBD the/DT farm/NN cart/NN to/IN Cy/NNP",
        "nsubj>4 cc>1 conj>1 ROOT det>7 compound>7 dobj>4 prep>4 pobj>8",
    )
    answers = AnswerScore()
    answers.add(COMPONENT(doc), sentence.questions)
    return answers


def test_members_parts_and_obliques_answer(tmp_path):
    assert set(score(tmp_path, QUESTIONS).measures().values()) == {1.0}


def test_a_wrong_slot_and_a_missed_question(tmp_path):
    answers = score(tmp_path, QUESTIONS.replace("0:1~!~2:3", "7:8"))
    assert answers.measures() == pytest.approx(
        {"link_p": 1 / 2, "link_r": 2 / 3, "link_f": 4 / 7, "verbs_wholly_right": 0.0}
    )
    assert answers.errors[0].startswith("sold\twrong link to Bo")


def test_a_split_that_is_not_at_hand_gets_a_note(tmp_path, monkeypatch):
    write_corpus(tmp_path / "qasrl")
    monkeypatch.setenv("LFIS_DATA", str(tmp_path))
    (report,) = evaluate("en_core_web_sm", ["dev", "eval"])
    assert report.figures["dev"]["verbs"] == 1
    assert "eval" not in report.figures
    assert "eval split was not scored" in report.notes[0]
