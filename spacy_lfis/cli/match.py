"""``spacy-lfis match``."""

from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from spacy_lfis.cli import options
from spacy_lfis.cli.annotate import exit_status
from spacy_lfis.cli.errors import fail, plain_errors
from spacy_lfis.cli.outputs import Force, check_output, output_kind
from spacy_lfis.cli.remarks import Tally
from spacy_lfis.formats.catalogue import WRITABLE, by_extension

Factuality = StrEnum("Factuality", "fact denied open any")


@options.reads_texts
def match(
    texts: options.Texts,
    pattern: Annotated[str, Option("--pattern", "-p", help="Such as 'buy:v_(e1, x1, x2)'.")],
    inputs: options.Inputs = None,
    output: Annotated[
        Path | None,
        Option("--output", "-o", help="A .csv, .tsv, .xlsx or .parquet file. Else CSV is printed."),
    ] = None,
    force: Force = False,
    factuality: Annotated[
        list[Factuality] | None, Option(help="By default, facts only. May be repeated.")
    ] = None,
    aliases: options.Aliases = None,
    processes: Annotated[int, Option(min=1, help="Local worker processes.")] = 1,
) -> None:
    """Find where a pattern in the notation of logical forms holds, in texts or annotated files.

    Exit status: 0 all read, matched or not; 1 some documents failed (each is named); 2 wrong call.
    """
    from spacy_lfis.batch.run import Job
    from spacy_lfis.formats.knowledge.patterns import read_pattern

    wanted = tuple(map(str, factuality or ())) or ("fact",)
    try:
        read_pattern(pattern, wanted)
    except ValueError as error:
        fail(f"--pattern, {error}")
    written = by_extension(output.name, WRITABLE) if output else WRITABLE["csv"]
    if not (written and written.table):
        fail(f"matches are a table, so end {output} in .csv, .tsv, .xlsx or .parquet")
    kind = output_kind(output, written.name, "matches", aliases)
    kind = replace(kind, pattern=pattern, factuality=wanted)  # type: ignore[call-arg]
    tally = Tally()
    with plain_errors():
        reading, sources = texts.reading(reuse=True), tally.sources(inputs)
    check_output(output, force, [aliases, *(source.path for source in sources)])
    job = Job(sources, reading, texts.settings(), kind, output, processes)
    raise typer.Exit(exit_status(job, tally))
