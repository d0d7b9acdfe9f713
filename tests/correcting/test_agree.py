import json
from copy import deepcopy
from itertools import pairwise

import pytest
from sklearn.metrics import cohen_kappa_score


@pytest.fixture
def agree(run):
    return lambda *files: json.loads(run("agree", *files, "--json").stdout)


def test_every_format_holds_the_same_labelling(story, save, agree):
    formats = ["csv", "jsonl", "conllu", "webanno", "xlsx", "spacy", "tsv", "parquet"]
    for first, second in pairwise(save([story], format) for format in formats):
        figures = agree(first, second)
        assert [figures[key] for key in ("kappa", "mention_f", "link_f", "anchor_f")] == [1] * 4
        assert figures["disagreements"] == []


def test_the_figures_and_the_disagreements(table, agree, run):
    first = [row["status"] for row in table[:-1]]
    table.of("Bo")["status"] = "Mediated "
    table.of("it")["antecedent_mention"] = "1"
    table.remove(table.of("her"))
    figures = agree("story.jsonl", table.save())
    second = [row["status"].strip().lower() for row in table]
    assert figures["kappa"] == pytest.approx(cohen_kappa_score(first, second))
    assert figures["confusion"] == [[4, 0, 0], [0, 1, 0], [0, 1, 2]]
    assert figures["mention_f"] == pytest.approx(2 * 8 / (9 + 8))
    # Of five links and four, both have She, the house and He.
    assert figures["link_f"] == pytest.approx(2 * 3 / (5 + 4))
    assert [(one["text"], one["kind"]) for one in figures["disagreements"]] == [
        ("it", "antecedent"),
        ("Bo", "status"),
        ("the house", "antecedent"),
        ("her", "mention"),
    ]
    reverse = agree("edits.csv", "story.csv")
    assert all(reverse[key] == figures[key] for key in ("kappa", "mention_f", "link_f"))
    assert (
        "story: 'Bo' at 54, status: new | mediated" in run("agree", "story.csv", "edits.csv").stdout
    )


def test_a_table_alone_means_what_correct_makes_of_it(table, run, agree):
    table.of("She")["status"] = "new"
    table.of("it").update(antecedent_start_char=11, antecedent_end_char=18)
    table.of("The door")["status"] = "old"
    table.of("He")["antecedent_mention"] = ""
    run("correct", "story.jsonl", table.save(), "-o", "out.jsonl")
    assert agree("edits.csv", "out.jsonl")["disagreements"] == []


def test_split_antecedents_survive_each_format(table, run, agree):
    table.of("her")["antecedent_mention"] = "3+5"
    for row in table:
        row["checked"] = "x"
    names = ["out.jsonl", "out.csv", "out.conllu"]
    for name in names:
        run("correct", "story.jsonl", table.save(), "-o", name)
    for first, second in pairwise(names):
        figures = agree(first, second)
        assert (figures["counts"]["shared_links"], figures["disagreements"]) == (5, [])


def test_documents_pair_by_id_or_text(story, nlp, save, run, agree):
    other, renamed = nlp("A fox slept."), story.copy()
    other.user_data["id"], renamed.user_data["id"] = "fox", "copy"
    save([story, other], "jsonl")
    result = run("agree", "story.jsonl", save([renamed], "webanno"), "--json")
    assert json.loads(result.stdout)["kappa"] == 1 and "'fox'" in result.stderr
    error = run("agree", "story.jsonl", save([renamed], "csv"), status=2).stderr
    assert "no document in common" in error


def test_a_folder_is_refused(story, save, run):
    assert "is a folder" in run("agree", save([story], "jsonl"), ".", status=2).stderr


@pytest.mark.parametrize("format", ["csv", "jsonl", "conllu", "xlsx"])
def test_only_what_both_have_checked_counts(table, run, agree, format):
    ann, bob = deepcopy(table), deepcopy(table)
    for phrase in ("Ada", "a house", "She", "it", "Bo"):
        ann.of(phrase)["checked"] = "x"
    for phrase in ("a house", "She", "He", "her"):
        bob.of(phrase)["checked"] = "TRUE"
    bob.of("Bo")["status"], bob.of("it")["antecedent_mention"] = "mediated", "1"
    names = [ann.save("ann.csv"), bob.save("bob.csv")]
    if format != "csv":
        for name in names:
            run("correct", "story.jsonl", name, "-o", f"{name}.{format}")
        names = [f"{name}.{format}" for name in names]
    figures = agree(*names)
    assert figures["confusion"] == [[2, 0, 0], [0, 0, 0], [0, 1, 1]]
    assert (figures["mention_f"], figures["link_f"]) == (1, 0.5)
    found = [(one["text"], one["kind"]) for one in figures["disagreements"]]
    assert found == [("it", "antecedent"), ("Bo", "status")]


def test_nothing_checked_by_both(table, run):
    ann, bob = deepcopy(table), deepcopy(table)
    ann.of("Ada")["checked"] = bob.of("Bo")["checked"] = "x"
    error = run("agree", ann.save("ann.csv"), bob.save("bob.csv"), status=2).stderr
    assert "No mention is checked in both" in error
