"""An edit is a difference from what was shown, so tables can be combined and repeated."""

import json
import random
import shutil
from copy import deepcopy
from itertools import permutations
from pathlib import Path

import openpyxl
import pandas
import pytest

import spacy_lfis
from spacy_lfis.corpora.labelled import read_labelled
from spacy_lfis.doc.marks import Mark
from spacy_lfis.doc.revision import current_marks
from spacy_lfis.formats.mentions.files import annotated
from spacy_lfis.formats.mentions.merging import Merger
from spacy_lfis.formats.words import english

RELEASED = Path(__file__).parent / "release-0.2"
"""Written by that release. Never write them again."""


def edited(table, name, **rows):
    copy = deepcopy(table)
    for phrase, cells in rows.items():
        copy.of(phrase.replace("_", " ")).update(cells)
    return copy.save(name)


def marked(found, column="corrected"):
    return list(found.index[found[column]])


@pytest.fixture
def in_turn(run):
    def in_turn(*names, start="story.jsonl", status=0):
        shutil.copy(start, "out.jsonl")
        for name in names:
            code = status if name is names[-1] else 0
            result = run("correct", "out.jsonl", name, "-o", "out.jsonl", "--force", status=code)
        return result.stderr if status else Path("out.jsonl").read_text()

    return in_turn


@pytest.mark.parametrize("has_shown", [True, False])
def test_any_order_twice_or_at_once(table, run, in_turn, has_shown):
    for row in table if not has_shown else ():
        del row["shown"]
    names = [
        edited(table, "a.csv", She={"status": "delete"}, a_house={"text": "house"}),
        edited(table, "b.csv", her={"status": "mediated"}, it={"antecedent_mention": 1}),
        edited(table, "c.csv", Bo={"checked": "x"}, He={"status": "new"}),
    ]
    expected = run("correct", "story.jsonl", *names).stdout
    assert {in_turn(*order) for order in [*permutations(names), names * 2]} == {expected}
    found = spacy_lfis.mention_table(spacy_lfis.read("out.jsonl")).set_index("text")
    assert marked(found) == ["house", "it", "He", "her"]
    assert marked(found, "checked") == ["house", "it", "Bo", "He", "her"]
    assert list(found.antecedent[["it", "her"]]) == ["house", "Ada"]


@pytest.mark.parametrize(
    ("first", "second", "cell"),
    [
        ({"status": "new"}, {"status": "mediated"}, "status"),
        ({"status": "delete"}, {"status": "mediated"}, "status"),
        ({"status": "new"}, {"antecedent": "Ada"}, "antecedent"),
        ({"antecedent": "Bo"}, {"antecedent_mention": 0}, "antecedent"),
        ({"text": "house"}, {"text": "liked the house"}, "text"),
        ({"subtype": "event"}, {"subtype": "general"}, "subtype"),
    ],
)
def test_two_edits_of_one_cell(table, run, in_turn, first, second, cell):
    names = edited(table, "a.csv", the_house=first), edited(table, "b.csv", the_house=second)
    for one, other in permutations(names):
        error = run("correct", "story.jsonl", one, other, status=2).stderr
        assert f"{other}, line 8: conflict: the {cell} of 'the house'" in error
        assert f"{one}, line 8" in error
    assert "conflict" in in_turn(*names, status=2)
    run("correct", "story.jsonl", *names, "--overrule")


def test_a_change_counts_over_a_confirmation(table, run):
    names = edited(table, "a.csv", Bo={"checked": 1}), edited(table, "b.csv", Bo={"status": "old"})
    first, second = (run("correct", "story.jsonl", *order) for order in permutations(names))
    assert first.stdout == second.stdout
    assert all("confirmed 'Bo' and another changed it" in one.stderr for one in (first, second))


@pytest.mark.parametrize("annotated_file", ["story.jsonl", "one.jsonl"])
def test_a_second_round(table, run, load, corrected, annotated_file):
    edited(table, "a.csv", Bo={"status": "old"}, He={"status": "new"}, a_house={"text": "house"})
    for name in ("one.jsonl", "one.csv"):
        run("correct", "story.jsonl", "a.csv", "-o", name)
    edited(load("one.csv"), "b.csv", Bo={"status": "new"}, it={"antecedent": "house"})
    found = corrected("b.csv", annotated=annotated_file)
    assert marked(found) == ["house", "it", "He"] and found.checked["Bo"]
    assert (found.status["Bo"], found.antecedent["it"]) == ("new", "house")


