"""How far the predicted labels can be trusted, judged only by rows that were drawn at random."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spacy_lfis.checking.estimates import TRUTHS, estimate
from spacy_lfis.checking.sampling import population_name, predicted_rows
from spacy_lfis.doc.corrections import DRAW
from spacy_lfis.doc.labels import LABELS
from spacy_lfis.errors import LfisValueError
from spacy_lfis.formats.mentions.marked import Marked, other_columns
from spacy_lfis.formats.reading.records import find_column, listed
from spacy_lfis.formats.writing import Output

_MOST_SKIPPED = 0.1
"""Of a sample's rows up to the last that counts. With more, the rest were chosen, not drawn."""
_NO_ESTIMATE = dict.fromkeys(
    ("accuracy", "accuracy_interval", "shares", "share_intervals", "confusion")
)


@dataclass(slots=True)
class _Unit:
    """A predicted mention. Its labels are positions in ``TRUTHS``."""

    predicted: int
    truth: int | None
    """None if nobody has checked it."""
    ranks: Mapping[str, int]
    """Its place in each sample that has it."""
    group: str
    is_random: bool = False


def audit(documents: Sequence[Marked], by: str | None = None) -> dict[str, Any]:
    """The figures that ``spacy-lfis audit --json`` prints, and ``notes`` on them."""
    units = list(_units(documents, by))
    notes = []
    if unknown := sum(m.corrected for d in documents for m in d.corrections_so_far().predicted):
        notes.append(
            f"{unknown:,} corrected mentions count as unchecked, as the file lacks what the model "
            "said. Audit the .jsonl, .conllu or .spacy file that this release's `correct` writes"
        )
    elif all(unit.truth is None for unit in units):
        raise LfisValueError(
            "nothing is checked in this file. Draw rows with `spacy-lfis sample`, mark each that "
            "you have read under `checked`, and audit what `spacy-lfis correct` makes of them."
        )
    notes += list(_find_random(units, population_name(documents)))
    sizes, counts = _tallies(units)
    if unchecked := [LABELS[n] for n in np.flatnonzero(sizes * (counts.sum(axis=1) == 0))]:
        why = f"no random row is labelled {' or '.join(unchecked)}"
        why = why if counts.any() else "no checked row is part of a random sample"
        notes.append(f"nothing is estimated, as {why}: check the rows of `spacy-lfis sample`")
    figures = _figures(units, None if unchecked else counts)
    if figures["picked"]:
        notes.append(
            f"{figures['picked']:,} checked rows were picked, not drawn at random, so they say "
            "nothing of the rest and are left out"
        )
    if by:
        groups: dict[str, list[_Unit]] = defaultdict(list)
        for unit in units:
            groups[unit.group].append(unit)
        pooled = None if unchecked else counts
        figures["by"] = {name: _figures(groups[name], pooled) for name in sorted(groups)}
    return figures | {"labels": list(TRUTHS), "notes": notes}


def _units(documents: Sequence[Marked], by: str | None) -> Iterator[_Unit]:
    output = Output(carried=other_columns(documents))
    column = by and find_column(output.columns, by, "--by")
    if by and not column:
        names = ["document", "speaker", "np_type", *output.carried]
        raise LfisValueError(f"the mention table has no column {by!r}; try {listed(names)}")
    for document in documents:
        corrections = document.corrections_so_far()
        rows = predicted_rows(document, output) if column else {}
        for mark in corrections.predicted:
            if mark.label not in LABELS:
                continue
            edit = corrections.edits.get(mark.extent, {})
            label = edit.get("status", mark.label)
            truth = LABELS.index(label) if label in LABELS else len(LABELS)
            # What a file calls corrected, with no record of the prediction, cannot be scored.
            is_checked = edit.get("checked", mark.checked) and not mark.corrected
            ranks = {cell[len(DRAW) :]: edit[cell] for cell in edit if cell.startswith(DRAW)}
            cells = rows.get(mark.extent, {}) | corrections.own_columns(mark.extent)
            group = "" if (value := cells.get(column or "")) is None else str(value)
            yield _Unit(LABELS.index(mark.label), truth if is_checked else None, ranks, group)


def _find_random(units: Sequence[_Unit], population: str) -> Iterator[str]:
    """Mark the units that count, and give a note for each sample that was not simply finished."""
    samples: dict[str, dict[int, _Unit]] = defaultdict(dict)
    for unit in units:
        for name, rank in unit.ranks.items():
            samples[name][rank] = unit
    for name, rows in sorted(samples.items()):
        if not name.startswith(population):
            yield "a sample was drawn from other documents or other predictions, and does not count"
            continue
        # Its rows are in random order, so those from the top down are a random sample too.
        checked = sorted(rank for rank, unit in rows.items() if unit.truth is not None)
        fitting = (n for n, rank in enumerate(checked, 1) if n >= (1 - _MOST_SKIPPED) * (rank + 1))
        count = max(fitting, default=0)
        count = count if 2 * count > len(checked) else 0
        for rank in checked[:count]:
            rows[rank].is_random = True
        if count < len(rows) or (count and checked[count - 1] >= count):
            yield (
                f"a sample is unfinished, so {count:,} of its rows count as random. Check from "
                "the top down, skip none, and tick the right ones too"
            )
    unread = {unit.predicted for unit in units if unit.truth is None}
    for unit in units:
        unit.is_random |= unit.predicted not in unread


def _tallies(units: Sequence[_Unit]) -> tuple[NDArray, NDArray]:
    counts = np.zeros((len(LABELS), len(TRUTHS)), np.int64)
    for unit in units:
        if unit.is_random:
            counts[unit.predicted, unit.truth] += 1
    return np.bincount([unit.predicted for unit in units], minlength=len(LABELS)), counts


def _figures(units: Sequence[_Unit], pooled: NDArray | None) -> dict[str, Any]:
    sizes, counts = _tallies(units)
    checked, sampled = sum(unit.truth is not None for unit in units), int(counts.sum())
    return {
        "mentions": len(units),
        "checked": checked,
        "sampled": sampled,
        "picked": checked - sampled,
        **(estimate(sizes, counts, pooled) if sampled and pooled is not None else _NO_ESTIMATE),
        "predicted_shares": dict(zip(LABELS, (sizes / len(units)).round(6).tolist(), strict=True)),
        "sample_confusion": counts.tolist(),
    }
