import csv
from pathlib import Path

import pytest
from typer.testing import CliRunner

import spacy_lfis
from spacy_lfis.cli import app
from spacy_lfis.doc.marks import Mark
from spacy_lfis.formats.mentions.files import annotated
from spacy_lfis.formats.reading.records import Record
from spacy_lfis.formats.writing import Annotated, Output

TEXT = "Ada bought a house. The door was red. She painted it. Bo liked the house. He thanked her."
# Each phrase with its label, its chain, and the position of its antecedent.
MENTIONS = [
    ("Ada", "new", 0, None),
    ("a house", "new", 13, None),
    ("The door", "mediated", 24, 1),
    ("She", "old", 0, 0),
    ("it", "old", 24, 2),
    ("Bo", "new", 54, None),
    ("the house", "old", 13, 1),
    ("He", "old", 54, 5),
    ("her", "old", 0, 3),
]
DETAILS = {"new": (None, None), "old": ("ident", None), "mediated": ("bridging", "part")}


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def nlp(steady):
    return steady


@pytest.fixture(scope="session")
def parsed_story(parser):
    return parser(TEXT)


@pytest.fixture
def story(parsed_story):
    """With labels that no retraining changes."""
    marks = []
    for phrase, label, chain, antecedent in MENTIONS:
        start = TEXT.index(phrase, marks[-1].end if marks else 0)
        links = () if antecedent is None else (marks[antecedent].extent,)
        marks.append(Mark(start, start + len(phrase), label, chain, links, *DETAILS[label], 0.9))
    doc = annotated(parsed_story.copy(), marks)
    doc.user_data["id"] = "story"
    return doc


def _record(doc):
    return Record(doc.user_data["id"], doc.text, "", 1, doc.user_data.get("fields", {}))


@pytest.fixture(scope="session")
def save():
    """Write Docs as `annotate` does."""

    def save(docs, format, name=None):
        path, output = Path(name or f"story.{format}"), Output(format)
        batches = [
            output.render([Annotated(n, _record(doc), doc)]) for n, doc in enumerate(docs, 1)
        ]
        with path.open("wb") as file:
            if output.is_container:
                output.assemble(batches, file)
            else:
                file.writelines([output.header(), *batches])
        return path

    return save


@pytest.fixture(scope="session")
def run():
    def run(*arguments, status=0):
        result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return run


class Table(list):
    """The rows of a CSV file, to be edited and saved."""

    def of(self, text):
        (row,) = (row for row in self if row.get("text") == text)
        return row

    def save(self, name="edits.csv", columns=None, encoding="utf-8", **dialect):
        with Path(name).open("w", newline="", encoding=encoding) as file:
            writer = csv.DictWriter(file, columns or list(self[0]), "", "ignore", **dialect)
            writer.writeheader()
            writer.writerows(self)
        return name


@pytest.fixture
def table(story, save, load):
    save([story], "jsonl")
    return load(save([story], "csv"))


@pytest.fixture
def corrected(run):
    """The mention table after `correct`, by each phrase's text."""

    def corrected(edits, *options, annotated="story.jsonl"):
        run("correct", annotated, edits, "-o", "out.jsonl", "--force", *options)
        return spacy_lfis.mention_table(spacy_lfis.read("out.jsonl")).set_index("text")

    return corrected


@pytest.fixture(scope="session")
def load():
    def load(path):
        with Path(path).open(newline="", encoding="utf-8-sig") as file:
            return Table(csv.DictReader(file))

    return load
