"""Compares labelled mentions with gold ones. Mentions match if their characters do."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from spacy.tokens import Doc
from spacy.training import Example

from spacy_lfis.doc.labels import LABELS, OLD, SPANS_KEY
from spacy_lfis.doc.status_storage import Record, find_record
from spacy_lfis.scoring.gold import GoldMention, read_gold, split_label


class Guess(NamedTuple):
    start_char: int
    end_char: int
    label: str | None
    record: Record | None = None


class Match(NamedTuple):
    """A span that both sides mark, and that has a gold label."""

    gold: GoldMention
    guess: Guess


class Comparison(NamedTuple):
    """One document."""

    matches: list[Match]
    counts: Counter[str]


def read_guesses(doc: Doc, spans_key: str) -> list[Guess]:
    return [
        Guess(span.start_char, span.end_char, split_label(span.label_)[0], find_record(span))
        for span in doc.spans.get(spans_key, ())
    ]


def compare(gold: Sequence[GoldMention], guesses: Iterable[Guess]) -> Comparison:
    """A gold mention without a label counts for mentions and links only."""
    by_span = {mention[:2]: mention for mention in gold}
    distinct = {guess[:2]: guess for guess in guesses}
    entities = [mention.entity for mention in gold if mention.entity is not None]
    counts = Counter(
        gold=len(gold),
        gold_labelled=sum(mention.label is not None for mention in gold),
        gold_links=len(entities) - len(set(entities)),
        guessed=len(distinct),
    )
    matches = []
    for span, guess in distinct.items():
        mention, record = by_span.get(span), guess.record
        counts["found"] += mention is not None
        counts["guessed_labelled"] += mention is None or mention.label is not None
        if mention and mention.label:
            matches.append(Match(mention, guess))
            counts["right"] += mention.label == guess.label
        if entities and record and record.label == OLD and len(record.antecedents) == 2:
            start, end = (guess.start_char + offset for offset in record.antecedents)
            antecedent = by_span.get((start, end))
            counts["guessed_links"] += 1
            if mention and antecedent and mention.entity is not None:
                counts["right_links"] += mention.entity == antecedent.entity
    return Comparison(matches, counts)


def summarise(comparisons: Sequence[Comparison]) -> dict[str, Any]:
    """Counts are summed over documents before any ratio is taken."""
    counts = sum((comparison.counts for comparison in comparisons), Counter[str]())
    matches = [match for comparison in comparisons for match in comparison.matches]
    matrix = confusion(matches)
    return {
        "accuracy": accuracy(matches),
        "kappa": kappa(matrix),
        "calibration_error": calibration_error(matches),
        "per_class": {
            label: prf(matrix[n][n], sum(row[n] for row in matrix), sum(matrix[n]))
            for n, label in enumerate(LABELS)
        },
        "confusion": matrix,
        "mentions": prf(counts["found"], counts["guessed"], counts["gold"]),
        "labelled_mentions": prf(
            counts["right"], counts["guessed_labelled"], counts["gold_labelled"]
        ),
        "links": prf(counts["right_links"], counts["guessed_links"], counts["gold_links"])
        if counts["gold_links"]
        else None,
    }


def score_examples(
    examples: Iterable[Example], *, spans_key: str = SPANS_KEY, **_: Any
) -> dict[str, Any]:
    """The keys of ``nlp.evaluate``. Each is None if no reference has the span group."""
    comparisons = [
        compare(read_gold(example.reference, spans_key), read_guesses(example.predicted, spans_key))
        for example in examples
        if spans_key in example.reference.spans
    ]
    summary = summarise(comparisons)
    scores = {"status_acc": summary["accuracy"], "status_per_type": summary["per_class"]}
    for prefix, name in (("", "labelled_mentions"), ("mention_", "mentions"), ("link_", "links")):
        scores |= {f"status_{prefix}{x}": summary[name] and summary[name][x] for x in "prf"}
    return scores if comparisons else dict.fromkeys(scores)


def prf(right: int, guessed: int, gold: int) -> dict[str, float]:
    return {
        "p": right / max(guessed, 1),
        "r": right / max(gold, 1),
        "f": 2 * right / max(guessed + gold, 1),
    }


def accuracy(matches: Sequence[Match]) -> float | None:
    return sum(m.gold.label == m.guess.label for m in matches) / len(matches) if matches else None


def confusion(matches: Iterable[Match]) -> list[list[int]]:
    """A row for each gold label and a column for each guess, in the order of ``LABELS``."""
    pairs = Counter((match.gold.label, match.guess.label) for match in matches)
    return [[pairs[gold, guess] for guess in LABELS] for gold in LABELS]


def kappa(matrix: Sequence[Sequence[int]]) -> float | None:
    """Cohen's kappa.

    >>> kappa([[20, 5], [10, 15]])
    0.4
    """
    counts = np.array(matrix)
    total, by_chance = int(counts.sum()), int(counts.sum(axis=0) @ counts.sum(axis=1))
    if by_chance == total**2:
        return None
    return (int(counts.trace()) * total - by_chance) / (total**2 - by_chance)


def calibration_error(matches: Iterable[Match], bins: int = 10) -> float | None:
    """The mean gap between confidence and accuracy over equal bins, weighted by their sizes."""
    gaps, total = [0.0] * bins, 0
    for gold, guess in matches:
        if guess.record and (confidence := guess.record.confidence) is not None:
            gaps[min(int(confidence * bins), bins - 1)] += confidence - (gold.label == guess.label)
            total += 1
    return sum(map(abs, gaps)) / total if total else None
