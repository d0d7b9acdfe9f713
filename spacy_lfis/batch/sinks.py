"""Where rendered batches go. A file takes its own name only when it is whole.

Until then there are ``NAME.partial``, the batches so far, and ``NAME.journal``. The journal is JSON
Lines: the run's fingerprint, then for each batch the digest of its input, the size and checksum of
its output, and its failures. A run resumes after the last batch for which all of these still hold.
"""

import io
import json
import os
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any

from filelock import FileLock, Timeout

from spacy_lfis.batch.settings import SetupError
from spacy_lfis.batch.worker import Result, Work
from spacy_lfis.formats.reading.records import Failure, listed
from spacy_lfis.formats.reading.sources import WORKING_ENDINGS
from spacy_lfis.formats.writing import Output

JOURNAL_VERSION = 2


def files_written(path: Path) -> list[Path]:
    """The output and its working files."""
    path = path.resolve()  # Write through a symbolic link, not over it.
    return [path.with_name(path.name + end) for end in ("", *WORKING_ENDINGS)]


def is_unfinished(path: Path) -> bool:
    """Whether a run that was cut short has left work for this output."""
    return files_written(path)[2].is_file()


def is_stream(path: Path | None) -> bool:
    """Standard output, a device or a named pipe: written directly, and not resumable."""
    return path is None or (path.exists() and not path.is_file())


class StreamSink:
    def __init__(self, path: Path | None, output: Output, stack: ExitStack) -> None:
        self._stream: IO[bytes] = sys.stdout.buffer
        if path is not None:
            self._stream = stack.enter_context(path.open("wb"))
        elif isinstance(self._stream, io.RawIOBase):
            # Under PYTHONUNBUFFERED, a write could stop short without an error.
            buffered = os.fdopen(self._stream.fileno(), "wb", closefd=False)
            self._stream = stack.enter_context(buffered)
        self._output = output
        self._sizes: list[int] = []
        self._batches = self._stream
        if output.is_container:
            self._batches = stack.enter_context(TemporaryFile())  # noqa: SIM115
        self._batches.write(output.header())

    def already_done(self, digest: str) -> tuple[Failure, ...] | None:
        return None

    def write(self, digest: str, result: Result) -> None:
        self._sizes.append(self._batches.write(result.data))
        self._batches.flush()

    def finish(self) -> None:
        if self._output.is_container:
            self._batches.seek(0)
            self._output.assemble(map(self._batches.read, self._sizes), self._stream)
        self._stream.write(self._output.footer())
        self._stream.flush()

    def discard(self) -> None:
        self.finish()


