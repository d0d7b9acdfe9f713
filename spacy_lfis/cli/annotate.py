"""``spacy-lfis annotate``."""

import gc
import os
import sys
from contextlib import closing
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Option

from spacy_lfis.batch.settings import SetupError
from spacy_lfis.cli import options
from spacy_lfis.cli.errors import fail, plain_errors
from spacy_lfis.cli.outputs import Force, check_output, output_kind, refuse_inputs
from spacy_lfis.cli.remarks import Tally, say
from spacy_lfis.errors import LfisError
from spacy_lfis.formats.catalogue import WRITABLE

if TYPE_CHECKING:
    from spacy_lfis.batch.run import Job

Format = StrEnum("Format", list(WRITABLE))  # type: ignore[misc]
Table = StrEnum("Table", "mentions predicates statuses entities triples")

_RUNNING = "Running"


@options.reads_texts
def annotate(
    texts: options.Texts,
    inputs: options.Inputs = None,
    output: Annotated[
        Path | None, Option("--output", "-o", help="The file to write, else standard output.")
    ] = None,
    force: Force = False,
    format: Annotated[
        Format | None, Option(help="By default from the output's extension, else text.")
    ] = None,
    table: Annotated[
        Table | None, Option(help="What a row of csv, tsv or parquet is. By default, mentions.")
    ] = None,
    aliases: options.Aliases = None,
    senses: Annotated[bool, options.annotating("Add WordNet senses.", "--senses")] = False,
    scheme: Annotated[
        options.Scheme | None, options.annotating("The status scheme. By default, nissim.")
    ] = None,
    processes: Annotated[
        int, Option(min=1, help="Local worker processes.", rich_help_panel=_RUNNING)
    ] = 1,
    scheduler: Annotated[
        str | None,
        Option(metavar="ADDRESS", help="Run on a Dask cluster.", rich_help_panel=_RUNNING),
    ] = None,
    resume: Annotated[
        bool,
        Option("--resume", help="Go on with a run that was cut short.", rich_help_panel=_RUNNING),
    ] = False,
) -> None:
    """Give texts their logical forms and the information status of their noun phrases.

    Exit status: 0 all done, 1 some documents failed (each is named), 2 wrong call,
    130 interrupted.
    """
    # Set before numpy loads: a batch is too small for threads, and workers would fight over cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.disable()  # Imports leave no garbage, and searching them for it takes a tenth of a second.
    from spacy_lfis.batch.run import Job
    from spacy_lfis.batch.sinks import is_unfinished

    gc.freeze()
    gc.set_threshold(100_000)  # At its default, collecting takes a twentieth of the run.
    gc.enable()
    kind = output_kind(output, format and str(format), table and str(table), aliases)
    if scheduler and processes > 1:
        fail("give --processes or --scheduler, not both")
    tally = Tally()
    with plain_errors():
        reading = texts.reading(reuse=kind.table in ("entities", "triples") and not scheme)
        sources = tally.sources(inputs)
    paths = [source.path for source in sources]
    if resume and output and not force:
        force = is_unfinished(output)
        if not force and _is_newer(output, paths):
            say(f"nothing to resume: {output} is finished and stays as it is; --force redoes it")
            return
    check_output(output, force, [*paths, aliases])
    settings = texts.settings(senses, scheme and str(scheme))
    job = Job(sources, reading, settings, kind, output, processes, scheduler, resume)
    status = exit_status(job, tally)
    gc.freeze()  # Else Python searches the full caches for garbage on its way out.
    raise typer.Exit(status)


def _is_newer(output: Path, inputs: list[Path | None]) -> bool:
    return output.is_file() and all(
        path and path.is_file() and path.stat().st_mtime < output.stat().st_mtime for path in inputs
    )


def exit_status(job: "Job", tally: Tally) -> int:
    """Run the job, with its messages and its progress bar."""
    from spacy_lfis.batch.sinks import files_written, is_stream

    if job.resume and is_stream(job.path):
        fail("--resume needs an output file: give -o")
    if job.path is None and WRITABLE[job.output.format].binary and sys.stdout.isatty():
        fail("this output is binary: give -o, or redirect it")
    refuse_inputs(files_written(job.path) if job.path else [None], (x.path for x in job.sources))
    advice = "" if is_stream(job.path) else f"; {job.path} is not written, and --resume goes on"
    try:
        return _report(job, tally)
    except SetupError as error:
        fail(str(error))
    except KeyboardInterrupt:
        say(f"interrupted{advice}")
        return 130
    except (OSError, LfisError) as error:
        if not (isinstance(error, BrokenPipeError) and job.path is None):  # As under `| head`.
            # Not the whole error, which names our working files.
            say(f"error: {getattr(error, 'strerror', None) or error}{advice}")
        if job.path is None:
            # Python would try again to flush what is left, and fail noisily.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1


def _report(job: "Job", tally: Tally) -> int:
    from tqdm import tqdm

    from spacy_lfis.batch.run import run

    resumed = 0
    sizes = [source.size for source in job.sources]
    total = None if None in sizes else sum(filter(None, sizes))
    shown = sys.stderr.isatty() and not (job.path is None and sys.stdout.isatty())
    tqdm.monitor_interval = 0  # Its thread would make forking unsafe.
    bar = tqdm(total=total, unit="B", unit_scale=True, leave=False, disable=not shown)
    with bar, closing(run(job, say)) as batches:
        for progress in batches:
            tally.done += progress.done
            resumed += progress.done * progress.resumed
            tally.show(progress.remarks)
            bar.set_postfix_str(_documents(tally.done), refresh=False)
            bar.update(progress.bytes_read - bar.n)
    if tally.failed or job.path:
        summary = f"{_documents(tally.done)} annotated"
        summary += f" ({resumed:,} by the earlier run)" if resumed else ""
        summary += f", {tally.failed:,} failed" if tally.failed else ""
        is_written = job.path and (tally.done or not tally.failed)
        say(summary + (f"; wrote {job.path}" if is_written else ""))
    return tally.exit_status


def _documents(count: int) -> str:
    return f"{count:,} document{'' if count == 1 else 's'}"
