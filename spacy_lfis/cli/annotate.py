"""``spacy-lfis annotate``."""

import codecs
import os
import sys
from contextlib import closing
from enum import StrEnum
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NoReturn

import typer
from typer import Argument, Option

from spacy_lfis.formats.catalogue import READABLE, WRITABLE, by_extension
from spacy_lfis.formats.reading.records import MAX_CHARS, Failure, Notice, ReadOptions

if TYPE_CHECKING:
    from spacy_lfis.batch.run import Job

Format = StrEnum("Format", list(WRITABLE))  # type: ignore[misc]
InputFormat = StrEnum("InputFormat", list(READABLE))  # type: ignore[misc]
Table = StrEnum("Table", "mentions predicates statuses")
Scheme = StrEnum("Scheme", "nissim gum")

_READING, _ANNOTATING, _RUNNING = "Reading", "Annotating", "Running"


def annotate(
    inputs: Annotated[
        list[str] | None,
        Argument(
            metavar="[INPUT]...",
            help="Files and folders: text, JSON Lines, CSV, TSV, CoNLL-U or .spacy, also gzipped. "
            "None, or -, reads standard input.",
            show_default=False,
        ),
    ] = None,
    output: Annotated[
        Path | None, Option("--output", "-o", help="The file to write, else standard output.")
    ] = None,
    format: Annotated[
        Format | None, Option(help="By default from the output's extension, else text.")
    ] = None,
    table: Annotated[
        Table | None, Option(help="What a row of csv, tsv or parquet is. By default, mentions.")
    ] = None,
    input_format: Annotated[
        InputFormat | None,
        Option(help="By default from the extension or the content.", rich_help_panel=_READING),
    ] = None,
    encoding: Annotated[
        str | None,
        Option(help="If not UTF-8, UTF-16 or Windows-1252.", rich_help_panel=_READING),
    ] = None,
    text_column: Annotated[
        str | None,
        Option(help="The column or key of the texts, if not 'text'.", rich_help_panel=_READING),
    ] = None,
    id_column: Annotated[
        str | None,
        Option(help="The column or key of the ids, if not 'id'.", rich_help_panel=_READING),
    ] = None,
    speakers: Annotated[
        bool,
        Option("--speakers", help="Lines are turns: 'Name: words'.", rich_help_panel=_READING),
    ] = False,
    max_chars: Annotated[
        int, Option(min=1, help="Refuse a longer document.", rich_help_panel=_READING)
    ] = MAX_CHARS,
    model: Annotated[
        str | None,
        Option(help="A spaCy pipeline, if not en_core_web_sm.", rich_help_panel=_ANNOTATING),
    ] = None,
    senses: Annotated[
        bool, Option("--senses", help="Add WordNet senses.", rich_help_panel=_ANNOTATING)
    ] = False,
    scheme: Annotated[
        Scheme | None,
        Option(help="The status scheme. By default, nissim.", rich_help_panel=_ANNOTATING),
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

    Exit status: 0 all done, 1 some documents failed (each is named), 2 wrong call.
    """
    # Set before numpy loads: a batch is too small for threads, and workers would fight over cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from spacy_lfis.batch.run import Job
    from spacy_lfis.batch.settings import DEFAULT_MODEL, NO_PARSER, Settings
    from spacy_lfis.formats.reading.inputs import find_sources
    from spacy_lfis.formats.writing import Output

    gzipped = output is not None and output.suffix.lower() == ".gz"
    written = WRITABLE[format] if format else by_extension(str(output), WRITABLE)
    written = written or WRITABLE["text"]
    kind = Output(written.name, str(table or "mentions"), gzipped)
    if table and not written.table:
        _refuse(f"--table needs --format {' or '.join(n for n, f in WRITABLE.items() if f.table)}")
    try:
        written.writer()
    except ImportError as error:
        _refuse(str(error))
    if kind.format == "parquet" and gzipped:
        _refuse("parquet is compressed already; leave out .gz")
    if scheduler and processes > 1:
        _refuse("give --processes or --scheduler, not both")
    try:
        "".encode(codecs.lookup(encoding or "utf-8").name)
    except LookupError:
        _refuse(f"no encoding is named {encoding!r}; try cp1250, mac-roman or latin-1")
    try:
        sources, remarks = find_sources(inputs or [])
    except OSError as error:
        _refuse(str(error))
    all_parsed = all((input_format or source.kind) in ("conllu", "spacy") for source in sources)
    if all_parsed and not find_spec(DEFAULT_MODEL):
        model = model or NO_PARSER
    if any(source.path is None for source in sources) and sys.stdin.isatty():
        _say("reading standard input; Ctrl-D ends it")
    reading = ReadOptions(
        input_format and str(input_format), encoding, text_column, id_column, max_chars
    )
    settings = Settings(model or DEFAULT_MODEL, speakers, senses, scheme and str(scheme))
    job = Job(sources, reading, settings, kind, output, processes, scheduler, resume)
    raise typer.Exit(_exit_status(job, remarks))


def _exit_status(job: "Job", remarks: list[Failure | Notice]) -> int:
    from spacy_lfis.batch.pools import WorkerDied
    from spacy_lfis.batch.settings import SetupError
    from spacy_lfis.batch.sinks import is_stream

    advice = "" if is_stream(job.path) else f"; {job.path} is not written, and --resume goes on"
    try:
        return _report(job, remarks)
    except SetupError as error:
        _refuse(str(error))
    except KeyboardInterrupt:
        _say(f"interrupted{advice}")
        return 130
    except (OSError, WorkerDied) as error:
        if not (isinstance(error, BrokenPipeError) and job.path is None):  # As under `| head`.
            _say(f"error: {error}{advice}")
        if job.path is None:
            # Python would try again to flush what is left, and fail noisily.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1


def _report(job: "Job", remarks: list[Failure | Notice]) -> int:
    from tqdm import tqdm

    from spacy_lfis.batch.run import run

    done = resumed = failed = need_flags = 0

    def show(remarks: list[Failure | Notice]) -> None:
        nonlocal failed, need_flags
        for remark in remarks:
            if isinstance(remark, Failure):
                failed += 1
                need_flags += remark.needs_flag
            _say(f"{'error' if isinstance(remark, Failure) else 'note'}: {remark}")

    show(remarks)
    sizes = [source.size for source in job.sources]
    total = None if None in sizes else sum(filter(None, sizes))
    shown = sys.stderr.isatty() and not (job.path is None and sys.stdout.isatty())
    tqdm.monitor_interval = 0  # Its thread would make forking unsafe.
    bar = tqdm(total=total, unit="B", unit_scale=True, leave=False, disable=not shown)
    with bar, closing(run(job, _say)) as batches:
        for progress in batches:
            done += progress.done
            resumed += progress.done * progress.resumed
            show(progress.remarks)
            bar.set_postfix_str(_documents(done), refresh=False)
            bar.update(progress.bytes_read - bar.n)
    if failed or job.path:
        summary = f"{_documents(done)} annotated"
        summary += f" ({resumed:,} by the earlier run)" if resumed else ""
        summary += f", {failed:,} failed" if failed else ""
        _say(summary + (f"; wrote {job.path}" if job.path and (done or not failed) else ""))
    return 2 if failed and not done and need_flags == failed else int(failed > 0)


def _documents(count: int) -> str:
    return f"{count:,} document{'' if count == 1 else 's'}"


def _say(message: str) -> None:
    from tqdm import tqdm

    from spacy_lfis.formats.text import one_line

    tqdm.write(one_line(message), file=sys.stderr)


def _refuse(message: str) -> NoReturn:
    _say(f"error: {message}")
    raise typer.Exit(2)
