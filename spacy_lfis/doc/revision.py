"""Changes to a Doc's labelled mentions, and what follows from them for links and chains.

A table, an annotation tool's export and a span group changed in Python all come down to a list of
edits: one for each mention that is to remain.
"""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from spacy.tokens import Doc, Span

from spacy_lfis.doc.labels import LABELS, MEDIATED, NEW, OLD, SPANS_KEY, SPLIT_HOLDER
from spacy_lfis.doc.marks import (
    UNDEFINED,
    Extent,
    Groups,
    Mark,
    coreferents,
    text_order,
    with_chain_numbers,
)
from spacy_lfis.doc.status_storage import (
    Status,
    all_records,
    as_statuses,
    is_retokenised,
    read_spans,
    read_statuses,
    stored_marks,
)
from spacy_lfis.errors import LfisValueError

CORRECTED = "Set by a correction."


@dataclass(frozen=True, slots=True)
class Edit:
    extent: Extent
    label: str
    old: Mark | None = None
    """None for a mention that is added."""
    antecedents: tuple[Extent, ...] | None = None
    """None leaves them to follow from the other changes."""
    same: Extent | None = None
    """With ``antecedents``: an earlier mention of the same entity."""
    changes: Mapping[str, Any] = field(default_factory=dict)
    """A ``subtype`` or ``relation`` that differs from the old one."""

    @property
    def is_change(self) -> bool:
        was = self.old and (self.old.extent, self.old.label)
        return (
            was != (self.extent, self.label) or self.antecedents is not None or bool(self.changes)
        )


def revise(marks: Sequence[Mark], edits: Iterable[Edit]) -> list[Mark]:
    """The mentions after the edits, in text order."""
    edits = sorted(edits, key=lambda edit: text_order(edit.extent))
    moved: dict[Extent, Extent | None] = dict.fromkeys(mark.extent for mark in marks)
    moved |= {edit.old.extent: edit.extent for edit in edits if edit.old}
    chains = {mark.extent: mark.chain for mark in marks}
    # Among those that remain, so that a chain closes over a deleted mention.
    earlier = coreferents([mark for mark in marks if moved[mark.extent]])
    groups, revised = Groups(), []
    for edit in edits:
        old, antecedents, same = edit.old, edit.antecedents, edit.same
        if old and antecedents is None:
            same = moved[earlier[old.extent]] if old.extent in earlier else None
            if [chains.get(extent) for extent in old.antecedents] == [old.chain]:
                antecedents = (same,) if same else ()
            else:
                antecedents = tuple(filter(None, (moved.get(e, e) for e in old.antecedents)))
            if edit.label != old.label:
                antecedents, same = _after_relabelling(edit, antecedents, same)
        if same:
            groups.join(edit.extent, same)
        revised.append(_revised(edit, antecedents or ()))
    entities = [groups.of(edit.extent) for edit in edits]
    return _with_participants(revised, with_chain_numbers(revised, entities))


def _after_relabelling(
    edit: Edit, antecedents: tuple[Extent, ...], same: Extent | None
) -> tuple[tuple[Extent, ...], Extent | None]:
    """An earlier mention can become an anchor. An anchor is not taken for the same entity."""
    if edit.label == OLD:
        return ((same,) if same else antecedents if len(antecedents) > 1 else ()), same
    if edit.label == UNDEFINED:
        return antecedents, same
    return (antecedents if edit.label == MEDIATED or edit.changes.get("relation") else ()), None


def _revised(edit: Edit, antecedents: tuple[Extent, ...]) -> Mark:
    mark = edit.old or Mark(*edit.extent, label="")
    changes = dict(edit.changes)
    if edit.label != mark.label:
        mark = mark.relabelled(edit.label)
        changes = {"relation": None if edit.label in (OLD, NEW) else mark.relation, **changes}
    if antecedents != mark.antecedents:
        mark = replace(mark, link_confidence=None)
    if changes or edit.antecedents is not None:
        changes["reason"] = CORRECTED
    if edit.extent != mark.extent:
        changes |= {"np_type": "", "determiner": "", "role": ""}
    return replace(
        mark,
        start=edit.extent[0],
        end=edit.extent[1],
        antecedents=antecedents,
        corrected=mark.corrected or edit.is_change,
        checked=mark.checked or edit.is_change,
        **changes,
    )


def _with_participants(before: Sequence[Mark], after: Sequence[Mark]) -> list[Mark]:
    """A mention that joins another chain means whomever that chain does."""
    meant: dict[Hashable, str | None] = {}
    marks = []
    for old, mark in zip(before, after, strict=True):
        participant = meant.setdefault(mark.chain, mark.participant)
        marks.append(mark if old.chain == mark.chain else replace(mark, participant=participant))
    return marks


def find_origins(marks: Sequence[Mark], extents: Iterable[Extent]) -> dict[Extent, Mark]:
    """The mention that each extent was: the same one, or the best overlap of those now missing."""
    missing = {mark.extent: mark for mark in marks}
    wanted = dict.fromkeys(extents)
    origins = {extent: missing.pop(extent) for extent in wanted if extent in missing}
    overlaps = []
    still_open: list[Extent] = []
    for extent in sorted([*missing, *(extent for extent in wanted if extent not in origins)]):
        start, end = extent
        still_open = [other for other in still_open if other[1] > start]
        for other in still_open:
            if (other in missing) != (extent in missing):
                share = (min(end, other[1]) - start) / (max(end, other[1]) - other[0])
                overlaps.append(
                    (share, *((other, extent) if other in missing else (extent, other)))
                )
        still_open.append(extent)
    for _, old, new in sorted(overlaps, reverse=True):
        if old in missing and new not in origins:
            origins[new] = missing.pop(old)
    return origins


def current_marks(doc: Doc, spans_key: str = SPANS_KEY) -> list[Mark]:
    """The labelled mentions, with whatever a program has since done to the span group."""
    marks = stored_marks(doc, spans_key)
    spans = read_spans(doc, spans_key)
    if not _is_edited(doc, spans, spans_key):
        return marks
    labels = {_extent(span): _label(span) for span in spans}
    origins = find_origins(marks, labels)
    return revise(marks, (Edit(at, label, origins.get(at)) for at, label in labels.items()))


def current_statuses(doc: Doc, spans_key: str = SPANS_KEY) -> list[tuple[Span, Status]]:
    """As ``current_marks``, in the form that users see."""
    spans = read_spans(doc, spans_key)
    if _is_edited(doc, spans, spans_key):
        return as_statuses(doc, current_marks(doc, spans_key), spans_key)
    return list(zip(spans, read_statuses(doc, spans_key), strict=True))


def _is_edited(doc: Doc, spans: Sequence[Span], spans_key: str) -> bool:
    records = all_records(doc, spans_key)
    stored = {at: record.label for at, record in records.items() if record.reason != SPLIT_HOLDER}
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
