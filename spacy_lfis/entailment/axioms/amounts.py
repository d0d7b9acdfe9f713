"""What follows from the meaning of numbers."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise, permutations, product
from math import inf

from spacy_lfis.entailment.axioms.rules import LOGIC, Rule, Signature, rule
from spacy_lfis.entailment.formulas import OUTNUMBERS, Symbol
from spacy_lfis.entailment.scope.quantities import A_FEW, MANY, SEVERAL

_Point = tuple[Fraction | float, int]
"""A value, and -1 or 1 for just below or above it."""

_FEW = 12
"""Up to so many numbers, each pair gets an axiom that tells the two apart."""
_SEVERAL = range(3, 8)


def amount_rules(signature: Signature) -> Iterator[Rule]:
    ranges = {s: r for s in signature.symbols("num") if (r := _range(s))}
    for (one, (low, high)), (other, (least, most)) in permutations(ranges.items(), 2):
        if least <= low and high <= most:
            yield rule(LOGIC, [one("x1")], [other("x1")])
        elif high < least and (one.variant or other.variant or len(ranges) <= _FEW):
            yield rule(LOGIC, [one("x1")], [other("x1")], deny=True)
        if OUTNUMBERS in signature and most == (inf, 0) and least[0] <= low[0] + 1:
            yield rule(LOGIC, [OUTNUMBERS("x1", "x2"), one("x2")], [other("x1")])
    two = Symbol("2", "num", "at_least")
    scale = [s for s in (MANY, SEVERAL, A_FEW, two) if s in signature]
    for more, fewer in pairwise(scale):
        yield rule(LOGIC, [more("x1")], [fewer("x1")])
    if OUTNUMBERS in signature and two in signature:
        yield rule(LOGIC, [OUTNUMBERS("x1", "x2")], [two("x1")])
    few = [s for s in ranges if not s.variant and Fraction(s.word) in _SEVERAL] + [A_FEW]
    for given, vague in product(few, (SEVERAL, A_FEW)):
        if given != vague and given in signature and vague in signature:
            yield rule("senses", [given("x1")], [vague("x1")])


def margin_rules(signature: Signature) -> Iterator[Rule]:
    """*Three more than* and *twice as many as*, for the numbers at hand."""
    exact = signature.symbols("num", [""])
    for margin, amount in product(signature.symbols("margin"), exact[:_FEW]):
        one, other = Fraction(margin.word), Fraction(amount.word)
        result = Symbol(str(one + other if margin.variant == "plus" else one * other), "num")
        yield rule(LOGIC, [margin("x1", "x2"), amount("x2")], [result("x1")])


def _range(amount: Symbol) -> tuple[_Point, _Point] | None:
    if amount.variant not in ("", "at_least", "more_than", "at_most", "less_than"):
        return None
    value = Fraction(amount.word)
    low = (
        (-inf, 0)
        if amount.variant in ("at_most", "less_than")
        else (value, amount.variant == "more_than")
    )
    high = (
        (inf, 0)
        if amount.variant in ("at_least", "more_than")
        else (value, -(amount.variant == "less_than"))
    )
    return low, high
