import re
from dataclasses import replace
from itertools import cycle
from pathlib import Path

import pytest
import spacy
import srsly
from spacy.tokens import DocBin
from typer.testing import CliRunner

import spacy_lfis
from spacy_lfis.cli import app
from spacy_lfis.doc.edits import revise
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


def edited(nlp, path, edits, text=STORY):
    """A file in which every mention is checked, after these edits by the phrase's text."""
    doc = nlp(text)
    marks = stored_marks(doc)
    at = {text[mark.start : mark.end]: mark.extent for mark in marks}
    cells = {
        at[phrase]: edit | {"antecedents": tuple(at[x] for x in edit.get("antecedents", ()))}
        for phrase, edit in edits.items()
    }
    marks = revise(marks, cells)
    return save(path, doc, lambda n, _: replace(marks[n], checked=True)), doc


def decisions(doc):
    return [(m.extent, m.label, m.subtype, m.antecedents, m.chain) for m in stored_marks(doc)]


EDITS = {
    "my": {"status": "new"},  # A rule makes it old.
    "a cheque": {"status": "old", "antecedents": ["a bill"]},  # A rule keeps it from being old.
    "He": {"antecedents": ["my sister"]},  # The two do not agree.
    "A neighbour": {"status": "mediated", "subtype": "local"},
}


@pytest.mark.parametrize("start", ["default", "fast", "small"])
def test_it_learns_labels_subtypes_and_links_that_rules_forbid(own, tmp_path, start):
    nlp, options = own, []
    if start == "fast":
        nlp, options = spacy_lfis.load(size="fast"), ["--size", "fast"]
    elif start == "small":
        nlp = spacy_lfis.load({f"components.{KEY}.method": "small"}, size="fast")
        nlp.to_disk(tmp_path / "small")
        options = ["--model", tmp_path / "small"]
    path, doc = edited(nlp, tmp_path / "checked.spacy", EDITS)
    assert tune(path, "-o", tmp_path / "mine", *options).exit_code == 0
    tuned = spacy.load(tmp_path / "mine")
    again = tuned(STORY)
    assert decisions(again) == decisions(doc)
    for status in (span._.status for span in again.spans[KEY]):
        assert not (status.checked or status.corrected)
        assert status.confidence == status.probabilities[status.label] > 0.5
        assert sum(status.probabilities.values()) == pytest.approx(1)
    # It goes by the phrases in their context, and not by their offsets or the text's identity.
    assert set(labels(doc)) >= {
        pair for pair in labels(tuned(f"It rained.\n\n{STORY}")) if pair[0] in EDITS
    }


def test_a_corrected_transcript_comes_back_from_annotate(tmp_path, monkeypatch):
    def run(line):
        assert CliRunner().invoke(app, line.split(), catch_exceptions=False).exit_code == 0

    monkeypatch.chdir(tmp_path)
    turns = zip(cycle(["Ann", "Bo"]), STORY.split(". "))
    lines = (f"{speaker}: [00:0{n}] {words}." for n, (speaker, words) in enumerate(turns))
    Path("talk.txt").write_text("A talk in the garden\n\n" + "\n".join(lines))
    run("annotate talk.txt --speakers -o talk.jsonl")
    table = spacy_lfis.mention_table(spacy_lfis.read("talk.jsonl"))
    table.loc[::2, "status"] = table.status[::2].map(lambda x: "mediated" if x == "new" else "new")
    table.to_csv("edits.csv")
    run("correct talk.jsonl edits.csv -o corrected.jsonl")
    run("tune corrected.jsonl -o mine")
    run("annotate talk.txt --speakers --model mine -o again.jsonl")
    corrected, again = (spacy_lfis.read(f"{name}.jsonl")[0] for name in ("corrected", "again"))
    assert decisions(again) == decisions(corrected)


def test_a_convention_carries_over_to_phrases_that_it_never_saw(own, tmp_path):
    things = "ladder spade kettle lamp saddle bucket violin jacket hammer carpet mirror basket"
    text = " ".join(f"Ann bought a {thing}." for thing in things.split())
    edits = {f"a {x}": {"status": "mediated", "subtype": "goods"} for x in things.split()}
    path, _ = edited(own, tmp_path / "checked.spacy", edits, text)
    assert "Nothing was gained" not in tune(path, "-o", tmp_path / "mine").stdout
    unseen = "Tom slept. Tom bought a trumpet."
    before, after = (stored_marks(nlp(unseen))[-1] for nlp in (own, spacy.load(tmp_path / "mine")))
    assert (before.label, after.label, after.subtype) == ("new", "mediated", "goods")


def test_corrections_alone_change_little_else(own, tmp_path):
    def correct(n, mark):
        label = "mediated" if mark.label == "new" else "new"
        return replace(mark.relabelled(label), antecedents=()) if n % 2 else mark

    doc = own(STORY)
    tune(save(tmp_path / "checked.spacy", doc, correct), "-o", tmp_path / "mine")
    tuned = spacy.load(tmp_path / "mine")
    assert labels(tuned(STORY)) == labels(doc)
    assert len(set(labels(own(ELSEWHERE))) - set(labels(tuned(ELSEWHERE)))) <= 1


def test_a_second_round_keeps_the_first_and_may_overrule_it(own, tmp_path):
    first, _ = edited(own, tmp_path / "first.spacy", EDITS)
    tune(first, "-o", tmp_path / "one")
    second, other = edited(own, tmp_path / "second.spacy", {"Paris": {"status": "new"}}, ELSEWHERE)
    tune(second, "-o", tmp_path / "two", "--model", tmp_path / "one")
    two = spacy.load(tmp_path / "two")
    assert labels(two(ELSEWHERE)) == labels(other) and ("my", "new") in labels(two(STORY))
    third, doc = edited(own, tmp_path / "third.spacy", {})
    tune(third, "-o", tmp_path / "two", "--model", tmp_path / "two", "--force")
    assert labels(spacy.load(tmp_path / "two")(STORY)) == labels(doc)

    other_scheme = {f"components.{KEY}.scheme": "gum"}
    plain = own.create_pipe(KEY, "other", config={"scheme": "gum"})(own(STORY))
    assert labels(spacy.load(tmp_path / "one", config=other_scheme)(STORY)) == labels(plain)

    stored = tmp_path / "one" / KEY / "tuning.msgpack"
    for content, message in ((srsly.msgpack_dumps({"format": 99}), "Upgrade"), (b"?", "damaged")):
        stored.write_bytes(content)
        with pytest.raises(ValueError, match=message):
            spacy.load(tmp_path / "one")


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
