"""A network as files: those that ship with the package, or a saved pipeline's own.

Format 2 is one file of weights, beside the lexicon and any encoder. Format 1 had one layout for
the network with an encoder, in ``heads.msgpack``, and another for the network without.
"""

from collections.abc import Mapping
from dataclasses import fields
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np
import srsly

from spacy_lfis.doc.versions import require_version
from spacy_lfis.errors import LfisValueError
from spacy_lfis.models.encoder import encoder
from spacy_lfis.status.model.layers import Stage, parameters_of
from spacy_lfis.status.model.lexicon import Lexicon
from spacy_lfis.status.model.migration import from_format_1
from spacy_lfis.status.model.network import Network

FORMAT_VERSION = 2
WEIGHTS_FILE, LEXICON_FILE = "weights.msgpack", "lexicon.msgpack"
_FORMAT_1_HEADS = "heads.msgpack"
_SETTINGS = [x.name for x in fields(Network) if x.name not in ("stages", "lexicon", "encoder")]
SMALL = "small"
"""The name of the bundled weights that need no encoder. The others go by their encoder's size."""


def bundled_file(name: str) -> bytes:
    return (files(__package__) / "data" / name).read_bytes()


def bundled_network(name: str) -> Network:
    """A fresh copy, which training may change."""
    reader = None if name == SMALL else encoder.bundled_encoder(name)
    return load_weights(bundled_file(f"{name}.msgpack"), bundled_lexicon(), reader)


@cache
def bundled_lexicon() -> Lexicon:
    return load_lexicon(bundled_file(LEXICON_FILE))


def notices() -> dict[str, bytes]:
    """The files that go with every copy of the weights, by name."""
    return encoder.notices() | {"STATUS_NOTICE": bundled_file("NOTICE")}


def save(network: Network) -> dict[str, bytes]:
    """Bundled weights and their encoder are saved too, so that no later release changes them."""
    own = {WEIGHTS_FILE: dump_weights(network), LEXICON_FILE: dump_lexicon(network.lexicon)}
    return own | dict(network.encoder.contents if network.encoder else {})


def load(saved: Mapping[str, bytes]) -> Network:
    """The files decide the network's shape, and whether it has an encoder."""
    name = (
        WEIGHTS_FILE if WEIGHTS_FILE in saved or _FORMAT_1_HEADS not in saved else _FORMAT_1_HEADS
    )
    for missing in sorted({name, LEXICON_FILE} - saved.keys()):
        raise LfisValueError(f"The saved information_status has no {missing}: save it again.")
    content = _unpack(saved[name], "weights", FORMAT_VERSION)
    reader = encoder.open_encoder(saved) if content["has_encoder"] else None
    return _network(content, load_lexicon(saved[LEXICON_FILE]), reader)


def dump_weights(network: Network, dtype: type = np.float32) -> bytes:
    content = {
        "format": FORMAT_VERSION,
        "has_encoder": network.encoder is not None,
        "settings": {name: getattr(network, name) for name in _SETTINGS},
        "stages": {
            name: {key: array.astype(dtype) for key, array in parameters_of(stage).items()}
            for name, stage in network.stages.items()
        },
    }
    return srsly.msgpack_dumps(content)


def load_weights(data: bytes, lexicon: Lexicon, reader: encoder.Encoder | None) -> Network:
    return _network(_unpack(data, "weights", FORMAT_VERSION), lexicon, reader)


def dump_lexicon(lexicon: Lexicon) -> bytes:
    tables = {name: getattr(lexicon, name) for name in ("keys", "vectors", "noun_classes")}
    return srsly.msgpack_dumps({"format": 1, **tables})


def load_lexicon(data: bytes) -> Lexicon:
    content = _unpack(data, "lexicon", 1)
    return Lexicon(content["keys"], content["vectors"], content["noun_classes"])


def borrow_inferability(network: Network) -> None:
    """A network that has learned only GUM's scheme gets the bundled stage for Nissim's.

    That stage reads the lexicon's vectors, so it fits no other lexicon.
    """
    if np.array_equal(network.lexicon.vectors, bundled_lexicon().vectors):
        content = _unpack(bundled_file(f"{SMALL}.msgpack"), "weights", FORMAT_VERSION)
        if parameters := content["stages"].get("inferability"):
            network.stages["inferability"] = Stage(parameters)


def _network(content: dict[str, Any], lexicon: Lexicon, reader: encoder.Encoder | None) -> Network:
    stages = {name: Stage(parameters) for name, parameters in content["stages"].items()}
    network = Network(stages, lexicon, reader, **content["settings"])
    network.own_subtypes = [(label, subtype) for label, subtype in network.own_subtypes]
    if not (network.knows_nissim or "inferability" in network.stages):
        borrow_inferability(network)
    return network


def _unpack(data: bytes, what: str, latest: int) -> dict[str, Any]:
    try:
        content = srsly.msgpack_loads(data)
        version = content["format"]
    except (ValueError, KeyError, TypeError) as error:
        raise LfisValueError(f"The information_status {what} file is damaged.") from error
    require_version(version, latest, f"The information_status {what} file")
    return from_format_1(content) if what == "weights" and version == 1 else content
