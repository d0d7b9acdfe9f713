"""What a name stands for."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from spacy_lfis.entailment.axioms.rules import LOGIC, WORDNET, Rule, Signature, rule
from spacy_lfis.entailment.formulas import EQUALS, PARTICULAR, PERSON, REAL, Box, constant, implies
from spacy_lfis.entailment.scope.phrases import Force, Phrase
from spacy_lfis.entailment.statements import Statement
from spacy_lfis.lexicon import relations

_MOST_NAMES = 40


def name_rules(signature: Signature, phrases: Sequence[Phrase]) -> Iterator[Rule]:
    named = [p for p in phrases if p.name and not (p.antecedent or p.date)]
    for name in dict.fromkeys(p.name for p in phrases if p.name and not p.antecedent):
        if REAL in signature:
            yield Rule("", LOGIC, implies([], [REAL(name)]))
    proper = list(dict.fromkeys(p.name for p in named if p.name and not p.pronoun))
    for name in dict.fromkeys(p.name for p in named if p.name and p.pronoun not in ("it", "they")):
        senses = [s for s in relations.senses(name, "n")[:1] if relations.is_proper(s)]
        places = [s.synset for s in senses if relations.category(s.synset) == "noun.location"]
        for noun in signature.symbols("n", [""]):
            kinds = {sense.synset for sense in relations.common_senses(noun.word, "n")}
            if any(kinds & relations.ancestors(place) for place in places):
                yield rule(WORDNET, [], [noun(name)])
        if PERSON in signature and not places and (name.startswith("I_") or not name.isupper()):
            yield rule("names", [], [PERSON(name)])
    if EQUALS in signature:
        for one, other in combinations(proper[:_MOST_NAMES], 2):
            if set(one.split("_")).isdisjoint(other.split("_")):
                formula = Box()
                formula.negation().conditions.append(EQUALS(one, other))
                yield Rule(f"{one} is not {other}", "names", formula)


def mistagged_rules(signature: Signature, statements: Sequence[Statement]) -> Iterator[Rule]:
    """A word that is a name in one place is so in the others, unless it is *a bill* or *bills*."""
    names = {p.name.lower(): p.name for s in statements for p in s.phrases() if p.name}
    for noun in signature.symbols("n", [""]):
        if name := names.get(constant(noun.word)):
            uses = (p for s in statements for p in s.phrases() if p.noun == noun)
            is_counted = any(phrase.determiner or phrase.plural for phrase in uses)
            if not (is_counted and any(noun.word in s.form.text for s in statements)):
                yield rule("names", [noun("x1")], [EQUALS("x1", name)])
                yield rule("names", [], [noun(name)])


def generic_rules(signature: Signature, terms: dict[Phrase, str]) -> Iterator[Rule]:
    if PARTICULAR in signature:
        definite = (term for phrase, term in terms.items() if phrase.force is Force.DEFINITE)
        for term in dict.fromkeys(definite):
            yield Rule(f"{term} is no exception", "generics", implies([], [PARTICULAR(term)]))
