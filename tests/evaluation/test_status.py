from collections import Counter
from html import escape
from pathlib import Path

import pytest

from spacy_lfis.evaluation.status import nissim as status_nissim
from spacy_lfis.evaluation.status.task import bootstrap, evaluate, evaluate_labelled
from spacy_lfis.scoring.statuses import Comparison

ROOT = Path(__file__).parents[2]
SAMPLE = ROOT / "corpora" / "status" / "sample.conllu"


def test_without_gum_the_sample_is_scored_and_the_rest_explained(monkeypatch, tmp_path):
    monkeypatch.chdir(ROOT)
    monkeypatch.setenv("LFIS_DATA", str(tmp_path))
    monkeypatch.setattr(status_nissim, "_PAIRS", tmp_path / "none")
    sample, corpus = evaluate("en_core_web_sm", ["dev"])
    figures = sample.figures["splits"]["sample"]
    scores = {name: s["gold_mentions"]["accuracy"] for name, s in figures["systems"].items()}
    counts = figures["distribution"]
    assert scores["all old"] == counts["old"] / sum(counts.values())
    assert scores["all old"] < scores["rules"] < scores["model"]
    assert sum(rule["count"] for rule in figures["rule_precision"].values()) == sum(counts.values())
    assert "smoke test" in str(sample)
    assert "spacy project assets" in str(corpus)


def test_a_corpus_laid_out_like_gum_gets_every_table_and_a_page(monkeypatch, tmp_path, parser):
    from spacy_lfis.formats.documents.conllu import read_documents, to_doc

    (tmp_path / "gum" / "dep").mkdir(parents=True)
    names = ["GUM_fiction_a", "GUM_news_b", "GUM_talk_c", "GUM_<b>_d"]
    for name, document in zip(names, read_documents(SAMPLE), strict=True):
        doc = parser(to_doc(document.sentences, parser.vocab))
        lines = [f"# newdoc id = {name}", "# global.Entity = GRP-infstat"]
        for sentence, parsed in zip(document.sentences, doc.sents, strict=True):
            for row, t in zip(sentence.rows, parsed, strict=True):
                head = 0 if t.head == t else t.head.i - parsed.start + 1
                row[2:8] = t.lemma_, t.pos_, t.tag_, "_", str(head), t.dep_
            lines += [*map("\t".join, sentence.rows), ""]
        (tmp_path / "gum" / "dep" / f"{name}.conllu").write_text("\n".join(lines))
    listing = "## train\n* {}\n* {}\n## dev\n* {}\n* {}\n".format(*names)
    (tmp_path / "gum" / "splits.md").write_text(listing)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LFIS_DATA", str(tmp_path))

    (report,) = evaluate("en_core_web_sm", ["dev"])
    report.write(tmp_path / "metrics")
    systems = report.figures["splits"]["dev"]["systems"]
    assert list(systems) == ["all old", "rules", "decision tree", "model"]
    page = (tmp_path / "metrics" / "status.html").read_text()
    model = systems["model"]["gold_mentions"]
    label = min(model["per_class"], key=lambda label: model["per_class"][label]["f"])
    genres = [escape(genre) for genre in sorted(model["by_genre"], key=model["by_genre"].get)]
    assert (
        f"weakest label is <b>{label}</b>: precision {model['per_class'][label]['p']:.3f}" in page
    )
    assert f"weakest genre is <b>{genres[0]}</b>" in page
    assert "&lt;b&gt;" in genres
    assert page.index(f'"row">{genres[0]}') < page.index(f'"row">{genres[1]}')
    assert all(f"<dt>{system}</dt>" in page for system in systems)


def test_a_users_own_file(monkeypatch, tmp_path):
    monkeypatch.setenv("LFIS_DATA", str(tmp_path))
    figures = evaluate_labelled("en_core_web_sm", SAMPLE).figures["splits"]["sample.conllu"]
    assert figures["documents"] == 4
    assert figures["systems"]["model"]["gold_mentions"]["links"]["f"] > 0.8
    with pytest.raises(FileNotFoundError, match="does not exist"):
        evaluate_labelled("en_core_web_sm", tmp_path / "absent.conllu")


def test_the_bootstrap_resamples_documents_not_mentions():
    perfect, hopeless = (Comparison([None] * 500, Counter(right=right)) for right in (500, 0))
    assert bootstrap([perfect, hopeless]) == [0, 1]
    assert bootstrap([perfect]) is None
