"""``span._.status``: how a Doc stores it, and the value that users get.

Each NP has a record of plain values in ``doc.user_data``, under its own character offsets and
with every other offset relative to its start. Such a record survives serialisation,
``Doc.from_docs`` and retokenising. A span's ``id`` names its group, so that two components can
label the same words.

Format 1 lacks a record's fields from ``relation`` on, which then have their defaults.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from spacy.strings import get_string_id
from spacy.tokens import Doc, Span

from spacy_lfis.doc.labels import LABELS, SPANS_KEY
from spacy_lfis.doc.span_values import SpanValues, offer_extension
from spacy_lfis.errors import LfisValueError

FORMAT_VERSION = 2
_NAME = "lfis_status"
_TOKENS = "lfis_tokens"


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


class Record(NamedTuple):
    """Offsets count characters from the start of the NP."""

    version: int
    spans_key: str
    label: str
    subtype: str | None
    confidence: float | None
    chain: int
    reason: str
    np_type: str
    determiner: str
    role: str
    antecedents: Sequence[int]
    """A start and an end for each."""
    relation: str | None = None
    participant: str | None = None
    corrected: bool = False
    entity_type: str | None = None


def register_extension(component: str | None = None) -> None:
    offer_extension(Span, "status", get_status, component=component)


def put_record(doc: Doc, start_char: int, end_char: int, record: Sequence[Any]) -> None:
    values = SpanValues(doc, _NAME)
    values.put(start_char, end_char, (*(values.get(start_char, end_char) or ()), tuple(record)))


def clear_records(doc: Doc, spans_key: str) -> None:
    values = SpanValues(doc, _NAME)
    for start, end in list(values):
        if others := tuple(record for record in values.get(start, end) if record[1] != spans_key):
            values.put(start, end, others)
        else:
            values.remove(start, end)


def note_tokens(doc: Doc) -> None:
    counts = SpanValues(doc, _TOKENS)
    for start, end in list(counts):
        counts.remove(start, end)
    counts.put(0, 0, len(doc))


def is_retokenised(doc: Doc) -> bool:
    """Since ``note_tokens``, or perhaps: it is true of a Doc that has no such note."""
    counts = SpanValues(doc, _TOKENS)
    return sum(counts.get(*place) for place in counts) != len(doc)


def all_records(doc: Doc, spans_key: str) -> dict[tuple[int, int], Record]:
    """By start and end character."""
    values = SpanValues(doc, _NAME)
    return {
        place: Record(*record)
        for place in values
        for record in reversed(_readable(values.get(*place)))
        if record[1] == spans_key
    }


def find_record(span: Span) -> Record | None:
    stored = _readable(SpanValues(span.doc, _NAME).get(span.start_char, span.end_char) or ())
    if not stored:
        return None
    own = (
        [record for record in stored if get_string_id(record[1]) == span.id]
        if len(stored) > 1
        else ()
    )
    return Record(*(own or stored)[0])


def get_status(span: Span) -> Status | None:
    """The status of an NP, or None for any other span."""
    doc, origin = span.doc, span.start_char
    record = find_record(span)
    if span.id and _is_stale(span) and is_retokenised(doc):
        raise _retokenised()
    if record is None:
        if span.label_ in LABELS and span.id in map(get_string_id, doc.spans):
            if is_retokenised(doc):
                raise LfisValueError(
                    f"The Doc was stored without the status of {span.text!r}, or the span was "
                    "added later. To keep statuses, use DocBin(store_user_data=True)."
                )
            reason = "added or moved in Python"
            return Status(span.label_, None, None, None, origin, reason, "", "", "", corrected=True)
        return None
    is_relabelled = span.label_ != record.label and span.label_ in LABELS
    if is_relabelled and span.id == get_string_id(record.spans_key):
        record = record._replace(label=span.label_, subtype=None, confidence=None, corrected=True)
    offsets = [origin + offset for offset in record.antecedents]
    parts = tuple(_spans(doc, zip(offsets[::2], offsets[1::2], strict=True), record.spans_key))
    antecedent = parts[0] if parts else None
    if len(parts) > 1:
        (antecedent,) = _spans(doc, [(min(offsets), max(offsets))], record.spans_key)
    return Status(
        record.label,
        record.subtype,
        record.confidence,
        antecedent,
        origin + record.chain,
        record.reason,
        record.np_type,
        record.determiner,
        record.role,
        parts,
        record.relation,
        record.participant,
        record.corrected,
        record.entity_type,
    )


def read_spans(doc: Doc, key: str) -> list[Span]:
    """The spans of any group, or none if the Doc lacks it."""
    try:
        return list(doc.spans.get(key, ()))
    except IndexError:
        raise _retokenised() from None


def read_statuses(doc: Doc, spans_key: str = SPANS_KEY) -> list[Status]:
    """The status of each span of the group, in its order."""
    if spans_key not in doc.spans:
        raise LfisValueError(
            f"This Doc has no span group {spans_key!r}. Add the component with "
            "nlp.add_pipe('information_status'), and call nlp(text)."
        )
    statuses = []
    for span in read_spans(doc, spans_key):
        if (status := get_status(span)) is None:
            raise LfisValueError(f"{span.text!r} was not labelled by information_status.")
        statuses.append(status)
    return statuses


def _readable(records: Sequence[Sequence[Any]]) -> Sequence[Sequence[Any]]:
    for record in records:
        if record[0] > FORMAT_VERSION:
            raise LfisValueError(
                f"This Doc's statuses are stored in format {record[0]}, and this release of "
                f"spacy_lfis reads up to format {FORMAT_VERSION}. Upgrade spacy_lfis."
            )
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


def _spans(doc: Doc, bounds: Iterable[tuple[int, int]], spans_key: str) -> Iterable[Span]:
    for start, end in bounds:
        # A Doc cut out of a longer one has lost what came before it.
        if start < 0 or (span := doc.char_span(start, end, alignment_mode="expand")) is None:
            continue
        for record in SpanValues(doc, _NAME).get(span.start_char, span.end_char) or ():
            if record[1] == spans_key:
                span = Span(doc, span.start, span.end, record[2], span_id=spans_key)
        yield span
