"""One run of ``annotate``: read, cut into batches, annotate, and write in input order."""

import errno
import hashlib
import json
import os
import stat
import sys
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path
from typing import TextIO

from spacy_lfis.batch.cluster import DaskCluster
from spacy_lfis.batch.fingerprint import fingerprint
from spacy_lfis.batch.pipeline import Numbered
from spacy_lfis.batch.pools import LocalProcesses, Pool, ThisProcess, in_order
from spacy_lfis.batch.settings import Settings, SetupError
from spacy_lfis.batch.sinks import FileSink, StreamSink, files_written, is_stream
from spacy_lfis.batch.worker import Work
from spacy_lfis.formats.catalogue import WRITABLE
from spacy_lfis.formats.inputs import Reader
from spacy_lfis.formats.reading.records import Failure, Notice, ReadOptions, Record
from spacy_lfis.formats.reading.sources import Source
from spacy_lfis.formats.tables import TABLES
from spacy_lfis.formats.transcripts.typed import speakers_hint
from spacy_lfis.formats.writing import Output, as_text

# Batches depend on the input alone, so neither workers nor resuming can change the output.
BATCH_CHARS = 30_000
BATCH_ITEMS = 256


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


@dataclass(slots=True)
class Progress:
    """What one more batch came to."""

    done: int
    remarks: list[Failure | Notice]
    bytes_read: int
    resumed: bool = False


@dataclass(slots=True)
class _Batch:
    records: list[Numbered] = field(default_factory=list)
    remarks: list[Failure | Notice] = field(default_factory=list)
    size: int = 0
    bytes_read: int = 0

    def digest(self) -> str:
        digest = hashlib.sha256()
        for number, record in self.records:
            about = [
                number,
                *(getattr(record, name) for name in record.__slots__ if name != "docbin"),
            ]
            digest.update(json.dumps(about, default=repr).encode() + (record.docbin or b""))
        return digest.hexdigest()[:32]

    def progress(self, failures: Sequence[Failure], resumed: bool = False) -> Progress:
        done = len(self.records) - len(failures)
        return Progress(done, [*self.remarks, *failures], self.bytes_read, resumed)


def run(job: Job, tell: Callable[[str], None]) -> Generator[Progress, None, None]:
    """Raises SetupError for a run that cannot start, and OSError for one that is cut short."""
    _check_output(job)
    batches = _batches(job)
    first = next(batches)
    work = Work(job.settings, _with_columns(job, first), fingerprint(job.settings.model))
    with ExitStack() as stack:
        pool, work = _pool(job, work, tell)
        stack.callback(pool.close)
        sink = _sink(job, work, stack)
        done = failed = 0
        for progress in _write(chain([first], batches), pool, sink):
            done += progress.done
            failed += sum(isinstance(remark, Failure) for remark in progress.remarks)
            yield progress
        if failed and not done:
            sink.discard()  # An empty file must not replace an earlier result.
        else:
            sink.finish()


def _write(
    batches: Iterator[_Batch], pool: Pool, sink: StreamSink | FileSink
) -> Iterator[Progress]:
    for batch in batches:
        failures = sink.already_done(batch.digest())
        if failures is None:
            batches = chain([batch], batches)
            break
        yield batch.progress(failures, resumed=True)
    for batch, result in in_order(pool, ((batch, batch.records) for batch in batches)):
        sink.write(batch.digest(), result)
        yield batch.progress(result.failures)


def _batches(job: Job) -> Iterator[_Batch]:
    """At least one batch, which may be empty."""
    reader = Reader(job.sources, job.reading)
    batch, number, hinted = _Batch(), 0, None
    ids: set[int] = set()  # Their hashes, since a run may have millions.
    for item in reader:
        if isinstance(item, Record):
            number += 1
            batch.records.append((number, replace(item, reuse=job.reading.reuse)))
            batch.size += len(item.text) + len(item.conllu or "") // 10
            if (key := hash(name := as_text(item.id) or "")) in ids:
                message = f"an earlier document has the id {name[:80]!r} too"
                batch.remarks.append(Notice(item.where, f"{message}, so a table mixes their rows"))
            ids.add(key)
            if item.conllu is None and not item.text.strip():
                batch.remarks.append(Notice(item.where, "the text is empty"))
            elif hinted != item.source and (hint := speakers_hint(item)):
                hinted = item.source
                batch.remarks.append(Notice(item.where, hint))
        else:
            batch.remarks.append(item)
        if batch.size >= BATCH_CHARS or len(batch.records) + len(batch.remarks) >= BATCH_ITEMS:
            batch.bytes_read = reader.bytes_read
            yield batch
            batch = _Batch()
    batch.bytes_read = reader.bytes_read
    yield batch


def _with_columns(job: Job, first: _Batch) -> Output:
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
    is_whole = first.size < BATCH_CHARS and len(opening) + len(first.remarks) < BATCH_ITEMS
    is_one_text = len(job.sources) == 1 and [record.id for record in opening] == ["stdin"]
    open_ended = len(files) < len(job.sources) and not is_whole and not is_one_text
    return replace(job.output, carried=tuple(columns), open_ended=open_ended)


def _pool(job: Job, work: Work, tell: Callable[[str], None]) -> tuple[Pool, Work]:
    """With the work that it will do: a cluster may have a model that this machine lacks."""
    if job.scheduler:
        cluster = DaskCluster(work, job.scheduler, tell)
        return cluster, cluster.work
    work.pipeline()
    return ThisProcess(work) if job.processes == 1 else LocalProcesses(work, job.processes), work


def _sink(job: Job, work: Work, stack: ExitStack) -> StreamSink | FileSink:
    try:
        if job.path is None or is_stream(job.path):
            return StreamSink(job.path, work.output, stack)
        return FileSink(job.path, work, job.resume, stack)
    except OSError as error:
        if job.path is None or error.errno in (errno.ENOSPC, errno.EFBIG):
            raise
        raise SetupError(f"cannot write {job.path}: {error.strerror}") from error


def _check_output(job: Job) -> None:
    """``cli.outputs`` has checked the file itself. Left are streams and the working files."""
    if job.resume and is_stream(job.path):
        raise SetupError("--resume needs an output file: give -o")
    if job.path is None and WRITABLE[job.output.format].binary and sys.stdout.isatty():
        raise SetupError("this output is binary: give -o, or redirect it")
    targets = files_written(job.path) if job.path else [None]
    written = {_identity(path, sys.stdout) for path in targets} - {None}
    for source in job.sources:
        if _identity(source.path, sys.stdin) in written:
            raise SetupError(
                f"the output would overwrite the input {source.name}; "
                "write it under another name, outside the input folders"
            )


def _identity(path: Path | None, stream: TextIO) -> tuple[int, int] | None:
    """What tells a regular file from all others, under whatever name or link."""
    with suppress(OSError, ValueError):
        status = path.stat() if path else os.fstat(stream.fileno())
        if stat.S_ISREG(status.st_mode):
            return status.st_dev, status.st_ino
    return None
