import pytest

from spacy_lfis.doc.status_storage import Record
from spacy_lfis.scoring.gold import GoldMention
from spacy_lfis.scoring.statuses import Guess, compare, summarise


def guess(start, label, confidence=None, antecedent=None):
    links = () if antecedent is None else (antecedent - start, antecedent + 1 - start)
    record = Record(1, "key", label, None, confidence, 0, "", "common", "bare", "other", links)
    return Guess(start, start + 1, label, record)


def test_a_worked_example():
    gold = [
        GoldMention(0, 1, "new", entity=1),
        GoldMention(2, 3, "new", entity=2),
        GoldMention(4, 5, "old", entity=1),
        GoldMention(6, 7, "old", entity=2),
        GoldMention(8, 9, None, entity=3),
        GoldMention(10, 11, "mediated", entity=4),
    ]
    guesses = [
        guess(0, "new", 0.95),
        guess(2, "old", 0.65, antecedent=0),
        guess(4, "old", 0.95, antecedent=0),
        guess(6, "old", 0.65, antecedent=4),
        guess(8, "new", 0.1),
        guess(12, "new", 0.1),
        guess(14, "new", 0.1),
    ]
    summary = summarise([compare(gold, guesses)])
    assert summary["accuracy"] == 3 / 4
    assert summary["confusion"] == [[2, 0, 0], [0, 0, 0], [1, 0, 1]]
    assert summary["kappa"] == 0.5
    assert summary["per_class"]["old"] == {"p": 2 / 3, "r": 1, "f": 0.8}
    assert summary["mentions"] == {"p": 5 / 7, "r": 5 / 6, "f": 10 / 13}
    assert summary["labelled_mentions"] == {"p": 3 / 6, "r": 3 / 5, "f": 6 / 11}
    assert summary["links"] == {"p": 1 / 3, "r": 1 / 2, "f": 2 / 5}
    assert summary["calibration_error"] == pytest.approx((0.05 + 0.15) / 2)


def test_nothing_to_score():
    summary = summarise([compare([], [])])
    assert (summary["accuracy"], summary["kappa"], summary["links"]) == (None, None, None)
