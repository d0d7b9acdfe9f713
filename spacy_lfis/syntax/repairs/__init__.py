"""Repairs of the slips that parsers habitually make. They would spoil right trees."""

from spacy.tokens import Doc

from spacy_lfis.syntax.repairs import (
    attachment,
    clauses,
    doubles,
    hidden_verbs,
    objects,
    word_classes,
)
from spacy_lfis.syntax.repairs.boundaries import BOUNDARIES
from spacy_lfis.syntax.repairs.mismatches import MISMATCHES
from spacy_lfis.syntax.repairs.subjects import LOST_SUBJECTS
from spacy_lfis.syntax.rewrites import Rewrites

Repairs = tuple[Rewrites, ...]
"""Passes over a tree, in their order."""

ALL_REPAIRS: Repairs = (
    hidden_verbs.HIDDEN_VERBS + word_classes.WORD_CLASSES,
    MISMATCHES + doubles.DOUBLES,
    BOUNDARIES + LOST_SUBJECTS + objects.OBJECTS + clauses.CLAUSES + attachment.ATTACHMENT,
)
# On the dev sets, these do our own parser's trees harm, or no clear good.
_FOR_SMALL_PARSERS_ONLY = {
    hidden_verbs.clause_with_no_verb,
    hidden_verbs.verb_by_its_place,
    hidden_verbs.noun_in_a_list,
    word_classes.past_tense,
    doubles.two_objects,
    clauses.participle_of_the_verb,
    clauses.partner_of_a_noun,
    attachment.time_of_the_verb,
}
_BY_WIDTH: dict[tuple[int, ...], Repairs] = {
    (96,): ALL_REPAIRS,
    (384,): tuple(rewrites.without(_FOR_SMALL_PARSERS_ONLY) for rewrites in ALL_REPAIRS),
}


def repairs_for(doc: Doc) -> Repairs:
    """Those that the Doc's parser needs, which is known by the width of the tensor that it left.

    That is 96 for spaCy's CNN pipelines (``sm``, ``md``, ``lg``) and 384 for ``lfis_parser``. A
    treebank's reader leaves none, so its trees are safe in whichever pipeline they pass through.
    """
    return _BY_WIDTH.get(doc.tensor.shape[1:], ())
