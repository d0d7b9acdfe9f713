"""Users' files, folders and standard input as one stream of records."""

import os
import re
import sys
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from spacy_lfis.errors import LfisError, LfisFileNotFoundError
from spacy_lfis.formats.catalogue import READABLE, by_extension
from spacy_lfis.formats.documents.delimited import find_header
from spacy_lfis.formats.reading.decoding import STREAM_ERRORS
from spacy_lfis.formats.reading.files import InputFile
from spacy_lfis.formats.reading.records import (
    ColumnError,
    Failure,
    Item,
    Notice,
    ReadOptions,
    Record,
    checked,
    listed,
    looks_binary,
)

_OTHER_FORMATS = {
    b"%PDF-": "a PDF",
    b"PK\x03\x04": "a ZIP archive or an office document",
    b"\xd0\xcf\x11\xe0": "an office document",
    b"{\\rtf": "an RTF document",
}


@dataclass(frozen=True, slots=True)
class Source:
    path: Path | None
    """None for standard input."""

    @property
    def name(self) -> str:
        if self.path is None:
            return "stdin"
        return os.fsencode(self.path.as_posix()).decode("utf-8", "backslashreplace")

    @property
    def kind(self) -> str | None:
        format = by_extension(self.name, READABLE)
        return format.name if format else None

    @property
    def size(self) -> int | None:
        """None for a pipe, which can be read only once."""
        return self.path.stat().st_size if self.path and self.path.is_file() else None


def find_sources(inputs: Sequence[str]) -> tuple[list[Source], list[Failure | Notice]]:
    """The files behind the command's arguments, folders in name order, and what was left out."""
    sources: list[Source] = []
    remarks: list[Failure | Notice] = []
    for name in inputs or ["-"]:
        path = Path(name)
        if name == "-":
            sources.append(Source(None))
        elif path.is_dir():
            sources.extend(_in_folder(path, remarks))
        elif path.exists():
            sources.append(Source(path))
        else:
            hint = "; to annotate a sentence, pipe it in" if " " in name else ""
            raise LfisFileNotFoundError(f"no such file or folder: {name}{hint}")
    return sources, remarks


def _in_folder(folder: Path, remarks: list[Failure | Notice]) -> list[Source]:
    def unreadable(error: OSError) -> None:
        remarks.append(Failure(error.filename, f"cannot be read: {error.strerror}"))

    found, visited = [], set()
    for parent, folders, files in os.walk(folder, onerror=unreadable, followlinks=True):
        if (real := Path(parent).resolve()) in visited:
            folders.clear()
            continue
        visited.add(real)
        folders[:] = sorted(name for name in folders if not name.startswith((".", "__MACOSX")))
        found += [Path(parent, name) for name in files if not name.startswith((".", "~$"))]
    sources = [Source(path) for path in sorted(found)]
    known = [source for source in sources if source.kind]
    if not known:
        endings = " ".join(format.extensions for format in READABLE.values())
        raise LfisFileNotFoundError(f"{folder} holds no file that ends in one of {endings}")
    if others := [Path(source.name).name for source in sources if not source.kind]:
        message = f"left out for their extensions, unless named as inputs: {listed(others)}"
        remarks.append(Notice(str(folder), message))
    return known


class Reader:
    """Reads sources in order. A bad file or record becomes a Failure, and the rest go on."""

    def __init__(self, sources: Iterable[Source], options: ReadOptions) -> None:
        self._sources = sources
        self._options = options
        self._finished_bytes = 0
        self._stream: Any = None

    @property
    def bytes_read(self) -> int:
        stream = self._stream
        is_open = stream is not None and not stream.closed and stream.seekable()
        return self._finished_bytes + (stream.tell() if is_open else 0)

    def __iter__(self) -> Iterator[Item]:
        for source in self._sources:
            try:
                opened = source.path.open("rb") if source.path else nullcontext(sys.stdin.buffer)
                with opened as self._stream:
                    file = InputFile(self._stream, source.name, self._options)
                    yield from _read(file, source, self._options)
            except STREAM_ERRORS as error:
                yield Failure(source.name, f"cannot be read: {_cause(error)}")
            self._finished_bytes += source.size or 0


def _read(file: InputFile, source: Source, options: ReadOptions) -> Iterator[Item]:
    kind = options.kind or source.kind or ("spacy" if _is_docbin(file.start) else None)
    if kind is None or not READABLE[kind].binary:
        for start, description in _OTHER_FORMATS.items():
            if file.start.startswith(start):
                reason = f"binary data, not text: {description}; save it as plain text or CSV"
                yield Failure(f"{source.name}:1", reason)
                return
    if kind is None or (kind == "text" and not options.kind):
        kind = _kind_of_content(file.head, options)
        if source.kind == "text" and kind != "text":
            yield Notice(source.name, f"read as {kind}; --input-format text reads it as prose")
        elif source.kind is None and kind == "text" and options.text_column:
            kind = "csv"  # Its reader says which columns there are.
    format = READABLE[kind]
    if not format.binary and looks_binary(file.head.lstrip().partition("\n")[0]):
        # One bad first line must not cost a file that is otherwise text.
        sample = file.head.splitlines()
        if 2 * sum(map(looks_binary, sample)) > len(sample):
            yield Failure(f"{source.name}:1", "binary data, not text")
            return
    try:
        item = None
        for item in format.reader().read(file, options):
            if isinstance(item, Record):
                item = checked(item, options)
            if isinstance(item, Record) and file.notices:
                yield file.notices.pop()
            yield item
        if item is None:
            yield Notice(source.name, "holds no documents")
    except STREAM_ERRORS as error:
        reason = f"cannot be read from here on: {_cause(error)}"
        yield Failure(f"{source.name}:{file.line_number + 1}", reason)
    except LfisError as error:
        yield Failure(f"{source.name}:1", str(error), isinstance(error, ColumnError))
    except Exception as error:  # Each format's library has errors of its own.
        yield Failure(f"{source.name}:1", f"cannot be read as {kind}: {error}")


def _cause(error: Exception) -> str:
    if isinstance(error, EOFError | zlib.error):
        return "the gzip data is damaged or cut short"
    return getattr(error, "strerror", None) or str(error)


def _is_docbin(head: bytes) -> bool:
    try:
        return b"version" in zlib.decompressobj().decompress(head, 32)
    except zlib.error:
        return False


def _kind_of_content(head: str, options: ReadOptions) -> str:
    """For pipes, unknown extensions and ``.txt``, which Excel also gives to its tables."""
    for format in READABLE.values():
        if format.opening and re.match(format.opening, head):
            return format.name
    header = find_header(head, options.text_column or "text")
    if header is None:
        return "text"
    # Prose such as "Sound, text, and pictures" has spaces after its commas.
    is_table = len(header.cells) > 1 and header.convincing and not header.padded
    return "csv" if is_table or options.text_column else "text"
