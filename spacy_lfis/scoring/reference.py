"""Measures of statuses, anchors and chains against corpora that label only some NPs."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from typing import Any

from spacy.tokens import Doc

from spacy_lfis.doc.labels import LABELS, SPANS_KEY
from spacy_lfis.doc.status_storage import Status, read_spans, read_statuses
from spacy_lfis.scoring.gold import GoldMention
from spacy_lfis.scoring.statuses import Guess, prf

Characters = tuple[int, int]


class Innermost:
    """The status of the shortest NP around some characters."""

    def __init__(self, doc: Doc, spans_key: str = SPANS_KEY) -> None:
        self._around: dict[int, list[tuple[int, int, Status]]] = {}
        statuses = read_statuses(doc, spans_key)
        for span, status in zip(read_spans(doc, spans_key), statuses, strict=True):
            entry = span.end_char - span.start_char, span.end_char, status
            for character in range(span.start_char, span.end_char):
                self._around.setdefault(character, []).append(entry)

    def __call__(self, start: int, end: int) -> Status | None:
        fitting = (entry for entry in self._around.get(start, ()) if entry[1] >= end)
        return min(fitting, key=lambda entry: entry[0], default=(0, 0, None))[2]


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


def bridging_counts(gold: Sequence[GoldMention], guesses: Iterable[Guess]) -> Counter[str]:
    """An anaphor is an NP with a relation. Its anchor may be any mention of the right entity."""
    by_span = {mention[:2]: mention for mention in gold}
    counts = Counter(gold=sum(mention.relation is not None for mention in by_span.values()))
    for span, guess in {guess[:2]: guess for guess in guesses}.items():
        if not (guess.record and guess.record.relation):
            continue
        counts["guessed"] += 1
        counts["anchored"] += bool(guess.record.antecedents)
        if (mention := by_span.get(span)) and mention.relation:
            counts["anaphors"] += 1
            counts["relations"] += mention.relation == guess.record.relation
            start, end = guess.record.antecedents[:2] or (0, 0)
            anchor = by_span.get((span[0] + start, span[0] + end))
            counts["anchors"] += anchor is not None and anchor.entity in mention.anchors
    return counts


def bridging_scores(counts: Counter[str]) -> dict[str, Any]:
    return {
        "anaphors": prf(counts["anaphors"], counts["guessed"], counts["gold"]),
        "with_anchor": prf(counts["anchors"], counts["guessed"], counts["gold"]),
        "with_relation": prf(counts["relations"], counts["guessed"], counts["gold"]),
        "anchor_precision": counts["anchors"] / max(counts["anchored"], 1),
    }


def conll_scores(
    gold: Sequence[Sequence[GoldMention]], guesses: Sequence[Sequence[Guess]]
) -> dict[str, float] | None:
    """By scorch, or None without it. As in the shared task, a lone mention is no entity."""
    try:
        from scorch import scores
    except ImportError:
        return None
    key = _clusters(
        ((n, mention.entity), (n, *mention[:2]))
        for n, mentions in enumerate(gold)
        for mention in mentions
        if mention.entity is not None
    )
    response = _clusters(
        ((n, guess.start_char + guess.record.chain), (n, *guess[:2]))
        for n, mentions in enumerate(guesses)
        for guess in mentions
        if guess.record
    )
    if not (key and response):
        return None
    measures = {"muc": scores.muc, "b_cubed": scores.b_cubed, "ceaf_e": scores.ceaf_e}
    figures = {name: float(measure(key, response)[2]) for name, measure in measures.items()}
    return figures | {"conll": sum(figures.values()) / len(figures)}


def _clusters(mentions: Iterable[tuple[Hashable, Hashable]]) -> list[set[Hashable]]:
    """From pairs of entity and span. A span counts for its first entity alone."""
    entity_of: dict[Hashable, Hashable] = {}
    for entity, span in mentions:
        entity_of.setdefault(span, entity)
    clusters: dict[Hashable, set[Hashable]] = {}
    for span, entity in entity_of.items():
        clusters.setdefault(entity, set()).add(span)
    return [cluster for cluster in clusters.values() if len(cluster) > 1]
