from pathlib import Path

import openpyxl
import pandas
import pytest

import spacy_lfis


def chains(found):
    return [list(group.index) for _, group in found.groupby("chain", sort=False) if len(group) > 1]


def marked(found):
    return list(found.index[found.corrected])


def test_a_table_that_was_not_edited_changes_nothing(table, corrected):
    corrected(table.save())
    assert Path("out.jsonl").read_text() == Path("story.jsonl").read_text()


@pytest.mark.parametrize("written", ["Mediated ", "MEDIATED", " acc", "mediated\xa0"])
def test_a_changed_label(table, corrected, written):
    table.of("Bo")["status"] = written
    found = corrected(table.save())
    assert (found.status["Bo"], marked(found)) == ("mediated", ["Bo"])
    assert pandas.isna(found.confidence["Bo"]) and found.confidence["He"] == 0.9
    assert ["Bo", "He"] in chains(found)


def test_a_mention_made_new_starts_a_chain_and_takes_its_followers(table, corrected):
    table.of("She")["status"] = "new"
    found = corrected(table.save())
    assert found.loc["She", ["antecedent", "subtype", "distance"]].isna().all()
    assert ["She", "her"] in chains(found) and found.next_mentions["Ada"] == 0


def test_an_earlier_mention_can_become_an_anchor(table, corrected):
    table.of("the house")["status"] = "mediated"
    found = corrected(table.save())
    assert found.antecedent["the house"] == "a house"
    assert found.chain[["a house", "the house"]].is_unique


def test_an_anchor_becomes_the_antecedent_only_where_the_row_shows_it(table, corrected):
    table.of("The door")["status"] = "old"
    found = corrected(table.save())
    assert ["a house", "The door", "it", "the house"] in chains(found)
    assert pandas.isna(found.relation["The door"])
    found = corrected(table.save(columns=["mention", "status"]))
    assert ["The door", "it"] in chains(found) and pandas.isna(found.antecedent["The door"])


@pytest.mark.parametrize(
    "cells",
    [
        {"antecedent_mention": "1"},
        {"antecedent_mention": "1.0", "antecedent": "a house"},
        {"antecedent_start_char": "11", "antecedent_end_char": "18"},
        {"antecedent": "A house"},
        {"antecedent_mention": "1", "antecedent": "", "antecedent_start_char": ""},
        {"chain": "13"},
    ],
)
def test_an_antecedent_is_changed_in_any_of_its_columns(table, corrected, cells):
    table.of("it").update(cells)
    found = corrected(table.save())
    assert ["a house", "it", "the house"] in chains(found) and marked(found) == ["it"]
    derived = ["antecedent", "antecedent_mention", "distance", "distance_words"]
    assert list(found.loc["it", derived]) == ["a house", 1, 2, 6]
    assert found.previous_mentions["the house"] == 2


@pytest.mark.parametrize("column", ["antecedent", "antecedent_mention", "antecedent_end_char"])
def test_emptying_one_column_removes_the_antecedent(table, corrected, column):
    table.of("He")[column] = ""
    assert corrected(table.save()).chain[["Bo", "He"]].is_unique


def test_split_antecedents(table, corrected):
    table.of("her")["antecedent_mention"] = "3 + 5"
    corrected(table.save())
    (doc,) = spacy_lfis.read("out.jsonl")
    parts = doc.spans["information_status"][8]._.status.antecedents
    assert [part.text for part in parts] == ["She", "Bo"]


@pytest.mark.parametrize(
    "cells", [{"start_char": "13"}, {"text": "house"}, {"start_char": "12", "text": "house"}]
)
def test_a_moved_boundary_keeps_its_links(table, corrected, cells):
    table.of("a house").update(cells)
    found = corrected(table.save())
    assert list(found.loc["house", ["start_char", "determiner", "length"]]) == [13, "bare", 1]
    assert list(found.antecedent[["The door", "the house"]]) == ["house", "house"]
    assert marked(found) == ["house"]


def test_a_chain_closes_over_a_deleted_row(table, corrected):
    table.remove(table.of("She"))
    table.of("a house")["status"] = "Delete"
    found = corrected(table.save(), "--delete-missing")
    assert (found.antecedent["her"], found.distance["her"]) == ("Ada", 4)
    assert found.antecedent[["The door", "the house"]].isna().all()
    assert list(found.mention) == list(range(7)) and not marked(found)


