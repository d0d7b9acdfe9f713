"""Where in a formula a node is translated, and what the whole translation is for."""

from collections import ChainMap
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from hashlib import sha256

from spacy_lfis.entailment.formulas import Box, escape
from spacy_lfis.semantics.graph import Node, Role

_LONGEST_KEY = 60


@dataclass(frozen=True)
class Setting:
    plain: bool = False
    """For ``to_fol``: leave out the atoms that only keep a proof from confusing two things."""
    details: bool = False
    """For ``to_fol``: add voice, determiner and number."""
    is_goal: bool = False
    """Where words allow two readings, a goal takes the weaker and a premise the stronger."""
    prefix: str = ""
    """Starts the names of the outermost entities."""
    closed: bool = True
    """Whether those are variables. If not, they are constants that later sentences can use."""
    assumed: Collection[str] = ()
    dated: Collection[Node] = ()
    """The past copulas that hold of their own time only."""
    constants: dict[Node, str] = field(default_factory=dict)
    """The term of each name and pronoun, and of each phrase that stands outside every box."""
    antecedents: dict[Node, Node] = field(default_factory=dict)
    used: set[str] = field(default_factory=set)
    """The assumptions that the translation has drawn on."""

    def assumes(self, name: str) -> bool:
        if name in self.assumed:
            self.used.add(name)
        return name in self.assumed


@dataclass(frozen=True, slots=True)
class Context:
    box: Box
    terms: ChainMap[Node, str]
    """What can be referred to from here."""
    content: bool = False
    """Inside what is said or wanted, which only an event's last argument can show."""
    real: bool = True
    """Whether what is introduced here exists."""
    downward: bool = False
    """Under a negation, in a condition, or among the words that restrict *every*."""
    tense: str | None = None
    """Of the clause above, which lends it to *escape* in *managed to escape*."""
    above: frozenset[Node] = frozenset()

    def at(self, box: Box) -> "Context":
        return replace(self, box=box, terms=self.terms.new_child())

    def negation(self) -> "Context":
        return replace(self.at(self.box.negation()), downward=True)

    def implication(self) -> "tuple[Context, Context]":
        """The condition, and the consequence, which sees all that the condition introduces."""
        condition, consequence = self.box.implication()
        first = replace(self.at(condition), downward=True)
        return first, replace(self, box=consequence, terms=first.terms.new_child())


def described(node: Node) -> list[Node]:
    """The node and those below it that stand inside its phrase, less its appositions."""
    found = [node]
    for current in found:
        for edge in current.edges:
            is_inside = node.start <= edge.target.head_start < node.end
            if is_inside and edge.role is not Role.SAME and edge.target not in found:
                found.append(edge.target)
    return found


def wording(node: Node) -> str:
    """A constant that only the same content words give, in whatever order."""
    return key(sorted(f"{'not_' * other.negated}{other.word}" for other in described(node)))


def key(words: list[str]) -> str:
    text = escape("_".join(["as", *words]))
    if len(text) > _LONGEST_KEY:
        text = f"{text[:_LONGEST_KEY]}_{sha256(text.encode()).hexdigest()[:12]}"
    return text
