"""``spacy-lfis evaluate``: every score that the data at hand allows."""

from enum import StrEnum
from importlib import import_module
from pathlib import Path
from typing import Annotated

import typer


class Task(StrEnum):
    """Each is a module of ``spacy_lfis.evaluation``."""

    forms = "forms"
    propbank = "propbank"
    status = "status"
    senses = "senses"
    xwn = "xwn"


class Split(StrEnum):
    dev = "dev"
    eval = "eval"


def evaluate(
    tasks: Annotated[list[Task] | None, typer.Argument(help="What to score. Default: all.")] = None,
    model: Annotated[str, typer.Option(help="The spaCy pipeline that parses.")] = "en_core_web_sm",
    split: Annotated[
        list[Split] | None, typer.Option(help="Repeat it for both, which is the default.")
    ] = None,
    output: Annotated[Path, typer.Option("--output", "-o", help="The folder for the figures.")] = (
        Path("metrics")
    ),
) -> None:
    """Score the components on the project's corpora, and on the public ones that are at hand."""
    from spacy.util import is_package

    if not is_package(model) and not Path(model).exists():
        typer.echo(f"Error: no pipeline {model!r}. Run: python -m spacy download {model}", err=True)
        raise typer.Exit(2)
    splits = [choice.value for choice in split or Split]
    for task in tasks or Task:
        for report in import_module(f"spacy_lfis.evaluation.{task}").evaluate(model, splits):
            typer.echo(report)
            report.write(output)
    typer.echo(f"The figures are in {output}.", err=True)
