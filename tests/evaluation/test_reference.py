"""Small corpora in each one's own format, written for these tests."""

import csv
import gzip
import json
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

from spacy_lfis.corpora import multicast
from spacy_lfis.doc.marks import Mark
from spacy_lfis.evaluation import status
from spacy_lfis.evaluation.reference import evaluate
from spacy_lfis.evaluation.status import nissim as status_nissim
from spacy_lfis.scoring.reference import bridging_counts, bridging_scores, conll_scores

# Text, then its words, grammar, referents and novelty.
UTTERANCES = [
    ("[INTERVIEWER] Well?", "[INT] well", "[INT] nc", "∅ ∅", "∅ ∅"),
    ("I had two goats.", "# I had two goat-s", "## pro.1 v ln np", "∅ 1 ∅ ∅ 2", "∅ unused ∅ ∅ new"),
    ("[UNCLEAR] Fell, it did.", "0 fell it did", "0 v pro v", "3 ∅ 3 ∅", "new ∅ ∅ ∅"),
    ("The sun shone.", "the sun shone", "ln np v", "∅ 4 5", "∅ unused bridging"),
]
GAP = """\
ID\tText\tPronoun\tPronoun-offset\tA\tA-offset\tA-coref\tB\tB-offset\tB-coref
1\tMary met John. She smiled.\tShe\t15\tMary\t0\tTRUE\tJohn\t9\tFALSE
2\tMary met John. He smiled.\tHe\t15\tMary\t0\tFALSE\tJohn\t9\tTRUE
3\tMary met John. She smiled.\tShe\t15\tMary\t0\tFALSE\tJohn\t9\tTRUE
"""
BRIDGE = """\
#FORMAT=WebAnno TSV 3.2
#T_SP=webanno.custom.Referent|entity|infstat
#T_RL=webanno.custom.Coref|type|BT_webanno.custom.Referent


#Text=Kim bought a car .
1-1\t0-3\tKim\tperson[1]\tnew[1]\tbridge:entity-associative\t2-4[4_1]
1-2\t4-10\tbought\t_\t_\t_\t_
1-3\t11-12\ta\tobject[2]\tnew[2]\tbridge:entity-meronomy\t2-1[3_2]
1-4\t13-16\tcar\tobject[2]\tnew[2]\t_\t_
1-5\t17-18\t.\t_\t_\t_\t_

#Text=The engine annoyed Lee .
2-1\t19-22\tThe\tobject[3]\tauto[3]\t_\t_
2-2\t23-29\tengine\tobject[3]\tauto[3]\t_\t_
2-3\t30-37\tannoyed\t_\t_\t_\t_
2-4\t38-41\tLee\tperson[4]\tauto[4]\t_\t_
2-5\t42-43\t.\t_\t_\t_\t_
"""


