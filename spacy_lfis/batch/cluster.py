"""Batches on a Dask cluster. A worker is probed before it gets any."""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError
from dataclasses import dataclass, replace
from functools import partial
from typing import Any
from uuid import uuid4

from spacy_lfis.batch.batches import Numbered
from spacy_lfis.batch.fingerprint import Fingerprint, fingerprint
from spacy_lfis.batch.pools import WorkerDied
from spacy_lfis.batch.settings import SetupError
from spacy_lfis.batch.worker import Result, Work

_CONNECT_SECONDS = 10
_POLL_SECONDS = 1


@dataclass(slots=True, eq=False)
class _Task:
    records: Sequence[Numbered]
    worker: str = ""
    future: Any = None


class DaskCluster:
    """Each batch is bound to one worker, since Dask would hand it to any that has just joined."""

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
        self.work = work
        self._address = address
        self._tell = tell
        self._faults: dict[str, str | None] = {}
        """What is wrong with each worker that has been probed."""
        self._states: dict[str, str] = {}
        self._running: list[str] = []
        self._tasks: set[_Task] = set()
        self._is_waiting = self._has_started = False
        try:
            self._wait_for_worker()
        except BaseException:
            self.close()
            raise
        self._has_started = True

    @property
    def window(self) -> int:
        return 4 * max(len(self._running), 1)

    def submit(self, records: Sequence[Numbered]) -> _Task:
        self._wait_for_worker()
        task = _Task(records)
        self._send(task)
        self._tasks.add(task)
        return task

    def result(self, task: _Task) -> Result:
        try:
            while (result := self._poll(task)) is None:
                self._survey()
                if task.worker not in self._states:
                    raise WorkerDied
                if self._running and task.worker not in self._running:
                    self._send(task)
            return result
        finally:
            self._tasks.discard(task)
            task.future.release()

    def close(self) -> None:
        self._client.close()

    def _send(self, task: _Task) -> None:
        loads = Counter(other.worker for other in self._tasks if not other.future.done())
        task.worker = min(self._running, key=loads.__getitem__)
        # As a partial, the records are opaque to Dask, which would search a list for its own keys.
        call = partial(self.work, task.records)
        task.future = self._client.submit(call, key=f"annotate-{uuid4().hex}", workers=task.worker)

    def _poll(self, task: _Task) -> Result | None:
        from distributed import KilledWorker

        try:
            if not task.future.done() and task.worker not in self._states:
                return None
            return task.future.result(timeout=_POLL_SECONDS)
        except TimeoutError:
            return None
        except KilledWorker:
            raise WorkerDied from None
        except CancelledError as error:
            raise ConnectionError(f"lost the scheduler at {self._address}") from error
        except Exception as error:
            self._require_scheduler()
            if isinstance(error, SetupError):
                raise SetupError(f"the worker {task.worker}: {error}") from error
            raise SetupError(
                f"the cluster cannot run the job; its scheduler needs spacy_lfis too: {error}"
            ) from error

    def _wait_for_worker(self) -> None:
        self._survey()
        while not self._running:
            time.sleep(_POLL_SECONDS)
            self._survey()

    def _survey(self) -> None:
        """Workers come, go and pause. Probe the new ones, and say why a run cannot advance."""
        self._require_scheduler()
        workers = self._client.scheduler_info(n_workers=-1).get("workers", {})
        before, self._states = self._states, {name: w["status"] for name, w in workers.items()}
        faults = self._probe(sorted(workers.keys() - self._faults.keys()))
        usable = [name for name in workers if self._faults.get(name, "no answer") is None]
        if faults and not (self._has_started and usable):
            raise SetupError("; ".join(faults))
        for fault in faults:
            self._tell(f"note: {fault}; it gets no work")
        for name, state in self._states.items():
            if state == "paused" != before.get(name):
                self._tell(
                    f"note: the worker {name} is paused by its memory limit, and does nothing "
                    "meanwhile; start it with a higher --memory-limit"
                )
        self._running = [name for name in usable if self._states[name] == "running"]
        if not self._running and not self._is_waiting:
            self._tell(f"note: {self._address}: waiting for a worker")
        self._is_waiting = not self._running

    def _probe(self, names: list[str]) -> list[str]:
        if not names:
            return []
        model = self.work.settings.model
        answers = self._client.run(fingerprint, model, workers=names, on_error="return")
        for name, answer in answers.items():
            if isinstance(answer, OSError) and not getattr(answer, "filename", None):
                continue  # It is on its way out, and is asked again if it stays.
            ours = self.work.fingerprint
            if isinstance(answer, Fingerprint) and not self._faults and not ours.model:
                # Only the workers need the model. Where this machine lacks it, the first decides.
                self.work = replace(self.work, fingerprint=ours._replace(model=answer.model))
            self._faults[name] = _fault(answer, self.work.fingerprint, model)
        return [f"the worker {name} {fault}" for name in names if (fault := self._faults.get(name))]

    def _require_scheduler(self) -> None:
        if self._client.status != "running":
            raise ConnectionError(f"lost the scheduler at {self._address}")


def _fault(answer: object, ours: Fingerprint, model: str) -> str | None:
    advice = f"install spacy_lfis {ours.release} there, and start it again"
    if not isinstance(answer, Fingerprint):
        return f"lacks this release of spacy_lfis ({answer}): {advice}"
    if answer.release != ours.release:
        return f"has another release, {answer.release}: {advice}"
    if answer.model != ours.model:
        has = "has other contents in" if answer.model else "lacks"
        return f"{has} --model {model}: give every machine the same files under that name"
    return None
