"""How far two labellings of the same texts agree. Every figure is the same either way round."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from spacy_lfis.doc.labels import LABELS, OLD
from spacy_lfis.doc.marks import Extent, Mark, anchors, coreferents, hull, text_order
from spacy_lfis.scoring.statuses import kappa


class Disagreement(NamedTuple):
    extent: Extent
    kind: str
    """``mention``, ``status``, ``antecedent`` or ``anchor``."""
    first: str | list[Extent] | None
    second: str | list[Extent] | None
    """A label, or what a link leads to. None where that side has no such mention."""


@dataclass
class Agreement:
    """Counts are summed over documents before any ratio is taken."""

    only_checked: tuple[bool, bool] = (False, False)
    """For each side, whether a mention counts only if it is checked there."""
    counts: Counter[str] = field(default_factory=Counter)
    labels: Counter[tuple[str, str]] = field(default_factory=Counter)

    def add(
        self,
        first: Sequence[Mark],
        second: Sequence[Mark],
        removed: Sequence[Collection[Extent]] = ((), ()),
    ) -> list[Disagreement]:
        """One document's mentions in text order, and those that each side's person has removed."""
        one, other = _Side(first, removed[0]), _Side(second, removed[1])
        if any(self.only_checked):
            return list(self._add_checked(one, other))
        shared = one.marks.keys() & other.marks.keys()
        self.labels.update((one.marks[at].label, other.marks[at].label) for at in shared)
        # MUC's measure: the fewest links that hold the chains together, and those common to both.
        common = {(one.marks[at].chain, other.marks[at].chain) for at in shared}
        self.counts.update(
            documents=1,
            first_mentions=len(one.marks),
            second_mentions=len(other.marks),
            shared_mentions=len(shared),
            first_links=one.links,
            second_links=other.links,
            shared_links=len(shared) - len(common),
            first_anchors=sum(map(bool, one.anchors.values())),
            second_anchors=sum(map(bool, other.anchors.values())),
            shared_anchors=sum(
                bool(one.anchors[at]) and _same_anchors(at, one, other) for at in shared
            ),
        )
        return list(_disagreements(one, other))

    def _add_checked(self, one: "_Side", other: "_Side") -> Iterator[Disagreement]:
        """A chain is partly unread, so only a checked mention's own link is compared."""
        sides = {"first": one, "second": other}
        self.counts["documents"] += 1
        for at in sorted(one.marks.keys() | other.marks.keys(), key=text_order):
            first, second = marks = one.marks.get(at), other.marks.get(at)
            is_read = (
                mark.checked if mark else at in side.removed
                for mark, side, needed in zip(marks, sides.values(), self.only_checked, strict=True)
                if needed
            )
            if not all(is_read):
                continue
            self.counts.update(f"{name}_mentions" for name in sides if at in sides[name].marks)
            if not (first and second):
                yield Disagreement(at, "mention", *(mark.label if mark else None for mark in marks))
                continue
            self.counts["shared_mentions"] += 1
            self.labels[first.label, second.label] += 1
            if first.label != second.label:
                yield Disagreement(at, "status", first.label, second.label)
            for kind, name in (("antecedent", "links"), ("anchor", "anchors")):
                ours, theirs = (_links(mark, kind) for mark in (first, second))
                agreed = any(side.entities(ours) == side.entities(theirs) for side in (one, other))
                self.counts[f"first_{name}"] += bool(ours)
                self.counts[f"second_{name}"] += bool(theirs)
                self.counts[f"shared_{name}"] += bool(ours) and agreed
                if not agreed:
                    yield Disagreement(at, kind, ours, theirs)

    def figures(self) -> dict[str, Any]:
        """A ratio is None where it has nothing to count."""
        matrix = [[self.labels[first, second] for second in LABELS] for first in LABELS]
        total = sum(map(sum, matrix))
        return {
            "kappa": kappa(matrix),
            "agreement": sum(self.labels[one, one] for one in LABELS) / total if total else None,
            **{f"{name}_f": self._f(f"{name}s") for name in ("mention", "link", "anchor")},
            "labels": list(LABELS),
            "confusion": matrix,
            "counts": dict(self.counts),
        }

    def _f(self, name: str) -> float | None:
        total = self.counts[f"first_{name}"] + self.counts[f"second_{name}"]
        return 2 * self.counts[f"shared_{name}"] / total if total else None


class _Side:
    def __init__(self, marks: Sequence[Mark], removed: Collection[Extent]) -> None:
        self.removed = removed
        self.marks = {mark.extent: mark for mark in marks}
        self.links = len(self.marks) - len({mark.chain for mark in self.marks.values()})
        self.anchors = {at: [a.extent for a in found] for at, found in anchors(marks).items()}

    def entities(self, extents: Sequence[Extent]) -> set[Any]:
        return {self.marks[at].chain if at in self.marks else at for at in extents}


def _links(mark: Mark, kind: str) -> list[Extent]:
    """Split antecedents are one stretch, which is all that a table of a few rows has."""
    is_wanted = (mark.label == OLD) == (kind == "antecedent")
    return [hull(mark.antecedents)] if mark.antecedents and is_wanted else []


def _same_anchors(extent: Extent, one: _Side, other: _Side) -> bool:
    """They agree if either side takes them for the same entities."""
    first, second = one.anchors[extent], other.anchors[extent]
    return any(side.entities(first) == side.entities(second) for side in (one, other))


def _disagreements(one: _Side, other: _Side) -> Iterator[Disagreement]:
    # Among the shared mentions, or one that a side lacks would show again at the next in its chain.
    earlier = [
        coreferents([replace(m, antecedents=()) for at, m in own.marks.items() if at in rest.marks])
        for own, rest in ((one, other), (other, one))
    ]
    for at in sorted(one.marks.keys() | other.marks.keys(), key=text_order):
        first, second = one.marks.get(at), other.marks.get(at)
        if not (first and second):
            labels = (mark.label if mark else None for mark in (first, second))
            yield Disagreement(at, "mention", *labels)
            continue
        if first.label != second.label:
            yield Disagreement(at, "status", first.label, second.label)
        ours, theirs = ([side[at]] if at in side else [] for side in earlier)
        if ours != theirs:
            yield Disagreement(at, "antecedent", ours, theirs)
        if not _same_anchors(at, one, other):
            yield Disagreement(at, "anchor", one.anchors[at], other.anchors[at])
