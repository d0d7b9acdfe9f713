import re
from dataclasses import replace

import pytest
import spacy
from spacy.tokens import DocBin
from typer.testing import CliRunner

from spacy_lfis.cli import app
from spacy_lfis.doc.status_storage import stored_marks, write_marks

KEY = "information_status"
STORY = (
    "We rented a cottage near a lake. The roof leaked, so my sister phoned a builder. He came on "
    "Monday with a ladder and some tiles. The weather was foul. A neighbour lent us blankets, and "
    "the children built a den. In the evening the builder sent a bill. We paid it with a cheque."
)
ELSEWHERE = (
    "A fox dug a hole under the fence. The farmer saw it from his kitchen and fetched a spade. "
    "His wife drove to Paris. She bought a car there, but the engine was noisy."
)


def save(path, doc, change):
    write_marks(doc, [change(n, mark) for n, mark in enumerate(stored_marks(doc))], KEY)
    DocBin(store_user_data=True, docs=[doc]).to_disk(path)
    return path


def tune(*arguments):
    return CliRunner().invoke(app, ["tune", *map(str, arguments)], catch_exceptions=False)


def labels(doc):
    return [(span.text, span.label_) for span in doc.spans[KEY]]


def test_it_gives_corrections_back_and_keeps_its_other_labels(own, tmp_path):
    def correct(_, mark):
        if STORY[mark.start : mark.end] not in ("a ladder", "Monday", "The weather", "a den"):
            return replace(mark, checked=mark.start < 150)
        return replace(
            mark.relabelled("mediated" if mark.label == "new" else "new"), antecedents=()
        )

    doc = own(STORY)
    result = tune(save(tmp_path / "checked.spacy", doc, correct), "-o", tmp_path / "mine")
    assert result.exit_code == 0, result.output
    assert "with 4 of the 4 that it had got wrong" in result.stdout
    before, after = re.search(r"held-out labels: (\S+) before, (\S+) after", result.stdout).groups()
    assert ("Nothing was gained" in result.stdout) == (after <= before)
    tuned = spacy.load(tmp_path / "mine")
    assert labels(tuned(STORY)) == labels(doc) != labels(own(STORY))
    assert len(set(labels(own(ELSEWHERE))) - set(labels(tuned(ELSEWHERE)))) <= 1
    assert tuned(STORY)._.logical_forms

    again = tune(tmp_path / "checked.spacy", "-o", tmp_path / "mine")
    assert (again.exit_code, "--force" in again.stderr) == (2, True)


def test_it_takes_the_scheme_from_the_file(own, tmp_path):
    doc = own.create_pipe(KEY, "other", config={"scheme": "gum"})(own(STORY))
    checked = save(tmp_path / "checked.spacy", doc, lambda _, mark: replace(mark, checked=True))
    assert "Nothing was gained" in tune(checked, "-o", tmp_path / "mine").stdout
    assert labels(spacy.load(tmp_path / "mine")(STORY)) == labels(doc)


@pytest.mark.parametrize(("count", "message"), [(0, "nothing in"), (3, "Only 3 labels")])
def test_too_few_checked_labels_are_refused(own, tmp_path, count, message):
    path = save(tmp_path / "a.spacy", own(STORY), lambda n, mark: replace(mark, checked=n < count))
    result = tune(path, "-o", tmp_path / "mine")
    assert (result.exit_code, message in result.stderr) == (2, True)
    assert not (tmp_path / "mine").exists()


def test_a_folder_of_other_files_is_never_written_to(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    result = tune(tmp_path / "notes.txt", "-o", tmp_path, "--force")
    assert (result.exit_code, "no pipeline" in result.stderr) == (2, True)
