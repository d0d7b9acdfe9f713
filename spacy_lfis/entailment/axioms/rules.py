"""An axiom with its source, and the symbols that axioms are chosen for."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import NamedTuple

from spacy_lfis.entailment.formulas import Atom, Box, Symbol, implies
from spacy_lfis.errors import LfisValueError

LOGIC, USER, WORDNET = "logic", "user", "wordnet"
ASSUMPTIONS = {
    "scene": "two descriptions of what is going on now are about the same things",
    "parses": "two sentences that differ in one word are built alike",
    "senses": "a word may be meant in other than its first sense, or stand for a near synonym",
    "opposites": "no one does a thing and its opposite at once",
    "adjectives": "a small elephant is small",
    "attachment": "a phrase of place is true of an event and of those who take part in it",
    "prepositions": "some prepositions include others, as *inside* does *in*",
    "compounds": "a brick wall is a wall of bricks, and to climb up is to climb",
    "groups": "a group does what its members do, and they what it does",
    "derivations": "who surfs is a surfer, and a dog that runs is a running dog",
    "possession": "whose car it is has a car",
    "names": "different names are for different people",
    "generics": "what is said of dogs holds of any named dog",
    "time": "the past is one time, and some things happen only once",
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


def switched_off(without: str | Iterable[str]) -> frozenset[str]:
    names = {without} if isinstance(without, str) else set(without)
    if unknown := names - {*ASSUMPTIONS, WORDNET, "assumptions"}:
        raise LfisValueError(
            f"There is no assumption {min(map(str, unknown))!r}. Choose from: "
            f"{', '.join(sorted(ASSUMPTIONS))}, or 'assumptions' for all of those, or 'wordnet'."
        )
    return frozenset(names | ASSUMPTIONS.keys() if "assumptions" in names else names)


class Signature:
    """The symbols of some formulas, in the order of their first use."""

    def __init__(self, formulas: Iterable[Box]) -> None:
        self.arity: dict[Symbol, int] = {}
        self.atoms: list[Atom] = []
        self._by_pos: defaultdict[str, list[Symbol]] = defaultdict(list)
        for formula in formulas:
            self.add(formula)

    def add(self, formula: Box) -> None:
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
