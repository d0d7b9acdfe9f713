"""Rewrites of right trees, where the notation sees a construction otherwise than the parser."""

from spacy_lfis.logic.constructions.auxiliaries import AUXILIARY_GROUPS
from spacy_lfis.logic.constructions.clauses import CLAUSES
from spacy_lfis.logic.constructions.infinitives import INFINITIVES
from spacy_lfis.logic.constructions.nouns import NOUNS
from spacy_lfis.syntax.tree import Tree

_PHRASES = INFINITIVES + CLAUSES + NOUNS


def apply_constructions(tree: Tree) -> None:
    AUXILIARY_GROUPS.apply(tree)
    _PHRASES.apply(tree)
