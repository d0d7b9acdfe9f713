"""Small corpora in each one's own format, written for these tests."""

import csv

import pytest

from spacy_lfis.corpora import multicast
from spacy_lfis.doc.status_storage import Record
from spacy_lfis.evaluation.reference import evaluate
from spacy_lfis.scoring.gold import GoldMention
from spacy_lfis.scoring.reference import conll_scores
from spacy_lfis.scoring.statuses import Guess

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
    assert [(history.utterances[n][1][a:b], label) for n, a, b, label in history.words] == [
        ("I", "old"),
        ("goats", "new"),
        ("it", "old"),
        ("sun", "mediated"),
        ("shone", "mediated"),
    ]


def test_every_corpus_is_scored_by_its_method(data):
    reports = {report.name: report for report in evaluate("en_core_web_sm", ["dev", "eval"])}
    scores = reports["multicast"].figures["systems"]["model"]
    assert (scores["words"], scores["confusion"][1]) == (5, [0, 1, 0, 1])
    shares = reports["switchboard"].figures
    assert (shares["NPs"], shares["old"], shares["mediated over new"]) == (4, 0.5, 1)
    bridging = reports["gumbridge"].figures["dev"]
    assert bridging["with_anchor"] == {"p": 1, "r": 0.5, "f": pytest.approx(2 / 3)}
    pronouns = reports["gap"].figures["dev"]
    assert pronouns == pytest.approx({"f": 2 / 3, "feminine": 0.5, "masculine": 1, "ratio": 0.5})
    assert "feminine over masculine" in str(reports["gap"])


def test_missing_corpora_are_named(tmp_path, monkeypatch):
    monkeypatch.setenv("LFIS_DATA", str(tmp_path))
    notes = [report.notes[0] for report in evaluate("en_core_web_sm", ["dev"])]
    assert [note.split()[0] for note in notes] == ["multicast", "switchboard", "gumbridge", "gap"]


def test_the_conll_score_of_a_chain_cut_in_two():
    def guess(start, first):
        record = Record(2, "key", "old", None, None, first - start, "", "", "", "", ())
        return Guess(start, start + 1, "old", record)

    gold = [GoldMention(n, n + 1, "old", entity=1 if n < 4 else 2) for n in range(5)]
    scores = conll_scores([gold], [[guess(n, n // 2 * 2) for n in range(5)]])
    expected = {"muc": 0.8, "b_cubed": 2 / 3, "ceaf_e": 4 / 9}
    assert scores == pytest.approx(expected | {"conll": sum(expected.values()) / 3})
