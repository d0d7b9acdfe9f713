"""Run the main job with the installed package, in an empty folder, so that every dependency works.

``python -I scripts/main_job.py`` needs a plain install, and ``--extras`` tries those instead.
"""

import contextlib
import io
import json
import sys
from importlib.metadata import files
from pathlib import Path
from tempfile import TemporaryDirectory

import openpyxl

import spacy_lfis
from spacy_lfis.cli import app

TEXT = "A fox dug a den."
FORM = "fox:n_(x1) dig:v_(e1, x1, x2) den:n_(x2)"
INPUTS = {
    "fox.txt": TEXT,
    "fox.csv": f"id;text;place\n1;{TEXT};Orléans\n",
    "fox.html": f"<style>p {{}}</style><p>{TEXT}",
    "fox.md": "A *fox* dug a den.",
    "fox.vtt": f"WEBVTT\n\n00:01.000 --> 00:02.000\n<v Ann>{TEXT}\n",
    "fox.srt": f"1\n00:00:01,000 --> 00:00:02,000\nAnn: {TEXT}\n",
    "fox.cha": "@UTF8\n@Begin\n@Participants:\tANN Mother\n*ANN:\tA fox dug a den .\n@End\n",
}
OUTPUTS = {
    "csv": "A fox",
    "pl": "dig",
    "fol": "dig",
    "p": "fof(",
    "html": "<script",
    "conllu": "Entity=",
}


def command(*arguments: str) -> str:
    """In this process, which saves loading spaCy each time."""
    output = io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True)
    with contextlib.redirect_stdout(output):
        status = app(list(arguments), standalone_mode=False)
    assert not status, (arguments, status)
    output.seek(0)
    return output.read()


def write_inputs(folder: Path) -> None:
    folder.mkdir()
    for name, text in INPUTS.items():
        (folder / name).write_text(text, "cp1252")
    book = openpyxl.Workbook()
    book.active["A1"], book.active["A2"] = "text", TEXT
    book.save(folder / "fox.xlsx")


def annotate_and_correct() -> None:
    command("annotate", "texts", "-o", "all.jsonl", "--processes", "2")
    records = list(map(json.loads, Path("all.jsonl").read_text("utf-8").splitlines()))
    assert len(records) == len(list(Path("texts").iterdir()))
    for record in records:
        assert [sentence["logical_form"] for sentence in record["sentences"]] == [FORM], record
        assert [mention["text"] for mention in record["mentions"]] == ["A fox", "a den"], record
    assert str(spacy_lfis.from_json(records[0]["sentences"][0]["form"])) == FORM
    for extension, expected in OUTPUTS.items():
        command("annotate", "texts/fox.txt", "-o", f"out.{extension}")
        assert expected in Path(f"out.{extension}").read_text("utf-8"), extension
    assert "fox:n_#1(x1)" in command("annotate", "texts/fox.txt", "--senses")
    command("annotate", "texts", "-o", "review.xlsx")
    command("correct", "all.jsonl", "review.xlsx", "-o", "corrected.jsonl")
    assert (
        json.loads(command("agree", "corrected.jsonl", "review.xlsx", "--json"))["mention_f"] == 1
    )
    assert len(spacy_lfis.mention_table(spacy_lfis.read("corrected.jsonl"))) == 2 * len(records)
    assert "--speakers" in command("annotate", "--help")


def reason() -> None:
    nlp = spacy_lfis.load()
    story = nlp("Ada sold her bike in May. She bought a scooter.")
    assert spacy_lfis.entails(story, nlp("Ada bought a vehicle.")).label == "yes"
    assert spacy_lfis.ask(story, nlp("When did Ada sell the bike?"))[0].text == "in May"


def use_extras() -> None:
    """Reading WordNet needs its database too: see docs/wordnet.md."""
    import pandas
    from distributed import LocalCluster

    cluster = LocalCluster(
        n_workers=1,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
    )
    with cluster:
        address = cluster.scheduler_address
        command("annotate", "texts/fox.txt", "-o", "out.parquet", "--scheduler", address)
    assert list(pandas.read_parquet("out.parquet").text) == ["A fox", "a den"]
    assert "fox:n_" in command("gloss", "fox")


def main(*options: str) -> None:
    installed = {file.name for file in files("spacy_lfis") or ()}
    assert {"py.typed", "__init__.pyi", "WORDNET_LICENSE", "NOTICE"} <= installed
    with TemporaryDirectory() as folder, contextlib.chdir(folder):
        write_inputs(Path("texts"))
        for step in [use_extras] if "--extras" in options else [annotate_and_correct, reason]:
            step()
            print(f"{step.__name__}: works")


if __name__ == "__main__":
    main(*sys.argv[1:])
