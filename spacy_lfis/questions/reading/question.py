"""What a question asks for, and what it takes as given."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from spacy_lfis.questions.graph import (
    Node,
)


class Asks(Enum):
    WHETHER = auto()
    WHO = auto()
    WHAT = auto()
    WHOSE = auto()
    KIND = auto()
    ACTION = auto()
    """*What did she do?*"""
    EVENT = auto()
    """*What happened?*"""
    WHEN = auto()
    WHERE = auto()
    WHY = auto()
    HOW = auto()
    NUMBER = auto()
    DEGREE = auto()
    """*How tall*, *how long*, *how often*."""


class Gap(NamedTuple):
    """One place where the answer may stand: below ``pivot`` by this label, or above it."""

    pivot: Node
    label: str
    is_above: bool = False


@dataclass
class Question:
    nodes: list[Node]
    asks: Asks = Asks.WHETHER
    focus: Node | None = None
    """The word that the answer takes the place of."""
    sort: Node | None = None
    """What the answer must be: *city* in *which city*, *tall* in *how tall*."""
    gaps: list[Gap] = field(default_factory=list)
    weights: dict[Node, float] = field(default_factory=dict)
    """How much it matters that the text has each word."""
