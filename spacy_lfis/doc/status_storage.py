"""``span._.status``: how a Doc stores it, and the value that users get.

Each NP has a record of plain values in ``doc.user_data``, under its own character offsets and
with every other offset relative to its start. Such a record survives serialisation,
``Doc.from_docs`` and retokenising. A span's ``id`` names its group, so that two components can
label the same words.

A record is a tuple: the format's version, the group's name, and the fields in ``_STORED``. Format 1
ends before ``relation`` and format 2 before ``probabilities``; the rest then have their defaults.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain
from operator import attrgetter, itemgetter
from typing import Any

from spacy.strings import get_string_id
from spacy.tokens import Doc, Span

from spacy_lfis.doc.labels import LABELS, NEW, SPANS_KEY, SPLIT_HOLDER
from spacy_lfis.doc.marks import Extent, Mark, hull, in_text_order
from spacy_lfis.doc.span_values import SpanValues, offer_extension
from spacy_lfis.doc.versions import require_version
from spacy_lfis.errors import LfisValueError

FORMAT_VERSION = 3
CORRECTIONS = "lfis_corrections:"
"""With a group's name, where ``doc.revision`` keeps what people have done to these records."""
_NAME = "lfis_status"
_TOKENS = "lfis_tokens"
_STORED = """
    label subtype confidence chain reason np_type determiner role antecedents relation participant
    corrected entity_type probabilities link_confidence checked
    """.split()
_NO_FORM: dict[str, Any] = {"np_type": "other", "determiner": "bare", "role": "other"}
_FORMAT_1 = _STORED.index("relation")
_LATER_DEFAULTS = attrgetter(*_STORED[_FORMAT_1:])(Mark(0, 0, NEW))
_stored_values = attrgetter(*_STORED)
_as_fields = itemgetter(*(_STORED.index(name) for name in Mark.__slots__ if name in _STORED))


@dataclass(frozen=True, slots=True)
class Status:
    """What the component says about one NP."""

    label: str
    """``old``, ``mediated`` or ``new``."""
    subtype: str | None
    confidence: float | None
    """The probability that ``label`` is right. The hand-crafted rules give none."""
    antecedent: Span | None
    """An earlier mention, the clause of an event, or the anchor of a mediated NP."""
    chain: int
    """The same number for all mentions of one entity in a Doc."""
    reason: str
    np_type: str
    determiner: str
    role: str
    antecedents: tuple[Span, ...] = ()
    """The antecedent, or each of several: *a nurse* and *a pilot* for *they*."""
    relation: str | None = None
    """How the NP depends on an anchor elsewhere in the text: one of ``RELATIONS``."""
    participant: str | None = None
    """Whom an *I* or *you* means: a turn's speaker, or the words for one quoted or addressed."""
    corrected: bool = False
    """Whether someone changed what the component said."""
    entity_type: str | None = None
    """The model's guess among GUM's ten types, such as ``person`` or ``time``."""
    probabilities: dict[str, float] | None = field(default=None, hash=False)
    """Of ``old``, ``mediated`` and ``new``. They sum to 1. The hand-crafted rules give none."""
    link_confidence: float | None = None
    """The probability that ``antecedent`` is right."""
    checked: bool = False
    """Whether a person has confirmed or changed it."""


def register_extension(component: str | None = None) -> None:
    offer_extension(Span, "status", get_status, component=component)


def pack(mark: Mark) -> tuple[Any, ...]:
    """The stored values of a mark whose chain is numbered."""
    assert isinstance(mark.chain, int)
    values = list(_stored_values(mark))
    values[3] = mark.chain - mark.start
    values[8] = tuple(edge - mark.start for part in mark.antecedents for edge in part)
    return tuple(values)


def unpack(start: int, end: int, values: Sequence[Any]) -> Mark:
    """The reverse of ``pack``, for any format."""
    mark = Mark(start, end, *_as_fields((*values, *_LATER_DEFAULTS[len(values) - _FORMAT_1 :])))
    edges = iter([start + offset for offset in values[8]])
    mark.antecedents, mark.chain = tuple(zip(edges, edges, strict=True)), start + values[3]
    mark.probabilities = tuple(mark.probabilities or ()) or None
    mark.checked = mark.checked or mark.corrected
    return mark


def write_marks(doc: Doc, marks: Sequence[Mark], spans_key: str = SPANS_KEY) -> None:
    """Replace the Doc's labelled spans and their statuses. The chains must be numbered."""
    # The stretch that holds split antecedents is no NP, but it does start their chain.
    holders = [
        Mark(*hull(mark.antecedents), NEW, mark.chain, reason=SPLIT_HOLDER, **_NO_FORM)
        for mark in marks
        if len(mark.antecedents) > 1
    ]
    values, counts = SpanValues(doc, _NAME), SpanValues(doc, _TOKENS)
    of_other_groups = [(at, r) for at in values for r in values.get(*at) if r[1] != spans_key]
    for stored in (values, counts, SpanValues(doc, CORRECTIONS + spans_key)):
        stored.clear()
    own = ((mark.extent, (FORMAT_VERSION, spans_key, *pack(mark))) for mark in (*marks, *holders))
    for at, record in chain(of_other_groups, own):
        values.put(*at, (*(values.get(*at) or ()), record))
    counts.put(0, 0, len(doc))
    doc.spans[spans_key] = [span_of(doc, mark.extent, mark.label, spans_key) for mark in marks]