def test_numbers_mean_the_rows_that_were_shown(table, run, load, corrected):
    edited(table, "a.csv", a_house={"status": "delete"})
    for name in ("one.jsonl", "one.csv"):
        run("correct", "story.jsonl", "a.csv", "-o", name)
    for shown, expected in ((table, "The door"), (load("one.csv"), "She")):
        shown[:] = [shown.of("her") | {"antecedent_mention": 2}]
        assert corrected(shown.save(), annotated="one.jsonl").antecedent["her"] == expected


def test_rows_as_an_annotators_tool_saves_them(table, corrected):
    columns = "start_char end_char status subtype antecedent_start_char antecedent_end_char"
    cells = {
        "Ada": {"checked": "yes"},
        "a house": {"start_char": 13},
        "The door": {"antecedent_start_char": "none", "subtype": "general"},
        "it": {"antecedent_start_char": "13+20", "antecedent_end_char": "18+28"},
        "She": {
            "status": "mediated",
            "subtype": "ident",
            "antecedent_start_char": 0,
            "antecedent_end_char": 3,
        },
        "Bo": {"status": "delete"},
        "the house": {"checked": "yes"},
    }
    kept = ("start_char", "end_char", "status", "shown")
    table[:] = [{name: table.of(text)[name] for name in kept} | cells[text] for text in cells]
    table.append({"start_char": 33, "end_char": 36, "status": "new"})
    found = corrected(table.save(columns=[*columns.split(), "checked", "edit", "shown"]))
    assert marked(found) == ["house", "The door", "red", "She", "it"] and "edit" not in found
    assert marked(found, "checked") == ["Ada", *marked(found), "the house"]
    assert found.subtype["She"] == "ident"
    assert found.antecedent.dropna().to_dict() == {
        "She": "Ada",
        "it": "house. The door",
        "the house": "house",
        "her": "She",
    }


@pytest.mark.parametrize("format", ["jsonl", "conllu", "spacy", "xlsx", "webanno"])
def test_the_flag_survives_every_format(table, run, format):
    edited(table, "a.csv", Bo={"checked": "✓"}, She={"status": "new"})
    run("correct", "story.jsonl", "a.csv", "-o", f"out.{format}", "--format", format)
    found = spacy_lfis.mention_table(spacy_lfis.read(f"out.{format}")).set_index("text")
    assert marked(found, "checked") == ["She", "Bo"]
    (doc,) = read_labelled(Path(f"out.{format}"), english().vocab)
    group = doc.spans["information_status"]
    assert [span.text for span in group if span.label_ != "undefined"] == ["She", "Bo"]
    assert group.attrs["partial"]


@pytest.mark.parametrize("format", ["jsonl", "conllu", "spacy"])
def test_own_columns_and_deletions_outlast_a_second_table(table, run, load, format):
    for row in table:
        row["My code"] = "=a" if row["text"] == "Bo" else ""
    edited(table, "a.csv", He={"status": "delete"})
    run("correct", "story.jsonl", "a.csv", "-o", f"one.{format}")
    run("correct", f"one.{format}", "story.csv", "-o", "two.csv")
    second = load("two.csv")
    assert [row["My code"] for row in second] == [""] * 5 + ["'=a", "", ""]
    edited(second, "b.csv", Bo={"My code": ""}, Ada={"My code": "-"})
    run("correct", f"one.{format}", "b.csv", "-o", "three.jsonl")
    found = spacy_lfis.mention_table(spacy_lfis.read("three.jsonl")).set_index("text")
    assert found["My code"].dropna().to_dict() == {"Ada": "-"}


def test_an_export_is_a_difference_too(story, table, save, run, corrected):
    export = save([story], "webanno")
    export.write_text(export.read_text().replace("\tBo\tnew[", "\tBo\tmediated["))
    assert "Coref|kind|" in export.read_text()
    run("correct", "story.jsonl", edited(table, "a.csv", She={"status": "new"}), "-o", "one.jsonl")
    assert marked(corrected(export, annotated="one.jsonl")) == ["She", "Bo"]
    run("correct", "one.jsonl", "a.csv", "--format", "webanno", "-o", "two.tsv")
    Path("two.tsv").write_text(Path("two.tsv").read_text().replace("\tShe\tnew[", "\tShe\tacc["))
    assert corrected("two.tsv", annotated="one.jsonl").status["She"] == "mediated"


