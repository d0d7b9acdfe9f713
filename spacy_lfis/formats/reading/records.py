"""What readers of users' files yield: documents, named failures and notices."""

import codecs
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from spacy_lfis.errors import LfisValueError

if TYPE_CHECKING:
    from spacy_lfis.text.turns import Turn

MAX_CHARS = 10_000_000
MAX_NESTING = 100
"""Of noun phrases within one another, and of the lists and objects in a record's fields."""

_SURROGATE = re.compile("[\ud800-\udfff]")
_CONTROL = re.compile("[\x01-\x08\x0e-\x1a]")
_FILLER = re.compile(r"\s*+(\x1a|```\w*)?\s*+")
# Fixed-width exports fill the end of a text with zero bytes.
_PADDING = re.compile(r"(?<=[ -~])\0++(?=[\r\n]|\Z)")


@dataclass(frozen=True, slots=True)
class ReadOptions:
    kind: str | None = None
    """The input format, where neither the extension nor the content should decide."""
    encoding: str | None = None
    text_column: str | None = None
    id_column: str | None = None
    max_chars: int = MAX_CHARS
    speaker_column: str | None = None
    speakers: bool = False
    """Lines open with speakers' labels."""
    tiers: tuple[str, ...] = ()
    """The ELAN or Praat tiers to read, where the user names them."""
    reuse: bool = False
    """The annotations of our own files are kept, and not made anew."""

    def __post_init__(self) -> None:
        try:
            "".encode(codecs.lookup(self.encoding or "utf-8").name)
        except LookupError:
            message = f"no encoding is named {self.encoding!r}; try cp1250, mac-roman or latin-1"
            raise LfisValueError(message) from None

    @property
    def max_raw_chars(self) -> int:
        """How much a record may take in its file, with its escapes and its other fields."""
        return 2 * self.max_chars + 1_000_000

    @property
    def max_bytes(self) -> int:
        """How large an office document may be, once unpacked."""
        return 10 * self.max_raw_chars


@dataclass(frozen=True, slots=True)
class Record:
    """One document, as plain data that can be sent to a worker."""

    id: Any
    text: str
    source: str
    line: int = 1
    fields: dict[str, Any] = field(default_factory=dict)
    """The other columns of its row."""
    conllu: str | None = None
    docbin: bytes | None = None
    """With either of these, the document comes parsed."""
    corrected: str | None = None
    """Its line of our own JSON Lines, if people have corrected it or it is reused."""
    mentions: str | None = None
    """As JSON, the corrections of a file that holds no parse: WebAnno TSV, or our workbook."""
    tells_edits: bool = True
    """False if that file does not say which of its mentions people have set."""
    reuse: bool = False
    """The annotations that it comes with are kept."""
    own_columns: tuple[str, ...] = ()
    """The columns that people added to its mentions when they corrected them."""
    turns: tuple["Turn", ...] = ()
    """Who says what, where the file itself tells."""

    has_id: bool = True
    """False if the row had no id, and ``id`` was made from its position."""
    reparse: bool = False
    """Its own trees are in a scheme that we cannot read."""

    @property
    def where(self) -> str:
        return f"{self.source}:{self.line}"


@dataclass(frozen=True, slots=True)
class Failure:
    """A document, or the rest of a file, that gives no output."""

    where: str
    reason: str
    needs_flag: bool = False
    """The file may be valid, but an option must say how to read it."""

    def __str__(self) -> str:
        return f"{self.where}: {self.reason}"


@dataclass(frozen=True, slots=True)
class Notice:
    """A guess or an omission that the user should know of."""

    where: str
    message: str

    def __str__(self) -> str:
        return f"{self.where}: {self.message}"


Item = Record | Failure | Notice


class ColumnError(LfisValueError):
    """A column or a tier is missing, or several could be the one. An option settles it."""


def too_long(options: ReadOptions) -> str:
    return f"over the limit of {options.max_chars:,} characters; --max-chars raises it"


