"""The ``spacy-lfis`` command: arguments and messages only. Private, like every submodule.

Nothing here may load numpy on import: ``annotate`` first sets how many threads it uses.
"""

import io
import sys

import typer

from spacy_lfis.cli import (
    agree,
    annotate,
    ask,
    checking,
    correct,
    entails,
    evaluate,
    gloss,
    match,
    score,
    tune,
)

app = typer.Typer(
    help="Logical forms and noun phrase information status for English text.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
)
for _command in (
    annotate.annotate,
    entails.entails,
    ask.ask,
    match.match,
    correct.correct,
    checking.sample,
    checking.audit,
    agree.agree,
    tune.tune,
    score.score,
    gloss.gloss,
    evaluate.evaluate,
):
    app.command()(_command)


def main() -> None:
    # On Windows a pipe has a code page, which lacks most characters.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    app(prog_name="spacy-lfis")
