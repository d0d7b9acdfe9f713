"""``spacy-lfis correct``: people's edits brought back into an annotated file."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from spacy_lfis.cli.annotate import Format
from spacy_lfis.cli.errors import fail, plain_errors
from spacy_lfis.cli.options import MaxChars
from spacy_lfis.cli.outputs import Force, check_output, output_kind, save
from spacy_lfis.cli.remarks import note
from spacy_lfis.formats.reading.records import MAX_CHARS

AnnotatedFile = Annotated[
    Path,
    Argument(help="The JSON Lines, CoNLL-U or .spacy file that `annotate` or `correct` wrote."),
]


def correct(
    annotated: AnnotatedFile,
    edits: Annotated[
        list[Path],
        Argument(help="Edited mention tables (CSV, TSV or Excel), WebAnno TSV or CoNLL-U."),
    ],
    output: Annotated[
        Path | None, Option("--output", "-o", help="The file to write, else standard output.")
    ] = None,
    format: Annotated[
        Format | None, Option(help="As for `annotate`. By default from the output's extension.")
    ] = None,
    force: Force = False,
    delete_missing: Annotated[
        bool,
        Option("--delete-missing/--partial", help="Delete or keep mentions that have no row."),
    ] = False,
    overrule: Annotated[
        bool, Option("--overrule", help="Where two edits of one cell conflict, take the later.")
    ] = False,
    max_chars: MaxChars = MAX_CHARS,
) -> None:
    """Apply what people changed or confirmed: labels, spans, antecedents, added and deleted rows.

    Nothing is written if a row does not fit the text, or is in conflict with another edit: each
    such line is named (exit status 2).
    """
    from spacy_lfis.formats.mentions.merging import Merger

    check_output(output, force, inputs=edits)
    kind = output_kind(output, format or (None if output else "jsonl"), None)
    if kind.format == "text" and not format:
        fail(f"a listing such as {output} keeps no corrections: end it in .jsonl, or give --format")
    with plain_errors():
        merger = Merger(annotated, delete_missing, overrule, max_chars)
        for path in edits:
            merger.apply(path)
        kind = replace(kind, carried=merger.other_columns())
        save(kind, ([document] for document in merger.documents()), output)
    kinds = ("changed", "added", "deleted", "confirmed")
    summary = ", ".join(f"{merger.counts[name]:,} {name}" for name in kinds)
    typer.echo(f"Mentions: {summary}" + (f"; wrote {output}" if output else ""), err=True)
    for message in merger.notes.values():
        note(message)
