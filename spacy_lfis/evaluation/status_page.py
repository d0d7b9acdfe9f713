"""The status report as one self-contained page, which opens with the model's weakest spots."""

from collections.abc import Mapping
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from spacy_lfis.doc.labels import LABELS

Figures = Mapping[str, Any]


def page(name: str, figures: Figures) -> str:
    environment = Environment(
        loader=PackageLoader(__package__, "data"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template("status.html.jinja").render(
        name=name,
        parser=figures["parser"],
        notes=figures["notes"],
        labels=LABELS,
        splits={split: _section(scores) for split, scores in figures["splits"].items()},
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
