"""Where rendered batches go. A file takes its own name only when it is whole.

Until then there are ``NAME.partial``, the batches so far, and ``NAME.journal``. The journal is JSON
Lines: for each batch the digest of its input, the size and checksum of its output, and its
failures. A run resumes after the last batch for which all of these still hold. The output's header
counts as the first batch, and its line also has the run's fingerprint and settings.
"""

import io
import json
import os
import sys
import zlib
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import asdict
from pathlib import Path
from typing import IO, Any

from filelock import FileLock, Timeout

from spacy_lfis.batch.settings import SetupError
from spacy_lfis.batch.worker import Result, Work
from spacy_lfis.formats.reading.records import Failure, listed
from spacy_lfis.formats.reading.sources import WORKING_ENDINGS
from spacy_lfis.formats.writing import Output

JOURNAL_VERSION = 3
_HEADER = "header"


def files_written(path: Path) -> list[Path]:
    """The output and its working files."""
    path = path.resolve()  # Write through a symbolic link, not over it.
    return [path.with_name(path.name + end) for end in ("", *WORKING_ENDINGS)]


def is_unfinished(path: Path) -> bool:
    """Whether a run that was cut short has left work for this output, unchanged since."""
    journal = files_written(path)[2]
    return journal.is_file() and not (
        path.exists() and path.stat().st_mtime > journal.stat().st_mtime
    )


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
        self._held: list[bytes] = []
        self._stream.write(output.header())

    def already_done(self, digest: str) -> tuple[Failure, ...] | None:
        return None

    def write(self, digest: str, result: Result) -> None:
        if self._output.is_container:
            self._held.append(result.data)
        else:
            self._stream.write(result.data)
            self._stream.flush()

    def finish(self) -> None:
        if self._output.is_container:
            self._output.assemble(self._held, self._stream)
        self._stream.write(self._output.footer())
        self._stream.flush()

    def discard(self) -> None:
        self.finish()


class FileSink:
    """Both working files are read from the start while they hold, and written on from there."""

    def __init__(
        self, path: Path, output: Output, stack: ExitStack, title: dict[str, Any], resume: bool
    ) -> None:
        self._path, partial, journal, self._assembly, lock = files_written(path)
        self._output = output
        self._sizes: list[int] = []
        _lock(lock, path, stack)
        if self._output.is_container:
            stack.callback(_remove, self._assembly)
        # Unbuffered, so that closing after a full disk has nothing left to write.
        self._journal = stack.enter_context(journal.open("a+b", buffering=0))
        self._partial = stack.enter_context(partial.open("a+b", buffering=0))
        self._journal.seek(0)
        if resume and (old_title := _entry(self._journal.readline())):
            _require_same_run(old_title, title)
        self._journal.seek(0)
        self._partial.seek(0)
        if self.already_done(_HEADER if resume else None) is None:
            self.write(_HEADER, Result(self._output.header(), ()), **title)

    def already_done(self, digest: str | None) -> tuple[Failure, ...] | None:
        """The next batch's failures, if an earlier run finished it from the same input.

        If not, whatever that run wrote from here on is dropped.
        """
        places = {file: file.tell() for file in (self._journal, self._partial)}
        entry = _entry(self._journal.readline())
        if entry and digest and entry.get("input") == digest:
            data = self._partial.read(entry["size"])
            if (len(data), zlib.crc32(data)) == (entry["size"], entry["crc"]):
                self._sizes.append(len(data))
                return tuple(Failure(*failure) for failure in entry["failures"])
        for file, place in places.items():
            file.truncate(file.seek(place))
        return None

    def write(self, digest: str, result: Result, **more: Any) -> None:
        entry = {
            "input": digest,
            "size": len(result.data),
            "crc": zlib.crc32(result.data),
            "failures": [(failure.where, failure.reason) for failure in result.failures],
        }
        _write_all(self._partial, result.data)
        _write_all(self._journal, json.dumps(more | entry).encode() + b"\n")
        self._sizes.append(len(result.data))

    def finish(self) -> None:
        self.already_done(None)  # The input may have become shorter.
        whole = self._assembly if self._output.is_container else Path(self._partial.name)
        if self._output.is_container:
            with Path(self._partial.name).open("rb") as batches, whole.open("wb") as file:
                self._output.assemble(map(batches.read, self._sizes[1:]), file)
                file.flush()
                os.fsync(file.fileno())
        else:
            _write_all(self._partial, self._output.footer())
            os.fsync(self._partial.fileno())
        self._partial.close()
        if self._path.exists():
            whole.chmod(self._path.stat().st_mode)
        whole.replace(self._path)
        self.discard()

    def discard(self) -> None:
        for file in (self._partial, self._journal):
            file.close()
            Path(file.name).unlink(missing_ok=True)


def write_whole(path: Path | None, output: Output, batches: Sequence[bytes]) -> None:
    """For a command that holds its result in memory, and so leaves nothing to resume."""
    with ExitStack() as stack:
        sink: StreamSink | FileSink
        if path is None or is_stream(path):
            sink = StreamSink(path, output, stack)
        else:
            sink = FileSink(path, output, stack, {}, resume=False)
            stack.callback(sink.discard)
        for data in batches:
            sink.write("", Result(data, ()))
        sink.finish()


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


def journal_title(work: Work) -> dict[str, Any]:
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
    with suppress(OSError):  # It may be gone. Windows refuses a lock, which filelock removes.
        path.unlink()
