import pytest

from spacy_lfis.doc.marks import Mark
from spacy_lfis.scoring.statuses import compare, summarise


def guess(start, label, confidence=None, antecedent=None):
    links = () if antecedent is None else ((antecedent, antecedent + 1),)
    return Mark(start, start + 1, label, antecedents=links, confidence=confidence)


def truth(start, label, chain, checked=True):
    return Mark(start, start + 1, label, chain, checked=checked)


def test_only_checked_mentions_are_scored():
    gold = [truth(0, "undefined", 1, False), truth(2, "old", 1), truth(4, "undefined", 1, False)]
    guesses = [guess(0, "new"), guess(2, "old", antecedent=0), guess(6, "old", antecedent=0)]
    summary = summarise([compare(gold, guesses)])
    assert summary["mentions"] == summary["links"] == {"p": 1, "r": 1, "f": 1}


def test_a_worked_example():
    labels = [("new", 1), ("new", 2), ("old", 1), ("old", 2), ("undefined", 3), ("mediated", 4)]
    gold = [truth(2 * n, *label) for n, label in enumerate(labels)]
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
