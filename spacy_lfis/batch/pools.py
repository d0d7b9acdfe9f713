"""Where batches run: in this process, in several local ones, or on a Dask cluster."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import CancelledError, Future
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any, Protocol, TypeVar, cast
from uuid import uuid4

from spacy_lfis.batch.pipeline import Numbered
from spacy_lfis.batch.settings import SetupError
from spacy_lfis.batch.worker import Result
from spacy_lfis.errors import LfisError
from spacy_lfis.formats.reading.records import Failure

Work = Callable[[Sequence[Numbered]], Result]
Tag = TypeVar("Tag")

_CONNECT_SECONDS = 10


class WorkerDied(LfisError):
    pass


class Pool(Protocol):
    @property
    def window(self) -> int:
        """How many batches to keep under way."""

    def submit(self, records: Sequence[Numbered]) -> Any: ...

    def result(self, future: Any) -> Result:
        """Raises WorkerDied if the batch was lost with its worker."""

    def close(self) -> None: ...


def in_order(
    pool: Pool, batches: Iterable[tuple[Tag, Sequence[Numbered]]]
) -> Iterator[tuple[Tag, Result]]:
    """Each batch's result, in input order, with only a few batches held at any time."""
    pending: deque[tuple[Tag, Sequence[Numbered], Any]] = deque()

    def oldest() -> tuple[Tag, Result]:
        tag, records, future = pending.popleft()
        try:
            return tag, pool.result(future)
        except WorkerDied:
            return tag, _retried(pool, records)

    for tag, records in batches:
        pending.append((tag, records, pool.submit(records)))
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


class ThisProcess:
    window = 1

    def __init__(self, work: Work) -> None:
        self.submit = work

    def result(self, future: Result) -> Result:
        return future

    def close(self) -> None:
        pass


class LocalProcesses:
    """Each worker has a pipe of its own.

    ``ProcessPoolExecutor`` shares one, and waits for ever if a worker dies while writing to it.
    """

    def __init__(self, work: Work, processes: int) -> None:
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
            future.set_result(pipe.recv())
        except (EOFError, OSError):
            self._stop(pipe)
            future.set_exception(WorkerDied())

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


def _serve(work: Work, pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent.
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    with suppress(EOFError, ConnectionError):
        while True:
            pipe.send(work(pipe.recv()))


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)


class DaskCluster:
    """Dask itself runs a batch again when its worker goes."""

    def __init__(self, work: Work, address: str, tell: Callable[[str], None]) -> None:
        try:
            from distributed import Client
        except ImportError as error:
            raise SetupError(
                '--scheduler needs the dask extra: pip install ".[dask]" in a clone of spacy_lfis'
            ) from error
        try:
            self._client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise SetupError(f"no Dask scheduler answers at {address}: {error}") from error
        self._work = work
        self._address = address
        self._tell = tell
        self._threads = self._count_threads()

    def _count_threads(self) -> int:
        threads = sum(self._client.nthreads().values())
        if not threads:
            self._tell(f"{self._address}: waiting for a worker")
        return threads

    @property
    def window(self) -> int:
        return 4 * max(self._threads, 1)

    def submit(self, records: Sequence[Numbered]) -> Any:
        self._require_scheduler()
        # As a partial, the records are opaque to Dask, which would search a list for its own keys.
        return self._client.submit(partial(self._work, records), key=f"annotate-{uuid4().hex}")

    def result(self, future: Any) -> Result:
        from distributed import KilledWorker

        while True:
            try:
                result = future.result(timeout=30)
            except KilledWorker:
                raise WorkerDied from None
            except CancelledError as error:
                raise ConnectionError(f"lost the scheduler at {self._address}") from error
            except TimeoutError:
                result = None
            except Exception as error:
                self._require_scheduler()
                raise SetupError(
                    "the cluster cannot run the job; each worker needs this release of "
                    f"spacy_lfis, and the model: {error}"
                ) from error
            self._require_scheduler()
            self._threads = self._count_threads()  # Workers come and go.
            if result is not None:
                return result

    def _require_scheduler(self) -> None:
        if self._client.status != "running":
            raise ConnectionError(f"lost the scheduler at {self._address}")

    def close(self) -> None:
        self._client.close()
