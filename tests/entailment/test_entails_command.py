import json

import pytest
import typer
from typer.testing import CliRunner

from spacy_lfis.cli.entails import entails
from spacy_lfis.corpora.entailment import Example
from spacy_lfis.evaluation import entailment

APP = typer.Typer()
APP.command()(entails)
STORY = "Ada sold her bike in May. She bought a scooter."


def run(*arguments, stdin=None):
    return CliRunner().invoke(APP, [*map(str, arguments), "--model", "en_core_web_sm"], input=stdin)


def test_premises_as_text_file_or_pipe(tmp_path):
    path = tmp_path / "my story.txt"
    path.write_bytes(STORY.replace(" She", "\r\nShe").encode("utf-16"))
    (tmp_path / "claim").write_text("Ada bought a vehicle.\n")
    for result in (
        run(STORY, "Ada bought a vehicle."),
        run(path, tmp_path / "claim"),
        run("-", "Did Ada buy a vehicle?", stdin=STORY),
    ):
        assert result.exit_code == 0
        assert result.stdout.splitlines()[:3] == [
            "yes",
            "  sentence: She bought a scooter.",
            "  axiom: scooter -> vehicle (wordnet)",
        ]


def test_axioms_switches_and_other_outputs(tmp_path):
    path = tmp_path / "axioms.txt"
    path.write_text("\ufeff# ours\r\n\r\nscooter → runabout\r\n", "utf-8")
    claim = "Ada bought a runabout."
    record = json.loads(run(STORY, claim, "--axioms", path, "--json").stdout)
    assert (record["label"], record["axioms"]) == ("yes", ["scooter -> runabout (user)"])
    assert run(STORY, claim, "--axiom", "Every scooter is a runabout.").stdout.startswith("yes")
    result = run(STORY, "Ada bought a vehicle.", "--without", "Pronouns, scene")
    assert (result.exit_code, result.stdout[:8]) == (0, "unknown:")
    report = "Bo said that Ada sang.", "Ada sang."
    assert [run(*report, *more).stdout[:3] for more in ([], ["--assume", "reports"])] == [
        "unk",
        "yes",
    ]
    assert "fof(hypothesis, conjecture" in run(STORY, claim, "--tptp").stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["storry.txt", "Ada sang."], "no such file"),
        (["my storry.txt", "Ada sang."], "no such file"),
        ([" ", "Ada sang."], "no premises"),
        ([STORY, ""], "hypothesis is empty"),
        ([STORY, "Who bought a scooter?"], "Use ask"),
        ([STORY, "Ada sang.", "--without", "luck"], "no assumption 'luck'"),
        ([STORY, "Ada sang.", "--axioms", "missing.txt"], "missing.txt"),
        ([STORY, "Ada sang.", "--axiom", "a -> b -> c"], "Cannot read the axiom"),
    ],
)
def test_wrong_calls(arguments, message):
    result = run(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_evaluation_reads_each_corpus_and_counts_by_its_method(tmp_path, monkeypatch, nlp):
    files = {
        "sick/SICK_trial.txt": "pair_ID\tsentence_A\tsentence_B\tentailment_judgment\n"
        "1\tA beagle is barking\tA dog is barking\tENTAILMENT\n"
        "2\tA dog is barking\tNo dog is barking \tNEUTRAL\n"
        "3\tA dog is barking\tA cat is purring\tNEUTRAL\n",
        "rte/rte1_dev.xml": '<all><pair id="1" value="TRUE"><t>Ada sang.</t><h>Ada sang.</h></pair>'
        '<pair id="2" entailment="YES"><t>Ada sang.</t><h>Ada did not sing.</h></pair></all>',
        "folio/folio-train.jsonl": '{"premises": ["Ada sang"], "conclusion": "Ada did not sing", '
        '"label": "False"}\n',
        "med/MED.tsv": "index\tsentence1\tsentence2\tgold_label\n"
        "1\tNo dog barked.\tA dog barked.\tneutral\n",
        "fracas/fracas.xml": "<all>"
        + "".join(
            f'<problem id="00{n}" fracas_answer="{answer}"><p>Ada sang.</p><p>John left.</p>'
            "<h>John left.</h></problem>"
            for n, answer in enumerate(["yes", "no", "undef"], start=1)
        )
        + "</all>",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text(text)
    monkeypatch.setenv("LFIS_DATA", str(tmp_path))
    monkeypatch.setattr(entailment, "form_pipeline", lambda *_, **__: nlp)
    (report,) = entailment.evaluate("en_core_web_sm", ["dev", "eval"])
    scores = {
        (name, split): (m["problems"], m["accuracy"], m["precision"])
        for name, splits in report.figures.items()
        for split, m in splits.items()
    }
    assert scores == {
        ("rte", "dev"): (2, 0.5, 1),
        ("folio", "dev"): (1, 1, 1),
        ("sick", "dev"): (3, 2 / 3, 0.5),
        ("fracas", "dev"): (1, 1, 1),
        ("fracas", "eval"): (1, 0, 0),
        ("med", "dev"): (1, 1, 0),
    }
    assert [report.figures["rte"]["dev"][f"true_{k}"] for k in ("proved", "refuted")] == [0.5, 0.5]
    error = Example("2", "A dog is barking.", "No dog is barking.", "unknown")
    assert "\t".join([*error, "no"]) in report.files["entailment_errors_sick.tsv"]
