"""How likely each sense of each word of a text is, according to the sense tagger."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from spacy.tokens import Doc

from spacy_lfis.doc.form_storage import read_forms
from spacy_lfis.logic.senses import add_senses
from spacy_lfis.models.senses.candidates import Candidates
from spacy_lfis.models.senses.context import SentenceTargets, read_contexts
from spacy_lfis.models.senses.model import Disambiguator, shipped_disambiguator

Chances = dict[int, list[float]]
"""By the offset at which an ambiguous word starts, its senses' probabilities in WordNet's order."""


@dataclass(frozen=True)
class _Recorder(Disambiguator):
    chances: Chances = field(default_factory=dict)

    def choose(self, passage: Sequence[SentenceTargets]) -> list[int]:
        starts = [one.nodes[target.first].start for one in passage for target in one.targets]
        if starts:
            contexts = read_contexts(passage, self.features.vectors)
            scores = self.ranker.predict(self.features.extract(contexts, self.inventory.counts))
            candidates = Candidates(contexts)
            rows = np.split(candidates.softmax(scores[:, 0]), candidates.starts[1:])
            self.chances.update(zip(starts, (row.tolist() for row in rows), strict=True))
        return []


def sense_chances(doc: Doc) -> Chances:
    shipped = shipped_disambiguator()
    recorder = _Recorder(shipped.features, shipped.ranker)
    if doc.has_annotation("DEP"):
        add_senses(doc, read_forms(doc), recorder)
    return recorder.chances
