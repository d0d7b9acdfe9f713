"""Scores information status in the default scheme, on GUM, and on a user's own labels."""

from collections import Counter
from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
from spacy.tokens import Doc

from spacy_lfis.corpora import gum
from spacy_lfis.corpora.labelled import find_files, read_labelled
from spacy_lfis.corpora.locations import HOW_TO_GET, corpus_folder
from spacy_lfis.doc.labels import LABELS, SPANS_KEY
from spacy_lfis.doc.marks import UNDEFINED
from spacy_lfis.evaluation.report import Report
from spacy_lfis.evaluation.status.nissim import score_default_scheme
from spacy_lfis.evaluation.status.report import page, tables
from spacy_lfis.evaluation.status.systems import MODEL, RULES, Marks, Systems
from spacy_lfis.scoring.gold import read_gold
from spacy_lfis.scoring.reference import conll_scores
from spacy_lfis.scoring.statuses import Comparison, Match, accuracy, compare, summarise
from spacy_lfis.sizes import DEFAULT_SIZE
from spacy_lfis.status import baselines
from spacy_lfis.status.mentions.descriptions import NP_TYPES

SAMPLE = Path("corpora/status")
_RESAMPLES = 2000


def evaluate(model: str, splits: Sequence[str], size: str = DEFAULT_SIZE) -> Iterator[Report]:
    default_scheme, notes = score_default_scheme(Systems(model, "nissim", size))
    systems, figures = Systems(model, "gum", size), {}
    if SAMPLE.is_dir():
        sample = {"sample": _score(systems, _read(systems, find_files(SAMPLE)))}
        note = "A smoke test: a few short texts, written and labelled by a model. Do not quote it."
        yield _report("status-sample", model, sample, [note])
    if folder := corpus_folder("gum"):
        notes += _fit_tree(systems, folder)
        for split in [*splits, "gentle"] if "eval" in splits else splits:
            if references := _read(systems, gum.split_files(folder, split)):
                figures[split] = _score(systems, references, has_trees=True)
    else:
        notes.append(f"GUM was not found: {HOW_TO_GET}.")
    yield _report("status", model, figures, notes, default_scheme)


def evaluate_labelled(
    model: str, path: Path, scheme: str = "gum", size: str = DEFAULT_SIZE
) -> Report:
    """A user's labelled file, or a folder of them. The decision tree knows only GUM's scheme."""
    systems, notes = Systems(model, scheme, size), []
    references = _read(systems, find_files(path))
    if scheme == "gum" and (folder := corpus_folder("gum")):
        notes = _fit_tree(systems, folder)
    return _report("status-labelled", model, {path.name: _score(systems, references)}, notes)


def bootstrap(comparisons: Sequence[Comparison]) -> list[float] | None:
    """A 95% interval for accuracy, from resampling whole documents."""
    counts = np.array([(c.counts["right"], len(c.matches)) for c in comparisons if c.matches])
    if len(counts) < 2:
        return None
    samples = np.random.default_rng(0).integers(len(counts), size=(_RESAMPLES, len(counts)))
    right, total = np.array([counts[sample].sum(axis=0) for sample in samples]).T
    return np.percentile(right / total, [2.5, 97.5]).tolist()


def _read(systems: Systems, files: Sequence[Path]) -> list[Doc]:
    return [doc for file in files for doc in read_labelled(file, systems.nlp.vocab)]


def _fit_tree(systems: Systems, folder: Path) -> list[str]:
    references = _read(systems, gum.split_files(folder, "train"))
    if not references:
        return [f"The decision tree is left out: {folder} has none of GUM's training files."]
    return systems.fit_tree(references, [read_gold(doc, SPANS_KEY) for doc in references])


def _report(
    name: str, model: str, splits: dict[str, Any], notes: list[str], default_scheme: Any = None
) -> Report:
    if find_spec("scorch") is None:
        notes = [
            *notes,
            "The CoNLL score needs scorch. From a clone, run: pip install '.[evaluate]'",
        ]
    figures = {"parser": model, "notes": notes, "default_scheme": default_scheme, "splits": splits}
    return Report(
        name, figures, list(tables(figures)), notes, {f"{name}.html": page(name, figures)}
    )


def _score(systems: Systems, references: Sequence[Doc], has_trees: bool = False) -> dict[str, Any]:
    docs = systems.parse(references)
    gold = [read_gold(reference, SPANS_KEY) for reference in references]
    genres = [gum.genre(str(reference.user_data["id"])) for reference in references]
    given, found = systems.run_all(docs, gold), systems.run_all(docs, None)
    by_rules = [match for c in _compare(gold, given[RULES]) for match in c.matches]
    labels = Counter(mention.label for mentions in gold for mention in mentions)
    figures: dict[str, Any] = {
        "documents": len(docs),
        "distribution": {label: labels[label] for label in LABELS},
        "unscored": labels[UNDEFINED],
        "systems": {
            name: {
                "gold_mentions": _details(_compare(gold, given[name]), genres),
                "predicted_mentions": summarise(_compare(gold, found[name])),
            }
            for name in given
        },
        "rule_precision": {
            rule: {"label": label, "count": len(matches), "precision": accuracy(matches)}
            for rule, label in baselines.RULES.items()
            for matches in [[m for m in by_rules if m.guess.reason == rule]]
        },
        "np_type_by_status": {
            np_type: {
                x: sum(m.gold.label == x for m in _of_type(by_rules, np_type)) for x in LABELS
            }
            for np_type in NP_TYPES.names
        },
    }
    for mentions, results in (("gold_mentions", given), ("predicted_mentions", found)):
        figures["systems"][MODEL][mentions]["chains"] = conll_scores(gold, results[MODEL])
    if has_trees:
        figures["model_on_corpus_trees"] = {
            "gold_mentions": summarise(_compare(gold, systems.run(references, gold))),
            "predicted_mentions": summarise(_compare(gold, systems.run(references, None))),
        }
    return figures


def _compare(gold: Marks, guesses: Marks) -> list[Comparison]:
    return [compare(*pair) for pair in zip(gold, guesses, strict=True)]


def _of_type(matches: Sequence[Match], *np_types: str) -> list[Match]:
    return [m for m in matches if m.guess.np_type in np_types]


def _details(comparisons: Sequence[Comparison], genres: Sequence[str | None]) -> dict[str, Any]:
    matches = [match for comparison in comparisons for match in comparison.matches]
    by_genre: dict[str, list[Match]] = {}
    for genre, comparison in zip(genres, comparisons, strict=True):
        if genre:
            by_genre.setdefault(genre, []).extend(comparison.matches)
    return summarise(comparisons) | {
        "interval": bootstrap(comparisons),
        "non_pronouns": accuracy(_of_type(matches, "proper", "common", "other")),
        "by_np_type": {name: accuracy(_of_type(matches, name)) for name in NP_TYPES.names},
        "by_genre": {genre: accuracy(by_genre[genre]) for genre in sorted(by_genre)},
    }
