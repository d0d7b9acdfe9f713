"""``python -m recipes.questions``: the weights with which ``ask`` ranks answers."""

import json
from dataclasses import asdict
from pathlib import Path

import typer

import spacy_lfis
from recipes.questions import fitting
from spacy_lfis.cli.errors import plain_errors
from spacy_lfis.cli.outputs import Force, check_output
from spacy_lfis.evaluation.questions import examples
from spacy_lfis.questions.ranker import VERSION

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@app.command()
@plain_errors()
def ranker(output: Path, force: Force = False) -> None:
    """Fit the ranker. The package reads spacy_lfis/questions/data/ranker.json."""
    check_output(output, force)
    people = [fitting.calibration_passages(corpus) for corpus in ("xquad", "qasrl")]
    nlp = spacy_lfis.load()
    fitted = fitting.fit(examples(nlp, list(fitting.written_passages())))
    xquad, qasrl = (list(fitting.first_answers(fitted, examples(nlp, part))) for part in people)
    stored = {"version": VERSION, **asdict(fitting.calibrate(fitted, xquad + qasrl))}
    output.write_text(json.dumps(stored, indent=2) + "\n", "utf-8")
    mean, share = fitting.cross_validate(fitted, xquad, qasrl)
    typer.echo(f"Wrote {output}. Cross-validated: mean score {mean:.3f}, right {share:.3f}")


if __name__ == "__main__":
    app()
