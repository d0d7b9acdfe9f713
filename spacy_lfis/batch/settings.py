"""What a run asks of its pipeline."""

from dataclasses import dataclass

from spacy_lfis.errors import LfisValueError

DEFAULT_MODEL = "lfis_parser"


class SetupError(LfisValueError):
    """The run cannot start as it was asked for."""


@dataclass(frozen=True, slots=True)
class Settings:
    model: str = DEFAULT_MODEL
    speakers: bool = False
    senses: bool = False
    scheme: str | None = None
    """None keeps the component's own."""
    size: str | None = None
    """That of the bundled encoder. None is the default, or a saved pipeline's own."""
