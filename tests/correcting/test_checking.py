import json
import resource
import subprocess
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import openpyxl
import pytest

from spacy_lfis.checking.estimates import estimate
from spacy_lfis.checking.sampling import draw
from spacy_lfis.doc.labels import LABELS


@pytest.fixture
def corpus(story, save):
    """Twenty stories: 100 old mentions, 20 mediated and 60 new."""
    docs = [story.copy() for _ in range(20)]
    for number, doc in enumerate(docs):
        doc.user_data |= {"id": f"s{number}", "fields": {"genre": "ab"[number % 2]}}
    save(docs, "csv", "all.csv")
    return save(docs, "jsonl", "all.jsonl")


@pytest.fixture
def sample(corpus, run, load):
    def sample(size, *options, annotated=corpus):
        run("sample", annotated, "-n", size, "-o", "sample.csv", "--force", *options)
        return load("sample.csv")

    return sample


@pytest.fixture
def audit(corpus, run):
    def audit(*tables, options=(), annotated=corpus):
        names = [table.save(f"{n}.csv") for n, table in enumerate(tables)]
        run("correct", annotated, *names, "-o", "out.jsonl", "--force")
        return json.loads(run("audit", "out.jsonl", "--json", *options).stdout)

    return audit


def check(rows):
    """Every "The door" is really new."""
    for row in rows:
        row["checked"] = "x"
        row["status"] = "new" if row["text"] == "The door" else row["status"]


def places(rows):
    return {(row["document"], row["start_char"]) for row in rows}


def test_a_sample_is_seeded_and_favours_rare_labels(sample):
    rows = sample(45)
    assert list(rows[0])[:5] == ["left_context", "text", "right_context", "status", "checked"]
    assert Counter(row["status"] for row in rows) == {"old": 20, "mediated": 9, "new": 16}
    assert rows == sample(45) and places(rows) != places(sample(45, "--seed", 1))
    assert len(places(rows)) == 45 and places(rows) < places(sample(60))


def test_a_checked_workbook_is_weighted_back(corpus, run):
    run("sample", corpus, "-n", 45, "-o", "sample.xlsx")
    book = openpyxl.load_workbook("sample.xlsx")
    assert book.active.column_dimensions["K"].hidden
    for _, text, _, status, checked, *_ in book.active.iter_rows(min_row=2):
        checked.value = True
        status.value = "new" if text.value == "The door" else status.value
    book.save("sample.xlsx")
    summary = run("correct", corpus, "sample.xlsx", "-o", "out.spacy").stderr
    assert summary.startswith("Mentions: 9 changed, 0 added, 0 deleted, 36 confirmed")
    figures = json.loads(run("audit", "out.spacy", "--json", "--by", "Genre").stdout)
    assert (figures["checked"], figures["sampled"], figures["notes"]) == (45, 45, [])
    assert figures["accuracy"] == pytest.approx(8 / 9)  # Unweighted, it would be 4 / 5.
    assert figures["shares"] == pytest.approx({"old": 5 / 9, "mediated": 0, "new": 4 / 9}, abs=1e-5)
    assert figures["confusion"] == [[100, 0, 0, 0], [0, 0, 20, 0], [0, 0, 60, 0]]
    assert [one["mentions"] for one in figures["by"].values()] == [90, 90]
    assert "0.889 (" in run("audit", "out.spacy", "--by", "genre").stdout


def test_picked_rows_do_not_pass_for_a_sample(sample, audit, load):
    picked = load("all.csv")
    check(row for row in picked if row["text"] in ("it", "Bo"))
    figures = audit(picked)
    assert (figures["checked"], figures["sampled"], figures["accuracy"]) == (40, 0, None)
    check(rows := sample(45))
    assert audit(picked, rows)["accuracy"] == pytest.approx(8 / 9)


def test_only_the_top_of_an_unfinished_sample_counts(sample, audit):
    rows = sample(90)
    check(row for row in rows if row["text"] in ("The door", "it", "Bo"))
    assert audit(rows)["accuracy"] is None
    check(rows[:60])
    figures = audit(rows)
    assert 60 <= figures["sampled"] < figures["checked"] and "unfinished" in figures["notes"][0]


def test_everything_checked_is_exact(audit, load):
    check(rows := load("all.csv"))
    rows[0]["status"] = "non-referential"
    figures = audit(rows)
    assert figures["accuracy_interval"] == pytest.approx([159 / 180] * 2)
    assert figures["shares"]["old"] == pytest.approx(100 / 179)


