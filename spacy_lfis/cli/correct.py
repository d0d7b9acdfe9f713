"""``spacy-lfis correct``: someone's edits brought back into an annotated file."""

import os
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from spacy_lfis.cli.errors import fail, plain_errors

if TYPE_CHECKING:
    from spacy_lfis.formats.writing import Annotated as Document


def correct(
    annotated: Annotated[
        Path, Argument(help="The JSON Lines, CoNLL-U or .spacy file that `annotate` wrote.")
    ],
    edits: Annotated[
        Path,
        Argument(help="Its mention table (CSV, TSV or Excel), WebAnno TSV or CoNLL-U, edited."),
    ],
    output: Annotated[
        Path | None, Option("--output", "-o", help="The file to write, else standard output.")
    ] = None,
    format: Annotated[
        str | None, Option(help="As for `annotate`. By default from the output's extension.")
    ] = None,
    partial: Annotated[
        bool, Option("--partial", help="The table is a sample: keep the mentions that it lacks.")
    ] = False,
) -> None:
    """Apply edited labels, spans and antecedents, and added or deleted rows.

    Nothing is written if a row does not fit the text: each such line is named (exit status 2).
    """
    from spacy_lfis.formats.catalogue import WRITABLE, by_extension
    from spacy_lfis.formats.mentions.correction import correct_files

    by_name = output and by_extension(output.name, WRITABLE)
    format = format or (by_name.name if by_name else None if output else "jsonl")
    if format not in WRITABLE:
        fail(f"Give --format, or an output with its extension: {', '.join(WRITABLE)}.")
    if output and output.exists() and edits.exists() and output.samefile(edits):
        fail(f"{output} holds the edits, and your own columns there would be lost. Name another.")
    with plain_errors():
        result = correct_files(annotated, edits, partial)
        _write(result.documents, format, output)
    counts = result.counts
    summary = ", ".join(f"{counts[name]:,} {name}" for name in ("changed", "added", "deleted"))
    typer.echo(f"Mentions: {summary}" + (f"; wrote {output}" if output else ""), err=True)
    if counts["deleted"] and not partial:
        typer.echo("note: a mention with no row is deleted; --partial keeps it", err=True)
    for column, line in result.unread.items():
        typer.echo(
            f"note: {column} is derived, so edits to it (line {line}) are not read", err=True
        )
    if counts["untouched"]:
        typer.echo(
            f"note: documents that {edits} lacks stay as they were: {counts['untouched']:,}",
            err=True,
        )


def _write(documents: list["Document"], format: str, path: Path | None) -> None:
    from spacy_lfis.formats.writing import Output

    carried = tuple(dict.fromkeys(name for one in documents for name in one.record.fields))
    output = Output(format, "mentions", bool(path and path.suffix.lower() == ".gz"), carried)
    # Only a whole file takes the output's name.
    is_file = path is not None and (path.is_file() or not path.exists())
    if path and is_file and not os.access(path.resolve().parent, os.W_OK):
        fail(f"cannot write {path}: its folder is missing or read-only")
    if path and path.is_file() and not path.stat().st_mode & 0o222:
        fail(f"cannot write {path}: it is read-only")
    with TemporaryDirectory(dir=path.resolve().parent if path and is_file else None) as folder:
        whole = Path(folder, "output")
        with whole.open("wb") as file:
            batches = (output.render([document]) for document in documents)
            if output.is_container:
                output.assemble(batches, file)
            else:
                file.writelines([output.header(), *batches, output.footer()])
        if path is None:
            sys.stdout.buffer.write(whole.read_bytes())
        elif not is_file:
            path.write_bytes(whole.read_bytes())
        else:
            if path.exists():
                shutil.copymode(path, whole)
            whole.replace(path.resolve())
