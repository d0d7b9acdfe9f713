"""Labelled mentions as plain values, apart from any Doc: what files hold and corrections change."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace

from spacy.tokens import Doc, Span

from spacy_lfis.doc.labels import NEW, SPANS_KEY, SPLIT_HOLDER
from spacy_lfis.doc.status_storage import (
    FORMAT_VERSION,
    Record,
    Status,
    all_records,
    clear_records,
    note_tokens,
    put_record,
)

Extent = tuple[int, int]
"""A start and an end, in characters."""

UNDEFINED = "undefined"
"""The label of a mention whose status is left open."""

_AS_THEY_ARE = (
    "label subtype confidence reason np_type determiner role relation participant corrected "
    "entity_type".split()
)


@dataclass(frozen=True, slots=True)
class Mark:
    """The fields are those of ``Status``. A file's ``chain`` may be any name for the entity."""

    start: int
    end: int
    label: str
    chain: Hashable = None
    antecedents: tuple[Extent, ...] = ()
    subtype: str | None = None
    relation: str | None = None
    confidence: float | None = None
    reason: str = ""
    np_type: str = ""
    determiner: str = ""
    role: str = ""
    participant: str | None = None
    corrected: bool = False
    entity_type: str | None = None
    identity: str = ""
    """A corpus's link to an encyclopedia."""
    line: int = 0
    """Where a file has it."""

    @property
    def extent(self) -> Extent:
        return self.start, self.end


def text_order(extent: Extent) -> tuple[int, int]:
    """An outer phrase comes before those inside it."""
    return extent[0], -extent[1]


def in_text_order(marks: Iterable[Mark]) -> list[Mark]:
    return sorted(marks, key=lambda mark: text_order(mark.extent))


def coreferents(marks: Sequence[Mark]) -> dict[Extent, Extent]:
    """For each mention but its chain's first, its antecedent there, or else the one before it."""
    chains: dict[Extent, Hashable] = {}
    latest: dict[Hashable, Extent] = {}
    found = {}
    for mark in marks:
        if mark.chain in latest and mark.extent not in chains:
            named = (other for other in mark.antecedents if chains.get(other) == mark.chain)
            found[mark.extent] = next(named, latest[mark.chain])
        chains[mark.extent], latest[mark.chain] = mark.chain, mark.extent
    return found


def anchors(marks: Sequence[Mark]) -> dict[Extent, list[Mark]]:
    """For each mention, those of its antecedents that are mentions of other entities."""
    by_extent = {mark.extent: mark for mark in marks}
    return {
        mark.extent: [
            other
            for other in map(by_extent.get, mark.antecedents)
            if other and other.chain != mark.chain
        ]
        for mark in marks
    }


class Groups:
    """Sets that grow by being joined."""

    def __init__(self) -> None:
        self._above: dict[Hashable, Hashable] = {}

    def of(self, member: Hashable) -> Hashable:
        while (above := self._above.get(member, member)) != member:
            self._above[member] = self._above.get(above, above)
            member = above
        return member

    def join(self, one: Hashable, other: Hashable) -> None:
        self._above[self.of(one)] = self.of(other)


def with_chain_numbers(marks: Sequence[Mark], entities: Sequence[Hashable]) -> list[Mark]:
    """An entity keeps its first mention's number, unless an earlier entity has it."""
    in_use = {mark.chain for mark in marks}
    numbers: dict[Hashable, int] = {}
    given: set[int] = set()
    for mark, entity in zip(marks, entities, strict=True):
        if entity not in numbers:
            number = mark.chain
            if not isinstance(number, int) or number in given:
                # Numbered by its place, as the component's are, it stays unique in joined Docs.
                number = mark.start
                while number in in_use or number in given:
                    number += 1
            numbers[entity] = number
            given.add(number)
    return [replace(m, chain=numbers[entity]) for m, entity in zip(marks, entities, strict=True)]


def stored_marks(doc: Doc, spans_key: str = SPANS_KEY) -> list[Mark]:
    """What the Doc's records say, whatever has since been done to its spans."""
    marks = []
    for (start, end), record in all_records(doc, spans_key).items():
        if record.reason != SPLIT_HOLDER:
            offsets = [start + offset for offset in record.antecedents]
            antecedents = tuple(zip(offsets[::2], offsets[1::2], strict=True))
            same = {name: getattr(record, name) for name in _AS_THEY_ARE}
            marks.append(
                Mark(start, end, chain=start + record.chain, antecedents=antecedents, **same)
            )
    return in_text_order(marks)


def as_statuses(doc: Doc, marks: Sequence[Mark], spans_key: str) -> list[tuple[Span, Status]]:
    """For marks with numbered chains. The Doc is not changed."""
    labels = {mark.extent: mark.label for mark in marks}

    def span(extent: Extent) -> Span:
        found = doc.char_span(*extent, alignment_mode="expand")
        assert found is not None
        if extent not in labels:
            return found
        return Span(doc, found.start, found.end, labels[extent], span_id=spans_key)

    pairs = []
    for mark in marks:
        # A Doc cut out of a longer one has lost what came before it.
        parts = [extent for extent in mark.antecedents if extent[0] >= 0]
        status = Status(
            chain=_number(mark),
            antecedent=span(hull(parts)) if parts else None,
            antecedents=tuple(map(span, parts)),
            **{name: getattr(mark, name) for name in _AS_THEY_ARE},
        )
        pairs.append((span(mark.extent), status))
    return pairs


def write_marks(doc: Doc, marks: Sequence[Mark], spans_key: str = SPANS_KEY) -> None:
    """Replace the Doc's labelled spans and their statuses. The chains must be numbered."""
    holders = [
        Mark(*hull(mark.antecedents), NEW, mark.chain, reason=SPLIT_HOLDER)
        for mark in marks
        if len(mark.antecedents) > 1
    ]
    clear_records(doc, spans_key)
    for mark in (*marks, *holders):
        record = Record(
            version=FORMAT_VERSION,
            spans_key=spans_key,
            chain=_number(mark) - mark.start,
            antecedents=tuple(edge - mark.start for part in mark.antecedents for edge in part),
            **{name: getattr(mark, name) for name in _AS_THEY_ARE},
        )
        put_record(doc, mark.start, mark.end, record)
    doc.spans[spans_key] = [span for span, _ in as_statuses(doc, marks, spans_key)]
    note_tokens(doc)


def hull(extents: Sequence[Extent]) -> Extent:
    return min(start for start, _ in extents), max(end for _, end in extents)


def _number(mark: Mark) -> int:
    assert isinstance(mark.chain, int)
    return mark.chain
