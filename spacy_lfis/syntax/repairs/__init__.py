"""Repairs of the slips that spaCy's small parsers habitually make. They would spoil right trees."""

from spacy.tokens import Doc

from spacy_lfis.syntax.repairs.attachment import ATTACHMENT
from spacy_lfis.syntax.repairs.boundaries import BOUNDARIES
from spacy_lfis.syntax.repairs.clauses import CLAUSES
from spacy_lfis.syntax.repairs.hidden_verbs import HIDDEN_VERBS
from spacy_lfis.syntax.repairs.objects import OBJECTS
from spacy_lfis.syntax.repairs.word_classes import WORD_CLASSES
from spacy_lfis.syntax.tree import Tree

_TAGS = HIDDEN_VERBS + WORD_CLASSES
_LINKS = BOUNDARIES + OBJECTS + CLAUSES + ATTACHMENT
_CNN_WIDTH = 96


def needs_repairs(doc: Doc) -> bool:
    """Whether one of spaCy's CNN pipelines (``sm``, ``md``, ``lg``) parsed the Doc.

    They leave their token vectors on it, which no treebank reader or other parser does. So the
    answer follows the Doc, whichever pipeline it is passed through afterwards.
    """
    return doc.tensor.shape[1:] == (_CNN_WIDTH,)


def repair(tree: Tree) -> None:
    _TAGS.apply(tree)
    _LINKS.apply(tree)
