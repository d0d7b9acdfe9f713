"""Nouns after *former*, group nouns and names."""

from collections.abc import Iterator
from itertools import combinations

from spacy_lfis.entailment.axioms.rules import LOGIC, WORDNET, Rule, Signature, rule
from spacy_lfis.entailment.formulas import (
    COMPOUND,
    EQUALS,
    OBJECT,
    OF,
    PARTICULAR,
    PERSON,
    PLURAL,
    REAL,
    Box,
    Symbol,
    implies,
)
from spacy_lfis.entailment.translation.symbols import is_name, noun_symbol
from spacy_lfis.lexicon import relations
from spacy_lfis.lexicon.modifiers import FORMER, NON_SUBSECTIVE, PRIVATIVE
from spacy_lfis.lexicon.names import GROUPS, NAME_HEADS, given_names
from spacy_lfis.lexicon.operators import EXCEPTIVES
from spacy_lfis.lexicon.verbs import OF_A_WHOLE
from spacy_lfis.semantics.graph import Role
from spacy_lfis.semantics.implied import is_place
from spacy_lfis.semantics.names import name_words

_MOST_NAMES = 40
_ONE_KIND = ("the", "some", "")
_BEREAVED = {"widow": "wife", "widower": "husband"}


def former_rules(signature: Signature) -> Iterator[Rule]:
    """A former judge *was* a judge, and an alleged car thief is an alleged thief."""
    verbs = [node for node in signature.wanted if node.pos == "v" and not node.implied_by]
    asks_what_was = all(v.word == "be" and (v.tense == "past" or v.perfect) for v in verbs)
    for noun in signature.symbols("n"):
        if noun.word in _BEREAVED and verbs and asks_what_was:
            spouse = noun._replace(word=_BEREAVED[noun.word])
            yield rule(LOGIC, [signature.general(noun)], [signature.general(spouse, noun)])
        first, *rest = noun.variant.removesuffix("_of_p").split("_")[1:] or [""]
        if not noun.variant.startswith("called_"):
            continue
        own, ending = signature.general(noun), "of_p" * noun.variant.endswith("_of_p")
        plain = noun._replace(variant=ending)(*own.args)
        if first in FORMER and verbs and asks_what_was and NON_SUBSECTIVE.isdisjoint(rest):
            yield rule(LOGIC, [own], [plain, *(Symbol(word, "a")("x1") for word in rest)])
        if rest and first not in PRIVATIVE - FORMER and NON_SUBSECTIVE.isdisjoint(rest):
            wider = noun._replace(variant=f"called_{first}_{ending}".rstrip("_"))
            yield rule(LOGIC, [own], [wider(*own.args)])


def group_rules(signature: Signature) -> Iterator[Rule]:
    """What a group of people does, people do. But *a piece of the roof* is not the roof."""
    parts = {n.word for n in signature.nodes if any(t.quantifier == "the" for t in n.targets("of"))}
    if any(node.pos == "v" and node.word in OF_A_WHOLE for node in signature.given):
        return
    for group in (n for n in signature.symbols("n", ["of_p"]) if n.word in GROUPS - parts):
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
                formula = implies(given, [symbol(*args)])
                yield Rule(f"a {group.word} of them -> they", "groups", formula)


def plural_rules(signature: Signature) -> Iterator[Rule]:
    """People who sing are a group of people who sing."""
    group = Symbol("group", "n")
    if any(node.word == group.word and node.out("of") for node in signature.wanted):
        then = [group("x1"), group._replace(variant="of_p")("x1", "x1"), OF("x1", "x1")]
        yield rule("groups", [PLURAL("x1")], then)


def name_rules(signature: Signature) -> Iterator[Rule]:
    terms = signature.constants
    named = {terms[node]: node for node in signature.nodes if is_name(node) and node in terms}
    nouns = signature.symbols("n", [""])
    for term in dict.fromkeys(terms[node] for node in signature.nodes if node in terms):
        facts = [one(term) for one in (REAL, PARTICULAR) if one in signature]
        is_kind = term.startswith("as_")
        if facts and (term in named or not (is_kind or term.rpartition("_")[2][1:].isdecimal())):
            yield Rule("", LOGIC, implies([], facts))
    for term, node in named.items():
        last = node.word.rpartition("_")[2]
        senses = relations.senses(node.word, "n")[:1] if is_place(node.name) else ()
        for noun in nouns:
            kinds = {sense.synset for sense in relations.common_senses(noun.word, "n")}
            if any(kinds & relations.ancestors(sense.synset) for sense in senses):
                yield rule(WORDNET, [], [noun(term)])
            elif noun.word == node.word or (noun.word == last and last in NAME_HEADS):
                yield rule("names", [], [noun(term)])
        uses = [
            other for other in signature.nodes if other.word == node.word and not is_name(other)
        ]
        if uses and not any(other.plural or other.quantifier not in _ONE_KIND for other in uses):
            yield rule("names", [Symbol(node.word, "n")("x1")], [EQUALS("x1", term)])
        for kind in (n for n in signature.wanted if n.pos == "n" and not n.name):
            if term in map(terms.get, kind.targets(Role.COMPOUND)):  # "The Mir space station"
                yield rule("compounds", [noun_symbol(kind)(term)], [COMPOUND(term, term)])
        is_personal = node.honorific or "".join(name_words(node.name)[:1]) in given_names()
        if PERSON in signature and is_personal and not (senses or uses or last in NAME_HEADS):
            yield rule("names", [], [PERSON(term)])

    speakers = (
        n for n in signature.nodes if n.pos == "pron" and n in terms and PERSON in signature
    )
    for term in dict.fromkeys(terms[n] for n in speakers if n.word[:2] not in ("it", "th")):
        yield rule(LOGIC, [], [PERSON(term)])
    tells_apart = any(n.only or n.degree == "most" or n.out(*EXCEPTIVES) for n in signature.nodes)
    for one, other in combinations(list(named)[:_MOST_NAMES], 2) if tells_apart else ():
        if set(one.split("_")).isdisjoint(other.split("_")):
            formula = Box()
            formula.negation().conditions.append(EQUALS(one, other))
            yield Rule(f"{one} is not {other}", "names", formula)