def test_a_sample_of_a_corrected_file(corpus, sample, audit, load, run):
    rows = load("all.csv")
    for row in rows:
        row["status"] = {"She": "delete", "The door": "new"}.get(row["text"], row["status"])
    run("correct", corpus, rows.save(), "-o", "one.jsonl")
    check(rows := sample(180, annotated="one.jsonl"))
    figures = audit(rows, annotated="one.jsonl")
    assert figures["confusion"] == [[80, 0, 0, 20], [0, 0, 20, 0], [0, 0, 60, 0]]
    assert figures["notes"] == []


def test_a_sample_of_a_part_does_not_speak_for_the_whole(corpus, sample, audit):
    Path("part.jsonl").write_text("".join(corpus.read_text().splitlines(keepends=True)[:10]))
    check(rows := sample(30, annotated="part.jsonl"))
    figures = audit(rows)
    assert figures["accuracy"] is None and "other documents" in figures["notes"][0]


def test_a_workbook_lacks_the_first_labels(corpus, sample, run):
    check(rows := sample(45))
    run("correct", corpus, rows.save(), "-o", "out.xlsx")
    assert "9 corrected mentions count as unchecked" in run("audit", "out.xlsx").stderr


def test_wrong_calls(corpus, run):
    for arguments, message in [
        (["sample", corpus], "more than the 180 mentions"),
        (["sample", corpus, "-n", 5, "-o", "all.csv"], "already exists"),
        (["sample", corpus, "-n", 5, "-o", "x.jsonl"], "a sample is a table"),
        (["sample", "all.csv", "-n", 5], "lacks the text"),
        (["audit", corpus], "nothing is checked"),
        (["audit", corpus, "--by", "age"], "no column 'age'"),
    ]:
        assert message in run(*arguments, status=2).stderr


def test_a_full_disk_under_a_workbook(corpus):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))

    command = [
        sys.executable,
        "-B",
        "-m",
        "spacy_lfis",
        "correct",
        corpus,
        "all.csv",
        "-o",
        "x.xlsx",
    ]
    result = subprocess.run(command, preexec_fn=limit, capture_output=True, text=True, check=False)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1), result.stderr
    assert "cannot write x.xlsx" in result.stderr and not Path("x.xlsx").exists()


USUAL = [[0.93, 0.04, 0.02, 0.01], [0.15, 0.55, 0.28, 0.02], [0.08, 0.25, 0.64, 0.03]]
GOOD = [[0.995, 0.005, 0, 0], [0.01, 0.97, 0.02, 0], [0, 0.01, 0.99, 0]]


CASES = [
    ((0.5, 0.3, 0.2), USUAL, 300, 1),
    ((0.5, 0.3, 0.2), USUAL, 30, 1),
    ((0.9, 0.02, 0.08), GOOD, 100, 1),
    ((0.5, 0.3, 0.2), USUAL, 1500, 1),
    ((0.5, 0.3, 0.2), USUAL, 300, 0.1),
]


def coverage(shares, rates, size, group, runs):
    """Of the accuracy and each share, for a speaker who has a part ``group`` of 2,000 mentions."""
    chance, covered, own = np.random.default_rng(size), [], int(group * 2000)
    for seed in range(runs):
        predicted = chance.choice(3, 2000, p=shares)
        true = chance.multinomial(1, np.array(rates)[predicted]).argmax(axis=1)
        real = np.bincount(true[:own], minlength=4)[:3]
        truths = np.array([np.mean(predicted[:own] == true[:own]), *(real / real.sum())])
        drawn = [n for n in draw([LABELS[n] for n in predicted], size, seed) if n < own]
        counts = np.zeros((3, 4), int)
        np.add.at(counts, (predicted[drawn], true[drawn]), 1)
        found = estimate(np.bincount(predicted[:own], minlength=3), counts)
        lows, highs = np.array([found["accuracy_interval"], *found["share_intervals"].values()]).T
        covered.append((lows - 1e-6 <= truths) & (truths <= highs + 1e-6))
    return np.mean(covered, axis=0)


@pytest.mark.parametrize("case", CASES)
def test_the_intervals_cover(case):
    """Over 150 runs, true coverage of 95% shows as 89% or more: that is three standard errors."""
    found = coverage(*case, runs=150)
    assert found.min() >= 0.89 and 0.92 <= found.mean() < 1


if __name__ == "__main__":
    for case in CASES:
        print(case[2:], coverage(*case, runs=1000))
