"""From a stream of bytes to lines of text: gzip, encodings, and a bound on what is held."""

import codecs
import gzip
import io
import re
import zlib
from collections.abc import Iterator
from typing import Any

from spacy_lfis.formats.reading.records import Notice

STREAM_ERRORS = (OSError, EOFError, zlib.error, UnicodeError)
"""What a damaged or unreadable file raises."""

_HEAD_BYTES = 16_384
_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_UNDECODED = re.compile("[\udc80-\udcff]")
# Sound UTF-8 beside the bad bytes, or a surrogate written as UTF-8: damage, not Windows-1252.
_SIGN_OF_UTF8 = re.compile("[^\0-\x7f\udc80-\udcff]|\udced[\udca0-\udcbf][\udc80-\udcbf]")
_SKIPS_BEFORE_GIVING_UP = 10


class Peeked(io.RawIOBase):
    """A stream, even a pipe, whose first bytes can be seen before it is read."""

    def __init__(self, stream: Any) -> None:
        self._stream = stream
        self._error: Exception | None = None
        self.head = b""
        try:
            while len(self.head) < _HEAD_BYTES and (block := stream.read1(_HEAD_BYTES)):
                self.head += block
        except STREAM_ERRORS as error:
            self._error = error  # Raised later: the records before the damage are still good.
        self._unread = self.head

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if self._unread:
            block, self._unread = self._unread[: len(buffer)], self._unread[len(buffer) :]
        elif self._error:
            raise self._error
        else:
            block = self._stream.read1(len(buffer))
        buffer[: len(block)] = block
        return len(block)


def unpacked(stream: Any) -> Peeked:
    """The stream's content, gunzipped if its first bytes say so, whatever the file's name."""
    peeked = Peeked(stream)
    return Peeked(gzip.GzipFile(fileobj=peeked)) if peeked.head[:2] == b"\x1f\x8b" else peeked


def evident_encoding(head: bytes) -> str | None:
    """The encoding that a byte-order mark shows, or the zero bytes of English in UTF-16."""
    for mark, encoding in _BOMS:
        if head.startswith(mark):
            return encoding
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) / 3 and min(even, odd) < len(head) / 50:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


class Lines:
    """Decoded lines with their own endings.

    Undecodable bytes come through as lone surrogates, so that only their record fails.
    """

    def __init__(self, stream: Peeked, source: str, encoding: str | None = None) -> None:
        self.source = source
        self.number = 0
        """Of the last line read."""
        self.notices: list[Notice] = []
        encoding = evident_encoding(stream.head) or encoding
        self._guessing = encoding is None
        self._guessed = False
        encoding = codecs.lookup(encoding or "utf-8").name
        errors = "surrogatepass" if encoding[:6] in ("utf-16", "utf-32") else "surrogateescape"
        head = codecs.getincrementaldecoder(encoding)("replace").decode(stream.head)
        if self._guessing and "\ufffd" in head and head.replace("\ufffd", "").isascii():
            head = stream.head.decode("cp1252", "replace")
        self.head = head.lstrip("\ufeff")
        """The first lines, near enough to tell a format or find a header."""
        self._text = io.TextIOWrapper(io.BufferedReader(stream), encoding, errors, newline="")

    def read_all(self, limit: int) -> str | None:
        """The rest of the stream, or None as soon as it passes ``limit`` characters."""
        text = self._text.read(limit + 2)
        cut_short = len(text) == limit + 2
        text = text.removeprefix("\ufeff")
        if cut_short or len(text) > limit:
            return None
        return "".join(map(self._repaired, text.splitlines(keepends=True)))

    def each(self, limit: int) -> Iterator[str | None]:
        """Each line, or None for one of more than ``limit`` characters."""
        while line := self._text.readline(limit + 1):
            self.number += 1
            if len(line) > limit:
                yield None
                self._skip_rest_of(line, limit)
            else:
                # Files joined with `cat` have byte-order marks on later lines too.
                yield self._repaired(line.lstrip("\ufeff"))

    def _skip_rest_of(self, line: str, limit: int) -> None:
        for _ in range(_SKIPS_BEFORE_GIVING_UP):
            if not line or line.endswith(("\n", "\r")):
                return
            line = self._text.readline(limit)
        raise OSError("the line has no end in sight")

    def _repaired(self, line: str) -> str:
        if line.isascii() or not self._guessing or not _UNDECODED.search(line):
            return line
        if _SIGN_OF_UTF8.search(line):
            return line
        try:
            line = line.encode("utf-8", "surrogateescape").decode("cp1252")
        except UnicodeDecodeError:
            return line
        if not self._guessed:
            self._guessed = True
            message = "not UTF-8, so read as Windows-1252; --encoding names another encoding"
            self.notices.append(Notice(self.source, message))
        return line
