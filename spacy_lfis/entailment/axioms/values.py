"""What follows from the meaning of numbers and dates."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import permutations, product
from math import inf

from spacy_lfis.entailment.axioms.rules import LOGIC, Rule, Signature, rule
from spacy_lfis.entailment.formulas import IN, OBJECT, SEVERAL, Symbol
from spacy_lfis.lexicon.modifiers import REGIONS
from spacy_lfis.lexicon.values import Date
from spacy_lfis.semantics.graph import Role

BEFORE, AFTER = Symbol("before", "p"), Symbol("after", "p")
_ONE = Symbol("1", "num")
_Point = tuple[Fraction | float, int]
"""A value, and -1 or 1 for just below or above it."""


def amount_rules(signature: Signature) -> Iterator[Rule]:
    ranges = {amount: _range(amount) for amount in signature.symbols("num")}
    for (one, (low, high)), (other, (least, most)) in permutations(ranges.items(), 2):
        is_about = other.variant == "about" and one.word == other.word and not one.variant
        if is_about or (least <= low and high <= most and other.variant not in ("", "about")):
            yield rule(LOGIC, [one("x1")], [other("x1")])
    for node in signature.given if _ONE in signature else ():
        if node.is_thing and not (node.plural or node.value) and node in signature.constants:
            yield rule(LOGIC, [], [_ONE(signature.constants[node])])
    for amount, (low, _) in ranges.items() if SEVERAL in signature else ():
        if low[0] > 2:
            yield rule(LOGIC, [amount("x1")], [SEVERAL("x1")])


def sum_rules(signature: Signature) -> Iterator[Rule]:
    """Who has three more cats than Bo, who has two, has five."""
    counts = [n for n in signature.symbols("num", [""]) if n.word.isdecimal()]
    for more in (node for node in signature.given if node.word == "more"):
        nouns, margins = more.sources(Role.MODIFIER), more.targets(Role.MEASURE)
        verbs = [verb for noun in nouns for verb in noun.sources(Role.OBJECT)]
        for verb, margin, count in product(verbs, margins, counts):
            if margin.word.isdecimal() and len(nouns[0].edges) == 1 and len(verb.edges) == 2:
                total = count._replace(word=str(int(count.word) + int(margin.word)))
                given = [
                    Symbol("more", "a", f"more_{nouns[0].word}_by_{margin.word}")("x1", "x2"),
                    count("x3"),
                ]
                given += [
                    Symbol(verb.word, "v")("e1", "x2", verb.tense or "x4"),
                    OBJECT("e1", "x3"),
                ]
                given += [Symbol(nouns[0].word, "n")(term) for term in ("x1", "x3")]
                yield rule(LOGIC, given, [total("x1")])


def _range(amount: Symbol) -> tuple[_Point, _Point]:
    value, bound = Fraction(amount.word), amount.variant
    if bound == "about":
        return (value * 4 / 5, 0), (value * 6 / 5, 0)
    if bound.startswith("to_"):
        return (value, 0), (Fraction(bound[3:]), 0)
    low = (-inf, 0) if bound in ("at_most", "less_than") else (value, int(bound == "more_than"))
    high = (inf, 0) if bound in ("at_least", "more_than") else (value, -(bound == "less_than"))
    return low, high


def date_rules(signature: Signature) -> Iterator[Rule]:
    dates = {
        (
            signature.constants[node],
            node.value,
            any(m.word in REGIONS for m in node.targets(Role.MODIFIER)),
        )
        for node in signature.nodes
        if isinstance(node.value, Date) and node in signature.constants
    }
    said = {(atom.symbol, atom.args[-1]) for atom in signature.atoms}
    for (name, day, _), (other, other_day, is_part) in permutations(sorted(dates), 2):
        pairs = [(IN, IN)] if day.within(other_day) and not is_part else []
        pairs += [(IN, BEFORE), (BEFORE, BEFORE)] * day.precedes(other_day)
        pairs += [(IN, AFTER), (AFTER, AFTER)] * other_day.precedes(day)
        for given, then in pairs:
            if (then, other) in said or (then == IN and IN in signature):
                yield rule(LOGIC, [given("x1", name)], [then("x1", other)])
