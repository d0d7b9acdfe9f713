"""What follows from two sentences' very words, however each was parsed."""

from collections.abc import Iterator, Sequence
from itertools import product

from spacy_lfis.entailment.axioms.rules import LOGIC, Rule
from spacy_lfis.entailment.formulas import Box, conditional
from spacy_lfis.entailment.statements import Statement
from spacy_lfis.entailment.vocabulary import words

_BE = words("is are")
_OPENERS = words("a an the some one two three four five several many")
_OPERATORS = words("no not never or if unless every all each any only few most")
_NO_ONE = {"nobody": ["no", "one"], "someone": ["a", "one"], "somebody": ["a", "one"]}


def wording_rules(premises: Sequence[Statement], claims: Sequence[Statement]) -> Iterator[Rule]:
    """A sentence says what it says. And *There is no dog racing* denies *A dog is racing*, though
    a parser may see a compound in it."""
    for premise, claim in product(premises, claims):
        if premise.form.text.split() == claim.form.text.split() and not premise.asks:
            formula = conditional(premise.formula, claim.formula)
            refers = any(phrase.pronoun or phrase.antecedent for phrase in premise.phrases())
            yield Rule("", "pronouns" if refers else LOGIC, formula)
        one, other = _words(premise), _words(claim)
        if _denies(one, other) or _denies(other, one):
            formula = Box()
            formula.negation().conditions += [premise.formula, claim.formula]
            yield Rule("there is no X doing Y -> not (an X is doing Y)", LOGIC, formula)


def _words(statement: Statement) -> list[str]:
    return [part for word in statement.wording.words for part in _NO_ONE.get(word, [word])]


def _denies(denial: list[str], claim: list[str]) -> bool:
    if denial[:3] not in (["there", "is", "no"], ["there", "are", "no"]) or not claim:
        return False
    rest = claim[claim[0] in _OPENERS :]
    if _BE.isdisjoint(rest) or not _OPERATORS.isdisjoint(rest):
        return False
    return [w for w in rest if w not in _BE] == [w for w in denial[3:] if w not in _BE]