@pytest.mark.parametrize("format", ["webanno", "conllu", "jsonl"])
def test_two_peoples_corrected_files_do_not_undo_each_other(table, run, corrected, format):
    edited(table, "a.csv", Bo={"status": "old"})
    edited(table, "b.csv", Bo={"checked": "x"}, She={"status": "new"})
    run("correct", "story.jsonl", "a.csv", "-o", "ann.jsonl")
    run("correct", "story.jsonl", "b.csv", "-o", "bob", "--format", format)
    assert marked(corrected("bob", annotated="ann.jsonl")) == ["She", "Bo"]


@pytest.mark.parametrize("format", ["conllu", "jsonl", "spacy"])
def test_a_corrected_file_brings_all_that_its_table_did(table, run, load, format):
    run("sample", "story.jsonl", "-n", 9, "-o", "sample.csv")
    sample = load("sample.csv")
    for row in sample:
        row |= {"checked": "x", "note": "a name" * (row["text"] == "Bo")}
    edited(sample, "a.csv", it={"status": "non-referential"}, He={"status": "undefined"})
    run("correct", "story.jsonl", "a.csv", "-o", f"bob.{format}")
    through_file = run("correct", "story.jsonl", f"bob.{format}").stdout
    assert through_file == run("correct", "story.jsonl", "a.csv").stdout
    assert '"column:note"' in through_file and '"draw:' in through_file


def test_another_annotations_table_is_refused(story, table, save, run):
    other = annotated(story.copy(), [Mark(0, 3, "mediated", 0)])
    error = run("correct", save([other], "jsonl", "other.jsonl"), "story.csv", status=2).stderr
    assert "another annotation of 'story'" in error
    error = run("correct", "other.jsonl", save([story], "webanno"), status=2).stderr
    assert "another annotation of 'story'" in error


def test_json_lines_count_as_edits_only_of_their_own_annotation(table, run, corrected):
    content = Path("story.jsonl").read_text().replace('"status":"mediated"', '"status":"new"')
    Path("edited.jsonl").write_text(content)
    assert marked(corrected("edited.jsonl")) == ["The door"]
    Path("other.jsonl").write_text(content.replace('"confidence":0.9', '"confidence":0.8'))
    assert "another annotation" in run("correct", "story.jsonl", "other.jsonl", status=2).stderr


def test_documents_that_share_an_id(story, nlp, save, load, corrected):
    other = nlp("A fox slept.")
    other.user_data["id"] = "story"
    save([other, story], "jsonl")
    found = corrected(edited(load(save([other, story], "csv")), "a.csv", Bo={"status": "old"}))
    assert marked(found) == ["Bo"]


@pytest.mark.parametrize("word", ["NA", "None", "nan"])
def test_a_phrase_that_is_spelled_like_a_missing_value(parser, save, corrected, word):
    size = len(word)
    marks = [Mark(0, size, "new", 0), Mark(size + 10, size + 12, "old", 0, ((0, size),))]
    doc = annotated(parser(f"{word} is big , it grew."), marks)
    doc.user_data["id"] = word
    save([doc], "jsonl")
    pandas.read_csv(save([doc], "csv")).to_csv("pandas.csv")
    for name in ("story.csv", "pandas.csv", save([doc], "xlsx")):
        corrected(name)
        assert Path("out.jsonl").read_text() == Path("story.jsonl").read_text()


@pytest.mark.parametrize("has_shown", [True, False])
def test_a_table_that_has_been_through_excel_and_r(story, nlp, save, load, corrected, has_shown):
    other = nlp("A fox slept.")
    other.user_data["id"] = "2021-03-03"
    story.user_data |= {"id": "2021-03-04", "fields": {"Birth year": "1990"}}
    save([other, story], "jsonl")
    table = load(save([story], "csv"))
    for row in table:
        row |= {"document": "4-Mar", "Birth.year": "1990", "shown": row["shown"] * has_shown}
    table.of("Bo")["status"] = "old"
    table.append({"document": "Total", "start_char": 412, "end_char": 454})
    found = corrected(table.save())
    assert marked(found) == ["Bo"] and "Birth.year" not in found


