"""Compares labelled mentions with gold ones. Mentions match if their characters do."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from spacy.tokens import Doc
from spacy.training import Example

from spacy_lfis.doc.labels import LABELS, OLD, SPANS_KEY
from spacy_lfis.doc.marks import UNDEFINED, Mark, coreferents
from spacy_lfis.doc.status_storage import find_mark
from spacy_lfis.scoring.gold import read_gold, split_label


class Match(NamedTuple):
    """A span that both sides mark, and that has a gold label."""

    gold: Mark
    guess: Mark


class Comparison(NamedTuple):
    """One document."""

    matches: list[Match]
    counts: Counter[str]


def read_guesses(doc: Doc, spans_key: str) -> list[Mark]:
    """The group's spans with their own labels, and with what else the Doc stores of each."""
    guesses = []
    for span in doc.spans.get(spans_key, ()):
        label = split_label(span.label_)[0] or UNDEFINED
        mark = find_mark(span) or Mark(span.start_char, span.end_char, label)
        guesses.append(mark if mark.label == label else replace(mark, label=label))
    return guesses


def compare(gold: Sequence[Mark], guesses: Iterable[Mark]) -> Comparison:
    """A gold mention without a label counts for mentions and links only.

    Where only some gold mentions are checked, only those count, and guesses on the same spans.
    """
    by_span = {mention.extent: mention for mention in gold}
    distinct = {guess.extent: guess for guess in guesses}
    checked = {extent: mention for extent, mention in by_span.items() if mention.checked}
    if len(checked) < len(by_span):
        distinct = {extent: guess for extent, guess in distinct.items() if extent in checked}
    chained = [mention for mention in gold if mention.chain is not None]
    counts = Counter(
        gold=len(checked),
        gold_labelled=sum(mention.label in LABELS for mention in checked.values()),
        gold_links=len(coreferents(chained).keys() & checked.keys()),
        guessed=len(distinct),
    )
    matches = []
    for extent, guess in distinct.items():
        mention = checked.get(extent)
        counts["found"] += mention is not None
        counts["guessed_labelled"] += mention is None or mention.label in LABELS
        if mention and mention.label in LABELS:
            matches.append(Match(mention, guess))
            counts["right"] += mention.label == guess.label
        if chained and guess.label == OLD and len(guess.antecedents) == 1:
            antecedent = by_span.get(guess.antecedents[0])
            counts["guessed_links"] += 1
            if mention and antecedent and mention.chain is not None:
                counts["right_links"] += mention.chain == antecedent.chain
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
        if (confidence := guess.confidence) is not None:
            gaps[min(int(confidence * bins), bins - 1)] += confidence - (gold.label == guess.label)
            total += 1
    return sum(map(abs, gaps)) / total if total else None
