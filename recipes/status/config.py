"""The recipe's one config file, checked."""

import tomllib
from pathlib import Path

from recipes.config import Section

DEFAULT = Path(__file__).with_name("config.toml")


class Source(Section):
    share: float
    documents: int


class Optimiser(Section):
    rate: float
    decay: float
    dropout: float


class Schedule(Optimiser):
    batch_words: int


class Inferability(Optimiser):
    width: int
    epochs: int
    batch_size: int
    sources: dict[str, float]


class Config(Section):
    seed: int
    other_parser: str
    labels: Path
    patterns: Path
    pattern_copies: int
    mediated_odds: dict[str, float]
    sources: dict[str, Source]
    network: Schedule
    steps: dict[str, int]
    sizes: dict[str, dict[str, int]]
    inferability: Inferability


def read_config(path: Path) -> Config:
    return Config.model_validate(tomllib.loads(path.read_text("utf-8")))
