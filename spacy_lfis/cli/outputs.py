"""A command's output: the checks that come before any work, and writing it whole."""

import os
import stat
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TextIO

from typer import Option

from spacy_lfis.cli.errors import fail, plain_errors
from spacy_lfis.formats.catalogue import READABLE, WRITABLE, by_extension, extension

if TYPE_CHECKING:
    from spacy_lfis.formats.writing import Annotated as Document
    from spacy_lfis.formats.writing import Output

Force = Annotated[bool, Option("--force", help="Replace an output that already exists.")]

# A listing under such a name would not open. Any other unknown extension gets one, as .log does.
_NOT_LISTINGS = frozenset(
    ".xml .xmi .tei .pdf .doc .docx .rtf .odt .ods .xls .xlsm .pptx .zip .tar .tgz .7z .bz2 "
    ".xz .zst .db .sqlite .pkl .pickle .feather .arrow .avro .h5 .rds .rdata .sav .dta .yaml .yml "
    ".conll .rdf .png .svg".split()
)


def output_kind(
    path: Path | None, format: str | None, table: str | None = None, aliases: Path | None = None
) -> "Output":
    """What to write: ``format``, else by the extension, else a listing. Stops if it cannot be.

    >>> output_kind(Path("mentions.tsv.gz"), None).format
    'tsv'
    """
    from spacy_lfis.formats.writing import Output

    name = path.name if path else ""
    written = WRITABLE[format] if format else by_extension(name, WRITABLE)
    if written is None:
        ending = extension(name)
        if ending in _NOT_LISTINGS or (
            by_extension(name, READABLE) and ending not in (".md", ".markdown")
        ):
            endings = " ".join(
                one.extensions.partition(" ")[0] for one in WRITABLE.values() if one.extensions
            )
            fail(f"cannot write {name} as {ending}; end it in one of {endings}, or give --format")
        written = WRITABLE["text"]
    if table and not written.table:
        tables = ", ".join(one.name for one in WRITABLE.values() if one.table)
        fail(f"--table needs a table as output: --format {tables}")
    gzipped = name.lower().endswith(".gz")
    if gzipped and written.binary and written.table:
        fail(f"{written.name} is compressed already; leave out .gz")
    try:
        written.writer()
    except ImportError as error:
        fail(str(error))
    if written.graph or table in ("entities", "triples", "matches"):
        from spacy_lfis.formats.knowledge.aliases import read_alias_file
        from spacy_lfis.formats.knowledge.output import CollectionOutput

        with plain_errors():
            given = read_alias_file(aliases) if aliases else ()
        return CollectionOutput(written.name, table or "triples", gzipped, aliases=given)
    if aliases:
        fail("--aliases needs --table entities, --table triples, or a .ttl or .graphml output")
    return Output(written.name, table or "mentions", gzipped)


def check_output(path: Path | None, force: bool, inputs: Iterable[Path | None] = ()) -> None:
    """Stop with exit status 2 unless the file ``path`` can be written with nothing lost.

    An existing file needs ``force``. One of ``inputs``, under any name or link, is refused even
    so. Standard output (None), devices and named pipes always pass.

    >>> check_output(Path(os.devnull), force=False)
    """
    try:
        if path and (problem := _problem(path, force, inputs)):
            fail(problem)
    except OSError as error:
        fail(f"cannot write {path}: {error.strerror}")


def _problem(path: Path, force: bool, inputs: Iterable[Path | None]) -> str | None:
    if path.is_dir():
        return f"the output {path} is a folder; name a file"
    if path.exists():
        if not path.is_file():
            return None
        refuse_inputs([path], filter(None, inputs))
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


def save(kind: "Output", batches: Iterable[Sequence["Document"]], path: Path | None) -> None:
    """For a command that holds its result in memory. With no path, to standard output."""
    from spacy_lfis.batch.sinks import write_whole

    try:
        write_whole(path, kind, list(map(kind.render, batches)))
    except OSError as error:
        fail(f"cannot write {path or 'the output'}: {error.strerror or error}")


def refuse_inputs(outputs: Iterable[Path | None], inputs: Iterable[Path | None]) -> None:
    """Stop if an output is one of the inputs. None is standard output, or standard input."""
    written = {_identity(path, sys.stdout) for path in outputs} - {None}
    for path in inputs:
        if _identity(path, sys.stdin) in written:
            fail(f"the output would overwrite the input {path or 'stdin'}; give it another name")


def _identity(path: Path | None, stream: TextIO) -> tuple[int, int] | None:
    """What tells a regular file from all others, under any name or link."""
    with suppress(OSError, ValueError):
        status = path.stat() if path else os.fstat(stream.fileno())
        if stat.S_ISREG(status.st_mode):
            return status.st_dev, status.st_ino
    return None
