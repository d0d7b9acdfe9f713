"""``span._.status``: how a Doc stores it, and the value that users get.

Each NP has a record of plain values in ``doc.user_data``, under its own character offsets and
with every other offset relative to its start. Such a record survives serialisation,
``Doc.from_docs`` and retokenising. A span's ``id`` names its group, so that two components can
label the same words.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from spacy.strings import get_string_id
from spacy.tokens import Doc, Span

from spacy_lfis.data.labels import LABELS, SPANS_KEY
from spacy_lfis.errors import LfisValueError

FORMAT_VERSION = 1
_NAME = "lfis_status"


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


def register_extension(*, force: bool = False) -> None:
    if force or not Span.has_extension("status"):
        Span.set_extension("status", getter=get_status, force=True)


def put_record(doc: Doc, start_char: int, end_char: int, record: Sequence[Any]) -> None:
    key = _key(start_char, end_char)
    doc.user_data[key] = (*doc.user_data.get(key, ()), tuple(record))


def clear_records(doc: Doc, spans_key: str) -> None:
    for key in [key for key in doc.user_data if isinstance(key, tuple) and key[1:2] == (_NAME,)]:
        if others := tuple(record for record in doc.user_data[key] if record[1] != spans_key):
            doc.user_data[key] = others
        else:
            del doc.user_data[key]


def find_record(span: Span) -> Record | None:
    stored = span.doc.user_data.get(_key(span.start_char, span.end_char))
    if not stored:
        return None
    for record in stored:
        if record[0] > FORMAT_VERSION:
            raise LfisValueError(
                f"This Doc's statuses are stored in format {record[0]}, and this release of "
                f"spacy_lfis reads up to format {FORMAT_VERSION}. Upgrade spacy_lfis."
            )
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
    if span.id and _is_stale(span):
        raise LfisValueError(
            "This Doc's tokens were merged or split after its NPs were labelled, and spaCy does "
            "not update span groups. Run information_status again, or put it after that step."
        )
    if record is None:
        if span.label_ in LABELS and span.id in map(get_string_id, doc.spans):
            raise LfisValueError(
                f"The Doc was stored without the status of {span.text!r}, or the span was added "
                "later. To keep statuses, use DocBin(store_user_data=True)."
            )
        return None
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
    )


def read_statuses(doc: Doc, spans_key: str = SPANS_KEY) -> list[Status]:
    """The status of each span of the group, in its order."""
    if spans_key not in doc.spans:
        raise LfisValueError(
            f"This Doc has no span group {spans_key!r}. Add the component with "
            "nlp.add_pipe('information_status'), and call nlp(text)."
        )
    statuses = []
    for span in doc.spans[spans_key]:
        if (status := get_status(span)) is None:
            raise LfisValueError(f"{span.text!r} was not labelled by information_status.")
        statuses.append(status)
    return statuses


def _key(start_char: int, end_char: int) -> Any:
    """The shape of a Span extension's key, whose offsets ``Doc.from_docs`` knows to shift."""
    return ("._.", _NAME, start_char, end_char)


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
        for record in doc.user_data.get(_key(span.start_char, span.end_char), ()):
            if record[1] == spans_key:
                span = Span(doc, span.start, span.end, record[2], span_id=spans_key)
        yield span
