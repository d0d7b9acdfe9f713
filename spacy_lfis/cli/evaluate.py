"""``spacy-lfis evaluate``: every score that the data at hand allows."""

from collections.abc import Iterable
from enum import StrEnum
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from spacy_lfis.cli import options
from spacy_lfis.cli.errors import fail, plain_errors
from spacy_lfis.cli.outputs import Force, check_output
from spacy_lfis.sizes import DEFAULT_SIZE

if TYPE_CHECKING:
    from spacy_lfis.evaluation.report import Report

# Each is a module of ``spacy_lfis.evaluation``.
Task = StrEnum(
    "Task",
    "parser forms trees propbank qasrl status reference factuality entailment questions entities "
    "senses xwn",
)
Split = StrEnum("Split", "dev eval")


def evaluate(
    tasks: Annotated[list[Task] | None, typer.Argument(help="What to score. Default: all.")] = None,
    model: Annotated[str, typer.Option(help="Our parser, or a spaCy pipeline.")] = "lfis_parser",
    size: options.SizeOption = None,
    split: Annotated[list[Split] | None, typer.Option(help="Default: both.")] = None,
    output: Annotated[
        Path, typer.Option("--output", "-o", help="The folder for the figures.")
    ] = Path("metrics"),
    labelled: Annotated[
        Path | None,
        typer.Option(
            help="Score information status on this file alone: CoNLL-U, WebAnno TSV, "
            "JSON Lines, Excel or .spacy."
        ),
    ] = None,
    scheme: Annotated[
        options.Scheme, typer.Option(help="The scheme of that file's labels.")
    ] = options.Scheme.gum,
    force: Force = False,
) -> None:
    """Score the components on the project's corpora, and on the public ones that are at hand."""
    from spacy.util import is_package

    from spacy_lfis.pipelines import PARSER

    if model != PARSER and not is_package(model) and not Path(model).exists():
        fail(f"There is no pipeline {model!r}. Run: python -m spacy download {model}")
    if output.exists() and not output.is_dir():
        fail(f"the output {output} is a file; name a folder")
    # The names of a task's files start with its own.
    for prefix in ["status-labelled"] if labelled else tasks or Task:
        for path in sorted(output.glob(f"{prefix}*.*")):
            check_output(path, force)
    splits = [choice.value for choice in split or Split]
    chosen = str(size or DEFAULT_SIZE)
    with plain_errors():
        if labelled is not None:
            from spacy_lfis.evaluation.status import evaluate_labelled

            _show([evaluate_labelled(model, labelled, scheme.value, chosen)], output, force)
        else:
            for task in tasks or Task:
                module = import_module(f"spacy_lfis.evaluation.{task}")
                _show(module.evaluate(model, splits, chosen), output, force)
    typer.echo(f"The figures, with --size {chosen}, are in {output}.", err=True)


def _show(reports: Iterable["Report"], output: Path, force: bool) -> None:
    for report in reports:
        typer.echo(report)
        report.write(output, replace=force)
        for name in report.files:
            typer.echo(f"Wrote {output / name}", err=True)
