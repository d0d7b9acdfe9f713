"""Weights that releases 0.1 and 0.2 saved, rearranged so that they give the same scores."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

import numpy as np

from spacy_lfis.doc.labels import MEDIATED, NEW
from spacy_lfis.status.mentions.arrays import Array
from spacy_lfis.status.mentions.predictions import GUM_CLASSES
from spacy_lfis.status.model.network import (
    ANAPHOR,
    ANCHOR_SUMMARY,
    GENERIC,
    GUM,
    NISSIM,
    NISSIM_CLASSES,
    OWN,
    untaught_bias,
)

Stages = dict[str, dict[str, Array]]
_FIRST_LAYER = {"W": "slots", "E": "embeddings", "V": "numbers", "b": "bias"}
_LATER_PAIR_CODES = 44
"""Rows of embeddings for the pair features that the small network lacked."""
_LATER_NUMBERS = 3
"""Features of a pair that both networks lacked."""


def from_format_1(content: Mapping[str, Any]) -> dict[str, Any]:
    """The content of a file of format 2."""
    stages, has_encoder = _stages(content["arrays"]), "shape" not in content
    status = stages["status"]
    if has_encoder:
        stages["pleonastic"] = stages.pop("placeholder")
        gum, nissim = content["gum"], content["nissim"]
        # The weight set mediated against new alone, so new goes down as far as mediated goes up.
        sides = [{MEDIATED: 0.5, NEW: -0.5}.get(label, 0) for label, _ in NISSIM_CLASSES]
        status["output_bias"][NISSIM] += _shift(nissim) * np.array(sides)
        settings = {
            "knows_nissim": True,
            "nissim_temperature": nissim["temperature"],
            "own_subtypes": content["own_subtypes"],
        }
    else:
        _widen(stages)
        gum, settings = content["calibration"], {"score_scale": 3.0}
    stages["pair"]["numbers"] = np.pad(stages["pair"]["numbers"], ((0, 0), (0, _LATER_NUMBERS)))
    status["output_bias"][GUM] += _shift(gum) * np.array([x == MEDIATED for x, _ in GUM_CLASSES])
    # This output then said whether a name is well known.
    status["output"][GENERIC], status["output_bias"][GENERIC] = 0, untaught_bias()[GENERIC]
    settings["gum_temperature"] = gum["temperature"]
    return {"stages": stages, "has_encoder": has_encoder, "settings": settings}


def _shift(calibration: Mapping[str, float]) -> float:
    """Format 1's weight of the mediated class, as a bias."""
    return calibration["temperature"] * np.log(calibration["mediated_weight"])


def _stages(arrays: Mapping[str, Array]) -> Stages:
    """The keys were ``stage.layer.parameter``. Shapes tell which layer is which."""
    layers: Stages = defaultdict(dict)
    for key, array in sorted(arrays.items()):
        layer, _, name = key.rpartition(".")
        layers[layer][name] = array.astype(np.float32)
    stages: Stages = defaultdict(dict)
    for layer, found in layers.items():
        stage = stages[layer.partition(".")[0]]
        if "E" in found:
            stage |= {_FIRST_LAYER[name]: array for name, array in found.items()}
        elif "b" not in found:
            stage["product"] = found["W"]
        else:
            if "output" in stage:
                stage["hidden"], stage["hidden_bias"] = stage["output"], stage["output_bias"]
            stage["output"], stage["output_bias"] = found["W"], found["b"]
    return dict(stages)


def _widen(stages: Stages) -> None:
    """Give the small network, with weights of zero, the inputs and outputs that it lacked."""
    pair, status = stages["pair"], stages["status"]
    summary = ANCHOR_SUMMARY.stop - ANCHOR_SUMMARY.start
    further_outputs = OWN.stop - len(status["output"])
    del stages["words"]["slots"]
    for stage, name, axis, more in (
        (pair, "embeddings", 0, _LATER_PAIR_CODES),
        (pair, "output", 0, summary),
        (pair, "output_bias", 0, summary),
        (status, "slots", 2, summary),
        (status, "numbers", 1, 1),
        (status, "output", 0, further_outputs),
        (status, "output_bias", 0, further_outputs),
    ):
        widths = [(0, more * (n == axis)) for n in range(stage[name].ndim)]
        stage[name] = np.pad(stage[name], widths)
    status["output_bias"] += untaught_bias()
    # What GUM calls inferable is a bridging anaphor, though it marks far fewer than there are.
    new, inferable = (GUM_CLASSES.index(pair) for pair in ((NEW, None), (MEDIATED, "inf")))
    for name in ("output", "output_bias"):
        status[name][ANAPHOR] = status[name][inferable] - status[name][new]
    status["output_bias"][ANAPHOR] += 1.5