@pytest.mark.parametrize(
    "cells",
    [{"text": "red"}, {"start_char": "33", "end_char": "36"}, {"text": "red", "sentence": 1}],
)
def test_an_added_row(table, corrected, cells):
    table.append({**cells, "status": "new", "mention": "50"})
    table.of("it")["antecedent_mention"] = "50"
    found = corrected(table.save())
    assert list(found.loc["red", ["mention", "sentence", "np_type"]]) == [3, 1, "other"]
    assert ["red", "it"] in chains(found) and marked(found) == ["red", "it"]


def test_a_row_added_by_copying_another(table, corrected):
    table.insert(0, table.of("She") | {"start_char": 33, "end_char": 36, "text": "red"})
    table[0]["status"] = "new"
    found = corrected(table.save())
    assert found.loc["red", ["antecedent", "subtype"]].isna().all()
    assert (found.antecedent["her"], marked(found)) == ("She", ["red"])


def test_a_sample_of_the_rows(table, corrected, run):
    table[:] = [table.of("Bo") | {"status": "mediated"}]
    found = corrected(table.save(columns=["mention", "status"]), "--partial")
    assert (len(found), marked(found), len(chains(found))) == (9, ["Bo"], 4)
    assert "0 deleted" in run("correct", "story.jsonl", "edits.csv").stderr
    assert "8 deleted" in run("correct", "story.jsonl", "edits.csv", "--delete-missing").stderr


def test_the_viewers_columns_and_non_referential(table, corrected):
    table.of("it")["status"] = "non-referential"
    columns = ["document", "start_char", "end_char", "text", "status"]
    found = corrected(table.save(columns=columns, encoding="utf-8-sig"))
    assert "it" not in found.index and found.antecedent["her"] == "She"
    (doc,) = spacy_lfis.read("out.jsonl")
    assert [span.text for span in doc.spans["non_referential"]] == ["it"]


@pytest.mark.parametrize(
    "dialect", [{"delimiter": ";", "encoding": "cp1252"}, {"delimiter": "\t", "encoding": "utf-16"}]
)
def test_a_table_as_spreadsheets_save_it(table, corrected, dialect):
    table.of("Bo")["status"] = "Mediated"
    rows = [{k.upper().replace("_", " "): v or "NA" for k, v in row.items()} for row in table]
    table[:] = [*reversed(rows), {}]
    path = Path(table.save(**dialect))
    path.write_text(
        "Checked in café\n\n" + path.read_text(dialect["encoding"]), dialect["encoding"]
    )
    assert marked(corrected(path)) == ["Bo"]


def test_an_edited_workbook(story, table, save, corrected):
    book = openpyxl.load_workbook(save([story], "xlsx"))
    sheet = book.active
    sheet.cell(7, [cell.value for cell in sheet[1]].index("status") + 1, "Mediated ")
    sheet.delete_rows(10)
    book.save("edits.xlsx")
    found = corrected("edits.xlsx")
    assert (marked(found), len(found)) == (["Bo"], 9)


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ({"status": "medaited"}, "'medaited' is not a status"),
        ({"status": ""}, "its status is empty"),
        ({"text": "the moon"}, "characters 50 to 52 are 'it', not 'the moon'"),
        ({"start_char": "900", "end_char": "902"}, "characters 900 to 902 are no stretch"),
        ({"start_char": "45"}, "inside a word"),
        ({"start_char": "five"}, "start_char is 'five'"),
        ({"start_char": "0", "end_char": "3", "text": "Ada"}, "the same words as line 2"),
        ({"start_char": "", "end_char": "", "sentence": "", "text": "house"}, "more than once"),
        ({"document": "fable"}, "no document 'fable'"),
        ({"antecedent_mention": "4"}, "its own antecedent"),
        ({"antecedent_mention": "6"}, "comes after it"),
        ({"antecedent_mention": "77"}, "no row has that number"),
        ({"antecedent_mention": "1", "antecedent": "Ada"}, "is not the one numbered"),
        ({"antecedent_mention": "1", "status": "new"}, "a new NP has no antecedent"),
        ({"relation": "cousin"}, "'cousin' is not a relation"),
    ],
)
def test_a_row_that_does_not_fit_is_named_and_nothing_is_written(table, run, cells, message):
    table.of("it").update(cells)
    Path("out.jsonl").write_text("as it was")
    error = run(
        "correct", "story.jsonl", table.save(), "-o", "out.jsonl", "--force", status=2
    ).stderr
    assert "edits.csv, line 6: " in error and message in error and error.count(", line ") == 1
    assert Path("out.jsonl").read_text() == "as it was"


