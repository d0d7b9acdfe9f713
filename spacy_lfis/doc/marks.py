"""The record of a mention, apart from any Doc: what is predicted, stored, corrected and scored."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace

from spacy_lfis.doc.labels import GUM_SUBTYPES, LABELS

Extent = tuple[int, int]
"""A start and an end, in characters."""

UNDEFINED = "undefined"
"""The label of a mention whose status is left open."""


@dataclass(slots=True)
class Mark:
    """Users see it as a ``Status``, which explains the fields. Here places are character offsets.

    A file's ``chain`` may be any name for the entity, but a Doc stores only numbers.
    """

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
    probabilities: tuple[float, ...] | None = None
    """In the order of ``LABELS``."""
    link_confidence: float | None = None
    checked: bool = False
    identity: str = ""
    """A corpus's link to an encyclopedia."""
    line: int = 0
    """Where a file has it."""

    @property
    def extent(self) -> Extent:
        return self.start, self.end

    @property
    def antecedent(self) -> Extent | None:
        """The stretch that holds all of its antecedents."""
        return hull(self.antecedents) if self.antecedents else None

    @property
    def probability_of(self) -> dict[str, float] | None:
        return dict(zip(LABELS, self.probabilities, strict=True)) if self.probabilities else None

    def relabelled(self, label: str) -> "Mark":
        """With a person's label, and without what went with the component's."""
        certain = tuple(float(label == other) for other in LABELS) if label in LABELS else None
        mark = replace(self, label=label, subtype=None, confidence=None, probabilities=certain)
        return replace(mark, corrected=True, checked=True)


def rounded(probabilities: Iterable[float], label: str) -> tuple[float, ...]:
    """To three places. The others round down, so that the sum is 1 and the label's is the most.

    >>> rounded([1 / 3] * 3, "new")
    (0.333, 0.333, 0.334)
    """
    thousandths = [int(p * 1000) for p in probabilities]
    thousandths[LABELS.index(label)] += 1000 - sum(thousandths)
    return tuple([n / 1000 for n in thousandths])


def text_order(extent: Extent) -> tuple[int, int]:
    """An outer phrase comes before those inside it."""
    return extent[0], -extent[1]


def overlaps(one: Extent, other: Extent) -> bool:
    return one[0] < other[1] and other[0] < one[1]


def in_text_order(marks: Iterable[Mark]) -> list[Mark]:
    return sorted(marks, key=lambda mark: text_order(mark.extent))


def scheme_of(marks: Iterable[Mark]) -> str | None:
    """``gum`` or ``nissim``, by the subtypes. None if there are none."""
    subtypes = {mark.subtype for mark in marks if mark.subtype}
    return "gum" if subtypes & GUM_SUBTYPES else "nissim" if subtypes else None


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


def hull(extents: Sequence[Extent]) -> Extent:
    """The shortest stretch that holds them all."""
    starts, ends = zip(*extents, strict=True)
    return min(starts), max(ends)
