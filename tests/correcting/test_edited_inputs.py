"""A workbook or a WebAnno file that someone has edited gives every command what `correct` would."""

import json
import random
from pathlib import Path

import openpyxl
import pytest
from pandas.testing import assert_frame_equal

import spacy_lfis

RELEASED = Path(__file__).parent / "release-0.2"
TALK = (
    "[00:05] Ann: I bought a house. The door was red, so my sister painted it.\n"
    "[00:09] Bo: Did she like the house? A nurse met a pilot there. They shared a taxi.\n"
)
LINKS = ["speaker", "start_char", "end_char", "status", "subtype", "relation", "antecedent"]
LINKS += ["previous_mentions", "next_mentions"]
WHOLE = [*LINKS, "document", "checked", "corrected", "confidence", "turn_start"]


class Book:
    """Edited as a person would in Excel."""

    def __init__(self, path):
        self.book = openpyxl.load_workbook(path)
        self.sheet = self.book.active
        self.names = [cell.value for cell in self.sheet[1]]

    def row(self, text):
        column = self.names.index("text")
        return next(row[0].row for row in self.sheet.iter_rows() if row[column].value == text)

    def set(self, phrase, **cells):
        row = self.row(phrase) if phrase else self.sheet.max_row + 1
        for name, value in cells.items():
            if name not in self.names:
                self.names.append(name)
                self.sheet.cell(1, len(self.names), name)
            self.sheet.cell(row, self.names.index(name) + 1).value = value
        return self

    def save(self, name="edits.xlsx"):
        self.book.save(name)
        return name


def mentions(path, columns=WHOLE):
    return spacy_lfis.mention_table(spacy_lfis.read(path))[columns]


@pytest.fixture
def annotate(run, steady_model):
    """With ``other``, by a model that is not the file's, and that nobody names."""

    def annotate(path, *options, output="again.jsonl", other=False, status=0):
        model = () if other else ("--model", steady_model)
        return run("annotate", path, "-o", output, "--force", *model, *options, status=status)

    return annotate


@pytest.fixture
def book(story, save, run):
    story.user_data["fields"] = {"year": "1990"}
    run("correct", save([story], "jsonl"), save([story], "csv"), "-o", "story.xlsx")
    book = Book("story.xlsx")
    book.set("Ada", mine="a name").set("Bo", checked="yes").set("She", status="new")
    book.set("He", status="delete").set("it", antecedent="a house", subtype="general")
    book.set("the house", text="house").set("her", status="non-referential")
    return book.set(None, text="red", status="mediated")


@pytest.mark.parametrize("is_corrected", [False, True])
def test_a_workbook_keeps_every_kind_of_edit(book, run, annotate, load, is_corrected):
    book.sheet.row_dimensions[book.row("She")].hidden = True
    for output in ("right.jsonl", "right.xlsx"):
        run("correct", "story.jsonl", book.save(), "-o", output)
    name = "right.xlsx" if is_corrected else "edits.xlsx"
    assert "note" not in annotate(name, other=True).stderr
    columns = [*LINKS, "checked", "corrected", "year", "mine"]
    assert_frame_equal(mentions("again.jsonl", columns), mentions("right.jsonl", columns))
    record = json.loads(Path("again.jsonl").read_text())
    assert [one["text"] for one in record["non_referential"]] == ["her"]
    assert record["year"] == "1990"
    annotate(name, output="again.csv", other=True)
    assert load("again.csv").of("Ada")["mine"] == "a name"
    assert "0 changed, 0 added, 0 deleted" in run("correct", "again.jsonl", "edits.xlsx").stderr


@pytest.mark.parametrize("is_corrected", [False, True])
def test_a_named_model_labels_only_a_workbooks_unchecked_rows(book, run, annotate, is_corrected):
    run("correct", "story.jsonl", book.save(), "-o", "right.xlsx")
    annotate("right.xlsx" if is_corrected else "edits.xlsx")
    found = mentions("again.jsonl", ["text", *WHOLE]).set_index("text")
    assert list(found.index[found.checked]) == ["red", "She", "it", "Bo", "house"]
    assert not {"He", "her", "the house"} & set(found.index)
    assert found.confidence["The door"] != 0.9 and found.antecedent["it"] == "a house"


