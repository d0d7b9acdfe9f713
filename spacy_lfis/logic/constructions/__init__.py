"""Rewrites of right trees, where the notation sees a construction otherwise than the parser."""

from spacy_lfis.logic.constructions.clauses import CLAUSES
from spacy_lfis.logic.constructions.infinitives import INFINITIVES
from spacy_lfis.logic.constructions.nouns import NOUNS

CONSTRUCTIONS = INFINITIVES + CLAUSES + NOUNS