class FileSink:
    def __init__(self, path: Path, work: Work, resume: bool, stack: ExitStack) -> None:
        self._path, self._partial_path, self._journal_path, self._assembly, lock = files_written(
            path
        )
        self._output = output = work.output
        _lock(lock, path, stack)
        # Unbuffered, so that closing after a full disk has nothing left to write.
        self._journal = stack.enter_context(self._journal_path.open("a+b", buffering=0))
        self._partial = stack.enter_context(self._partial_path.open("a+b", buffering=0))
        self._old_entries = stack.enter_context(self._journal_path.open("rb"))
        self._old_data = stack.enter_context(self._partial_path.open("rb"))
        self._opening = output.header()
        self._kept = (0, 0)
        self._resuming = False
        title = _title(work)
        old_title = _entry(self._old_entries.readline())
        if resume and old_title is not None:
            _require_same_run(old_title, title)
            self._resuming = self._old_data.read(len(self._opening)) == self._opening
        if self._resuming:
            self._kept = (self._old_entries.tell(), self._old_data.tell())
        else:
            self._cut_back()
            _write_all(self._journal, json.dumps(title).encode() + b"\n")
            _write_all(self._partial, self._opening)

    def already_done(self, digest: str) -> tuple[Failure, ...] | None:
        """The next batch's failures, if an earlier run finished it from the same input."""
        if not self._resuming:
            return None
        entry = _entry(self._old_entries.readline())
        if entry is not None and entry.get("input") == digest:
            data = self._old_data.read(entry["size"])
            if (len(data), zlib.crc32(data)) == (entry["size"], entry["crc"]):
                self._kept = (self._old_entries.tell(), self._old_data.tell())
                return tuple(Failure(*failure) for failure in entry["failures"])
        self._cut_back()
        return None

    def _cut_back(self) -> None:
        self._resuming = False
        self._journal.truncate(self._kept[0])
        self._partial.truncate(self._kept[1])

    def write(self, digest: str, result: Result) -> None:
        entry = {
            "input": digest,
            "size": len(result.data),
            "crc": zlib.crc32(result.data),
            "failures": [(failure.where, failure.reason) for failure in result.failures],
        }
        _write_all(self._partial, result.data)
        _write_all(self._journal, json.dumps(entry).encode() + b"\n")

    def finish(self) -> None:
        if self._resuming:
            self._cut_back()
        if self._output.is_container:
            self._assemble()
        else:
            _write_all(self._partial, self._output.footer())
            os.fsync(self._partial.fileno())
        self._close()
        whole = self._assembly if self._output.is_container else self._partial_path
        if self._path.exists():
            whole.chmod(self._path.stat().st_mode)
        whole.replace(self._path)
        self.discard()

    def _assemble(self) -> None:
        try:
            with self._assembly.open("wb") as file:
                self._output.assemble(self._batches(), file)
                file.flush()
                os.fsync(file.fileno())
        except BaseException:
            self._assembly.unlink(missing_ok=True)
            raise

    def _batches(self) -> Iterator[bytes]:
        with self._journal_path.open("rb") as journal, self._partial_path.open("rb") as partial:
            journal.readline()
            for line in journal:
                yield partial.read(json.loads(line)["size"])

    def _close(self) -> None:
        for file in (self._partial, self._old_data, self._journal, self._old_entries):
            file.close()

    def discard(self) -> None:
        self._close()
        self._partial_path.unlink(missing_ok=True)
        self._journal_path.unlink(missing_ok=True)


def _entry(line: bytes) -> dict[str, Any] | None:
    """None for a line that a kill cut short."""
    try:
        entry = json.loads(line)
    except ValueError:
        return None
    return entry if line.endswith(b"\n") and isinstance(entry, dict) else None


def _require_same_run(old: dict[str, Any], new: dict[str, Any]) -> None:
    """``settings`` is keyed by the options' names."""
    before, now = old.get("settings", {}), new["settings"]
    if (old.get("format_version"), old.get("release")) != (JOURNAL_VERSION, new["release"]):
        change = "it was made by another release of spacy_lfis"
    elif options := [_as_typed(key, before[key]) for key in now if before[key] != now[key]]:
        change = f"it had other settings ({', '.join(options)})"
    elif old["model"] != new["model"]:
        change = f"the contents of --model {now['--model']} have changed"
    elif old["columns"] != new["columns"]:
        change = f"the inputs' other columns were {listed(old['columns'])}"
        change += f" and are now {listed(new['columns'])}"
    else:
        return
    raise SetupError(
        f"the unfinished run cannot go on: {change}; leave out --resume to start again"
    )


def _as_typed(option: str, value: object) -> str:
    return f"no {option}" if not value else option if value is True else f"{option} {value}"


def _title(work: Work) -> dict[str, Any]:
    # Reading options are not here: what they do shows in each batch's digest.
    options = asdict(work.settings) | {"format": work.output.format, "table": work.output.table}
    return {
        "format_version": JOURNAL_VERSION,
        **work.fingerprint._asdict(),
        "settings": {f"--{name.replace('_', '-')}": value for name, value in options.items()},
        "columns": [*work.output.carried, *["other_fields"] * work.output.open_ended],
    }


def _write_all(file: IO[bytes], data: bytes) -> None:
    view = memoryview(data)
    while view:
        view = view[file.write(view) :]


def _lock(lock_path: Path, output: Path, stack: ExitStack) -> None:
    lock = FileLock(lock_path, timeout=0)
    try:
        stack.enter_context(lock)
    except Timeout:
        if not lock_path.exists():
            lock_path.touch()  # filelock also gives up where no file can be made. This says why.
        raise SetupError(f"another run is writing {output}") from None
    except NotImplementedError:
        pass  # Some network file systems have no locks.
    stack.callback(_remove, lock_path)


def _remove(path: Path) -> None:
    with suppress(OSError):  # Windows refuses while it is locked, and there filelock removes it.
        path.unlink()