@pytest.fixture
def data(tmp_path, monkeypatch):
    monkeypatch.setenv("LFIS_DATA", str(tmp_path))
    files = {
        "switchboard/1.txt": "A: I saw a fox.\nB: Did it see the moon?\n",
        "gap/gap-validation.tsv": GAP,
        "gumbridge/dev/GUM_news_car.tsv": BRIDGE,
        "multicast/utterances.csv": "",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
    with (tmp_path / "multicast/utterances.csv").open("w", encoding="utf-8", newline="") as file:
        rows = [("one", text, *(x.replace(" ", "\t") for x in rest)) for text, *rest in UTTERANCES]
        header = "Text_ID Primary_Text Analyzed_Word graid refind isnref".split()
        csv.writer(file).writerows([header, *rows])
    return tmp_path


def test_multicasts_words_are_found_in_its_text(data):
    (history,) = multicast.read_histories(data / "multicast")
    assert history.utterances[0] == ("interviewer", "Well?")
    assert [(history.utterances[n][1][a:b], label) for n, a, b, label in history.labels] == [
        ("I", "old"),
        ("goats", "new"),
        ("it", "old"),
        ("sun", "mediated"),
        ("shone", "mediated"),
    ]


def test_the_default_scheme_comes_first_and_leaves_pronouns_out(data, monkeypatch):
    pairs = data / "corpora" / "status"
    pairs.mkdir(parents=True)
    rows = ["construction\tearly\tlate", "passive\tSo [NP] BE seen by me.\tSo I saw [NP]."]
    (pairs / "word_order.tsv").write_text("\n".join(rows))
    (pairs / "word_order_phrases.txt").write_text("was a kite\nwere the stars")
    shutil.copy(Path(__file__).parents[2] / "corpora" / "status" / "sample.conllu", pairs)
    turns = [["A", "I gave her a kite."], ["B", " "], ["B", "Give him the kite."]]
    labels = [[0, 7, 10, "old"], [0, 11, 17, "new"], [2, 9, 17, "old"]]
    (data / "datives").mkdir()
    record = json.dumps({"dialogue": "1", "turns": turns, "labels": labels})
    (data / "datives" / "odd.jsonl.gz").write_bytes(gzip.compress(record.encode()))
    monkeypatch.chdir(data)

    *_, report = status.evaluate("en_core_web_sm", ["dev"])
    figures = report.figures["default_scheme"]
    scores = figures["people"]["Multi-CAST"]["model"]
    assert (scores["words"], scores["confusion"][1]) == (3, [0, 1, 0, 1])
    assert figures["people"]["Multi-CAST"]["all old"]["all"] == 2 / 5
    scores = figures["people"]["datives"]["rules"]
    assert (scores["words"], scores["confusion"][0]) == (2, [0, 1, 0, 0])
    assert (figures["shares"]["NPs"], figures["shares"]["old"]) == (4, 0.5)
    passive = figures["word_order"]["passive"]
    assert (passive["pairs"], passive["net share"]) == (2, 0)
    assert report.tables[0].title.startswith("Multi-CAST")
    assert report.files["status.html"].split("<h2>")[1].startswith("The default scheme")


def test_minimal_pairs_show_a_labeller_that_follows_word_order(parser, monkeypatch):
    def run(docs, gold):
        spans = (
            (s, "mediated" if s.root.i < s.root.head.i else "new") for s in docs[0].noun_chunks
        )
        return [[Mark(span.start_char, span.end_char, label) for span, label in spans]]

    monkeypatch.chdir(Path(__file__).parents[2])
    pairs = [("passive", ["So [a kite] was seen by me.", "So I saw [a kite]."])]
    monkeypatch.setattr(status_nissim, "_minimal_pairs", lambda: pairs)
    figures = status_nissim.word_order(SimpleNamespace(nlp=parser, run=run), [[("B", "Yes.")]])
    assert list(figures["passive"].values()) == [1, 1, 0, 1]


def test_every_corpus_is_scored_by_its_method(data):
    reports = {report.name: report for report in evaluate("en_core_web_sm", ["dev", "eval"])}
    bridging = reports["reference_gumbridge"].figures["dev"]
    assert bridging["with_anchor"] == {"p": 1, "r": 0.5, "f": pytest.approx(2 / 3)}
    pronouns = reports["reference_gap"].figures["dev"]
    assert pronouns == pytest.approx({"f": 2 / 3, "feminine": 0.5, "masculine": 1, "ratio": 0.5})
    assert "feminine over masculine" in str(reports["reference_gap"])


def test_missing_corpora_are_named(tmp_path, monkeypatch):
    monkeypatch.setenv("LFIS_DATA", str(tmp_path))
    notes = [report.notes[0] for report in evaluate("en_core_web_sm", ["dev"])]
    assert [note.split()[0] for note in notes] == ["gumbridge", "gap"]


def test_the_conll_score_of_a_chain_cut_in_two():
    gold = [Mark(n, n + 1, "old", 1 if n < 4 else 2) for n in range(5)]
    scores = conll_scores([gold], [[Mark(n, n + 1, "old", n // 2) for n in range(5)]])
    expected = {"muc": 0.8, "b_cubed": 2 / 3, "ceaf_e": 4 / 9}
    assert scores == pytest.approx(expected | {"conll": sum(expected.values()) / 3})


def test_withholding_an_anchor_costs_only_recall():
    car = Mark(0, 5, "new", 1)
    parts = [Mark(n, n + 3, "mediated", n, ((0, 5),), relation="part") for n in (10, 20)]
    guesses = [car, parts[0], Mark(20, 23, "mediated", 20, relation="part")]
    scores = bridging_scores(bridging_counts([car, *parts], guesses))
    assert (scores["with_anchor"]["p"], scores["with_anchor"]["r"]) == (1, 0.5)
    assert scores["anaphors"]["f"] == 1
