"""The status report's figures as tables for the terminal, and as one self-contained page."""

from collections.abc import Iterator, Mapping
from typing import Any

from spacy_lfis.doc.labels import LABELS
from spacy_lfis.evaluation.report import Table
from spacy_lfis.formats.viewer.html import templates

Figures = Mapping[str, Any]


def default_scheme_tables(figures: Figures) -> Iterator[Table]:
    header = ["system", "NPs", "accuracy", *(f"{x} F" for x in LABELS), "with pronouns"]
    for corpus, systems in figures["people"].items():
        rows = [
            [name, s["words"], s["accuracy"], *(s["per_class"][x]["f"] for x in LABELS), s["all"]]
            for name, s in reversed(systems.items())
        ]
        yield Table(f"{corpus}: NPs other than pronouns, against people's labels", header, rows)
    if order := figures.get("word_order"):
        rows = [[name, *counts.values()] for name, counts in order.items()]
        header = ["construction", *next(iter(order.values()))]
        yield Table("Minimal pairs: a first mention that moves earlier in its clause", header, rows)
    if shares := figures.get("shares"):
        title = "Switchboard, unlabelled: each label's share, and that of new among first mentions"
        yield Table(title, list(shares), [list(shares.values())])


def tables(figures: Figures) -> Iterator[Table]:
    if figures["default_scheme"]:
        yield from default_scheme_tables(figures["default_scheme"])
    if not (splits := figures["splits"]):
        return
    yield Table(
        "Class distribution",
        ["split", "documents", "mentions", *LABELS],
        [
            [name, split["documents"], total, *(n / max(total, 1) for n in counts)]
            for name, split in splits.items()
            for counts in [split["distribution"].values()]
            for total in [sum(counts)]
        ],
    )
    for name, split in splits.items():
        for title, header, rows in _split_tables(split):
            if rows:
                yield Table(f"{name}: {title}", header, rows)


def _split_tables(split: Figures) -> Iterator[tuple[str, list[str], list[list[Any]]]]:
    given = {name: system["gold_mentions"] for name, system in split["systems"].items()}
    found = {name: system["predicted_mentions"] for name, system in split["systems"].items()}
    variants = dict(given)
    if own_trees := split.get("model_on_corpus_trees"):
        variants["model, UD trees"] = own_trees["gold_mentions"]
        found["model, UD trees"] = own_trees["predicted_mentions"]

    yield (
        "gold mentions",
        [
            "system",
            "accuracy",
            "95% interval",
            "non-pronouns",
            "kappa",
            "link F",
            "calibration error",
        ],
        [
            [
                name,
                s["accuracy"],
                "{:.3f}-{:.3f}".format(*s["interval"]) if s.get("interval") else None,
                s.get("non_pronouns"),
                s["kappa"],
                _link_f(s),
                s["calibration_error"],
            ]
            for name, s in variants.items()
        ],
    )
    per_class = [f"{label[:3]} {measure}" for label in LABELS for measure in "PRF"]
    yield "each class", ["system", *per_class], [[n, *_classes(s)] for n, s in variants.items()]
    yield (
        "predicted mentions",
        [
            "system",
            "mention P",
            "mention R",
            "mention F",
            "accuracy on those",
            "span and label F",
            "link F",
        ],
        [
            [name, *s["mentions"].values(), s["accuracy"], s["labelled_mentions"]["f"], _link_f(s)]
            for name, s in found.items()
        ],
    )
    yield (
        "the model's chains, by scorch",
        ["mentions", "MUC F", "B-cubed F", "CEAF-e F", "CoNLL"],
        [
            [name, *scores["model"]["chains"].values()]
            for name, scores in (("gold", given), ("predicted", found))
            if scores["model"]["chains"]
        ],
    )
    yield (
        "confusion (rows are gold)",
        ["system", "gold", *LABELS],
        [
            [name, label, *row]
            for name, s in given.items()
            for label, row in zip(LABELS, s["confusion"], strict=True)
        ],
    )
    yield (
        "precision of each rule",
        ["rule", "label", "mentions", "precision"],
        [[rule, *figures.values()] for rule, figures in split["rule_precision"].items()],
    )
    yield (
        "NP type by gold status, and accuracy",
        ["NP type", *LABELS, *given],
        [
            [np_type, *counts.values(), *(s["by_np_type"][np_type] for s in given.values())]
            for np_type, counts in split["np_type_by_status"].items()
        ],
    )
    genres = next(iter(given.values()))["by_genre"]
    yield (
        "accuracy by genre",
        ["genre", *given],
        [[genre, *(s["by_genre"][genre] for s in given.values())] for genre in genres],
    )


def _classes(summary: Figures) -> list[float]:
    return [summary["per_class"][label][measure] for label in LABELS for measure in "prf"]


def _link_f(summary: Figures) -> float | None:
    """None for a system that makes no links, or a corpus that has none."""
    return (summary["links"] or {}).get("f") or None


def page(name: str, figures: Figures) -> str:
    scheme = figures["default_scheme"]
    return (
        templates(__package__)
        .get_template("status.html.jinja")
        .render(
            name=name,
            parser=figures["parser"],
            notes=figures["notes"],
            labels=LABELS,
            default_scheme=list(default_scheme_tables(scheme)) if scheme else [],
            splits={split: _section(scores) for split, scores in figures["splits"].items()},
        )
    )


def _section(split: Figures) -> Figures:
    systems = {system: scores["gold_mentions"] for system, scores in split["systems"].items()}
    model = systems["model"]
    genres = {genre: score for genre, score in model["by_genre"].items() if score is not None}
    present = [label for label in LABELS if split["distribution"][label]]
    return {
        "documents": split["documents"],
        "distribution": split["distribution"],
        "systems": systems,
        "genres": sorted(genres, key=genres.__getitem__),
        "weakest": min(present, key=lambda label: model["per_class"][label]["f"], default=None),
    }
