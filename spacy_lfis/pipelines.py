"""Our own pipeline, and the choice between it and any other."""

from collections.abc import Mapping, Sequence
from typing import Any

import spacy
from spacy.language import Language
from spacy.util import dot_to_dict
from thinc.api import Config

from spacy_lfis import __version__
from spacy_lfis.errors import LfisTypeError, LfisValueError
from spacy_lfis.sizes import DEFAULT_SIZE

PARSER = "lfis_parser"
COMPONENTS = ("logical_form", "information_status")


def load(config: Mapping[str, Any] | None = None, *, size: str = DEFAULT_SIZE) -> Language:
    """``lfis_parser``, ``logical_form`` and ``information_status``, with nothing to download.

    Line wraps and invisible characters change nothing, and no sentence crosses a paragraph, a
    heading or a list item. ``size`` is ``"accurate"``, or ``"fast"`` for the small encoder.
    ``config`` overrides settings, as in ``spacy.load``:

    >>> nlp = load(config={"components.information_status.scheme": "gum"})
    >>> nlp.pipe_names
    ['lfis_parser', 'logical_form', 'information_status']
    """
    if not isinstance(config, Mapping | None):
        raise LfisTypeError(
            f"load takes a dict of settings, not {config!r}. For another parser, use spacy.load, "
            "and then nlp.add_pipe('logical_form'). For the small encoder, use load(size='fast')."
        )
    return _assemble([PARSER, *COMPONENTS], config or {}, size)


def load_model(model: str, exclude: Sequence[str] = ("ner",), size: str = DEFAULT_SIZE) -> Language:
    """``lfis_parser`` alone, or else the spaCy pipeline with this name or in this folder."""
    return _assemble([PARSER], {}, size) if model == PARSER else spacy.load(model, exclude=exclude)


def _assemble(names: list[str], overrides: Mapping[str, Any], size: str) -> Language:
    given = dot_to_dict(dict(overrides))
    sections = given.keys() - {"components", "nlp"}
    if unknown := sections | given.get("components", {}).keys() - set(names):
        raise LfisValueError(
            f"config has no {min(unknown)!r}. Name a setting in full, as in "
            "{'components.logical_form.senses': True}."
        )
    own = {"nlp": {"tokenizer": {"@tokenizers": "spacy_lfis.Tokenizer.v1"}}}
    settings = Config(own).merge({"nlp": given.get("nlp", {})})
    nlp = spacy.blank("en", config=settings, meta={"name": "lfis", "version": __version__})
    nlp.max_length = 10_000_000  # spaCy's limit is for its own parser's memory.
    for name in names:
        sized = {} if name == "logical_form" else {"size": size}
        nlp.add_pipe(name, config=sized | given.get("components", {}).get(name, {}))
    return nlp
