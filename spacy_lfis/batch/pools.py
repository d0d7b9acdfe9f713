"""Batches on a pool of workers, in order, and again if a worker dies. One pool is local."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any, Protocol, cast

from spacy_lfis.batch.batches import Batch, Numbered
from spacy_lfis.batch.settings import SetupError
from spacy_lfis.batch.worker import Result
from spacy_lfis.errors import LfisError
from spacy_lfis.formats.reading.records import Failure

_Work = Callable[[Sequence[Numbered]], Result]


class WorkerDied(LfisError):
    pass


class Pool(Protocol):
    @property
    def window(self) -> int:
        """How many batches to keep under way."""

    def submit(self, records: Sequence[Numbered]) -> Any: ...

    def result(self, future: Any) -> Result:
        """Raises WorkerDied if the batch was lost with its worker."""


def in_order(pool: Pool, batches: Iterable[Batch]) -> Iterator[tuple[Batch, Result]]:
    """Each batch's result, in input order, with only a few batches held at any time."""
    pending: deque[tuple[Batch, Any]] = deque()

    def oldest() -> tuple[Batch, Result]:
        batch, future = pending.popleft()
        try:
            return batch, pool.result(future)
        except WorkerDied:
            return batch, _retried(pool, batch.records)

    for batch in batches:
        pending.append((batch, pool.submit(batch.records)))
        while len(pending) >= pool.window:
            yield oldest()
    while pending:
        yield oldest()


def _retried(pool: Pool, records: Sequence[Numbered]) -> Result:
    """Run a lost batch again. If it kills that worker too, name the documents that do it."""
    if (result := _attempt(pool, records)) is not None:
        return result
    reason = "its worker died on it repeatedly, perhaps for lack of memory"
    deadly = {
        number: Failure(record.where, reason)
        for number, record in records
        if len(records) == 1 or _attempt(pool, [(number, record)]) is None
    }
    result = _attempt(pool, [numbered for numbered in records if numbered[0] not in deadly])
    if result is None:
        raise WorkerDied("workers keep dying, perhaps for lack of memory")
    return Result(result.data, (*deadly.values(), *result.failures))


def _attempt(pool: Pool, records: Sequence[Numbered]) -> Result | None:
    try:
        return pool.result(pool.submit(records))
    except WorkerDied:
        return None


class LocalProcesses:
    """Each worker has a pipe of its own.

    The pools of loky and of ``concurrent.futures`` wait for ever if a worker dies in mid-answer.
    """

    def __init__(self, work: _Work, processes: int) -> None:
        self.window = 4 * processes
        self._work = work
        self._most = processes
        self._workers: dict[Connection, BaseProcess] = {}
        self._busy: dict[Connection, Future[Result]] = {}
        self._waiting: deque[tuple[Sequence[Numbered], Future[Result]]] = deque()

    def submit(self, records: Sequence[Numbered]) -> Future[Result]:
        future: Future[Result] = Future()
        self._waiting.append((records, future))
        self._hand_out()
        return future

    def result(self, future: Future[Result]) -> Result:
        while not future.done():
            for pipe in wait(self._busy):
                self._collect(cast(Connection, pipe))
            self._hand_out()
        return future.result()

    def _hand_out(self) -> None:
        while self._waiting and len(self._busy) < self._most:
            pipe = next((p for p in self._workers if p not in self._busy), None) or self._start()
            records, self._busy[pipe] = self._waiting.popleft()
            with suppress(OSError):  # A dead worker shows when its answer is due.
                pipe.send(records)

    def _collect(self, pipe: Connection) -> None:
        future = self._busy.pop(pipe)
        try:
            answer = pipe.recv()
        except (EOFError, OSError):
            self._stop(pipe)
            answer = WorkerDied()
        if isinstance(answer, Exception):
            future.set_exception(answer)
        else:
            future.set_result(answer)

    def _start(self) -> Connection:
        # A fork shares the pipeline that is already loaded. Other systems cannot fork safely,
        # and nor can a process whose model has started PyTorch's threads.
        can_fork = sys.platform == "linux" and not _uses_torch()
        context: Any = multiprocessing.get_context("fork" if can_fork else "spawn")
        ours, theirs = context.Pipe()
        process = context.Process(target=_serve, args=(self._work, theirs), daemon=True)
        process.start()
        theirs.close()
        self._workers[ours] = process
        return ours

    def _stop(self, pipe: Connection) -> None:
        process = self._workers.pop(pipe)
        process.kill()
        process.join()
        pipe.close()

    def close(self) -> None:
        for pipe in list(self._workers):
            self._stop(pipe)


def _uses_torch() -> bool:
    return "torch" in sys.modules


def _serve(work: _Work, pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent.
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    with suppress(EOFError, ConnectionError):
        while True:
            try:
                pipe.send(work(pipe.recv()))
            except SetupError as error:
                pipe.send(error)


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)
