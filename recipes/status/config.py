"""The recipe's one config file, checked."""

import tomllib
from pathlib import Path

from pydantic import BaseModel, ConfigDict

DEFAULT = Path(__file__).with_name("config.toml")


class _Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Source(_Section):
    share: float
    documents: int


class Optimiser(_Section):
    rate: float
    decay: float
    dropout: float


class Schedule(Optimiser):
    steps: int
    batch_words: int


class Inferability(Optimiser):
    width: int
    epochs: int
    batch_size: int
    sources: dict[str, float]


class Config(_Section):
    seed: int
    other_parser: str
    labels: Path
    patterns: Path
    pattern_copies: int
    mediated_odds: dict[str, float]
    sources: dict[str, Source]
    network: Schedule
    sizes: dict[str, dict[str, int]]
    inferability: Inferability


def read_config(path: Path) -> Config:
    return Config.model_validate(tomllib.loads(path.read_text("utf-8")))
