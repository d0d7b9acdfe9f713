"""An open input as a reader sees it: unpacked, decoded, and never held past a limit.

Every command reads users' files through ``InputFile``, so the limits are enforced here alone.
"""

import codecs
import gzip
import io
import json
import re
import zipfile
import zlib
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from charset_normalizer.utils import any_specified_encoding

from spacy_lfis.errors import LfisFileNotFoundError, LfisValueError
from spacy_lfis.formats.reading.records import Failure, Notice, ReadOptions, too_long


class LimitError(LfisValueError):
    """The input is past one of the limits that ``--max-chars`` sets."""


STREAM_ERRORS = (OSError, EOFError, zlib.error, zipfile.BadZipFile, UnicodeError, LimitError)
"""What a damaged, unreadable or oversized file raises."""
ZIP, OLD_OFFICE, PARQUET = b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"PAR1"

_HEAD_BYTES = 16_384
_BLOCK_BYTES = 65_536
_SKIPS_BEFORE_GIVING_UP = 10
_MOST_INFLATION = 100
"""Text packs to about a third of its size, and our outputs to about a tenth."""
_MOST_ANNOTATION = 300
"""How many times longer than its text a line of our own JSON Lines can be."""
_TERMINAL_MARKS = re.compile(r"\x1b\[[0-9;]*m|(?<!\0)\0++$", re.MULTILINE)
_BAD_BYTE = re.compile(r"[\udc80-\udcff]")
# Windows-1252's É’ and the like are sound UTF-8 by chance, for U+0200 to U+02FF.
_SURELY_UTF8 = re.compile(r"[^\0-\x7f\u0200-\u02ff\udc80-\udcff]")


@contextmanager
def open_input(path: Path, options: ReadOptions) -> Iterator["InputFile"]:
    """For a command that needs the whole file: any fault is an ``LfisError`` that names it.

    >>> with open_input(Path(__file__), ReadOptions()) as file:
    ...     next(file.checked_lines())[3:16]
    'An open input'
    """
    if not path.exists():
        raise LfisFileNotFoundError(f"{path} does not exist.")
    if path.is_dir():
        raise LfisValueError(f"{path} is a folder. Name one file, which may hold many documents.")
    try:
        with path.open("rb") as stream:
            yield InputFile(stream, str(path), options)
    except STREAM_ERRORS as error:
        raise LfisValueError(str(unreadable(str(path), error))) from None


def unreadable(where: str, error: Exception) -> Failure:
    """For one of ``STREAM_ERRORS``."""
    if isinstance(error, LimitError):
        return Failure(where, str(error))
    cause = getattr(error, "strerror", None) or error
    if isinstance(error, EOFError | zlib.error | gzip.BadGzipFile | zipfile.BadZipFile):
        cause = "the compressed data is damaged or cut short"
    return Failure(where, f"cannot be read: {cause}")


def is_docbin(start: bytes) -> bool:
    try:
        return b"version" in zlib.decompressobj().decompress(start, 32)
    except zlib.error:
        return False


