"""The heads as bytes, and what goes with them: the encoder, the lexicon and a few numbers."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from importlib.resources import files

import numpy as np
import srsly
from thinc.api import Model

from spacy_lfis.errors import LfisValueError
from spacy_lfis.models.encoder import encoder
from spacy_lfis.status.mentions.evidence import Calibration
from spacy_lfis.status.model.lexicon import Lexicon
from spacy_lfis.status.model.small import weights as small

FORMAT_VERSION = 1
HEADS_FILE = "heads.msgpack"


@dataclass
class Parts:
    encoder: encoder.Encoder
    lexicon: Lexicon
    gum: Calibration = field(default_factory=Calibration)
    nissim: Calibration = field(default_factory=Calibration)
    own_subtypes: list[tuple[str, str | None]] = field(default_factory=list)
    """The labels and subtypes of a user's data, as they first appeared."""


def parts_of(model: Model) -> Parts:
    """Asking loads the bundled weights, unless others were loaded first."""
    if "parts" not in model.attrs:
        heads = (files("spacy_lfis.status.model") / "data" / HEADS_FILE).read_bytes()
        load_heads(model, heads, encoder.bundled_encoder(), small.bundled_lexicon())
    return model.attrs["parts"]


def dump_heads(model: Model, dtype: type = np.float32) -> bytes:
    parts = parts_of(model)
    content = {
        "format": FORMAT_VERSION,
        "gum": asdict(parts.gum),
        "nissim": asdict(parts.nissim),
        "own_subtypes": parts.own_subtypes,
        "arrays": small.arrays(model, dtype),
    }
    return srsly.msgpack_dumps(content)


def load_heads(model: Model, data: bytes, reader: encoder.Encoder, lexicon: Lexicon) -> None:
    content = small.unpack(data, "heads", FORMAT_VERSION)
    small.set_arrays(model, content["arrays"])
    calibrations = Calibration(**content["gum"]), Calibration(**content["nissim"])
    own = [(label, subtype) for label, subtype in content["own_subtypes"]]
    model.attrs["parts"] = Parts(reader, lexicon, *calibrations, own)


def save(model: Model) -> dict[str, bytes]:
    """The heads fit one encoder alone, so that is saved too, although the parser has a copy."""
    parts = parts_of(model)
    lexicon = small.dump_lexicon(parts.lexicon)
    return {HEADS_FILE: dump_heads(model), small.LEXICON_FILE: lexicon, **parts.encoder.contents}


def load(model: Model, saved: Mapping[str, bytes]) -> None:
    for name in sorted({HEADS_FILE, small.LEXICON_FILE, *encoder.FILES} - saved.keys()):
        raise LfisValueError(f"The saved information_status has no {name}: save it again.")
    lexicon = small.load_lexicon(saved[small.LEXICON_FILE])
    load_heads(model, saved[HEADS_FILE], encoder.open_encoder(saved), lexicon)