def test_a_corrected_workbook_brings_its_deletions_as_edits(book, run):
    for output in ("right.jsonl", "right.xlsx"):
        run("correct", "story.jsonl", book.save(), "-o", output)
    assert "note" not in run("correct", "story.jsonl", "right.xlsx", "-o", "two.jsonl").stderr
    assert_frame_equal(mentions("two.jsonl"), mentions("right.jsonl"))


def test_random_edits_and_missing_rows_give_what_correct_gives(run, annotate):
    Path("talk.txt").write_text(TALK)
    for output in ("talk.jsonl", "talk.xlsx"):
        annotate("talk.txt", "--speakers", output=output)
    chance = random.Random(0)
    edits = [{"status": word} for word in ("old", "mediated", "new", "delete", "non-referential")]
    edits += [{"checked": "x"}, {"antecedent_mention": 1, "status": "old"}]
    for _ in range(6):
        book = Book("talk.xlsx")
        phrases = chance.sample(list(mentions("talk.jsonl", "text"))[2:], 4)
        book.sheet.delete_rows(book.row(phrases.pop()))
        for phrase in phrases:
            book.set(phrase, **chance.choice(edits))
        run("correct", "talk.jsonl", book.save(), "-o", "right.jsonl", "--force")
        annotate("edits.xlsx")
        assert_frame_equal(mentions("again.jsonl"), mentions("right.jsonl"))


def test_a_document_with_no_row_left_is_annotated_anew(story, save, annotate):
    book = Book(save([story], "xlsx"))
    book.sheet.delete_rows(2, 9)
    annotate(book.set(None, document="story", text="red", status="old").save(), other=True)
    found = mentions("again.jsonl", ["text", "checked"]).set_index("text").checked
    assert found["red"] and not found["Ada"]


def test_a_speaker_is_changed_on_the_sheet_of_sentences(annotate):
    Path("talk.txt").write_text(TALK)
    annotate("talk.txt", "--speakers", output="talk.xlsx")
    book = Book("talk.xlsx")
    book.book["sentences"]["D6"] = "Cy"
    annotate(book.save())
    found = mentions("again.jsonl", ["text", "speaker"]).set_index("text").speaker
    assert list(found[["I", "A nurse", "They"]]) == ["Ann", "Bo", "Cy"]


def test_a_retyped_sentence_is_named(book, annotate):
    book.book["sentences"]["F3"] = "A door was red."
    assert "edits.xlsx:4: " in annotate(book.save(), status=1).stderr


def in_inception(path, changes, newline="\n"):
    content = Path(path).read_text()
    for old, new in changes.items():
        assert old in content
        content = content.replace(old, new)
    Path("export.tsv").write_text(content, newline=newline)
    return "export.tsv"


@pytest.mark.parametrize("other", [False, True])
def test_webanno_keeps_edits_that_nobody_ticked(story, save, run, annotate, other):
    changes = {
        "\tBo\tnew[": "\tBo\tmediated[",
        "coref\t5-3[9_4]": "_\t_",
        "coref\t3-1[4_1]": "coref|coref\t3-1[4_1]|5-3[9_1]",
        "\tthe\told[7]\tident[7]\t*[7]\tfalse[7]": "\tthe\t_\t_\t_\t_",
        "4-3[7_2]": "4-4[7_2]",
        "\tred\t_\t_\t_\t_": "\tred\tnew\t*\t*\ttrue",
    }
    export = in_inception(save([story], "webanno"), changes)
    run("correct", save([story], "jsonl"), export, "-o", "right.jsonl")
    assert "all are kept" in annotate(export, other=other).stderr
    assert_frame_equal(mentions("again.jsonl", LINKS), mentions("right.jsonl", LINKS))
    assert mentions("again.jsonl", ["text", "checked"]).set_index("text").checked["red"]


