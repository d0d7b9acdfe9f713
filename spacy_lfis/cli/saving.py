"""For the commands that hold their result in memory: writing it whole, and notes on it."""

import io
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

import typer


@contextmanager
def whole_file(path: Path | None) -> Iterator[IO[bytes]]:
    """A file that takes its name only once it is complete. None is standard output."""
    if path is None or (path.exists() and not path.is_file()):
        yield (held := io.BytesIO())
        (path.write_bytes if path else sys.stdout.buffer.write)(held.getvalue())
        return
    with TemporaryDirectory(dir=path.resolve().parent) as folder:
        whole = Path(folder, "output")
        with whole.open("wb") as file:
            yield file
        if path.exists():
            shutil.copymode(path, whole)
        whole.replace(path.resolve())


def note(message: str) -> None:
    typer.echo(f"note: {message}", err=True)
