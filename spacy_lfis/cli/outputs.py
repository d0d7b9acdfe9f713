"""The check that every command makes of its output, before it does any work."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

from typer import Option

from spacy_lfis.cli.errors import fail

Force = Annotated[bool, Option("--force", help="Replace an output that already exists.")]


def check_output(path: Path | None, force: bool, inputs: Iterable[Path | None] = ()) -> None:
    """Stop with exit status 2 unless the file ``path`` can be written with nothing lost.

    An existing file needs ``force``. One of ``inputs``, under any name or link, is refused even
    so. Standard output (None), devices and named pipes always pass.

    >>> check_output(Path(os.devnull), force=False)
    """
    if path is None:
        return
    try:
        if problem := _problem(path, force, inputs):
            fail(problem)
    except OSError as error:
        fail(f"cannot write {path}: {error.strerror}")


def _problem(path: Path, force: bool, inputs: Iterable[Path | None]) -> str | None:
    if path.is_dir():
        return f"the output {path} is a folder; name a file"
    if path.exists():
        if not path.is_file():
            return None
        for source in inputs:
            if source and source.exists() and path.samefile(source):
                return f"the output would overwrite the input {source}; give it another name"
        # The file is replaced by renaming, which its own permissions would not stop.
        if not (os.access(path, os.W_OK) and path.stat().st_mode & 0o222):
            return f"cannot write {path}: it is read-only"
        if not force:
            return f"{path} already exists; name another output, or give --force to replace it"
    if not path.resolve().parent.is_dir():
        return f"the output's folder {path.parent} does not exist"
    if not os.access(path.resolve().parent, os.W_OK):
        return f"cannot write {path}: its folder is read-only"
    return None
