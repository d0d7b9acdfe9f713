"""All the axioms that one problem calls for."""

from collections.abc import Collection, Iterable, Sequence

from spacy_lfis.entailment.axioms import (
    amounts,
    comparisons,
    compounds,
    derivations,
    groups,
    names,
    parses,
    prepositions,
    times,
    wordings,
)
from spacy_lfis.entailment.axioms.rules import WORDNET, Rule, Signature
from spacy_lfis.entailment.axioms.user import WordRule, user_rules
from spacy_lfis.entailment.axioms.words import Words
from spacy_lfis.entailment.scope.phrases import Phrase
from spacy_lfis.entailment.statements import Statement


def select_rules(
    premises: Sequence[Statement],
    claims: Sequence[Statement],
    word_rules: Sequence[WordRule],
    cast: dict[Phrase, str],
    is_scene: bool,
    without: Collection[str],
) -> tuple[Words, list[Rule]]:
    statements = [*premises, *claims]
    signature = Signature(statement.formula for statement in statements)
    known = Words(signature, [word for s in statements for word in s.form.predicates], is_scene)
    phrases = list(dict.fromkeys(phrase for s in statements for phrase in s.phrases()))
    clauses = [c for s in premises for c in s.sentence.clauses.values() if not c.members]
    rules = list(user_rules(word_rules, signature))

    def add_with_symbols(chosen: Iterable[Rule]) -> None:
        """These bring new symbols, of which the later rules must speak too."""
        for rule in [rule for rule in chosen if rule.source not in without]:
            rules.append(rule)
            signature.add(rule.formula)

    add_with_symbols(comparisons.comparison_rules(signature))
    add_with_symbols(compounds.collocation_rules(signature))
    add_with_symbols(compounds.compound_rules(signature))
    add_with_symbols(groups.whole_rules(signature, premises, cast))
    add_with_symbols(amounts.margin_rules(signature))
    rules += compounds.phrasal_rules(signature)
    rules += prepositions.preposition_rules(signature, is_scene)
    rules += prepositions.possession_rules(signature, phrases)
    rules += prepositions.attachment_rules(signature, is_scene)
    rules += groups.group_rules(signature)
    rules += derivations.participle_rules(signature)
    rules += derivations.quality_rules(signature)
    rules += derivations.covering_rules(signature)
    rules += derivations.called_rules(signature)
    if WORDNET not in without:
        rules += known.rules()
        rules += derivations.event_noun_rules(known, clauses, cast)
        rules += derivations.light_verb_rules(known, signature)
        rules += derivations.verb_noun_rules(known, signature)
    rules += amounts.amount_rules(signature)
    rules += times.date_rules(signature, phrases)
    rules += times.calendar_rules(signature, phrases)
    rules += times.order_rules(signature, clauses)
    rules += times.sequence_rules(signature, premises)
    rules += times.duration_rules(signature)
    rules += names.name_rules(signature, phrases)
    rules += names.mistagged_rules(signature, statements)
    terms = {p: cast[p] for statement in premises for p in statement.phrases() if p in cast}
    rules += names.generic_rules(signature, terms)
    rules += wordings.wording_rules(premises, claims)
    rules += parses.parse_rules(premises, claims)
    return known, [rule for rule in rules if rule.source not in without]
