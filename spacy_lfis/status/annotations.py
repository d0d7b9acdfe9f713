"""What the component predicts for a batch of Docs, and how that is written to them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from spacy.tokens import Doc, Span

from spacy_lfis.doc.labels import NON_REFERENTIAL_KEY
from spacy_lfis.doc.marks import Mark
from spacy_lfis.doc.status_storage import write_marks
from spacy_lfis.status.mentions.phrases import Phrases
from spacy_lfis.status.mentions.words import Words
from spacy_lfis.status.tuning import Vectors

T = TypeVar("T")


@dataclass
class Annotations:
    """Each field has an entry for each Doc."""

    marks: Sequence[Sequence[Mark]]
    non_referential: Sequence[Sequence[tuple[int, int]]] = ()
    """Starts and ends in tokens. Empty if the user supplied the mentions."""
    vectors: Sequence[Vectors] = ()
    """Empty unless the component is tuned."""

    def write(self, docs: Sequence[Doc], spans_key: str) -> None:
        for doc, marks in zip(docs, self.marks, strict=True):
            write_marks(doc, marks, spans_key)
            doc.spans.setdefault(NON_REFERENTIAL_KEY, [])
        for doc, places in zip(docs, self.non_referential, strict=False):
            doc.spans[NON_REFERENTIAL_KEY] = [Span(doc, *at, NON_REFERENTIAL_KEY) for at in places]


def by_doc(words: Words, phrases: Phrases, values: Iterable[T]) -> list[list[T]]:
    """From a value for each phrase, a list for each Doc."""
    lists: list[list[T]] = [[] for _ in words.docs]
    for doc, value in zip(words.doc[phrases.start].tolist(), values, strict=True):
        lists[doc].append(value)
    return lists


def token_places(words: Words, phrases: Phrases) -> list[list[tuple[int, int]]]:
    starts, ends = words.token[phrases.start], words.token[phrases.end - 1] + 1
    return by_doc(words, phrases, zip(starts.tolist(), ends.tolist(), strict=True))


def with_edges_of(spans: Sequence[Span], marks: Sequence[Mark]) -> list[Mark]:
    """A span that the user supplied keeps its own edges, even if they take in whitespace."""
    own = {m.extent: (s.start_char, s.end_char) for m, s in zip(marks, spans, strict=True)}
    return [
        replace(
            mark,
            start=span.start_char,
            end=span.end_char,
            antecedents=tuple(own.get(extent, extent) for extent in mark.antecedents),
        )
        for mark, span in zip(marks, spans, strict=True)
    ]
