"""What a question asks, as the rest of the package reads it."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from spacy_lfis.lexicon.modifiers import DISCOURSE_ADVERBS
from spacy_lfis.lexicon.operators import NEGATIVE_POLARITY, WH_WORDS
from spacy_lfis.semantics.graph import Graph, Node, Role

CORE = (Role.SUBJECT, Role.OBJECT, Role.INDIRECT_OBJECT)
IDLE_WORDS = WH_WORDS | DISCOURSE_ADVERBS | NEGATIVE_POLARITY
"""A sentence need not have them."""


class AnswerType(Enum):
    YES_NO = auto()
    PERSON = auto()
    THING = auto()
    TIME = auto()
    PLACE = auto()
    REASON = auto()
    MANNER = auto()
    AMOUNT = auto()
    DEGREE = auto()
    """*How tall*, *how often*."""
    ACTION = auto()
    """*What did she do?*"""
    EVENT = auto()
    """*What happened?*"""


EVENTS = (AnswerType.ACTION, AnswerType.EVENT)
AMOUNTS = (AnswerType.AMOUNT, AnswerType.DEGREE)
CIRCUMSTANCES = (AnswerType.TIME, AnswerType.PLACE, AnswerType.REASON, AnswerType.MANNER)


class Slot(NamedTuple):
    """An edge between a node of the pattern and the answer."""

    pivot: Node
    label: str
    is_inverse: bool = False
    """The edge runs from the answer: *What is in the box?*"""


@dataclass
class Question:
    graph: Graph
    """As it was asked."""
    pattern: list[Node] = field(default_factory=list)
    """The nodes that a sentence should have. Copulas have become edges."""
    main: Node | None = None
    """The verb whose tense, modal and negation are the question's, in the pattern or not."""
    type: AnswerType = AnswerType.YES_NO
    slots: list[Slot] = field(default_factory=list)
    """The answer fills any one of them."""
    sort: Node | None = None
    """The *city* of *which city*, the *dogs* of *how many dogs*, the *tall* of *how tall*."""
    is_kind: bool = False
    """*What kind of city* asks for a description, and not for a name."""
    prepositions: set[str] = field(default_factory=set)
    """The *of* of *What is it made of?*"""
    is_adverbial: bool = False
    """*When* is answered by *in May*, and *in which month* by *May*."""

    @property
    def is_definition(self) -> bool:
        """*Who is Ada?*, *What is the device called?*"""
        return any(slot.label == Role.SAME for slot in self.slots)

    @property
    def pivots(self) -> list[Node]:
        return list(dict.fromkeys(slot.pivot for slot in self.slots))