def checked(record: Record, options: ReadOptions) -> Record | Failure:
    """The record, or why no parser should see it."""
    text = record.text
    if len(text) > options.max_chars:
        return Failure(record.where, too_long(options))
    if looks_binary(text):
        return Failure(record.where, "binary data, not text")
    if (strings := _strings_in(record)) is None:
        return Failure(record.where, f"its fields are nested over the limit of {MAX_NESTING} deep")
    if found := _SURROGATE.search(text) or _SURROGATE.search(strings):
        code = ord(found[0])
        reason = f"a lone surrogate (U+{code:04X}), which is not a character"
        if 0xDC80 <= code <= 0xDCFF:
            reason = (
                f"an undecodable byte (0x{code - 0xDC00:02X}) or a lone surrogate; "
                "--encoding names the file's encoding"
            )
        return Failure(record.where, reason)
    return record


def looks_binary(text: str) -> bool:
    start = text[:4096]
    if len(_CONTROL.findall(start)) > 2 + len(start) // 50:
        return True
    return "\0" in text and "\0" in _PADDING.sub("", text)


def is_filler(line: str) -> bool:
    """Blank, an old end-of-file mark, or the code fence of data copied from Markdown."""
    return _FILLER.fullmatch(line) is not None


def _strings_in(record: Record) -> str | None:
    """The strings of its id, fields and rows, joined. None if they are nested too deep."""
    strings: list[str] = []
    level = [record.id, record.fields, record.conllu]
    for _ in range(MAX_NESTING + 2):
        strings += (value for value in level if isinstance(value, str))
        lists = [[*v, *v.values()] if isinstance(v, dict) else v for v in level]
        if not (level := [item for items in lists if isinstance(items, list) for item in items]):
            return "".join(strings)
    return None


def same_name(one: str, other: str) -> bool:
    """Column names match whatever their case, padding and word separators.

    >>> same_name(" Doc ID", "doc_id")
    True
    """
    return folded(one) == folded(other)


def folded(name: str) -> str:
    return re.sub(r"[\s_\-\ufeff]+", "", name).casefold()


def find_column(names: Collection[str], wanted: str, flag: str) -> str | None:
    if wanted in names:
        return wanted
    matches = [name for name in names if same_name(name, wanted)]
    if len(matches) > 1:
        raise ColumnError(f"{listed(matches)} could each be {wanted!r}; {flag} chooses one")
    return matches[0] if matches else None


def listed(names: Collection[str]) -> str:
    shown = ", ".join(repr(name[:40]) for name in list(names)[:12])
    return shown + (", ..." if len(names) > 12 else "") or "none"


def from_row(
    row: Mapping[str, Any], source: str, line: int, number: int, options: ReadOptions
) -> Record | Failure:
    """A row of a table or a JSON object as a document. ``number`` names one that has no id."""
    where = f"{source}:{line}"
    wanted = options.text_column or "text"
    try:
        text_name = find_column(row, wanted, "--text-column")
        id_name = find_column(row, options.id_column or "id", "--id-column")
        if text_name is None:
            raise ColumnError(f"no text: no {wanted!r} among {listed(row)}; --text-column names it")
        if id_name is None and options.id_column:
            raise ColumnError(f"no {options.id_column!r} among {listed(row)}; check --id-column")
    except ColumnError as error:
        return Failure(where, str(error), needs_flag=True)
    text = row[text_name]
    if not isinstance(text, str):
        found = "null" if text is None else f"of type {type(text).__name__}"
        return Failure(where, f"no text: {text_name!r} is {found}")
    identifier = None if id_name is None else row[id_name]
    has_id = identifier is not None and identifier != ""
    if not has_id:
        identifier = f"{source}#{number}"
    # A column that stands in for the id stays under its own name too, for joins.
    used = {text_name, id_name if id_name and same_name(id_name, "id") else None}
    fields = {name: value for name, value in row.items() if name not in used}
    return Record(identifier, text, source, line, fields, has_id=has_id)