def stored_marks(doc: Doc, spans_key: str = SPANS_KEY) -> list[Mark]:
    """What the Doc's records say, in text order, whatever has since been done to its spans."""
    values, size = SpanValues(doc, _NAME), text_size(doc)
    marks = {
        place: _within(size, unpack(*place, record[2:]))
        for place in values
        for record in reversed(_readable(values.get(*place)))
        if record[1] == spans_key
    }
    return in_text_order(mark for mark in marks.values() if mark.reason != SPLIT_HOLDER)


def find_mark(span: Span) -> Mark | None:
    """What is stored for the span's words."""
    record = _own_record(span)
    return unpack(span.start_char, span.end_char, record[2:]) if record else None


def text_size(doc: Doc) -> int:
    """Up to the end of the last token."""
    return doc[:].end_char if len(doc) else 0


def _within(size: int, mark: Mark) -> Mark:
    """A Doc cut out of a longer one has lost the antecedents that lay outside it."""
    mark.antecedents = tuple([at for at in mark.antecedents if at[0] >= 0 and at[1] <= size])
    if not mark.antecedents:
        mark.link_confidence = None
    return mark


def is_retokenised(doc: Doc) -> bool:
    """Since statuses were written, or perhaps: it is true of a Doc that has lost its records."""
    counts = SpanValues(doc, _TOKENS)
    return sum(counts.get(*place) for place in counts) != len(doc)


def _own_record(span: Span) -> Sequence[Any] | None:
    stored = _readable(SpanValues(span.doc, _NAME).get(span.start_char, span.end_char) or ())
    if len(stored) > 1:
        stored = [record for record in stored if get_string_id(record[1]) == span.id] or stored
    return stored[0] if stored else None


def get_status(span: Span) -> Status | None:
    """The status of an NP, or None for any other span."""
    doc, extent = span.doc, (span.start_char, span.end_char)
    record = _own_record(span)
    if span.id and _is_stale(span) and is_retokenised(doc):
        raise _retokenised()
    if record is None:
        if span.label_ not in LABELS or span.id not in map(get_string_id, doc.spans):
            return None
        if is_retokenised(doc):
            raise LfisValueError(
                f"The Doc was stored without the status of {span.text!r}, or the span was "
                "added later. To keep statuses, use DocBin(store_user_data=True)."
            )
        added = Mark(*extent, "", span.start_char, reason="added or moved in Python")
        return _as_status(added.relabelled(span.label_), doc, "")
    mark, spans_key = unpack(*extent, record[2:]), record[1]
    if span.label_ != mark.label and span.label_ in LABELS and span.id == get_string_id(spans_key):
        mark = mark.relabelled(span.label_)
    return _as_status(_within(text_size(doc), mark), doc, spans_key)


def _as_status(mark: Mark, doc: Doc, spans_key: str) -> Status:
    def span(extent: Extent) -> Span:
        records = SpanValues(doc, _NAME).get(*extent) or ()
        label = next((record[2] for record in records if record[1] == spans_key), None)
        return span_of(doc, extent, label, spans_key)

    fields = dict(zip(_STORED, _stored_values(mark), strict=True))
    fields["antecedents"] = tuple(map(span, mark.antecedents))
    fields["antecedent"] = span(mark.antecedent) if mark.antecedent else None
    fields["probabilities"] = mark.probability_of
    return Status(**fields)


def read_spans(doc: Doc, key: str) -> list[Span]:
    """The spans of any group, or none if the Doc lacks it."""
    try:
        return list(doc.spans.get(key, ()))
    except IndexError:
        raise _retokenised() from None


def _readable(records: Sequence[Sequence[Any]]) -> Sequence[Sequence[Any]]:
    for record in records:
        if record[0] > FORMAT_VERSION:
            require_version(record[0], FORMAT_VERSION, "A status of this Doc")
    return records


def _retokenised() -> LfisValueError:
    return LfisValueError(
        "This Doc's tokens were merged or split after its spans were set, and spaCy does not "
        "update span groups. Retokenise first, and then set any turns and run information_status."
    )


def _is_stale(span: Span) -> bool:
    if not span.start < span.end <= len(span.doc):
        return True
    first, last = span.doc[span.start], span.doc[span.end - 1]
    return (first.idx, last.idx + len(last)) != (span.start_char, span.end_char)


def span_of(doc: Doc, extent: Extent, label: str | None = None, spans_key: str = "") -> Span:
    """Without a label it is no mention, but a clause or the like."""
    span = doc.char_span(*extent) or doc.char_span(*extent, alignment_mode="expand")
    assert span is not None
    return Span(doc, span.start, span.end, label, span_id=spans_key) if label else span
