"""How a command stops when it cannot start: one line that names the cause, and exit status 2."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

import typer

from spacy_lfis.lexicon.wordnet import WordNetNotFoundError

_CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")  # A terminal would obey them.


def fail(message: str) -> NoReturn:
    typer.echo(f"error: {_CONTROLS.sub(' ', message)}", err=True)
    raise typer.Exit(2)


@contextmanager
def plain_errors() -> Iterator[None]:
    """For a missing file, extra or WordNet, and for bad input. Also works as a decorator."""
    try:
        yield
    except (OSError, ValueError, ImportError, WordNetNotFoundError) as error:
        fail(str(error))
