"""``python -m recipes.questions``: the weights with which ``ask`` ranks answers."""

import json
from dataclasses import asdict
from pathlib import Path

import typer

import spacy_lfis
from recipes.questions.fitting import fit, read_examples
from spacy_lfis.cli.errors import plain_errors
from spacy_lfis.cli.outputs import Force, check_output
from spacy_lfis.questions.ranker import VERSION

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@app.command()
@plain_errors()
def ranker(output: Path, force: Force = False) -> None:
    """Fit the ranker. The package reads spacy_lfis/questions/data/ranker.json."""
    check_output(output, force)
    examples = list(read_examples(spacy_lfis.load()))
    stored = {"version": VERSION, **asdict(fit(examples))}
    output.write_text(json.dumps(stored, indent=2) + "\n", "utf-8")
    typer.echo(f"Fitted to {len(examples):,} questions, and wrote {output}")


if __name__ == "__main__":
    app()
