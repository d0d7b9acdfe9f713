"""Rewrites of correct trees, where the notation analyses a construction unlike treebanks."""

from spacy_lfis.logic.constructions.auxiliaries import AUXILIARY_GROUPS
from spacy_lfis.logic.constructions.clauses import CLAUSES
from spacy_lfis.logic.constructions.complements import COMPLEMENT_CLAUSES
from spacy_lfis.logic.constructions.ellipsis import ELLIPSIS
from spacy_lfis.logic.constructions.infinitives import INFINITIVES
from spacy_lfis.logic.constructions.modifiers import MODIFIERS
from spacy_lfis.logic.constructions.nouns import NOUNS
from spacy_lfis.logic.constructions.numbers import DATES, NUMBERS
from spacy_lfis.logic.constructions.participles import PARTICIPLES
from spacy_lfis.logic.constructions.roles import ROLES
from spacy_lfis.logic.constructions.word_classes import WORD_CLASSES
from spacy_lfis.syntax.tree import Tree

# Each pass relies on the shapes that the earlier ones leave.
_PASSES = (
    AUXILIARY_GROUPS + WORD_CLASSES + ELLIPSIS + DATES,
    ROLES + PARTICIPLES,
    COMPLEMENT_CLAUSES + MODIFIERS,
    INFINITIVES + CLAUSES + NOUNS + NUMBERS,
)


def apply_constructions(tree: Tree) -> None:
    """Rewrite the tree in place. *Has to go*, for example, becomes *go* with a modal."""
    for rewrites in _PASSES:
        rewrites.apply(tree)
