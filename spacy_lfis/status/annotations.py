"""Verdicts on a batch of Docs, and how they are written to those Docs."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from spacy.tokens import Doc, Span

from spacy_lfis.doc.labels import NON_REFERENTIAL_KEY
from spacy_lfis.doc.marks import Mark, rounded
from spacy_lfis.doc.status_storage import write_marks
from spacy_lfis.status.mentions.phrases import Phrases
from spacy_lfis.status.mentions.verdicts import Verdict
from spacy_lfis.status.mentions.words import Words
from spacy_lfis.status.tuning import Vectors


class Place(NamedTuple):
    doc: int
    start: int
    end: int
    start_char: int
    end_char: int


@dataclass
class Annotations:
    words: Words
    verdicts: Sequence[Verdict]
    places: Sequence[Place]
    """Where each verdict goes. A span that the user supplied keeps its own edges."""
    non_referential: Sequence[Place] | None
    """None if the user supplied the mentions, so that none were looked for."""
    vectors: Sequence[Vectors] = ()
    """For each Doc, if the component is tuned."""

    def write(self, docs: Sequence[Doc], spans_key: str) -> None:
        marks: list[list[Mark]] = [[] for _ in docs]
        extents = {v: place[3:] for v, place in zip(self.verdicts, self.places, strict=True)}
        chains = self._number_chains()
        for v, place in zip(self.verdicts, self.places, strict=True):
            probabilities = v.probabilities and rounded(v.probabilities, v.label)
            mark = Mark(
                place.start_char,
                place.end_char,
                v.label,
                chain=chains[v.first or v],
                antecedents=tuple([extents.get(x) or self._characters(x) for x in v.antecedents]),
                subtype=v.subtype,
                relation=v.relation,
                confidence=max(probabilities) if probabilities else None,
                reason=v.reason,
                np_type=v.np_type,
                determiner=v.determiner,
                role=v.role,
                participant=v.participant,
                entity_type=v.entity_type,
                probabilities=probabilities,
                link_confidence=None if v.link_confidence is None else round(v.link_confidence, 3),
            )
            marks[place.doc].append(mark)
        set_apart: list[list[Span]] = [[] for _ in docs]
        for n, start, end, _, _ in self.non_referential or ():
            set_apart[n].append(Span(docs[n], start, end, NON_REFERENTIAL_KEY))
        for doc, its_marks, others in zip(docs, marks, set_apart, strict=True):
            write_marks(doc, its_marks, spans_key)
            if self.non_referential is not None or NON_REFERENTIAL_KEY not in doc.spans:
                doc.spans[NON_REFERENTIAL_KEY] = others

    def _characters(self, verdict: Verdict) -> tuple[int, int]:
        return int(self.words.start_char[verdict.start]), int(self.words.end_char[verdict.end - 1])

    def _number_chains(self) -> dict[Verdict, int]:
        """Name a chain by where its first head word starts: that stays unique in joined Docs."""
        start_char = self.words.start_char.tolist()
        chains: dict[Verdict, int] = {}
        taken = set()
        for verdict, place in zip(self.verdicts, self.places, strict=True):
            if verdict.first is None and verdict not in chains:
                number = start_char[verdict.head]
                while (place.doc, number) in taken:
                    number += 1
                taken.add((place.doc, number))
                chains[verdict] = number
        return chains


def locate(words: Words, phrases: Phrases) -> list[Place]:
    start, last = phrases.start, phrases.end - 1
    columns = (
        words.doc[start],
        words.token[start],
        words.token[last] + 1,
        words.start_char[start],
        words.end_char[last],
    )
    return list(map(Place, *(column.tolist() for column in columns)))
