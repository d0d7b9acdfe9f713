"""Repairs of common parser errors. Each gains on treebank text that it was not written for."""

from spacy.tokens import Doc

from spacy_lfis.syntax.parser_name import parser_name
from spacy_lfis.syntax.repairs.contradictions import CONTRADICTIONS
from spacy_lfis.syntax.repairs.heads import HEADS
from spacy_lfis.syntax.repairs.tags import TAGS
from spacy_lfis.syntax.rewrites import Rewrites

Repairs = tuple[Rewrites, ...]
"""Passes over a tree, in their order."""

ALL_REPAIRS: Repairs = (TAGS, CONTRADICTIONS, HEADS)
_SMALL_PARSERS = ("en_core_web_sm", "en_core_web_md", "en_core_web_lg")


def repairs_for(doc: Doc) -> Repairs:
    """All of them behind spaCy's CNN pipelines. Elsewhere most would spoil right trees."""
    return ALL_REPAIRS if parser_name(doc) in _SMALL_PARSERS else (CONTRADICTIONS,)
