"""An open input as a reader sees it: unpacked, decoded, and never held past a limit."""

import codecs
import gzip
import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from functools import cached_property, partial
from typing import Any

from charset_normalizer import from_bytes
from charset_normalizer.utils import identify_sig_or_bom

from spacy_lfis.errors import LfisValueError
from spacy_lfis.formats.reading.records import Failure, Notice, ReadOptions, too_long

STREAM_ERRORS = (OSError, EOFError, zlib.error, UnicodeError)
"""What a damaged or unreadable file raises."""

_HEAD_BYTES = 16_384
_SAMPLE_BYTES = 65_536
_SKIPS_BEFORE_GIVING_UP = 10
# Small accented letters, curly quotes, emoji and surrogates in UTF-8.
_SIGN_OF_UTF8 = re.compile(
    rb"\xc3[\xa0-\xbf]|\xe2\x80[\x80-\xbf]|\xf0\x9f|\xed[\xa0-\xbf][\x80-\xbf]"
)


class InputFile:
    """It may be a pipe, so a reader calls just one of ``data``, ``text`` and ``lines``."""

    def __init__(self, stream: Any, name: str, options: ReadOptions) -> None:
        self.name = name
        self.line_number = 0
        """Of the last line read."""
        self.notices: list[Notice] = []
        self._options = options
        self._bytes = _Blocks.of(stream)
        # By content, where smart_open goes by the name, which a pipe lacks.
        if self._bytes.peek(2).startswith(b"\x1f\x8b"):
            self._bytes = _Blocks.of(gzip.GzipFile(fileobj=io.BufferedReader(self._bytes)))
        self.start = self._bytes.peek(_HEAD_BYTES)[:_HEAD_BYTES]
        """The first bytes."""
        self._utf8 = _Blocks(text.encode("utf-8", "surrogatepass") for text in self._decoded())

    @cached_property
    def head(self) -> str:
        """The first lines, enough to tell a format or find a header."""
        start = self._utf8.peek(_HEAD_BYTES)[:_HEAD_BYTES]
        return start.decode("utf-8", "replace").lstrip("\ufeff")

    def data(self, limited: bool = True) -> bytes:
        """The bytes of a binary format. A ZIP archive must also unpack to within the limit."""
        limit = self._options.max_bytes if limited else float("inf")
        data = bytearray()
        while len(data) <= limit and (block := self._bytes.read(_SAMPLE_BYTES)):
            data += block
        size = len(data)
        if size <= limit and data.startswith(b"PK\x03\x04"):
            size = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
        if size > limit:
            raise LfisValueError(f"over the limit of {limit:,} bytes; --max-chars raises it")
        return bytes(data)

    def text(self, limit: int | None = None) -> str:
        """All of it. The default limit leaves room for markup."""
        limit = limit or self._options.max_raw_chars
        text = self._text.read(limit + 2).removeprefix("\ufeff")
        if len(text) > limit:
            raise LfisValueError(too_long(self._options))
        return text

    def lines(self, limit: int) -> Iterator[str | None]:
        """Each line with its own ending, or None for one of more than ``limit`` characters."""
        while line := self._text.readline(limit + 1):
            self.line_number += 1
            # Files joined with `cat` have byte-order marks on later lines too.
            yield line.lstrip("\ufeff") if len(line) <= limit else None
            for _ in range(_SKIPS_BEFORE_GIVING_UP):
                if len(line) <= limit or line.endswith(("\n", "\r")):
                    break
                line = self._text.readline(limit + 1)
            else:
                raise OSError("the line has no end in sight")

    @cached_property
    def _text(self) -> io.TextIOWrapper:
        return io.TextIOWrapper(io.BufferedReader(self._utf8), "utf-8", "surrogatepass", newline="")

    def _decoded(self) -> Iterator[str]:
        """One encoding for the file. Bad bytes become surrogates, which fail only their record."""
        encoding = _evident_encoding(self.start) or self._options.encoding
        # While the file is ASCII there is nothing to decide, however long that lasts.
        while not encoding and (block := self._bytes.peek(1)) and block.isascii():
            yield self._bytes.read(len(block)).decode()
        if not encoding:
            encoding = _likely_encoding(self._bytes.peek(2 * _SAMPLE_BYTES))
            if encoding == "cp1252":
                message = "not UTF-8, so read as Windows-1252; --encoding names another encoding"
                self.notices.append(Notice(self.name, message))
        is_wide = codecs.lookup(encoding).name.startswith(("utf-16", "utf-32"))
        blocks = iter(partial(self._bytes.read, _SAMPLE_BYTES), b"")
        yield from codecs.iterdecode(
            blocks, encoding, "surrogatepass" if is_wide else "surrogateescape"
        )


def unreadable(where: str, error: Exception) -> Failure:
    """For one of ``STREAM_ERRORS``."""
    cause = getattr(error, "strerror", None) or error
    if isinstance(error, EOFError | zlib.error | gzip.BadGzipFile):
        cause = "the gzip data is damaged or cut short"
    return Failure(where, f"cannot be read from here on: {cause}")


def _evident_encoding(start: bytes) -> str | None:
    # English in UTF-16 shows by its zero bytes. charset_normalizer takes short texts for Chinese.
    lean = start[0::2].count(0) - start[1::2].count(0)
    unmarked = None if 3 * abs(lean) <= len(start) else "utf-16-be" if lean > 0 else "utf-16-le"
    return identify_sig_or_bom(start)[0] or unmarked


def _likely_encoding(sample: bytes) -> str:
    if _SIGN_OF_UTF8.search(sample):
        return "utf-8"  # One damaged line must not turn all the others into Windows-1252.
    if len(sample) >= 2 * _SAMPLE_BYTES:
        sample = sample.rstrip(bytes(range(128, 256)))  # It may end inside a character.
    found = from_bytes(sample, cp_isolation=["utf_8", "cp1252"], threshold=float("inf"))
    return "cp1252" if [match.encoding for match in found] == ["cp1252"] else "utf-8"


class _Blocks(io.RawIOBase):
    """A stream that can be looked into as far ahead as needed, even where it is a pipe."""

    def __init__(self, blocks: Iterator[bytes]) -> None:
        self._blocks = filter(None, blocks)
        self._ahead = b""
        self._error: Exception | None = None

    @classmethod
    def of(cls, stream: Any) -> "_Blocks":
        return cls(iter(partial(stream.read1, _SAMPLE_BYTES), b""))

    def peek(self, size: int) -> bytes:
        try:
            while len(self._ahead) < size and not self._error:
                self._ahead += next(self._blocks)
        except StopIteration:
            pass
        except STREAM_ERRORS as error:
            self._error = error  # Raised later: the records before the damage are still good.
        return self._ahead

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if not self.peek(1) and self._error:
            raise self._error
        block, self._ahead = self._ahead[: len(buffer)], self._ahead[len(buffer) :]
        buffer[: len(block)] = block
        return len(block)
