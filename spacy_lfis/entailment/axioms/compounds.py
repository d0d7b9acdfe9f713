"""Collocations, compounds and phrasal verbs, and the phrases that say the same."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from spacy_lfis.entailment.axioms.meanings import usual_senses
from spacy_lfis.entailment.axioms.rules import LOGIC, WORDNET, Rule, Signature, rule
from spacy_lfis.entailment.formulas import (
    COMPOUND,
    OBJECT,
    OF,
    REAL,
    Symbol,
    implies,
)
from spacy_lfis.entailment.vocabulary import COLOURS, NON_SUBSECTIVE, RELATIVE, words
from spacy_lfis.lexicon import relations

_DIRECTIONS = words("up down around about along away back over out off in across through")
_LIGHT_VERBS = words("take make give have get do keep lose pay")
_APPOSED = words("baby toy pet adult child male female woman")
"""A *baby* seal is a baby."""
_CONCRETE = words("animal artifact body food object person plant substance")
_FOR, _MAKE = Symbol("for", "p"), Symbol("make", "v")


def collocation_rules(signature: Signature) -> Iterator[Rule]:
    """A *little dog* is a dog, and a *hot dog* is none."""
    for noun in signature.symbols("n", ("", "of_p")):
        first, _, last = noun.word.rpartition("_")
        if not (first and relations.senses(noun.word, "n") and (source := _headed(first, last))):
            continue
        head = noun._replace(word=last)
        formula = implies([signature.general(noun)], [signature.general(head, noun)])
        yield Rule(f"{noun.word} -> {last}", source, formula)
        if noun.variant:
            continue
        readings = [[Symbol(first, "a")("x1")], [COMPOUND("x1", "x2"), Symbol(first, "n")("x2")]]
        for parts in readings:
            if parts[-1].symbol in signature or relations.senses(first, parts[-1].symbol.pos):
                yield Rule(f"{noun.word} -> {first}", source, implies([noun("x1")], parts))
                whole = implies([*parts, head("x1")], [noun("x1")])
                yield Rule(f"{first} {last} -> {noun.word}", source, whole)


@lru_cache(maxsize=1 << 12)
def _headed(first: str, last: str) -> str | None:
    """The source of the claim that a collocation is a kind of its last word, if it has one."""
    senses = [s for s in relations.senses(f"{first}_{last}", "n") if not relations.is_proper(s)]
    if first in NON_SUBSECTIVE or not senses:
        return None if senses else WORDNET
    heads = {sense.synset for sense in relations.senses(last, "n")}
    usual = usual_senses(last, "n", rare=True)
    if any(heads & relations.ancestors(s.synset) - {s.synset} for s in senses):
        return WORDNET
    if any(sense.synset == other.synset for sense in senses for other in usual):
        return WORDNET
    if not (usual and relations.senses(first, "a")):
        return None
    own, kinds = ([relations.category(s.synset)[5:] for s in some] for some in (senses, usual))
    if (first in COLOURS or first in RELATIVE) and not senses[0].uses:
        return "compounds"
    if own[0] in kinds:  # WordNet would know if a flying fox were a fox.
        return None if own[0] in ("animal", "plant") else "compounds"
    # WordNet's "cold water" is only the rare figure of speech.
    is_figure = kinds[0] in _CONCRETE and _CONCRETE.isdisjoint(own) and not senses[0].uses
    return "compounds" if is_figure else None


def compound_rules(signature: Signature) -> Iterator[Rule]:
    nouns = signature.symbols("n", [""])
    said = {(atom.symbol, atom.args[-1]) for atom in signature.atoms}
    terms: defaultdict[Symbol, set[str]] = defaultdict(set)
    for symbol, term in said:
        terms[symbol].add(term)
    modifying = [noun for noun in nouns if terms[noun] & terms[COMPOUND]]
    for noun in modifying:
        parts = [COMPOUND("x1", "x2"), noun("x2")]
        if (adjective := noun._replace(pos="a")) in signature:
            yield rule("compounds", parts, [adjective("x1")])
            yield rule("compounds", [adjective("x1")], parts)
        if noun.word in _APPOSED:
            yield rule("compounds", parts, [noun("x1")])
        for head in nouns:
            if (joined := Symbol(noun.word + head.word, "n")) in signature:
                yield rule("compounds", [*parts, head("x1")], [joined("x1")])
                yield rule("compounds", [joined("x1")], [*parts, head("x1")])
        for preposition in (p for p in (OF, _FOR) if terms[noun] & terms[p]):
            yield from _paraphrases(noun, preposition, signature)
    for noun in signature.symbols("n"):
        if noun.variant == "called_toy":
            yield rule(LOGIC, [noun("x1")], [Symbol("toy", "n")("x1")])


def _paraphrases(noun: Symbol, preposition: Symbol, signature: Signature) -> Iterator[Rule]:
    """A *brick wall* is a wall of bricks, or made of them, and a *dog bowl* a bowl for dogs."""
    parts = [COMPOUND("x1", "x2"), noun("x2")]
    phrases = [[preposition("x1", "x2")]]
    if _MAKE in signature:
        phrases.append([_MAKE("e1", "x3", "present"), OBJECT("e1", "x1"), preposition("e1", "x2")])
    for phrase in phrases:
        yield rule("compounds", [*phrase, noun("x2")], parts[:1])
        yield rule("compounds", parts, [*phrase, REAL("x2")])
    for head in signature.symbols("n", ["of_p"]) if preposition == OF else ():
        yield rule("compounds", [*parts, head._replace(variant="")("x1")], [head("x1", "x2")])


def phrasal_rules(signature: Signature) -> Iterator[Rule]:
    for verb in signature.symbols("v"):
        word, _, rest = verb.word.partition("_")
        if not rest or (base := Symbol(word, "v")) not in signature:
            continue
        whole, plain = verb("e1", "x1", "x3"), base("e1", "x1", "x3")
        if rest in _DIRECTIONS and (preposition := Symbol(rest, "p")) in signature:
            parts = [plain, preposition("e1", "x2")]
            yield rule("compounds", [whole, OBJECT("e1", "x2")], parts)
            yield rule("compounds", parts, [whole, OBJECT("e1", "x2")])
        is_literal = not relations.senses(rest, "r") and word not in _LIGHT_VERBS
        if is_literal or (rest in _DIRECTIONS and _keeps_its_meaning(verb.word, word)):
            yield Rule(f"{verb.word} -> {word}", "compounds", implies([whole], [plain]))


def _keeps_its_meaning(phrasal: str, verb: str) -> bool:
    """*Climb up* and *chop up*, but not *give up*."""
    whole, plain = (relations.senses(word, "v")[:1] for word in (phrasal, verb))
    kinds = {relations.category(sense.synset) for sense in (*whole, *plain)}
    return kinds in ({"verb.motion"}, {"verb.contact"})
