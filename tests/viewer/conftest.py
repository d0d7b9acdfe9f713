from pathlib import Path

import pytest
from typer.testing import CliRunner

import spacy_lfis
from spacy_lfis.cli import app
from spacy_lfis.doc.marks import Mark
from spacy_lfis.formats.mentions.files import annotated
from spacy_lfis.formats.reading.records import Record
from spacy_lfis.formats.writing import Annotated, Output
from tests.viewer.browsers import chromium

STORY = (
    "🙂 Ada bought an old house. The door of the shed was red. She painted it. It rained.\n\n"
    "Bo liked the house. That pleased her. They watched the sun. You never know."
)
# Words, code, antecedents, confidence and link confidence: labels that no retraining changes.
MENTIONS = [
    ("Ada", "new", [], 0.99, None),
    ("an old house", "new", [], 0.98, None),
    ("The door of the shed", "mediated/bridging", ["an old house"], 0.6, 0.9),
    ("the shed", "mediated/bridging", ["an old house"], 0.8, 0.9),
    ("She", "old/ident", ["Ada"], 0.97, 0.95),
    ("it", "old/ident", ["The door of the shed"], 0.99, 0.4),
    ("Bo", "new", [], 0.7, None),
    ("the house", "old/ident", ["an old house"], 0.9, 0.92),
    ("That", "old/event", ["Bo liked the house"], 0.85, None),
    ("her", "old/ident", ["She"], 0.96, 0.93),
    ("They", "old/ident", ["Bo", "her"], 0.95, None),
    ("the sun", "mediated/general", [], None, None),
    ("You", "old/generic", [], 0.94, None),
]


def extent(words):
    return STORY.index(words), STORY.index(words) + len(words)


@pytest.fixture(scope="session")
def nlp(steady):
    return steady


@pytest.fixture(scope="module")
def tab():
    with chromium() as tab:
        yield tab


@pytest.fixture(scope="session")
def story(parser):
    marks, chains = [], {}
    for words, code, links, confidence, link_confidence in MENTIONS:
        label, _, subtype = code.partition("/")
        is_same = subtype == "ident" and len(links) == 1
        chains[words] = chains[links[0]] if is_same else extent(words)[0]
        relation = "part" if subtype == "bridging" else None
        details = tuple(map(extent, links)), subtype or None, relation, confidence
        marks.append(
            Mark(*extent(words), label, chains[words], *details, link_confidence=link_confidence)
        )
    doc = parser(STORY)
    doc.spans["non_referential"] = [doc.char_span(*extent("It"))]
    doc = annotated(doc, marks)
    doc.user_data["id"] = '=a,"b"'
    return doc


@pytest.fixture
def page(tab, story, tmp_path, monkeypatch):
    """The tab with story.html open, and story.jsonl beside it."""
    monkeypatch.chdir(tmp_path)
    document = Annotated(1, Record(story.user_data["id"], story.text, ""), story)
    Path("story.jsonl").write_bytes(Output("jsonl").render([document]))
    Path("story.html").write_text(spacy_lfis.to_html(story), "utf-8")
    tab.errors.clear()
    tab.open_afresh(Path("story.html"))
    yield tab
    assert not tab.errors


@pytest.fixture(scope="session")
def run():
    def run(*arguments):
        result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result

    return run


@pytest.fixture
def correct(run):
    """Applies saved edits with the real command, and gives each mention's code and antecedents."""

    def correct(*edits, annotated="story.jsonl", output="out.jsonl"):
        run("correct", annotated, *edits, "-o", output, "--force")
        (doc,) = spacy_lfis.read(output)
        statuses = {span.text: span._.status for span in doc.spans["information_status"]}
        return {
            words: (
                "/".join(filter(None, (status.label, status.subtype))),
                *(span.text for span in status.antecedents),
            )
            for words, status in statuses.items()
            if status.checked
        }

    return correct
