"""Which words of a text may be meant in an unusual sense, according to the sense tagger."""

from functools import cache

import numpy as np
from spacy.tokens import Doc

from spacy_lfis.doc.form_storage import read_forms
from spacy_lfis.logic.senses import add_senses
from spacy_lfis.models.senses.candidates import Candidates
from spacy_lfis.models.senses.context import Contexts
from spacy_lfis.models.senses.model import Disambiguator, shipped_disambiguator

_DOUBT = 0.4


class _Wary(Disambiguator):
    """Chooses among the senses of another kind than the first, once they are fairly likely."""

    def choose_in(self, passage: Contexts, counts: np.ndarray) -> np.ndarray:
        candidates, files = Candidates(passage), self.inventory.files
        shares = candidates.softmax(
            self.ranker.predict(self.features.extract(passage, counts))[:, 0]
        )
        is_other = files[candidates.senses] != files[passage.first_sense][candidates.owners]
        return candidates.best(shares + is_other * (candidates.total(shares * is_other) >= _DOUBT))


@cache
def _tagger() -> _Wary:
    shipped = shipped_disambiguator()
    return _Wary(shipped.features, shipped.ranker)


def wary_senses(doc: Doc) -> dict[int, int]:
    """A sense number for each word, by the offset at which it starts."""
    forms = add_senses(doc, read_forms(doc), _tagger()) if doc.has_annotation("DEP") else []
    return {p.start_char: p.sense_number for f in forms for p in f.predicates if p.sense_number}
