"""An axiom with its source, and the symbols that axioms are chosen for."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

from spacy_lfis.entailment.formulas import Atom, Box, Symbol, implies
from spacy_lfis.errors import LfisValueError
from spacy_lfis.semantics.graph import Node

LOGIC, USER, WORDNET = "logic", "user", "wordnet"
UNSAFE = {
    "scene": "the hypothesis is about the same things as the premises",
    "reports": "what someone is reported to say is true",
    "senses": "a word may be meant in any of its common senses",
    "opposites": "no one does a thing and its opposite",
    "either": "*either A or B* rules out both together",
    "possession": "whose car it is has a car",
}
"""Off unless ``assume`` names them."""
ASSUMPTIONS = UNSAFE | {
    "adjectives": "a small elephant is small",
    "attachment": "a phrase of place is true of an event and of those who take part in it",
    "prepositions": "a plane with wings has wings",
    "compounds": "a brick wall is a wall of bricks",
    "groups": "what a group of people does, people do",
    "derivations": "the founder of a firm founded it, and its sale is its being sold",
    "names": "a surname is short for the one full name that has it, and other names differ",
    "generics": "what dogs are, or can do, holds of any named dog",
    "time": "what *was* so is of one time, and a headline's present is a past",
    "descriptions": "*the dog* is the one dog that was mentioned",
    "pronouns": "a pronoun refers as information_status says",
    "ellipsis": "words that are left out, as after a bare *did*, are those just said",
}
"""The weakest first."""


class Rule(NamedTuple):
    text: str
    source: str
    """One of the three above, or an assumption."""
    formula: Box

    def __str__(self) -> str:
        return f"{self.text} ({self.source})"


def rule(source: str, given: list[Atom], then: list[Atom], *, deny: bool = False) -> Rule:
    """Described by its own atoms."""
    left, right = (
        " & ".join(f"{a.symbol}({','.join(a.args)})" for a in side) for side in (given, then)
    )
    text = f"{left} -> " * bool(left) + (f"not ({right})" if deny else right)
    return Rule(text, source, implies(given, then, deny=deny))


def assumed_names(assume: str | Iterable[str], without: str | Iterable[str]) -> frozenset[str]:
    """The assumptions that are on, with ``wordnet`` if that is."""
    on, off = ({names} if isinstance(names, str) else set(names) for names in (assume, without))
    if unknown := (on - ASSUMPTIONS.keys()) | (off - {*ASSUMPTIONS, WORDNET, "assumptions"}):
        raise LfisValueError(
            f"There is no assumption {min(map(str, unknown))!r}. Turn on any of: "
            f"{', '.join(sorted(UNSAFE))}. Turn off any of: "
            f"{', '.join(sorted(ASSUMPTIONS.keys() - UNSAFE.keys()))}, or 'assumptions' for all "
            "of those, or 'wordnet'."
        )
    if both := on & off:
        raise LfisValueError(f"The assumption {min(both)!r} is turned both on and off.")
    defaults = set() if "assumptions" in off else ASSUMPTIONS.keys() - UNSAFE.keys()
    return frozenset({*defaults, *on, WORDNET} - off)


class Signature:
    """The symbols of some formulas, in the order of their first use, and the nodes behind them."""

    def __init__(
        self,
        given: list[Node],
        wanted: list[Node],
        constants: dict[Node, str],
        sense_chances: Callable[[str, str], Iterable[list[float]]],
    ) -> None:
        self.given, self.wanted, self.nodes = given, wanted, [*given, *wanted]
        self.constants, self.sense_chances = constants, sense_chances
        self.arity: dict[Symbol, int] = {}
        self.atoms: list[Atom] = []
        self._by_pos: defaultdict[str, list[Symbol]] = defaultdict(list)
        self.needed: set[Symbol] = set()
        """Those that it could help to derive: the claims', and any in a condition or a denial."""

    def add(self, formula: Box, is_claim: bool = False) -> None:
        inner = (box for box in formula.boxes() if is_claim or box.kind in ("if", "not"))
        self.needed.update(atom.symbol for box in inner for atom in box.atoms())
        for atom in formula.atoms():
            self.atoms.append(atom)
            if atom.symbol not in self.arity:
                self.arity[atom.symbol] = len(atom.args)
                self._by_pos[atom.symbol.pos].append(atom.symbol)

    def __contains__(self, symbol: Symbol) -> bool:
        return symbol in self.arity

    def symbols(self, pos: str, variants: Collection[str] | None = None) -> list[Symbol]:
        """With variants, only those, and none that is indexed by an event."""
        found = self._by_pos[pos]
        return [s for s in found if variants is None or (s.variant in variants and not s.indexed)]

    def general(self, symbol: Symbol, like: Symbol | None = None) -> Atom:
        """The symbol with a variable for each argument."""
        return symbol(*(f"x{n}" for n in range(1, self.arity[like or symbol] + 1)))
