"""The small model as ``information_status`` sees it."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, NoReturn

from thinc.api import Model

from spacy_lfis.errors import LfisValueError
from spacy_lfis.models.encoder import encoder
from spacy_lfis.models.threads import one_thread
from spacy_lfis.status.mentions.arrays import Array
from spacy_lfis.status.mentions.descriptions import Mentions
from spacy_lfis.status.mentions.evidence import Evidence
from spacy_lfis.status.mentions.phrases import Phrases
from spacy_lfis.status.mentions.words import Words
from spacy_lfis.status.model.features.discourse import Discourse
from spacy_lfis.status.model.features.words import Text
from spacy_lfis.status.model.layers import OPS
from spacy_lfis.status.model.lexicon import Lexicon
from spacy_lfis.status.model.small import prediction, weights
from spacy_lfis.status.model.small.network import build_stages

NAME = "small_status"


class SmallReading:
    def __init__(self, model: Model, words: Words) -> None:
        self._model = model
        self._text = Text(words, lexicon_of(model))
        with one_thread():
            self._vectors = prediction.encode(model, self._text)

    def find_mentions(self, *, sure_only: bool) -> Phrases:
        with one_thread():
            return prediction.find_mentions(self._model, self._text, self._vectors, sure_only)

    def placeholders(self, by_rule: Array) -> Array:
        return by_rule

    def weigh(self, mentions: Mentions) -> Evidence:
        with one_thread():
            discourse = Discourse(self._text, mentions)
            evidence = prediction.weigh_mentions(self._model, discourse, self._vectors)
        return replace(evidence, calibration=self._model.attrs["calibration"])


def build_model(**shape: int) -> Model[Words, SmallReading]:
    for name, size in shape.items():
        if size < (least := 0 if name == "depth" else 2):
            raise LfisValueError(f"The model's {name} must be at least {least}, not {size}.")
    stages = build_stages(**shape)
    attrs = {
        "shape": shape,
        "save": _save,
        "load": _load,
        "notices": _notices,
        "trainer": "spacy_lfis.training.small.learning",
    }
    layers = list(stages.values())
    return Model(NAME, _forward, layers=layers, refs=dict(stages), attrs=attrs, ops=OPS)


def small_model_in(files: Mapping[str, bytes]) -> Model | None:
    """An empty model to load these files into, if they are a small model's."""
    if weights.WEIGHTS_FILE not in files:
        return None
    return build_model(**weights.unpack(files[weights.WEIGHTS_FILE], "weights")["shape"])


def lexicon_of(model: Model) -> Lexicon:
    """Asking loads the bundled weights, unless others were loaded or started first."""
    if "lexicon" not in model.attrs:
        weights.load_weights(model, weights.bundled(weights.WEIGHTS_FILE))
        model.attrs["lexicon"] = weights.bundled_lexicon()
    return model.attrs["lexicon"]


def _forward(model: Model, words: Words, is_train: bool) -> tuple[SmallReading, Callable[..., Any]]:
    return SmallReading(model, words), no_gradient


def no_gradient(_: object) -> NoReturn:
    raise LfisValueError("This model's stages learn in turn: use the component's update method.")


def _notices() -> dict[str, bytes]:
    return encoder.notices() | {"NOTICE": weights.bundled("NOTICE")}


def _save(model: Model) -> dict[str, bytes]:
    """Bundled weights are saved too, so that a later release cannot change a saved pipeline."""
    return {
        weights.LEXICON_FILE: weights.dump_lexicon(lexicon_of(model)),
        weights.WEIGHTS_FILE: weights.dump_weights(model),
    }


def _load(model: Model, files: Mapping[str, bytes]) -> None:
    for name in {weights.LEXICON_FILE, weights.WEIGHTS_FILE} - files.keys():
        raise LfisValueError(f"The saved information_status has no {name}: save it again.")
    weights.load_weights(model, files[weights.WEIGHTS_FILE])
    model.attrs["lexicon"] = weights.load_lexicon(files[weights.LEXICON_FILE])
