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
from spacy_lfis.formats.catalogue import WRITABLE, by_extension
from spacy_lfis.formats.reading.records import MAX_CHARS, ReadOptions

Factuality = StrEnum("Factuality", "fact denied open any")


def match(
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
    input_format: options.InputFormatOption = None,
    encoding: options.Encoding = None,
    text_column: options.TextColumn = None,
    id_column: options.IdColumn = None,
    speaker_column: options.SpeakerColumn = None,
    speakers: options.Speakers = False,
    tiers: options.Tiers = None,
    max_chars: options.MaxChars = MAX_CHARS,
    model: options.Model = None,
    size: options.SizeOption = None,
    processes: Annotated[int, Option(min=1, help="Local worker processes.")] = 1,
) -> None:
    """Find where a pattern in the notation of logical forms holds, in texts or annotated files.

    Exit status: 0 all read, matched or not; 1 some documents failed (each is named); 2 wrong call.
    """
    from spacy_lfis.batch.run import Job
    from spacy_lfis.batch.settings import DEFAULT_MODEL, Settings
    from spacy_lfis.formats.knowledge.patterns import read_pattern
    from spacy_lfis.formats.reading.sources import find_sources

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
    with plain_errors():
        reading = ReadOptions(
            *(input_format and str(input_format), encoding, text_column, id_column, max_chars),
            *(speaker_column, speakers, tuple(tiers or ())),
            reuse=not (model or size),
        )
        sources, remarks = find_sources(inputs or [])
    check_output(output, force, [aliases, *(source.path for source in sources)])
    settings = Settings(model or DEFAULT_MODEL, speakers, size=size and str(size))
    raise typer.Exit(exit_status(Job(sources, reading, settings, kind, output, processes), remarks))