@pytest.mark.parametrize("format", ["xlsx", "webanno"])
def test_an_annotated_file_without_trees(story, table, save, corrected, format):
    edits = edited(table, "a.csv", Bo={"status": "old"})
    assert marked(corrected(edits, annotated=save([story], format))) == ["Bo"]


def test_random_tables_commute_or_are_refused_in_either_order(table):
    chance, applied = random.Random(0), 0
    choices = {
        "status": ["old", "mediated", "new", "delete", "non-referential", "undefined"],
        "antecedent_mention": ["", "0", "1", "2", "0+1"],
        "subtype": ["", "general"],
        "chain": ["0", "13", "99"],
        "checked": ["x"],
        "start_char": ["13"],
    }

    def result(*names):
        correction = Merger(Path("story.jsonl"))
        try:
            for name in names:
                correction.apply(Path(name))
        except spacy_lfis.LfisError:
            return None
        ((_, _, doc),) = correction.documents()
        marks = current_marks(doc)
        assert {link for m in marks for link in m.antecedents} <= {m.extent for m in marks}
        return marks

    for _ in range(40):
        for name in ("a.csv", "b.csv"):
            copy = deepcopy(table)
            for column in chance.choices(list(choices), [5, 3, 1, 1, 1, 1], k=2):
                row = copy[1] if column == "start_char" else chance.choice(copy[2:])
                row[column] = chance.choice(choices[column])
            copy[:] = [
                {k: v for k, v in row.items() if k in (*choices, "end_char", "mention", "shown")}
                for row in copy
            ]
            copy.save(name)
        applied += (expected := result("a.csv", "b.csv")) is not None
        assert result("b.csv", "a.csv", "b.csv") == expected
    assert applied > 20


def released(name):
    return RELEASED / f"talk.{name}"


@pytest.mark.parametrize("annotated_file", ["jsonl", "conllu", "spacy"])
@pytest.mark.parametrize("edits", ["csv", "xlsx", "webanno"])
def test_what_the_last_release_wrote_opens_whole(run, annotated_file, edits):
    result = run("correct", released(annotated_file), released(edits))
    assert result.stderr == "Mentions: 0 changed, 0 added, 0 deleted, 0 confirmed\n"
    then, now = json.loads(released("jsonl").read_text()), json.loads(result.stdout)
    assert [{key: one[key] for key in then["mentions"][0]} for one in now["mentions"]] == then[
        "mentions"
    ]


def test_its_table_workbook_and_viewer_edits_apply_together(load, run, in_turn):
    edited(load(released("csv")), "a.csv", That={"antecedent": "The roof"})
    book = openpyxl.load_workbook(released("xlsx"))
    book.active["P3"] = "mediated"
    book.active.delete_rows(5, 3)
    book.save("b.xlsx")
    in_turn("a.csv", RELEASED / "edits.csv", "b.xlsx", "a.csv", start=released("jsonl"))
    found = spacy_lfis.mention_table(spacy_lfis.read("out.jsonl")).set_index("text")
    assert (marked(found), len(found)) == (["a house", "a taxi", "That"], 17)
    assert list(found.loc["That", ["subtype", "antecedent"]]) == ["ident", "The roof"]


def test_a_column_added_to_its_viewer_edits_erases_nothing(load, corrected):
    table = load(RELEASED / "edits.csv")
    for row in table:
        row["antecedent"] = "The door" if row["text"] == "it" else ""
    found = corrected(table.save(), annotated=released("jsonl"))
    assert marked(found) == ["it", "a taxi"] and found.antecedent["she"] == "My sister"


@pytest.mark.parametrize(
    ("annotated_file", "edits", "message"),
    [
        ("plain.jsonl", "edits.csv", "another annotation"),
        ("plain.jsonl", "talk.csv", "another annotation"),
        ("talk.jsonl", "gum.csv", "another annotation"),
        ("corrected.jsonl", "talk.csv", "all the tables at once"),
    ],
)
def test_its_tables_of_another_annotation_are_refused(run, annotated_file, edits, message):
    assert message in run("correct", RELEASED / annotated_file, RELEASED / edits, status=2).stderr
