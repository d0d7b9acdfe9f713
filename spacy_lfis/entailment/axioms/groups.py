"""Groups, pieces and lists, and what is said of them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction

from spacy_lfis.entailment.axioms.rules import Rule, Signature, rule
from spacy_lfis.entailment.formulas import (
    OBJECT,
    OF,
    PERSON,
    REAL,
    Atom,
    Box,
    Symbol,
    implies,
)
from spacy_lfis.entailment.scope.phrases import Force, Phrase
from spacy_lfis.entailment.scope.quantities import A_FEW, MANY
from spacy_lfis.entailment.statements import Statement
from spacy_lfis.entailment.vocabulary import words

_GROUPS = words(
    "group crowd team herd flock pack bunch cluster pair couple band gang troop swarm party family "
    "piece slice bit chunk"
)
_VESSELS = words("bowl glass cup bottle plate pot can jar mug spoonful")
_EMPTYING = words("eat drink sip swallow pour stir cook boil add")
_GROUP, _PIECE = Symbol("group", "n", "of_p"), Symbol("piece", "n", "of_p")
_SIZES = {"pair": Symbol("2", "num"), "couple": Symbol("2", "num"), "crowd": MANY}
_LONGEST_LIST = 8


def group_rules(signature: Signature) -> Iterator[Rule]:
    for group in signature.symbols("n", ["of_p"]):
        if group.word in _GROUPS:
            yield from _members(group, signature)
        if (size := _SIZES.get(group.word)) and size in signature:
            yield rule("groups", [group("x1", "x2")], [size("x2")])
        for verb in signature.symbols("v") if group.word in _VESSELS else ():
            if verb.word in _EMPTYING:
                given = [group("x1", "x2"), verb("e1", "x3", "x4"), OBJECT("e1", "x1")]
                formula = implies(given, [OBJECT("e1", "x2")])
                yield Rule(f"a {group.word} of it -> it", "groups", formula)
    if (crowd := Symbol("crowd", "n")) in signature and PERSON in signature:
        yield rule("groups", [crowd("x1")], [PERSON("x1")])


def _members(group: Symbol, signature: Signature) -> Iterator[Rule]:
    """For each verb, role and preposition that is said of such a group."""
    terms = {atom.args[0] for atom in signature.atoms if atom.symbol == group}
    uses = (
        (symbol, position)
        for symbol, args in signature.atoms
        for position, term in enumerate(args[:2])
        if term in terms and not (symbol.indexed or symbol.variant) and symbol != OF
    )
    for symbol, position in dict.fromkeys(uses):
        if symbol.pos in ("v", "p") or symbol == OBJECT:
            args = list(signature.general(symbol).args)
            given = [group(args[position], "x9"), symbol(*args)]
            args[position] = "x9"
            yield Rule(f"a {group.word} of them -> they", "groups", implies(given, [symbol(*args)]))


def whole_rules(
    signature: Signature, premises: Sequence[Statement], cast: dict[Phrase, str]
) -> Iterator[Rule]:
    """*Dogs* are a group of dogs, *bread* is a piece of bread, and *Ada and Bo* are two people."""
    for statement in premises:
        for phrase in dict.fromkeys(statement.sentence.phrases.values()):
            if not (phrase.noun and phrase in cast and phrase.real) or phrase.name:
                continue
            if phrase.plural and phrase.determiner == "some" and A_FEW in signature:
                formula = implies([phrase.noun(cast[phrase])], [A_FEW(cast[phrase])])
                yield Rule("some -> a few", "senses", formula)
            is_mass = phrase.determiner in (None, "some") and not phrase.amount
            whole = _GROUP if phrase.plural else _PIECE if is_mass else None
            if whole and whole in signature and phrase.force is not Force.GENERIC:
                formula = implies([phrase.noun(cast[phrase])], _own_whole(whole, cast[phrase]))
                yield Rule(
                    f"{phrase.noun.word} -> a {whole.word} of {phrase.noun.word}", "groups", formula
                )
        subjects = (leaf.subject for clause in statement.sentence.main for leaf in clause.leaves())
        for group in dict.fromkeys(subjects):
            leaves = group.leaves()
            is_plain = not group.disjunctive and all(leaf in cast for leaf in leaves)
            if is_plain and 1 < len(leaves) <= _LONGEST_LIST:
                yield from _sum(leaves, statement.formula, signature, cast)


def _own_whole(whole: Symbol, term: str) -> list[Atom]:
    return [whole._replace(variant="")(term), OF(term, term), whole(term, term)]


def _sum(
    members: list[Phrase], formula: Box, signature: Signature, cast: dict[Phrase, str]
) -> Iterator[Rule]:
    """One thing for a whole list, which does and is whatever all of its members do and are."""
    terms = [cast[member] for member in members]
    if len(set(terms)) < len(terms):
        return
    whole = "_and_".join([*terms, "all"])
    facts = _own_whole(_GROUP, whole) if _GROUP in signature else []
    if all(not m.plural or (m.amount and m.amount[1:3] == ("num", "")) for m in members):
        total = sum(Fraction(m.amount.word) if m.amount and m.plural else 1 for m in members)
        facts += [Symbol(str(total), "num")(whole)] if signature.symbols("num") else []
    if not facts:
        return
    text = "the members of a list, taken together"
    yield Rule("", "groups", implies([], [REAL(whole), *facts]))
    for noun in signature.symbols("n", [""]):
        yield Rule(text, "groups", implies([noun(term) for term in terms], [noun(whole)]))
    said: defaultdict[Symbol, dict[str, Atom]] = defaultdict(dict)
    for atom in (atom for atom in formula.conditions if isinstance(atom, Atom)):
        if atom.symbol.pos == "v":
            said[atom.symbol].setdefault(atom.args[1], atom)
    for verb, events in said.items():
        if events.keys() >= set(terms):
            event, _, standing = events[terms[0]].args
            given = [events[term] for term in terms]
            yield Rule(text, "groups", implies(given, [verb(event, whole, standing)]))
