"""How a command stops when it cannot start: one line that names the cause, and exit status 2."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

import typer

from spacy_lfis.lexicon.wordnet import WordNetNotFoundError


def fail(message: str) -> NoReturn:
    typer.echo(f"Error: {message}", err=True)
    raise typer.Exit(2)


@contextmanager
def plain_errors() -> Iterator[None]:
    """For a missing file, extra or WordNet, and for bad input. Also works as a decorator."""
    try:
        yield
    except (OSError, ValueError, ImportError, WordNetNotFoundError) as error:
        fail(str(error))
