"""Trained weights as bytes: the ones that ship with the package, or a user's own."""

from collections.abc import Mapping
from dataclasses import asdict
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np
import srsly
from thinc.api import Model

from spacy_lfis.errors import LfisValueError
from spacy_lfis.status.mentions.evidence import Calibration
from spacy_lfis.status.model.lexicon import Lexicon

FORMAT_VERSION = 1
WEIGHTS_FILE = "weights.msgpack"
LEXICON_FILE = "lexicon.msgpack"


def bundled(name: str) -> bytes:
    return (files("spacy_lfis.status.model") / "data" / name).read_bytes()


@cache
def bundled_lexicon() -> Lexicon:
    return load_lexicon(bundled(LEXICON_FILE))


def dump_lexicon(lexicon: Lexicon) -> bytes:
    return srsly.msgpack_dumps({"format": FORMAT_VERSION, **vars(lexicon)})


def load_lexicon(data: bytes) -> Lexicon:
    content = unpack(data, "lexicon")
    return Lexicon(content["keys"], content["vectors"], content["noun_classes"])


def dump_weights(model: Model, dtype: type = np.float32) -> bytes:
    content = {"shape": model.attrs["shape"], "calibration": asdict(model.attrs["calibration"])}
    return srsly.msgpack_dumps(
        {"format": FORMAT_VERSION, **content, "arrays": arrays(model, dtype)}
    )


def load_weights(model: Model, data: bytes) -> None:
    content = unpack(data, "weights")
    if content["shape"] != model.attrs["shape"]:
        raise LfisValueError(
            f"These information_status weights are for a model with {content['shape']}, but the "
            f"config asks for {model.attrs['shape']}. Restore those settings, or train the model."
        )
    set_arrays(model, content["arrays"])
    model.attrs["calibration"] = Calibration(**content["calibration"])


def arrays(model: Model, dtype: type) -> dict[str, Any]:
    return {
        key: np.asarray(layer.get_param(name), dtype=dtype)
        for key, (layer, name) in _parameters(model).items()
    }


def set_arrays(model: Model, saved: Mapping[str, Any]) -> None:
    for key, (layer, name) in _parameters(model).items():
        layer.set_param(name, saved[key].astype(np.float32))


def _parameters(model: Model) -> dict[str, tuple[Model, str]]:
    """Named by stage and place, so that files do not depend on how Thinc nests its layers."""
    return {
        f"{stage}.{n}.{name}": (layer, name)
        for stage in model.ref_names
        for n, layer in enumerate(x for x in model.get_ref(stage).walk() if x.param_names)
        for name in layer.param_names
    }


def unpack(data: bytes, what: str, latest: int = FORMAT_VERSION) -> Mapping[str, Any]:
    try:
        content = srsly.msgpack_loads(data)
        version = content["format"]
    except (ValueError, KeyError, TypeError) as error:
        raise LfisValueError(f"The information_status {what} file is damaged.") from error
    if version > latest:
        raise LfisValueError(
            f"The information_status {what} file has format {version}, and this release of "
            f"spacy_lfis reads up to format {latest}. Upgrade spacy_lfis."
        )
    return content
