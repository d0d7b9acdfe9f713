"""One run of ``annotate``: read, cut into batches, annotate, and write in input order."""

import errno
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from spacy_lfis.batch.batches import Batch, cut_into_batches
from spacy_lfis.batch.cluster import DaskCluster
from spacy_lfis.batch.fingerprint import fingerprint
from spacy_lfis.batch.pools import LocalProcesses, in_order
from spacy_lfis.batch.settings import Settings, SetupError
from spacy_lfis.batch.sinks import FileSink, StreamSink, is_stream, journal_title
from spacy_lfis.batch.worker import Work
from spacy_lfis.formats.catalogue import WRITABLE
from spacy_lfis.formats.inputs import Reader
from spacy_lfis.formats.reading.records import Failure, Item, Notice, ReadOptions, Record
from spacy_lfis.formats.reading.sources import Source
from spacy_lfis.formats.tables import TABLES
from spacy_lfis.formats.transcripts.typed import speakers_hint
from spacy_lfis.formats.writing import Output, as_text


@dataclass(frozen=True, slots=True)
class Job:
    sources: Sequence[Source]
    reading: ReadOptions
    settings: Settings
    output: Output
    path: Path | None = None
    processes: int = 1
    scheduler: str | None = None
    resume: bool = False


class Progress(NamedTuple):
    """The outcome of one batch."""

    done: int
    remarks: list[Failure | Notice]
    bytes_read: int
    resumed: bool


def run(job: Job, tell: Callable[[str], None]) -> Generator[Progress, None, None]:
    """Raises SetupError for a run that cannot start, and OSError for one that is cut short."""
    reader = Reader(job.sources, job.reading)
    batches = cut_into_batches(_with_doubts(reader))
    first = next(batches)
    work = Work(job.settings, _with_columns(job, first), fingerprint(job.settings.model))
    with ExitStack() as stack:
        pool: DaskCluster | LocalProcesses | None = None
        if job.scheduler:
            pool = stack.enter_context(closing(DaskCluster(work, job.scheduler, tell)))
            work = pool.work  # A cluster may have a model that this machine lacks.
        else:
            work.pipeline()
            if job.processes > 1:
                pool = stack.enter_context(closing(LocalProcesses(work, job.processes)))
        sink = _sink(job, work, stack)
        done = failed = 0
        for batch, failures, resumed in _write(chain([first], batches), work, pool, sink):
            remarks, count = [*batch.remarks, *failures], len(batch.records) - len(failures)
            done += count
            failed += sum(isinstance(remark, Failure) for remark in remarks)
            yield Progress(count, remarks, reader.bytes_read, resumed)
        if failed and not done:
            sink.discard()  # An empty file must not replace an earlier result.
        else:
            sink.finish()


def _write(
    batches: Iterator[Batch],
    work: Work,
    pool: DaskCluster | LocalProcesses | None,
    sink: StreamSink | FileSink,
) -> Iterator[tuple[Batch, Sequence[Failure], bool]]:
    """Each batch once it is written, with its failures and whether an earlier run wrote it."""
    for batch in batches:
        if (failures := sink.already_done(batch.digest())) is None:
            batches = chain([batch], batches)
            break
        yield batch, failures, True
    results = in_order(pool, batches) if pool else ((one, work(one.records)) for one in batches)
    for batch, result in results:
        sink.write(batch.digest(), result)
        yield batch, result.failures, False


def _with_doubts(items: Iterable[Item]) -> Iterator[Item]:
    """Each record comes after any notes on its id, an empty text, or speakers left unread."""
    ids: set[int] = set()  # Their hashes, since a run may have millions.
    hinted = None
    for item in items:
        if isinstance(item, Record):
            if (key := hash(name := as_text(item.id) or "")) in ids:
                message = f"an earlier document has the id {name[:80]!r} too"
                yield Notice(item.where, f"{message}, so a table mixes their rows")
            ids.add(key)
            if item.conllu is None and not item.text.strip():
                yield Notice(item.where, "the text is empty")
            elif hinted != item.source and (hint := speakers_hint(item)):
                hinted = item.source
                yield Notice(item.where, hint)
        yield item


def _with_columns(job: Job, first: Batch) -> Output:
    """A table's header comes first, so look ahead for the columns that it must carry."""
    if not WRITABLE[job.output.format].table or job.output.table not in TABLES:
        return job.output
    files = [source for source in job.sources if source.size is not None]
    opening = [record for _, record in first.records]
    ahead = (item for item in Reader(files, job.reading) if isinstance(item, Record))
    columns = dict.fromkeys(
        name for record in chain(opening, ahead) for name in (*record.fields, *record.own_columns)
    )
    # A pipe cannot be read twice. Unless it has ended, later rows may bring new columns.
    is_one_text = len(job.sources) == 1 and [record.id for record in opening] == ["stdin"]
    open_ended = len(files) < len(job.sources) and first.is_full and not is_one_text
    return replace(job.output, carried=tuple(columns), open_ended=open_ended)


def _sink(job: Job, work: Work, stack: ExitStack) -> StreamSink | FileSink:
    try:
        if job.path is None or is_stream(job.path):
            return StreamSink(job.path, work.output, stack)
        return FileSink(job.path, work.output, stack, journal_title(work), job.resume)
    except OSError as error:
        if job.path is None or error.errno in (errno.ENOSPC, errno.EFBIG):
            raise
        raise SetupError(f"cannot write {job.path}: {error.strerror}") from error
