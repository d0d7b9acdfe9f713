"""A Doc's mentions as they are now, and the corrections that it keeps.

A program may change the span group at any time, so every read compares it with the records.
"""

import json
from collections.abc import Sequence
from typing import Any

from spacy.tokens import Doc, Span

from spacy_lfis.doc.corrections import Change, Corrections, cells_of
from spacy_lfis.doc.edits import DELETED, find_origins
from spacy_lfis.doc.labels import LABELS, NON_REFERENTIAL_KEY, SPANS_KEY
from spacy_lfis.doc.marks import UNDEFINED, Extent, Mark
from spacy_lfis.doc.span_values import SpanValues
from spacy_lfis.doc.status_storage import (
    CORRECTIONS,
    Status,
    as_statuses,
    is_retokenised,
    read_spans,
    read_statuses,
    stored_marks,
    write_marks,
)
from spacy_lfis.errors import LfisValueError


def current_marks(doc: Doc, spans_key: str = SPANS_KEY) -> list[Mark]:
    """The labelled mentions in text order, with whatever a program has done to the span group."""
    marks = stored_marks(doc, spans_key)
    return read_corrections(doc, spans_key).marks() if _is_edited(doc, marks, spans_key) else marks


def current_statuses(doc: Doc, spans_key: str = SPANS_KEY) -> list[tuple[Span, Status]]:
    """As ``current_marks``, in the form that users see."""
    return as_statuses(doc, current_marks(doc, spans_key), spans_key)


def read_corrections(doc: Doc, spans_key: str = SPANS_KEY) -> Corrections:
    """Those that the Doc keeps, and any changes to its span group. They may have no edits."""
    marks, stored = stored_marks(doc, spans_key), stored_corrections(doc, spans_key)
    found = Corrections.from_json(stored) if stored else Corrections.none(doc.text, marks)
    if _is_edited(doc, marks, spans_key):
        labels = {_extent(span): _label(span) for span in read_spans(doc, spans_key)}
        origins, keys = find_origins(marks, labels), found.keys()
        now = {old.extent: extent for extent, old in origins.items()}
        changes = [
            Change(at, {"status": label, "extent": at}, {})
            for at, label in labels.items()
            if at not in origins
        ]
        for mark in marks:
            at, seen = now.get(mark.extent), cells_of(mark)
            cells = {"status": labels[at], "extent": at} if at else {"status": DELETED}
            edit = {name: value for name, value in cells.items() if value != seen[name]}
            changes.append(Change(keys.get(mark.extent, mark.extent), edit, seen))
        found.apply(changes, overrule=True)
    return found


def stored_corrections(doc: Doc, spans_key: str = SPANS_KEY) -> dict[str, Any] | None:
    """As JSON. They lie under the whole text, so a Doc that was cut or joined has none."""
    stored = SpanValues(doc, CORRECTIONS + spans_key).get(0, _size(doc))
    return json.loads(stored) if stored else None


def _size(doc: Doc) -> int:
    return doc[:].end_char if len(doc) else 0


def write_corrected(doc: Doc, marks: Sequence[Mark], corrections: Corrections | None) -> None:
    """Store corrected mentions with their corrections, which may also add non-referential spans."""
    write_marks(doc, marks)
    others = {(span.start_char, span.end_char) for span in read_spans(doc, NON_REFERENTIAL_KEY)}
    if corrections and corrections.edits:
        stored = json.dumps(corrections.to_json())
        SpanValues(doc, CORRECTIONS + SPANS_KEY).put(0, _size(doc), stored)
        edits = {key: edit for key, edit in corrections.edits.items() if "status" in edit}
        others -= {at for key, edit in edits.items() for at in (key, edit.get("extent"))}
        others |= {
            edit.get("extent", key)
            for key, edit in edits.items()
            if edit["status"] == NON_REFERENTIAL_KEY
        }
    others -= {mark.extent for mark in marks}
    spans = (doc.char_span(*at, NON_REFERENTIAL_KEY) for at in sorted(others))
    doc.spans[NON_REFERENTIAL_KEY] = [span for span in spans if span is not None]


def _is_edited(doc: Doc, marks: Sequence[Mark], spans_key: str) -> bool:
    spans = read_spans(doc, spans_key)
    stored = {mark.extent: mark.label for mark in marks}
    is_stale = any(
        span.end > len(doc) or _extent(span) != (span.start_char, span.end_char) for span in spans
    )
    if (is_stale and is_retokenised(doc)) or (
        not stored and any(s.id_ == spans_key for s in spans)
    ):
        read_statuses(doc, spans_key)  # It says how the tokens or the records were lost.
    return is_stale or stored != {(span.start_char, span.end_char): span.label_ for span in spans}


def _extent(span: Span) -> Extent:
    """From the tokens: setting ``span.end`` leaves ``span.end_char`` as it was."""
    if not span.start < span.end <= len(span.doc):
        raise LfisValueError(
            f"The span of tokens {span.start} to {span.end} holds no word of its Doc, so it "
            "cannot be a mention. Remove it from the span group."
        )
    last = span.doc[span.end - 1]
    return span.doc[span.start].idx, last.idx + len(last)


def _label(span: Span) -> str:
    label = span.label_.strip().lower()
    if label not in (*LABELS, UNDEFINED):
        raise LfisValueError(
            f"The span {span.text!r} has the label {span.label_!r}: use old, mediated or new."
        )
    return label
