import json

from spacy_lfis.corpora.xquad import read_xquad
from spacy_lfis.evaluation import questions


def article(context, *pairs):
    qas = [{"question": question, "answers": [{"text": answer}]} for question, answer in pairs]
    return {"paragraphs": [{"context": context, "qas": qas}]}


def test_the_whole_of_xquad_is_split_by_article(tmp_path):
    data = {"data": [article(text) for text in "abc"]}
    (tmp_path / "xquad.en.json").write_text(json.dumps(data))
    assert [paragraph.text for paragraph in read_xquad(tmp_path, "dev")] == ["a", "c"]
    assert [paragraph.text for paragraph in read_xquad(tmp_path, "eval")] == ["b"]


def test_right_wrong_silent_and_refused_answers_are_counted(tmp_path, monkeypatch, nlp):
    (tmp_path / "xquad").mkdir()
    story = article(
        "Ada sold the bike in May.",
        ("When did Ada sell the bike?", "May"),
        ("Who sold the bike?", "Bo"),
        ("Who sold the car?", "Bo"),
        ("Name the seller.", "Ada"),
    )
    (tmp_path / "xquad" / "xquad-dev.en.json").write_text(json.dumps({"data": [story]}))
    (tmp_path / "qasrl").mkdir()
    (tmp_path / "qasrl" / "wikinews.dev.full.csv").write_text("qasrl_id,tokens\n1,Old Bo left .\n")
    (tmp_path / "qasrl" / "wikinews.dev.gold.csv").write_text(
        "qasrl_id,verb_idx,question,wh,answer_range\n1,2,Who left?,who,0:2\n"
    )
    monkeypatch.setenv("LFIS_DATA", str(tmp_path))
    monkeypatch.setattr(questions, "form_pipeline", lambda *_, **__: nlp)
    (report,) = questions.evaluate("en_core_web_sm", ["dev", "eval"])
    assert 0.5 < report.figures["xquad"]["dev"].pop("mean_score") < 1
    assert report.figures["xquad"] == {
        "dev": {"questions": 4, "answered": 0.5, "right": 0.25, "right_when_answered": 0.5}
    }
    assert report.figures["qasrl"]["dev"]["right"] == 1
    assert len(report.files["questions_errors_xquad.tsv"].splitlines()) == 4
    assert len(report.notes) == 2
