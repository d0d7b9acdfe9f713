"""An open input as a reader sees it: unpacked, decoded, and never held past a limit."""

from collections.abc import Iterator
from io import BufferedReader
from typing import Any

from spacy_lfis.errors import LfisValueError
from spacy_lfis.formats.reading.decoding import Lines, unpacked
from spacy_lfis.formats.reading.records import ReadOptions, too_long


class InputFile:
    """It may be a pipe, so a reader calls just one of ``data``, ``text`` and ``lines``."""

    def __init__(self, stream: Any, name: str, options: ReadOptions) -> None:
        self.name = name
        self._options = options
        self._stream = unpacked(stream)
        self._lines = Lines(self._stream, name, options.encoding)
        self.start = self._stream.head
        self.head = self._lines.head
        self.notices = self._lines.notices

    @property
    def line_number(self) -> int:
        return self._lines.number

    def data(self, limit: int | None = 200_000_000) -> bytes:
        self._buffered = BufferedReader(self._stream)
        data = self._buffered.read(-1 if limit is None else limit + 1)
        if limit is not None and len(data) > limit:
            raise LfisValueError(f"over the limit of {limit:,} bytes")
        return data

    def text(self, limit: int | None = None) -> str:
        text = self._lines.read_all(limit or self._options.max_raw_chars)
        if text is None:
            raise LfisValueError(too_long(self._options))
        return text

    def lines(self, limit: int) -> Iterator[str | None]:
        return self._lines.each(limit)
