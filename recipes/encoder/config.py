"""The recipe's one config file, checked."""

import tomllib
from pathlib import Path

from recipes.config import Section

DEFAULT = Path(__file__).with_name("config.toml")


class Pretrained(Section):
    name: str
    revision: str
    layers: int
    vocabulary: int
    window: int


class Treebanks(Section):
    guide: str
    ruler: str
    sources: list[str]


class Schedule(Section):
    """The rates rise over the first ``warm_up`` of the words, and then fall to nothing."""

    words: int
    batch_words: int
    encoder_rate: float
    head_rate: float
    warm_up: float


class Trees(Schedule):
    written: Path
    written_share: float


class Joint(Schedule):
    labels: Path
    shares: dict[str, float]
    most_documents: int


class Config(Section):
    seed: int
    encoder: Pretrained
    treebanks: Treebanks
    trees: Trees
    joint: Joint


def read_config(path: Path) -> Config:
    return Config.model_validate(tomllib.loads(path.read_text("utf-8")))
