"""Compounds and collocations, and the phrases that say the same."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

from spacy_lfis.entailment.axioms.rules import WORDNET, Rule, Signature, rule
from spacy_lfis.entailment.axioms.wordnet import includes
from spacy_lfis.entailment.formulas import COMPOUND, IN, OF, REAL, Atom, Symbol, implies
from spacy_lfis.entailment.translation.symbols import (
    classifiers,
    is_a,
    noun_symbol,
    pertains,
    symbol,
)
from spacy_lfis.lexicon import relations
from spacy_lfis.lexicon.modifiers import NON_SUBSECTIVE, RELATIVE
from spacy_lfis.lexicon.names import PLACE_NOUNS
from spacy_lfis.lexicon.relations import Relation
from spacy_lfis.semantics.graph import Edge, Node, Role
from spacy_lfis.semantics.implied import is_place


def collocation_rules(signature: Signature) -> Iterator[Rule]:
    """A *little dog* is a dog, and a *hot dog* is none."""
    for noun in signature.symbols("n", ("", "of_p")):
        first, _, last = noun.word.rpartition("_")
        if not (first and _is_headed(first, last)):
            continue
        head = noun._replace(word=last)
        formula = implies([signature.general(noun)], [signature.general(head, noun)])
        yield Rule(f"{noun.word} -> {last}", WORDNET, formula)
        readings = [[Symbol(first, "a")("x1")], [COMPOUND("x1", "x2"), Symbol(first, "n")("x2")]]
        for parts in readings if not noun.variant else ():
            if parts[-1].symbol in signature:
                whole = implies([*parts, head("x1")], [noun("x1")])
                yield Rule(f"{first} {last} -> {noun.word}", WORDNET, whole)
                # An electric car is electric, but a high school is not high.
                if len(parts) > 1 or (pertains(first) and not is_a(last, "noun.person")):
                    yield Rule(f"{noun.word} -> {first}", WORDNET, implies([noun("x1")], parts))


@lru_cache(maxsize=1 << 12)
def _is_headed(first: str, last: str) -> bool:
    """Whether a collocation is a kind of its last word."""
    senses = relations.senses(f"{first}_{last}", "n")
    heads = relations.senses(last, "n")
    if first in NON_SUBSECTIVE or first.endswith("_of") or not (senses and heads):
        return False
    above = {n for sense in senses for n in relations.ancestors(sense.synset) - {sense.synset}}
    if any(head.synset in above for head in heads) or heads[0].synset == senses[0].synset:
        return True
    # WordNet would know if a flying fox were a fox, but it files few artifacts under their head.
    kind = relations.category(senses[0].synset)
    is_alike = relations.category(heads[0].synset) == kind not in ("noun.animal", "noun.plant")
    return is_alike or (first in RELATIVE and not senses[0].uses)


class _Phrase(NamedTuple):
    noun: Node
    kind: str
    atoms: list[Atom]


def compound_rules(signature: Signature) -> Iterator[Rule]:
    """A *brick wall* is a wall of bricks, and the *French* president is France's.

    Only for a noun and a modifier that the sentences put together in both ways.
    """
    phrases: defaultdict[str, list[_Phrase]] = defaultdict(list)
    for noun in (node for node in signature.nodes if node.pos == "n"):
        for edge in noun.edges:
            for word, phrase in _phrases(edge, signature):
                phrases[word].append(phrase)
        first, _, last = noun.word.rpartition("_")
        if first and not noun.name and _is_headed(first, last) and relations.senses(first, "n"):
            atoms = [Symbol(last, "n")("x1"), Symbol(first, "n")("x2"), COMPOUND("x1", "x2")]
            phrases[first].append(_Phrase(replace(noun, word=last), "compound", atoms))
    rules: dict[str, Rule] = {}
    for one, other in (pair for alike in phrases.values() for pair in permutations(alike, 2)):
        kinds, heads = {one.kind, other.kind}, (one.noun.word, other.noun.word)
        is_same = heads[0] == heads[1] or includes(*heads, "n") or includes(*heads[::-1], "n")
        if len(kinds) > 1 and kinds != {"of", "for"} and is_same:
            if not (
                "of" in kinds and "container" in relations.hypernyms(heads[0], "n")
            ):  # A glass of wine
                found = rule("compounds", one.atoms, _said_of(one.noun, other))
                rules[found.text] = found
    yield from rules.values()
    for place in (node for node in signature.wanted if node.name and node in signature.constants):
        for noun, kind, atoms in phrases.get(place.word, ()):  # "The Norwegian city of Bergen"
            is_part = noun.word in PLACE_NOUNS - {"nation", "state"} and kind != "for"
            if is_part and is_place(place.name):
                yield rule("compounds", atoms, [IN("x1", signature.constants[place])])
    attributive = {word for word, alike in phrases.items() if any(p.kind == "a" for p in alike)}
    for noun_word in signature.symbols("n", [""]):  # A vegetarian is vegetarian.
        quality = noun_word._replace(pos="a")
        if quality in signature and is_a(noun_word.word, "noun.person", "noun.animal"):
            yield rule("compounds", [noun_word("x1")], [quality("x1")])
            if quality.word not in attributive:  # A criminal lawyer is no criminal.
                yield rule("compounds", [quality("x1")], [noun_word("x1")])


def _said_of(noun: Node, phrase: _Phrase) -> list[Atom]:
    """The phrase's modifier, with another head noun."""
    own, new = phrase.noun.word, noun.word
    return [
        Atom(one._replace(word=new) if (one.word, args[0]) == (own, "x1") else one, args)
        for one, args in phrase.atoms
    ]


def _phrases(edge: Edge, signature: Signature) -> Iterator[tuple[str, _Phrase]]:
    noun, other = edge.source, edge.target
    head = noun_symbol(noun)
    # "The French coach of Ajax" is not France's, nor "the French wine capital" its capital.
    is_free = not noun.out("of", Role.POSSESSOR) and set(classifiers(noun)) <= {other.word}
    if other.pos == "a" and edge.role is Role.MODIFIER and not other.degree:
        senses = relations.senses(other.word, "a")[:1] if is_free else ()
        places = (n for s in senses for n in relations.related(s, Relation.PERTAINYM))
        for word in (other.word, *(n.word for n in places if relations.is_proper(n))):
            yield word, _Phrase(noun, "a", [head("x1"), symbol(other)("x1")])
    elif other.pos == "n":
        term = (other.name and signature.constants.get(other)) or "x2"
        atoms = [head("x1"), *[noun_symbol(other)(term)] * (term == "x2")]
        if edge.role is Role.COMPOUND and is_free:
            yield other.word, _Phrase(noun, "compound", [*atoms, COMPOUND("x1", term)])
        elif edge.label in ("of", Role.POSSESSOR) and not head.variant:
            atoms += [REAL(term), OF("x1", term), head._replace(variant="of_p")("x1", term)]
            yield other.word, _Phrase(noun, "of", atoms)
        elif edge.label == "for":
            atoms += [REAL(term), Symbol("for", "p")("x1", term)]
            yield other.word, _Phrase(noun, "for", atoms)
