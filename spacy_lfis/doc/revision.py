"""A Doc's mentions as they are now, and the corrections that it keeps.

A program may change the span group at any time, so every read compares it with the records.
"""

import json
from collections.abc import Sequence
from typing import Any

from spacy.attrs import IDX, LENGTH
from spacy.tokens import Doc, Span

from spacy_lfis.doc.corrections import Change, Corrections, cells_of
from spacy_lfis.doc.edits import DELETED, find_origins
from spacy_lfis.doc.labels import LABELS, NON_REFERENTIAL_KEY, SPANS_KEY
from spacy_lfis.doc.marks import UNDEFINED, Extent, Mark
from spacy_lfis.doc.span_values import SpanValues
from spacy_lfis.doc.status_storage import (
    CORRECTIONS,
    get_status,
    is_retokenised,
    read_spans,
    stored_marks,
    text_size,
    write_marks,
)
from spacy_lfis.errors import LfisValueError


def current_marks(doc: Doc, spans_key: str = SPANS_KEY) -> list[Mark]:
    """The labelled mentions in text order, with whatever a program has done to the span group."""
    return read_mentions(doc, spans_key)[0]


def read_corrections(doc: Doc, spans_key: str = SPANS_KEY) -> Corrections:
    """Those that the Doc keeps, and any changes to its span group. They may have no edits."""
    marks, corrections = read_mentions(doc, spans_key)
    return corrections or Corrections.none(doc.text, marks)


def read_mentions(doc: Doc, spans_key: str = SPANS_KEY) -> tuple[list[Mark], Corrections | None]:
    """``current_marks``, and the corrections that led to them if there are any."""
    marks, stored = stored_marks(doc, spans_key), stored_corrections(doc, spans_key)
    found = Corrections.from_json(stored) if stored else None
    if (labels := _edited_labels(doc, marks, spans_key)) is None:
        return marks, found
    found = found or Corrections.none(doc.text, marks)
    origins, keys = find_origins(marks, labels), found.keys()
    now = {old.extent: extent for extent, old in origins.items()}
    added = labels.keys() - origins.keys()
    changes = [Change(at, {"status": labels[at], "extent": at}, {}) for at in added]
    for mark in marks:
        at, seen = now.get(mark.extent), cells_of(mark)
        cells = {"status": labels[at], "extent": at} if at else {"status": DELETED}
        edit = {name: value for name, value in cells.items() if value != seen[name]}
        changes.append(Change(keys.get(mark.extent, mark.extent), edit, seen))
    found.apply(changes, overrule=True)
    return found.marks(), found


def stored_corrections(doc: Doc, spans_key: str = SPANS_KEY) -> dict[str, Any] | None:
    """As JSON. They lie under the whole text, so a Doc that was cut or joined has none."""
    stored = SpanValues(doc, CORRECTIONS + spans_key).get(0, text_size(doc))
    return json.loads(stored) if stored else None


def write_corrected(doc: Doc, marks: Sequence[Mark], corrections: Corrections | None) -> None:
    """Store corrected mentions with their corrections, which may also add non-referential spans."""
    write_marks(doc, marks)
    others = {(span.start_char, span.end_char) for span in read_spans(doc, NON_REFERENTIAL_KEY)}
    if corrections and corrections.edits:
        stored = json.dumps(corrections.to_json())
        SpanValues(doc, CORRECTIONS + SPANS_KEY).put(0, text_size(doc), stored)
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


def _edited_labels(doc: Doc, marks: Sequence[Mark], spans_key: str) -> dict[Extent, str] | None:
    """The label of each of the group's spans, or None if they are as ``marks`` has them."""
    spans, words = read_spans(doc, spans_key), doc.to_array([IDX, LENGTH]).reshape(-1, 2)
    starts, ends = words[:, 0].tolist(), words.sum(axis=1).tolist()
    # From the tokens: setting ``span.end`` leaves ``span.end_char`` as it was.
    extents = [
        (starts[s.start], ends[s.end - 1]) if s.start < s.end <= len(doc) else None for s in spans
    ]
    is_stale = extents != [(span.start_char, span.end_char) for span in spans]
    is_lost = not marks and any(span.id_ == spans_key for span in spans)
    if is_lost or (is_stale and is_retokenised(doc)):
        for span in spans:
            get_status(span)  # It says how the tokens or the records were lost.
    labels = {}
    for span, extent in zip(spans, extents, strict=True):
        if extent is None:
            raise LfisValueError(
                f"The span of tokens {span.start} to {span.end} holds no word of its Doc, so it "
                "cannot be a mention. Remove it from the span group."
            )
        labels[extent] = _label(span)
    return None if labels == {mark.extent: mark.label for mark in marks} else labels


def _label(span: Span) -> str:
    label = span.label_.strip().lower()
    if label not in (*LABELS, UNDEFINED):
        raise LfisValueError(
            f"The span {span.text!r} has the label {span.label_!r}: use old, mediated or new."
        )
    return label