def test_an_edit_to_a_derived_column_gets_a_note(table, run):
    assert "note" not in run("correct", "story.jsonl", table.save()).stderr
    table.of("Bo")["animacy"] = "animate"
    assert "animacy is derived" in run("correct", "story.jsonl", table.save()).stderr


def test_text_that_a_spreadsheet_has_rewritten(nlp, save, corrected):
    doc = nlp("Zoë paid 50% for the café.")
    doc.spans["information_status"] = [
        doc.char_span(*extent, "new") for extent in [(0, 3), (9, 12), (17, 25)]
    ]
    doc.user_data["id"] = "z"
    save([doc], "jsonl")
    rows = "start_char,end_char,text,status\n0,3,Zo?,old\n9,12,0.5,new\n17,25,cafe\u0301,new\n"
    Path("edits.csv").write_text(rows, "utf-8")
    assert corrected("edits.csv").status.to_dict() == {"Zoë": "old", "50%": "new", "café": "new"}


def test_wrong_calls(table, run):
    table.save()
    Path("story.csv").chmod(0o444)
    Path("notes.txt").write_text("Nothing here.")
    for arguments, message in [
        (["story.jsonl", "notes.txt", "-o", "out.jsonl"], "not a mention table"),
        (["story.csv", "edits.csv", "-o", "out.jsonl"], "lacks the text"),
        (["story.jsonl", "absent.csv"], "does not exist"),
        (["story.jsonl", "edits.csv", "-o", "out.docx"], "give --format"),
        (["story.jsonl", "edits.csv", "-o", "out.txt"], "keeps no corrections"),
        (["story.jsonl", "edits.csv", "-o", "out.xlsx.gz"], "leave out .gz"),
        (["story.jsonl", "edits.csv", "-o", "notes.txt"], "already exists"),
        (["story.jsonl", "edits.csv", "-o", "story.jsonl"], "already exists"),
        (["story.jsonl", "edits.csv", "-o", "edits.csv"], "overwrite the input"),
        (["story.jsonl", "edits.csv", "-o", "absent/out.csv"], "does not exist"),
        (["story.jsonl", "edits.csv", "-o", "story.csv"], "it is read-only"),
    ]:
        assert message in run("correct", *arguments, status=2).stderr


def test_several_documents_and_ids_that_a_spreadsheet_changed(story, table, save, corrected):
    other = story.copy()
    story.user_data["id"], other.user_data["id"] = "007", "008"
    save([story, other], "jsonl")
    for row in table:
        row["document"] = "8"
    table.of("Bo")["status"] = "old"
    found = corrected(table.save())
    assert (len(found), list(found.document[found.corrected])) == (18, ["008"])


@pytest.mark.parametrize("format", ["conllu", "spacy"])
def test_other_annotated_files(story, table, save, corrected, format):
    table.of("Bo")["status"] = "mediated"
    assert marked(corrected(table.save(), annotated=save([story], format))) == ["Bo"]


@pytest.mark.parametrize(
    ("format", "changes"),
    [
        (
            "webanno",
            {
                "\tBo\tnew[": "\tBo\tmediated[",
                "coref\t5-3[9_4]": "_\t_",
                "coref\t3-1[4_1]": "coref|coref\t3-1[4_1]|5-3[9_1]",
            },
        ),
        (
            "conllu",
            {
                "e4--1-infstat:new": "e4--1-infstat:acc",
                "e1--1-infstat:old,subtype:ident)|Sp": "e2--1-infstat:old,subtype:ident)|Sp",
            },
        ),
    ],
)
def test_an_annotation_tools_export(story, table, save, corrected, format, changes):
    path = save([story], format)
    assert not marked(corrected(path))
    content = path.read_text()
    for old, new in changes.items():
        assert content.count(old) == 1
        content = content.replace(old, new)
    path.write_text(content)
    found = corrected(path)
    assert (found.status["Bo"], marked(found)) == ("mediated", ["Bo", "her"])
    assert found.antecedent["her"] == ("Ada" if format == "webanno" else "the house")


def test_an_export_of_another_text_is_refused(story, table, save, run):
    path = save([story], "webanno")
    path.write_text(path.read_text().replace("red", "big"))
    assert "'big." in run("correct", "story.jsonl", path, status=2).stderr
