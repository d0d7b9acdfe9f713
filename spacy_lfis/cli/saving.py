"""For the commands that hold their result in memory: writing it whole, and notes on it."""

import io
import shutil
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, TYPE_CHECKING

from spacy_lfis.cli.errors import fail
from spacy_lfis.cli.remarks import say

if TYPE_CHECKING:
    from spacy_lfis.formats.writing import Annotated, Output


def save(kind: "Output", batches: Iterable[Sequence["Annotated"]], path: Path | None) -> None:
    """To standard output if there is no path."""
    rendered = map(kind.render, batches)
    try:
        with _whole_file(path) as file:
            if kind.is_container:
                kind.assemble(rendered, file)
            else:
                file.writelines(chain([kind.header()], rendered, [kind.footer()]))
    except OSError as error:
        fail(f"cannot write {path or 'the output'}: {error.strerror or error}")


@contextmanager
def _whole_file(path: Path | None) -> Iterator[IO[bytes]]:
    """A file that takes its name only once it is complete."""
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
    say(f"note: {message}")
