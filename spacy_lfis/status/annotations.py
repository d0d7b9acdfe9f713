"""Verdicts on a batch of Docs, and how they are written to those Docs."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from spacy.tokens import Doc, Span

from spacy_lfis.doc.labels import NEW, NON_REFERENTIAL_KEY, SPLIT_HOLDER, Verdict
from spacy_lfis.doc.status_storage import (
    FORMAT_VERSION,
    Record,
    clear_records,
    note_tokens,
    put_record,
)
from spacy_lfis.status.mentions.phrases import Phrases
from spacy_lfis.status.mentions.words import Words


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

    def write(self, docs: Sequence[Doc], spans_key: str) -> None:
        groups: list[list[Span]] = [[] for _ in docs]
        for doc in docs:
            clear_records(doc, spans_key)
            note_tokens(doc)
        characters = {id(v): place[3:] for v, place in zip(self.verdicts, self.places, strict=True)}
        chains = self._number_chains()
        splits = []
        for verdict, (n, start, end, origin, limit) in zip(self.verdicts, self.places, strict=True):
            groups[n].append(Span(docs[n], start, end, verdict.label, span_id=spans_key))
            links = [
                offset
                for link in verdict.antecedents
                for offset in characters.get(id(link)) or self._characters(link)
            ]
            chain = chains[id(verdict.first or verdict)]
            record = Record(
                FORMAT_VERSION,
                spans_key,
                verdict.label,
                verdict.subtype,
                None if verdict.confidence is None else round(min(verdict.confidence, 1.0), 3),
                chain - origin,
                verdict.reason,
                verdict.np_type,
                verdict.determiner,
                verdict.role,
                tuple([offset - origin for offset in links]),
                verdict.relation,
                verdict.participant,
                entity_type=verdict.entity_type,
            )
            put_record(docs[n], origin, limit, record)
            if len(links) > 2:
                splits.append((docs[n], min(links), max(links), chain))
        # The stretch that holds split antecedents is no NP, but it does start their chain.
        for doc, origin, limit, chain in splits:
            form = (SPLIT_HOLDER, "other", "bare", "other")
            record = Record(FORMAT_VERSION, spans_key, NEW, None, None, chain - origin, *form, ())
            put_record(doc, origin, limit, record)

        set_apart: list[list[Span]] = [[] for _ in docs]
        for n, start, end, _, _ in self.non_referential or ():
            set_apart[n].append(Span(docs[n], start, end, NON_REFERENTIAL_KEY))
        for doc, group, others in zip(docs, groups, set_apart, strict=True):
            doc.spans[spans_key] = group
            if self.non_referential is not None or NON_REFERENTIAL_KEY not in doc.spans:
                doc.spans[NON_REFERENTIAL_KEY] = others

    def _characters(self, verdict: Verdict) -> tuple[int, int]:
        return int(self.words.start_char[verdict.start]), int(self.words.end_char[verdict.end - 1])

    def _number_chains(self) -> dict[int, int]:
        """Name a chain by where its first head word starts: that stays unique in joined Docs."""
        start_char = self.words.start_char.tolist()
        chains: dict[int, int] = {}
        taken = set()
        for verdict, place in zip(self.verdicts, self.places, strict=True):
            if verdict.first is None and id(verdict) not in chains:
                number = start_char[verdict.head]
                while (place.doc, number) in taken:
                    number += 1
                taken.add((place.doc, number))
                chains[id(verdict)] = number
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
