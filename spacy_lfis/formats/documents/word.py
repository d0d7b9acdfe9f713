"""Word documents: the body's paragraphs and tables, with tracked changes accepted."""

import io
import re
from collections.abc import Iterator
from typing import Any

import docx
from docx.oxml.ns import qn

from spacy_lfis.formats.reading.files import InputFile
from spacy_lfis.formats.reading.records import Item, ReadOptions, Record
from spacy_lfis.formats.transcripts.typed import with_typed_turns
from spacy_lfis.text.stamps import STAMP
from spacy_lfis.text.turns import looks_like_transcript

_PARAGRAPH, _TABLE, _ROW, _CELL, _RUN = map(qn, ("w:p", "w:tbl", "w:tr", "w:tc", "w:r"))
_OUT_OF_LINE = (qn("w:del"), qn("w:moveFrom"), qn("w:txbxContent"))
_SPEAKER_TITLE = re.compile(r"speakers?|participant|name|who", re.IGNORECASE)
_NAME = re.compile(r"(?:[^\W\d][\w.'’-]*(?: [A-Z\d][\w.'’-]*){0,3}:?)?")
_TIME_OR_NUMBER = re.compile(rf"{STAMP}|\d*\.?")


def read(file: InputFile, options: ReadOptions) -> Iterator[Item]:
    body = docx.Document(io.BytesIO(file.data())).element.body
    paragraphs = []
    for block in body.iter(_PARAGRAPH, _TABLE):
        if not _is_inside(block, _TABLE, *_OUT_OF_LINE):
            paragraphs += _table(block) if block.tag == _TABLE else [_text(block)]
    text = "\n\n".join(filter(None, paragraphs))
    record = Record(file.name, text, file.name)
    yield from with_typed_turns(record, lines=False) if looks_like_transcript(text) else [record]


def _is_inside(element: Any, *tags: str) -> bool:
    return next(element.iterancestors(*tags), None) is not None


def _text(paragraph: Any) -> str:
    """The library's ``Paragraph.text`` would lose tracked insertions and content controls."""
    runs = (run for run in paragraph.iter(_RUN) if not _is_inside(run, *_OUT_OF_LINE))
    return "".join(run.text for run in runs).strip()


def _table(table: Any) -> list[str]:
    rows = [
        ["\n\n".join(map(_text, cell.iter(_PARAGRAPH))).strip() for cell in row.findall(_CELL)]
        for row in table.findall(_ROW)
    ]
    rows = [row for row in rows if any(row)]
    return _as_turns(rows) or [cell for row in rows for cell in row]


def _as_turns(rows: list[list[str]]) -> list[str] | None:
    """Typed lines, for a table of names and words with nothing else but times and numbers."""
    titled = bool(rows) and any(map(_SPEAKER_TITLE.fullmatch, rows[0][:-1]))
    rows = rows[titled:]
    if len({len(row) for row in rows}) != 1:
        return None
    *columns, words = zip(*rows, strict=True)
    named = [cells for cells in columns if not all(map(_TIME_OR_NUMBER.fullmatch, cells))]
    if len(named) != 1 or not all(map(_NAME.fullmatch, names := named[0])):
        return None
    if not titled and len(set(names)) == len(names):
        return None
    lines = []
    for row, name, said in zip(rows, names, words, strict=True):
        stamps = [cell for cell in row[:-1] if re.fullmatch(STAMP, cell)]
        label = [*stamps[:1], f"{name.removesuffix(':')}:"] if name else []
        lines.append(" ".join([*label, said]))
    return lines
