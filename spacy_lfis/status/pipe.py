"""The ``information_status`` component."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from spacy.tokens import Doc

from spacy_lfis.status.annotations import Annotations
from spacy_lfis.status.baselines import apply_rules
from spacy_lfis.status.mentions import Mentions, find_heads
from spacy_lfis.status.non_referential import covers, find_non_referential
from spacy_lfis.status.phrases import find_phrases, from_spans
from spacy_lfis.status.words import Words
from spacy_lfis.syntax.requirements import require_parse


class InformationStatus:
    def __init__(self, vocab: Any, model: Any, name: str, **settings: Any) -> None:
        self.name = name
        self.spans_key = settings["spans_key"]
        self.mentions_key = settings["mentions_key"]

    def __call__(self, doc: Doc) -> Doc:
        require_parse(doc, "information_status")
        self.predict([doc]).write([doc], self.spans_key)
        return doc

    def predict(self, docs: Sequence[Doc]) -> Annotations:
        words = Words(docs)
        if self.mentions_key is None:
            others = find_non_referential(words)
            phrases = find_phrases(words)
            phrases = phrases[~covers(words, others, find_heads(words, phrases))]
            return Annotations(words, apply_rules(Mentions(words, phrases)), others)
        groups = [
            sorted(doc.spans[self.mentions_key], key=lambda s: (s.start, -s.end)) for doc in docs
        ]
        given = from_spans(words, groups)
        phrases = given.ordered()
        verdicts = apply_rules(Mentions(words, phrases))
        spans = [
            (n, (s.start, s.end, s.start_char, s.end_char)) for n, g in enumerate(groups) for s in g
        ]
        rows = np.searchsorted(phrases.keys, given.keys)
        supplied = [
            (verdicts[row], n, bounds) for row, (n, bounds) in zip(rows, spans, strict=True)
        ]
        return Annotations(words, verdicts, phrases[rows[:0]], supplied)
