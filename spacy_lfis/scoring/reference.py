"""Measures of statuses, anchors and chains against corpora that label only some NPs."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spacy_lfis.doc.labels import LABELS
from spacy_lfis.doc.marks import Mark
from spacy_lfis.scoring.statuses import prf


class MarkFinder:
    """Finds the NP that answers to some characters, for corpora whose spans are not ours."""

    def __init__(self, marks: Sequence[Mark]) -> None:
        self._marks = marks
        self._start, self._end = np.array([m.extent for m in marks], dtype=int).reshape(-1, 2).T

    def around(self, start: int, end: int) -> Mark | None:
        """The shortest one that holds them."""
        holds = (self._start <= start) & (self._end >= end)
        return self._best(holds / (self._end - self._start))

    def overlapping(self, start: int, end: int) -> Mark | None:
        """The one that shares the most characters with them, as a share of both together."""
        shared = np.minimum(self._end, end) - np.maximum(self._start, start)
        return self._best(shared / (np.maximum(self._end, end) - np.minimum(self._start, start)))

    def _best(self, fits: NDArray[np.float64]) -> Mark | None:
        return self._marks[int(fits.argmax())] if fits.max(initial=0) > 0 else None


def label_scores(pairs: Iterable[tuple[str, str | None]]) -> dict[str, Any]:
    """From pairs of gold and guess, where None is no NP and always wrong.

    >>> label_scores([("old", "old"), ("new", None)])["accuracy"]
    0.5
    """
    counts = Counter(pairs)
    matrix = [[counts[gold, guess] for guess in (*LABELS, None)] for gold in LABELS]
    return {
        "words": counts.total(),
        "accuracy": sum(counts[label, label] for label in LABELS) / max(counts.total(), 1),
        "per_class": {
            label: prf(matrix[n][n], sum(row[n] for row in matrix), sum(matrix[n]))
            for n, label in enumerate(LABELS)
        },
        "confusion": matrix,
    }


def bridging_counts(gold: Sequence[Mark], guesses: Iterable[Mark]) -> Counter[str]:
    """An anaphor is an NP with a relation. Its anchor may be any mention of the right entity."""
    by_span = {mention.extent: mention for mention in gold}
    counts = Counter(gold=sum(mention.relation is not None for mention in by_span.values()))
    for extent, guess in {guess.extent: guess for guess in guesses if guess.relation}.items():
        counts["guessed"] += 1
        counts["anchored"] += bool(guess.antecedents)
        if (mention := by_span.get(extent)) and mention.relation:
            counts["anaphors"] += 1
            counts["relations"] += mention.relation == guess.relation
            ours, theirs = (
                {by_span[x].chain for x in mark.antecedents if x in by_span}
                for mark in (guess, mention)
            )
            counts["anchors"] += bool(ours & theirs)
    return counts


def bridging_scores(counts: Counter[str]) -> dict[str, Any]:
    """An anaphor that is given no anchor costs ``with_anchor`` only recall."""
    return {
        "anaphors": prf(counts["anaphors"], counts["guessed"], counts["gold"]),
        "with_anchor": prf(counts["anchors"], counts["anchored"], counts["gold"]),
        "with_relation": prf(counts["relations"], counts["guessed"], counts["gold"]),
        "anchor_precision": counts["anchors"] / max(counts["anchored"], 1),
    }


def conll_scores(
    gold: Sequence[Sequence[Mark]], guesses: Sequence[Sequence[Mark]]
) -> dict[str, float] | None:
    """By scorch, or None without it. As in the shared task, a lone mention is no entity."""
    try:
        from scorch import scores
    except ImportError:
        return None
    key, response = _clusters(gold), _clusters(guesses)
    if not (key and response):
        return None
    measures = {"muc": scores.muc, "b_cubed": scores.b_cubed, "ceaf_e": scores.ceaf_e}
    figures = {name: float(measure(key, response)[2]) for name, measure in measures.items()}
    return figures | {"conll": sum(figures.values()) / len(figures)}


def _clusters(documents: Sequence[Sequence[Mark]]) -> list[set[Hashable]]:
    """A span counts for its first entity alone."""
    clusters: dict[Hashable, set[Hashable]] = {}
    for n, marks in enumerate(documents):
        for extent, chain in {mark.extent: mark.chain for mark in reversed(marks)}.items():
            if chain is not None:
                clusters.setdefault((n, chain), set()).add((n, extent))
    return [cluster for cluster in clusters.values() if len(cluster) > 1]
