"""Writes the files that ``spacy_lfis.models.senses.model`` reads."""

from dataclasses import fields
from pathlib import Path

import numpy as np

from spacy_lfis.models.senses.inventory import Inventory
from spacy_lfis.models.senses.model import FORMAT_VERSION, Disambiguator
from spacy_lfis.models.senses.scorers import Perceptron
from spacy_lfis.models.senses.vectors import Vectors


def save_model(path: Path, model: Disambiguator) -> None:
    features = model.features
    save_arrays(
        path,
        table_arrays(features.inventory, features.vectors)
        | {"cues": features.cues.steps}
        | _layer_arrays(features.network.layers, "network")
        | _layer_arrays(model.ranker, "judge"),
    )


def table_arrays(inventory: Inventory, vectors: Vectors) -> dict[str, np.ndarray]:
    """Each field under its own name. A list of strings is stored as lines of UTF-8."""
    values = {f.name: getattr(one, f.name) for one in (inventory, vectors) for f in fields(one)}
    for name in ("keys", "vocabulary"):
        values[name] = np.frombuffer("\n".join(values[name]).encode(), np.uint8)
    return values


def _layer_arrays(layers: Perceptron, name: str) -> dict[str, np.ndarray]:
    arrays = {}
    for layer, weights in (("hidden", layers.hidden), ("output", layers.output)):
        step = abs(weights).max(axis=0) / 63
        arrays[f"{name}_{layer}"] = np.round(weights / step).astype(np.int8)
        arrays[f"{name}_{layer}_step"] = step
    return arrays


def save_arrays(path: Path, arrays: dict[str, np.ndarray]) -> None:
    # The values of one dimension are alike in size, so columns pack better than rows.
    stored = {name: np.asfortranarray(array) for name, array in arrays.items()}
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f"{path.name}.partial")
    with partial.open("wb") as file:
        np.savez_compressed(file, allow_pickle=False, format_version=FORMAT_VERSION, **stored)
    partial.replace(path)
