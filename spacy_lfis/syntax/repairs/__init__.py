"""Repairs of the slips that statistical parsers habitually make. A right tree is left as it is."""

from spacy_lfis.syntax.repairs.attachment import ATTACHMENT
from spacy_lfis.syntax.repairs.clauses import CLAUSES
from spacy_lfis.syntax.repairs.word_classes import WORD_CLASSES
from spacy_lfis.syntax.tree import Tree


def repair(tree: Tree) -> None:
    WORD_CLASSES.apply(tree)
    CLAUSES.apply(tree)
    ATTACHMENT.apply(tree)
    tree.sweep()
