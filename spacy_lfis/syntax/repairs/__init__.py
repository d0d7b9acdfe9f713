"""Repairs of the slips that statistical parsers habitually make, found by kind on training text."""

from spacy_lfis.syntax.repairs.attachment import ATTACHMENT
from spacy_lfis.syntax.repairs.clauses import CLAUSES
from spacy_lfis.syntax.repairs.hidden_verbs import HIDDEN_VERBS
from spacy_lfis.syntax.repairs.objects import OBJECTS
from spacy_lfis.syntax.repairs.word_classes import WORD_CLASSES
from spacy_lfis.syntax.tree import Tree

_TAGS = HIDDEN_VERBS + WORD_CLASSES
_LINKS = OBJECTS + CLAUSES + ATTACHMENT


def repair(tree: Tree) -> None:
    _TAGS.apply(tree)
    _LINKS.apply(tree)
