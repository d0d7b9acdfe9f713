"""``annotate`` keeps the corrections of a file that it reads."""

import json
from pathlib import Path

import pytest
from pandas.testing import assert_frame_equal

import spacy_lfis

RELEASED = Path(__file__).parent / "release-0.2"


@pytest.fixture
def corrected_file(table, run):
    def corrected_file(format):
        table.of("Ada")["mine"] = "name"
        table.of("She")["status"] = "new"
        table.of("He")["status"] = "delete"
        table.of("Bo")["checked"] = "x"
        table.of("a house")["text"] = "house"
        run("correct", "story.jsonl", table.save(), "-o", f"one.{format}")
        return f"one.{format}"

    return corrected_file


def mentions(path):
    return spacy_lfis.mention_table(spacy_lfis.read(path)).set_index("text")


@pytest.mark.parametrize("format", ["jsonl", "conllu", "spacy"])
def test_a_corrected_document_keeps_all_its_mentions(corrected_file, run, load, format):
    name = corrected_file(format)
    for output in ("two.jsonl", "two.csv"):
        run("annotate", name, "-o", output)
    assert_frame_equal(mentions("two.jsonl"), mentions(f"one.{format}"))
    again = load("two.csv")
    assert again.of("Ada")["mine"] == "name"
    again.of("She")["status"] = "mediated"
    assert "1 changed" in run("correct", f"one.{format}", again.save()).stderr


def test_another_model_labels_only_what_is_unchecked(corrected_file, run, steady_model):
    run("annotate", corrected_file("jsonl"), "--model", steady_model, "-o", "two.jsonl")
    found = mentions("two.jsonl")
    assert found.status[found.checked].to_dict() == {"house": "new", "She": "new", "Bo": "new"}
    assert not {"He", "a house"} & set(found.index) and found.mine["Ada"] == "name"
    assert found.confidence["The door"] != 0.9


def test_the_last_releases_corrections(run):
    run("annotate", RELEASED / "corrected.jsonl", "-o", "two.jsonl")
    assert_frame_equal(mentions("two.jsonl"), mentions(RELEASED / "corrected.jsonl"))


def test_a_changed_text_is_not_annotated_in_silence(corrected_file, run):
    record = json.loads(Path(corrected_file("jsonl")).read_text())
    Path("one.jsonl").write_text(json.dumps(record | {"text": "So " + record["text"]}))
    assert "corrections cannot be kept" in run("annotate", "one.jsonl", status=1).stderr


@pytest.mark.parametrize(
    "damage", [{"mentions": None}, {"mentions": ["Ada"]}, {"sentences": [{}]}, {"turns": [1]}]
)
def test_a_damaged_record_is_named(corrected_file, run, damage):
    record = json.loads(Path(corrected_file("jsonl")).read_text())
    Path("one.jsonl").write_text(json.dumps(record | damage))
    assert "one.jsonl:1: not a record" in run("annotate", "one.jsonl", status=1).stderr


def test_a_table_made_from_our_conllu_fits_it(run, steady_model):
    Path("talk.txt").write_text("Ann: I bought a house.\n\nBob:  Is the door red?\n")
    run("annotate", "talk.txt", "--speakers", "--model", steady_model, "-o", "talk.conllu")
    run("annotate", "talk.conllu", "--model", steady_model, "-o", "talk.csv")
    assert "0 changed" in run("correct", "talk.conllu", "talk.csv").stderr


def test_a_corrected_document_is_no_turn_of_another(corrected_file, run, steady_model):
    options = ["--speaker-column", "id", "--model", steady_model]
    run("annotate", corrected_file("jsonl"), *options, "-o", "two.jsonl")
    assert mentions("two.jsonl").checked["She"]


def test_conllu_keeps_its_other_columns(story, save, run, load, steady_model):
    story.user_data["fields"] = {"year": 1990}
    run("annotate", save([story], "conllu"), "--model", steady_model, "-o", "two.csv")
    assert load("two.csv")[0]["year"] == "1990"


def test_conllu_that_has_lost_our_comments_keeps_what_was_checked(corrected_file, run):
    lines = Path(corrected_file("conllu")).read_text().splitlines(keepends=True)
    Path("bare.conllu").write_text("".join(one for one in lines if not one.startswith("# lfis")))
    run("annotate", "bare.conllu", "-o", "two.jsonl")
    columns = ["status", "checked", "antecedent"]
    assert_frame_equal(mentions("two.jsonl")[columns], mentions("one.conllu")[columns])


@pytest.mark.parametrize("format", ["jsonl", "conllu", "spacy", "webanno", "xlsx"])
def test_the_limit_on_a_document_holds_for_correct(story, table, save, run, format):
    arguments = [save([story], format), table.save(), "--max-chars", 50]
    assert "--max-chars" in run("correct", *arguments, status=2).stderr
