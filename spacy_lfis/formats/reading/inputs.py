"""Users' files, folders and standard input as one stream of records."""

import re
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from typing import Any

from spacy_lfis.errors import LfisError
from spacy_lfis.formats.catalogue import READABLE
from spacy_lfis.formats.documents.delimited import find_layout
from spacy_lfis.formats.reading.files import STREAM_ERRORS, InputFile, unreadable
from spacy_lfis.formats.reading.records import (
    ColumnError,
    Failure,
    Item,
    Notice,
    ReadOptions,
    Record,
    checked,
    looks_binary,
)
from spacy_lfis.formats.reading.sources import Source as Source
from spacy_lfis.formats.reading.sources import find_sources as find_sources

_OTHER_FORMATS = {
    b"%PDF-": "a PDF",
    b"PK\x03\x04": "a ZIP archive or an office document",
    b"\xd0\xcf\x11\xe0": "an office document",
    b"BZh9": "a bzip2 file",
    b"\xfd7zXZ": "an xz file",
    b"{\\rtf": "an RTF document",
}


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
                yield Failure(source.name, f"cannot be read: {getattr(error, 'strerror', error)}")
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
        yield unreadable(f"{source.name}:{file.line_number + 1}", error)
    except LfisError as error:
        yield Failure(f"{source.name}:1", str(error), isinstance(error, ColumnError))
    except Exception as error:  # Each format's library has errors of its own.
        yield Failure(f"{source.name}:1", f"cannot be read as {kind}: {error}")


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
    _, padded, header = find_layout(head, options.text_column or "text")
    if header is None:
        return "text"
    # Prose such as "Sound, text, and pictures" has spaces after its commas.
    is_table = len(header.cells) > 1 and header.convincing and not padded
    return "csv" if is_table or options.text_column else "text"
