"""What a word can be in a form. A kind is also the name of the rule that gives its predicate."""

SILENT = "silent"
NOUN = "noun"
PRONOUN = "pronoun"
COMPOUND = "compound"
VERB = "verb"
COORDINATION = "coordination"
ADJECTIVE = "adjective"
ADVERB = "adverb"
POSSESSIVE = "possessive"
GENITIVE = "genitive"
PREPOSITION = "preposition"
SUBORDINATOR = "subordinator"
INFINITIVE = "infinitive"
NOUN_CLAUSE = "noun_clause"
GAP = "gap"
"""A relative pronoun, written or not. It gives no predicate and stands for its noun."""

ENTITIES = frozenset([NOUN, PRONOUN, COMPOUND])
REFERENTS = ENTITIES | {VERB, GAP}
INTRODUCING = ENTITIES | {VERB, COORDINATION}
"""Kinds whose predicate introduces the variable that is its first argument."""
