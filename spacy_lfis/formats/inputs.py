"""Users' files, folders and standard input as one stream of records."""

import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from dataclasses import replace
from typing import Any

from spacy_lfis.errors import LfisError
from spacy_lfis.formats.catalogue import READABLE
from spacy_lfis.formats.documents.delimited import find_layout
from spacy_lfis.formats.reading.files import (
    OLD_OFFICE,
    PARQUET,
    STREAM_ERRORS,
    ZIP,
    InputFile,
    is_docbin,
    unreadable,
)
from spacy_lfis.formats.reading.problems import LineError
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
from spacy_lfis.formats.reading.sources import Source
from spacy_lfis.formats.transcripts.rows import join_turns
from spacy_lfis.formats.transcripts.typed import with_typed_turns, without_stamps
from spacy_lfis.text.english import is_english
from spacy_lfis.text.turns import spoken_text

_DOCUMENTS_NOTED = 5
"""Only this many documents of a file get notes on doubtful speakers' labels."""
_BETWEEN_CELLS = re.compile(r'[\w"](?:\t(?=\S)|[,;](?=[\w"])(?!(?<=\d,)\d{3}\b))')
_OTHER_FORMATS = {
    b"%PDF-": "a PDF",
    ZIP: "a ZIP archive or an office document",
    OLD_OFFICE: "an office document",
    PARQUET: "a Parquet table, which only `correct` and `agree` read",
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
                    yield from _read(file, source.kind, self._options)
            except STREAM_ERRORS as error:
                yield unreadable(f"{source.name}:1", error)
            self._finished_bytes += source.size or 0


def _read(file: InputFile, named: str | None, options: ReadOptions) -> Iterator[Item]:
    """``named`` is the format that the file's extension gives."""
    kind = options.kind or _kind_of(file, named, options)
    format = READABLE[kind]
    if not format.binary and (reason := _why_not_text(file)):
        yield Failure(f"{file.name}:1", reason)
        return
    if kind == "xlsx" and not file.start.startswith((ZIP, OLD_OFFICE)):
        yield Failure(f"{file.name}:1", "not an Excel workbook; --input-format csv reads text")
        return
    if named and kind not in (named, "webanno") and not options.kind:
        yield Notice(file.name, f"read as {kind}; --input-format {named} overrides that")
    if kind == "text" and not options.kind and _has_cells(file.head):
        advice = "--text-column names its column of texts, and --input-format its format"
        yield Notice(file.name, f"read as prose, though it looks like a table; {advice}")
    if options.speaker_column and not format.rows:
        yield Notice(file.name, f"--speaker-column does nothing here: {kind} has no columns")
    if options.tiers and kind not in ("elan", "elan-export", "textgrid"):
        yield Notice(file.name, f"--tier does nothing here: {kind} has no tiers")
    try:
        items = format.reader().read(file, options)
        if options.speaker_column and format.rows:
            items = join_turns(items, options)
        items = (checked(item, options) if isinstance(item, Record) else item for item in items)
        item = None
        for item in _as_speech(items, kind, options):
            while file.notices and not isinstance(item, Failure):
                yield file.notices.pop(0)
            yield item
        if item is None:
            yield from file.notices
            yield Notice(file.name, "holds no documents")
    except STREAM_ERRORS as error:
        yield unreadable(f"{file.name}:{file.line_number + 1}", error)
    except LineError as error:
        yield from (Failure(f"{error.source}:{line}", problem) for line, problem in error.problems)
    except LfisError as error:
        yield from file.notices
        reason = str(error).removeprefix(f"{file.name} ")
        yield Failure(f"{file.name}:1", reason, isinstance(error, ColumnError))
    except Exception as error:  # Each format's library has errors of its own.
        yield Failure(f"{file.name}:1", f"cannot be read as {kind}: {error}")


def _as_speech(items: Iterable[Item], kind: str, options: ReadOptions) -> Iterator[Item]:
    """Each record with its typed turns and stamps marked, after any doubts about it."""
    doubted = 0
    for item in items:
        if isinstance(item, Record) and options.speakers:
            *notes, item = with_typed_turns(item, lines=kind == "text")
            doubted += bool(notes)
            yield from notes if doubted <= _DOCUMENTS_NOTED else ()
        if isinstance(item, Record):
            item = item if options.speakers else without_stamps(item)
            item = replace(item, reuse=options.reuse and item.mentions is None)
            if not is_english(_words(item)):
                name = "it" if item.id == item.source else f"the document {str(item.id)[:80]!r}"
                yield Notice(item.where, f"{name} is not English prose, so its labels mean little")
        yield item


def _words(record: Record) -> str:
    if record.conllu:
        return " ".join(re.findall(r"(?m)^\d+\t([\w'-]+)\t", record.conllu))
    text = spoken_text(record.text, record.turns)
    return " ".join(text[turn.start : turn.end].strip() for turn in record.turns) or text


def _has_cells(head: str) -> bool:
    lines = [line for line in head.splitlines()[:20] if line.strip()]
    rows = sum(len(_BETWEEN_CELLS.findall(line)) > 1 for line in lines)
    return rows > 1 and 2 * rows > len(lines)


def _why_not_text(file: InputFile) -> str | None:
    for start, description in _OTHER_FORMATS.items():
        if file.start.startswith(start):
            return f"binary data, not text: {description}; save it as plain text or CSV"
    # One bad first line must not cost a file that is otherwise text.
    lines = file.head.lstrip().splitlines()
    if lines and looks_binary(lines[0]) and 2 * sum(map(looks_binary, lines)) > len(lines):
        return "binary data, not text"
    return None


def _kind_of(file: InputFile, named: str | None, options: ReadOptions) -> str:
    """The extension decides, except for .txt, .csv and .tsv, in which programs export anything."""
    if named not in (None, "text", "csv", "tsv"):
        return str(named)
    if named is None and is_docbin(file.start):
        return "spacy"
    if re.match(READABLE["webanno"].opening or "", file.head):
        return "webanno"  # Its words might pass for a header.
    _, padded, header = find_layout(file.head, options.text_column or "text")
    if named in ("csv", "tsv") and (header or options.text_column):
        return named
    for format in READABLE.values():
        if format.opening and re.match(format.opening, file.head):
            return format.name
    if header is None:
        # The reader of tables says which columns there are.
        return named or ("csv" if options.text_column or options.speaker_column else "text")
    # Prose such as "Sound, text, and pictures" has spaces after its commas.
    is_table = header.convincing and not padded
    return "csv" if is_table or options.text_column or options.speaker_column else "text"
