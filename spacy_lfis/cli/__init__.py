"""The ``spacy-lfis`` command: arguments and messages only. Private: see the package's ``__all__``."""

from importlib import import_module
from importlib.util import find_spec

import typer

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)


@app.callback()
def _about() -> None:
    """Logical forms and noun phrase information status for English text."""


for _name in ("annotate", "score", "gloss", "evaluate"):
    if find_spec(f"{__name__}.{_name}"):
        app.command()(getattr(import_module(f"{__name__}.{_name}"), _name))


def main() -> None:
    app(prog_name="spacy-lfis")