def test_the_same_model_tells_what_was_edited_in_webanno(run, annotate):
    Path("talk.txt").write_text(TALK)
    annotate("talk.txt", "--speakers", output="talk.jsonl")
    annotate("talk.txt", "--speakers", "--format", "webanno", output="talk.tsv")
    export = in_inception("talk.tsv", {"\tI\told[": "\tI\tnew["})
    run("correct", "talk.jsonl", export, "-o", "right.jsonl")
    annotate(export)
    assert_frame_equal(mentions("again.jsonl", WHOLE[:-1]), mentions("right.jsonl", WHOLE[:-1]))


def test_a_speaker_who_is_changed_in_webanno(run, annotate):
    Path("talk.txt").write_text(TALK)
    annotate("talk.txt", "--speakers", output="talk.jsonl")
    annotate("talk.txt", "--speakers", "--format", "webanno", output="talk.tsv")
    assert "note" not in run("correct", "talk.jsonl", "talk.tsv").stderr
    export = in_inception("talk.tsv", {"\tBo\t": "\tCy\t"})
    assert "speakers that were changed" in run("correct", "talk.jsonl", export).stderr
    annotate(export)
    assert set(mentions("again.jsonl").speaker) == {"Ann", "Cy"}


def test_offsets_cannot_make_a_small_file_huge(run):
    sentences = (f"#Sentence.id={n}@9000000\n#Text=a\n1-1\t0-1\ta\tnew\t*\n" for n in range(99))
    Path("a.tsv").write_text(
        "\n".join(["#FORMAT=WebAnno TSV 3.3\n#T_SP=a|infstat|b\n", *sentences])
    )
    assert "--max-chars" in run("agree", "a.tsv", "a.tsv", status=2).stderr


@pytest.mark.parametrize("format", ["webanno", "xlsx"])
def test_a_file_that_nobody_edited_takes_another_scheme(story, save, annotate, format):
    assert "note" not in annotate(save([story], format), "--scheme", "gum").stderr
    assert not set(mentions("again.jsonl").subtype.dropna()) & {"ident", "bridging"}


@pytest.mark.parametrize("other", [False, True])
def test_the_last_releases_workbook(run, annotate, other):
    book = Book(RELEASED / "talk.xlsx").set("a house", status="mediated", mine="x")
    book.set("That", antecedent="The roof", subtype="ident").set("a taxi", status="delete")
    run("correct", RELEASED / "talk.jsonl", book.save(), "-o", "right.jsonl")
    annotate("edits.xlsx", other=other)
    columns = [*LINKS, "mine"]
    assert_frame_equal(mentions("again.jsonl", columns), mentions("right.jsonl", columns))


def test_the_last_releases_webanno(annotate):
    export = in_inception(RELEASED / "talk.webanno", {"\tnew[": "\tmediated["}, "\r")
    annotate(export)
    assert_frame_equal(mentions("again.jsonl", LINKS), mentions(export, LINKS))
    assert "new" not in set(mentions("again.jsonl").status)


def test_other_commands_follow_a_corrected_link(story, save, run):
    name = Book(save([story], "xlsx")).set("He", antecedent="Ada").save()
    assert run("ask", name, "-q", "Who thanked her?").stdout.startswith("Ada")
    assert ",Ada," in run("match", name, "-p", "thank:v_(e1, x1, x2)").stdout
    assert run("entails", name, "Ada thanked someone.").stdout.startswith("yes")
    figures = json.loads(run("agree", name, save([story], "jsonl"), "--json").stdout)
    assert figures["disagreements"][0]["text"] == "He"


@pytest.mark.parametrize("name", ["table.csv", "titled.csv", "sample.xlsx", "viewer.csv"])
def test_a_table_without_its_text_names_the_command_that_works(table, run, annotate, name):
    table.save("table.csv")
    Path("titled.csv").write_text("Checked by Bo\n\n" + Path("table.csv").read_text())
    table.save("viewer.csv", ["text", "status", "edit", "shown"])
    run("sample", "story.jsonl", "-n", 3, "-o", "sample.xlsx")
    assert "spacy-lfis correct ANNOTATED TABLE" in annotate(name, status=2).stderr
