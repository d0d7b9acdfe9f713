"""A random sample of mentions, stratified by their predicted labels, as a table for reading."""

import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from spacy.tokens import Doc

from spacy_lfis.doc.annotations import Annotations
from spacy_lfis.doc.corrections import digest
from spacy_lfis.doc.edits import DELETED, REMOVALS
from spacy_lfis.doc.labels import LABELS
from spacy_lfis.doc.marks import Extent
from spacy_lfis.errors import LfisValueError
from spacy_lfis.formats.documents.workbook import READING_COLUMNS
from spacy_lfis.formats.mentions.files import annotated, corrected
from spacy_lfis.formats.mentions.marked import Marked, other_columns
from spacy_lfis.formats.reading.records import Record
from spacy_lfis.formats.shown import Shown
from spacy_lfis.formats.tables import Row
from spacy_lfis.formats.writing import Annotated, Output

_CONTEXT_WORDS = 30

Cells = dict[str, Any]


@dataclass(frozen=True, slots=True)
class SampleTable(Output):
    """The mention table's columns in another order, with rows that are made beforehand."""

    cells: Sequence[Cells] = ()

    @property
    def columns(self) -> dict[str, type]:
        whole = Output(carried=self.carried).columns
        return {name: whole[name] for name in (*READING_COLUMNS, *whole)}

    def rows(self, documents: Iterable[Annotated]) -> Iterator[Row]:
        names = self.columns
        return (tuple(map(cells.get, names)) for cells in self.cells)


def population_name(documents: Iterable[Marked]) -> str:
    """A sample speaks only for the predictions that it was drawn from."""
    return digest(*sorted(one.corrections_so_far().annotation for one in documents))


def allocate(sizes: Mapping[str, int], total: int) -> dict[str, int]:
    """In proportion to the square root of each stratum's size, which favours the rare ones.

    >>> allocate({"old": 9000, "mediated": 900, "new": 100}, 300)
    {'old': 210, 'mediated': 67, 'new': 23}
    """
    counts = dict.fromkeys(sizes, 0)
    for _ in range(total):
        room = (name for name in sizes if counts[name] < sizes[name])
        counts[min(room, key=lambda name: counts[name] ** 2 / sizes[name])] += 1
    return counts


def draw(labels: Sequence[str], size: int, seed: int) -> list[int]:
    """Positions in ``labels``, in random order. A larger sample with one seed holds the smaller.

    >>> sorted(draw(["old", "old", "new"], 3, seed=0))
    [0, 1, 2]
    """
    strata = {name: [n for n, label in enumerate(labels) if label == name] for name in LABELS}
    if size > (total := sum(map(len, strata.values()))):
        raise LfisValueError(
            f"a sample of {size:,} is more than the {total:,} mentions that there are: "
            f"give -n {total} or less"
        )
    chance = random.Random(seed)
    for members in strata.values():
        chance.shuffle(members)
    counts = allocate({name: len(members) for name, members in strata.items()}, size)
    drawn = [n for name, members in strata.items() for n in members[: counts[name]]]
    chance.shuffle(drawn)
    return drawn


def sample_table(documents: Sequence[Marked], size: int, seed: int, output: Output) -> SampleTable:
    """Mentions that are already checked can be drawn too, or the sample would not be random."""
    mentions = [
        (position, mark)
        for position, document in enumerate(documents)
        for mark in document.corrections_so_far().predicted
    ]
    ranks: dict[int, dict[Extent, int]] = {}
    for rank, n in enumerate(draw([mark.label for _, mark in mentions], size, seed)):
        ranks.setdefault(mentions[n][0], {})[mentions[n][1].extent] = rank
    name = f"{population_name(documents)}.{digest(str(seed), str(size))}"
    carried = other_columns(documents)
    rows: dict[int, Cells] = {}
    for position, own in ranks.items():
        for shown, cells in _rows(documents[position], own.keys(), Output(carried=carried)):
            rank = own[shown.key]
            cells["shown"] = str(shown._replace(draw=(name, rank)))
            rows[rank] = cells | {"checked": shown.mark.checked or None}
    ordered = [rows[rank] for rank in sorted(rows)]
    return SampleTable(output.format, "sample", output.gzipped, carried, cells=ordered)


def predicted_rows(document: Marked, output: Output) -> dict[Extent, Cells]:
    """The mention table as it was before any correction, by key."""
    assert document.doc is not None
    corrections = document.corrections_so_far()
    doc = annotated(document.doc.copy(), corrections.predicted)
    return {shown.key: cells for shown, cells in _table(document, doc, output)}


def _rows(
    document: Marked, keys: Iterable[Extent], output: Output
) -> Iterator[tuple[Shown, Cells]]:
    assert document.doc is not None
    corrections = document.corrections_so_far()
    doc = corrected(document)
    rows = {shown.key: (shown, cells) for shown, cells in _table(document, doc, output)}
    found, before = Annotations(doc), None
    for key in keys:
        if (status := corrections.edits.get(key, {}).get("status")) in REMOVALS:
            before = before or predicted_rows(document, output)
            shown = Shown.parse(before[key]["shown"])
            shown = shown._replace(mark=replace(shown.mark, label=status, checked=True))
            word = "delete" if status == DELETED else "non-referential"
            rows[key] = shown, before[key] | {"status": word}
        shown, cells = rows[key]
        left, _ = found.context(*shown.mark.extent, _CONTEXT_WORDS)
        yield shown._replace(annotation=corrections.annotation), cells | {"left_context": left}


def _table(document: Marked, doc: Doc, output: Output) -> Iterator[tuple[Shown, Cells]]:
    record = Record(document.id, doc.text, document.source, 1, doc.user_data.get("fields") or {})
    names = output.columns
    for row in output.rows([Annotated(1, record, doc)]):
        cells = dict(zip(names, row, strict=True))
        yield Shown.parse(cells["shown"]), cells
