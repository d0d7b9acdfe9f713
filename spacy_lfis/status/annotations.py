"""Verdicts on a batch of Docs, and how they are written to those Docs."""

from collections.abc import Sequence
from dataclasses import dataclass

from spacy.tokens import Doc, Span, SpanGroup

from spacy_lfis.status.labels import NON_REFERENTIAL_KEY, Verdict
from spacy_lfis.status.phrases import Phrases
from spacy_lfis.status.storage import FORMAT_VERSION, clear_records, put_record
from spacy_lfis.status.words import Words

Bounds = tuple[int, int, int, int]
"""First token, end token, first character, end character."""


@dataclass
class Annotations:
    words: Words
    verdicts: list[Verdict]
    non_referential: Phrases
    supplied: Sequence[tuple[Verdict, int, Bounds]] | None = None
    """For each span that the user gave: its verdict, its Doc's number and its own edges."""

    def write(self, docs: Sequence[Doc], spans_key: str) -> None:
        words = self.words
        doc_of, token = words.doc.tolist(), words.token.tolist()
        start_char, end_char = words.start_char.tolist(), words.end_char.tolist()
        placed = [
            (
                v,
                doc_of[v.start],
                (token[v.start], token[v.end - 1] + 1, start_char[v.start], end_char[v.end - 1]),
            )
            for v in self.verdicts
            if self.supplied is None or not v.is_listed
        ]
        placed += self.supplied or ()
        characters = {id(verdict): bounds[2:] for verdict, _, bounds in placed}
        chains = _number_chains(self.verdicts, doc_of, start_char)

        for doc in docs:
            clear_records(doc, spans_key)
        groups: list[list[Span]] = [[] for _ in docs]
        for verdict, n, (start, end, origin, limit) in placed:
            if verdict.is_listed:
                groups[n].append(Span(docs[n], start, end, verdict.label, span_id=spans_key))
            elif not verdict.antecedents:
                continue
            links = [at - origin for link in verdict.antecedents for at in characters[id(link)]]
            record = (
                FORMAT_VERSION, spans_key, verdict.label, verdict.subtype, verdict.confidence,
                chains[id(verdict.first or verdict)] - origin, verdict.reason, verdict.np_type,
                verdict.determiner, verdict.role, tuple(links),
            )  # fmt: skip
            put_record(docs[n], origin, limit, record)

        set_apart: list[list[Span]] = [[] for _ in docs]
        for start, end in zip(self.non_referential.start, self.non_referential.end, strict=True):
            n = doc_of[start]
            set_apart[n].append(
                Span(docs[n], token[start], token[end - 1] + 1, NON_REFERENTIAL_KEY)
            )
        for doc, group, others in zip(docs, groups, set_apart, strict=True):
            doc.spans[spans_key] = SpanGroup(doc, name=spans_key, spans=group)
            if self.supplied is None or NON_REFERENTIAL_KEY not in doc.spans:
                doc.spans[NON_REFERENTIAL_KEY] = others


def _number_chains(
    verdicts: Sequence[Verdict], doc_of: list[int], start_char: list[int]
) -> dict[int, int]:
    """Name a chain by where its first head word starts, which stays unique when Docs are joined."""
    chains = {}
    taken = set()
    for verdict in verdicts:
        if verdict.first is None:
            doc, number = doc_of[verdict.head], start_char[verdict.head]
            while (doc, number) in taken:
                number += 1
            taken.add((doc, number))
            chains[id(verdict)] = number
    return chains