class InputFile:
    """It may be a pipe, so a reader takes its content once: as data, text, markup or lines."""

    def __init__(self, stream: Any, name: str, options: ReadOptions) -> None:
        self.name = name
        self.options = options
        self.line_number = 0
        """Of the last line read."""
        self.notices: list[Notice] = []
        self._bytes = _Blocks(iter(partial(stream.read1, _BLOCK_BYTES), b""))
        if self._bytes.peek(2).startswith(b"\x1f\x8b"):  # By content, since a pipe has no name.
            self._bytes = _Blocks(self._gunzipped(self._bytes))
        self.start = self._bytes.peek(_HEAD_BYTES)[:_HEAD_BYTES]
        """The first bytes."""
        self._utf8 = _Blocks(text.encode("utf-8", "surrogatepass") for text in self._decoded())

    @cached_property
    def head(self) -> str:
        """The first lines, enough to tell a format or find a header."""
        start = self._utf8.peek(_HEAD_BYTES)[:_HEAD_BYTES]
        return start.decode("utf-8", "replace").lstrip("\ufeff")

    @cached_property
    def data(self) -> bytes:
        """The bytes of a binary format. A ZIP archive must also unpack to within the limits."""
        limit = self.options.max_bytes
        data = bytearray()
        while len(data) <= limit and (block := self._bytes.read(_BLOCK_BYTES)):
            data += block
        size = len(data)
        if size <= limit and data.startswith(ZIP):
            parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
            for part in parts:  # A picture beside it must not hide how far one part unpacks.
                self.check_inflation(part.compress_size, part.file_size)
            size = sum(part.file_size for part in parts)
            self.check_inflation(len(data), size)
        if size > limit:
            raise LimitError(f"over the limit of {limit:,} bytes; --max-chars raises it")
        return bytes(data)

    def zlib_data(self) -> bytes:
        """The bytes of a DocBin, still packed. It holds many documents, so may have any size."""
        blocks, inflater, size = [], zlib.decompressobj(), 0
        for count, block in enumerate(iter(partial(self._bytes.read, 4096), b""), 1):
            blocks.append(block)
            size += len(inflater.decompress(block))
            # A DocBin takes over 100 bytes a token, so its limit is higher than for text.
            self.check_inflation(
                4096 * count, size, max(self.options.max_bytes, ReadOptions().max_bytes)
            )
            if inflater.eof:
                break
        return b"".join(blocks)

    def text(self, limit: int | None = None) -> str:
        """All of it. The default limit leaves room for markup."""
        limit = limit or self.options.max_raw_chars
        text = self._text.read(limit + 2).removeprefix("\ufeff")
        if len(text) > limit:
            raise LimitError(too_long(self.options))
        return text

    def markup(self, limit: int | None = None) -> str:
        """As ``text``, for a format whose offsets are not kept: with plain spaces and line ends."""
        text = re.sub(r"\r\n?", "\n", self.text(limit)).replace("\xa0", " ")
        return _TERMINAL_MARKS.sub("", text)

    def lines(self, limit: int | None = None) -> Iterator[str | None]:
        """Each line with its own ending, or None for one that is over the limit."""
        limit = limit or self.options.max_raw_chars
        while line := self._text.readline(limit + 1):
            self.line_number += 1
            room = limit
            if len(line) > limit and line.startswith("{") and not line.endswith(("\n", "\r")):
                # In our own records the text comes before this key, and its annotations after.
                room = max(limit, _MOST_ANNOTATION * line.find('"lfis_version":'))
                line += self._text.readline(room - limit)
            # Files joined with `cat` have byte-order marks on later lines too.
            yield line.lstrip("\ufeff") if len(line) <= room else None
            for _ in range(_SKIPS_BEFORE_GIVING_UP):
                if len(line) <= room or line.endswith(("\n", "\r")):
                    break
                line, room = self._text.readline(limit + 1), limit
            else:
                raise LimitError("the rest is not read, since the line before has no end in sight")

    def checked_lines(self) -> Iterator[str]:
        """As ``lines``, but one that is over the limit raises ``LimitError``."""
        for line in self.lines():
            if line is None:
                raise LimitError(f"line {self.line_number} is {too_long(self.options)}")
            yield line

    def check_inflation(self, packed: int, unpacked: int, free: int = 0) -> None:
        """Refuse data that unpacks to over ``free`` bytes and to far more than text would."""
        free = free or max(self.options.max_raw_chars, ReadOptions().max_raw_chars)
        if unpacked > max(free, _MOST_INFLATION * packed):
            raise LimitError(
                f"it unpacks to over the limit of {free:,} bytes and {_MOST_INFLATION} times "
                "its size; --max-chars raises it"
            )

    @cached_property
    def _text(self) -> io.TextIOWrapper:
        return io.TextIOWrapper(io.BufferedReader(self._utf8), "utf-8", "surrogatepass", newline="")

    def _decoded(self) -> Iterator[str]:
        """One encoding for the file. Bad bytes become surrogates, which fail only their record."""
        marked = json.detect_encoding(self.start)  # UTF-16, UTF-32, or UTF-8 with its mark.
        encoding = self.options.encoding if marked == "utf-8" else marked
        # While the file is ASCII there is nothing to decide, however long that lasts.
        while not encoding and (block := self._bytes.peek(1)) and block.isascii():
            yield self._bytes.read(len(block)).decode()
        encoding = encoding or self._narrow_encoding()
        is_wide = codecs.lookup(encoding).name.startswith(("utf-16", "utf-32"))
        blocks = iter(partial(self._bytes.read, _BLOCK_BYTES), b"")
        yield from codecs.iterdecode(
            blocks, encoding, "surrogatepass" if is_wide else "surrogateescape"
        )

    def _narrow_encoding(self) -> str:
        """UTF-8 if that mostly fits, else what an HTML or XML file declares, else Windows-1252.

        The detectors give wrong text: chardet for UTF-8 with one damaged byte, and
        charset-normalizer for short texts in either encoding.
        """
        decoder = codecs.getincrementaldecoder("utf-8")("surrogateescape")
        sample = decoder.decode(self._bytes.peek(2 * _BLOCK_BYTES))
        if len(_BAD_BYTE.findall(sample)) <= len(_SURELY_UTF8.findall(sample)):
            return "utf-8"
        declared = self.start.lstrip().startswith(b"<") and any_specified_encoding(self.start)
        other = declared if declared and not re.match("utf|ascii|latin_1", declared) else "cp1252"
        if other != declared:
            message = "not UTF-8, so read as Windows-1252; --encoding names another encoding"
            self.notices.append(Notice(self.name, message))
        return other

    def _gunzipped(self, packed: "_Blocks") -> Iterator[bytes]:
        """Blocks are held back while the ratio looks like a bomb's, so that none is parsed."""
        held: deque[bytes] = deque()
        size = 0
        try:
            with gzip.GzipFile(fileobj=io.BufferedReader(packed)) as unpacked:
                for block in iter(partial(unpacked.read1, _BLOCK_BYTES), b""):
                    held.append(block)
                    size += len(block)
                    self.check_inflation(packed.position, size)
                    while held and size <= _MOST_INFLATION * packed.position:
                        yield held.popleft()
        except (OSError, EOFError, zlib.error):
            yield from held  # The records before the damage are still good.
            raise
        yield from held


class _Blocks(io.RawIOBase):
    """A stream that can be looked into as far ahead as needed, even where it is a pipe."""

    def __init__(self, blocks: Iterator[bytes]) -> None:
        self.position = 0
        self._blocks = filter(None, blocks)
        self._ahead = b""
        self._error: Exception | None = None

    def peek(self, size: int) -> bytes:
        try:
            while len(self._ahead) < size and not self._error:
                self._ahead += next(self._blocks)
        except StopIteration:
            pass
        except STREAM_ERRORS as error:
            self._error = error  # Raised once what came before it has been read.
        if self._error and not self._ahead:
            raise self._error
        return self._ahead

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        block = self.peek(1)[: len(buffer)]
        self._ahead = self._ahead[len(block) :]
        self.position += len(block)
        buffer[: len(block)] = block
        return len(block)
