"""All the axioms that one problem calls for."""

from collections.abc import Collection, Sequence

from spacy_lfis.entailment.axioms import (
    comparisons,
    compounds,
    nouns,
    places,
    prepositions,
    values,
    verbs,
    wordnet,
)
from spacy_lfis.entailment.axioms.rules import LOGIC, USER, WORDNET, Rule, Signature
from spacy_lfis.entailment.axioms.user import WordRule, user_rules

# These bring new symbols, of which the later rules must speak too.
_FIRST = (
    comparisons.comparison_rules,
    compounds.collocation_rules,
    nouns.former_rules,
    nouns.plural_rules,
    compounds.compound_rules,
    verbs.headline_rules,
    verbs.converse_rules,
)
_LATER = (
    nouns.group_rules,
    nouns.name_rules,
    places.place_rules,
    places.part_rules,
    places.setting_rules,
    verbs.future_rules,
    verbs.becoming_rules,
    verbs.naming_rules,
    verbs.derivation_rules,
    prepositions.possession_rules,
    prepositions.having_rules,
    prepositions.attachment_rules,
    values.amount_rules,
    values.sum_rules,
    values.date_rules,
)


def select_rules(
    signature: Signature, word_rules: Sequence[WordRule], assumed: Collection[str]
) -> list[Rule]:
    allowed = {*assumed, LOGIC, USER}
    rules = list(user_rules(word_rules, signature))
    for choose in (*_FIRST, *_LATER):
        chosen = [rule for rule in choose(signature) if rule.source in allowed]
        rules += chosen
        for rule in chosen if choose in _FIRST else ():
            signature.add(rule.formula)
    if WORDNET in assumed:
        signature.needed.update(atom.symbol for rule in rules for atom in rule.formula.atoms())
        rules += [rule for rule in wordnet.word_rules(signature) if rule.source in allowed]
    return rules
