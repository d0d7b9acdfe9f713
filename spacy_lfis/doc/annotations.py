"""Both components' results for one Doc, read once and joined, for the writers to share."""

from bisect import bisect_left, bisect_right
from functools import cached_property
from typing import Any, NamedTuple

from spacy.attrs import IDX, IS_PUNCT, IS_SPACE, LENGTH
from spacy.tokens import Doc, Span

from spacy_lfis.doc.corrections import Corrections
from spacy_lfis.doc.form import LogicalForm
from spacy_lfis.doc.form_storage import has_forms, read_forms
from spacy_lfis.doc.labels import NON_REFERENTIAL_KEY, SPANS_KEY
from spacy_lfis.doc.links import link_spans
from spacy_lfis.doc.marks import Extent, Mark
from spacy_lfis.doc.revision import read_mentions
from spacy_lfis.doc.status_storage import read_spans, span_of
from spacy_lfis.doc.turn_storage import TurnDetails, get_details

_LONGEST_CONTEXT = 200


class Sentence(NamedTuple):
    """Offsets leave out the whitespace at either end."""

    start_char: int
    end_char: int
    form: LogicalForm | None


class Annotations:
    """Either component may be missing. ``marks`` stand in for the Doc's own mentions."""

    def __init__(
        self, doc: Doc, spans_key: str = SPANS_KEY, marks: list[Mark] | None = None
    ) -> None:
        self.doc, self.spans_key = doc, spans_key
        if marks is not None:
            self.marks = marks

    @cached_property
    def text(self) -> str:
        return self.doc.text

    @cached_property
    def forms(self) -> list[LogicalForm]:
        return read_forms(self.doc) if has_forms(self.doc) else []

    @cached_property
    def tokens(self) -> tuple[list[int], list[int]]:
        """Where each token that is not whitespace starts, and where it ends."""
        table = self.doc.to_array([IDX, LENGTH, IS_SPACE]).reshape(-1, 3)
        table = table[table[:, 2] == 0]
        return table[:, 0].tolist(), (table[:, 0] + table[:, 1]).tolist()

    @cached_property
    def sentences(self) -> list[Sentence]:
        starts, ends = self.tokens
        extents: list[tuple[int, int, LogicalForm | None]]
        if self.forms:
            extents = [(form.start_char, form.end_char, form) for form in self.forms]
        else:
            extents = [(sent.start_char, sent.end_char, None) for sent in self.doc.sents]
        sentences = []
        for start, end, form in extents:
            first, after = bisect_left(starts, start), bisect_left(starts, end)
            start, end = (starts[first], ends[after - 1]) if first < after else (start, start)
            sentences.append(Sentence(start, end, form))
        return sentences

    @cached_property
    def _mentions(self) -> tuple[list[Mark], Corrections | None]:
        has_any = self.spans_key in self.doc.spans
        return read_mentions(self.doc, self.spans_key) if has_any else ([], None)

    @cached_property
    def marks(self) -> list[Mark]:
        return self._mentions[0]

    @property
    def is_corrected(self) -> bool:
        """Quicker to ask than ``corrections``, which reads the whole text."""
        return self._mentions[1] is not None

    @cached_property
    def corrections(self) -> Corrections:
        marks, corrections = self._mentions
        return corrections or Corrections.none(self.text, marks)

    @cached_property
    def spans(self) -> list[Span]:
        """One for each of ``marks``."""
        return [span_of(self.doc, mark.extent) for mark in self.marks]

    @cached_property
    def variables(self) -> list[tuple[int, str | None]]:
        """For each of ``marks``, its sentence and its variable there."""
        return [
            (link.sentence, link.variable) if link else (self.sentence_at(mark.start), None)
            for mark, link in zip(self.marks, link_spans(self.spans, self.forms), strict=True)
        ]

    @cached_property
    def non_referential(self) -> list[Extent]:
        """Less any that has since been given a status."""
        labelled = {mark.extent for mark in self.marks}
        extents = ((s.start_char, s.end_char) for s in read_spans(self.doc, NON_REFERENTIAL_KEY))
        return [extent for extent in extents if extent not in labelled]

    @cached_property
    def turns(self) -> list[Span]:
        return sorted(read_spans(self.doc, "turns"), key=lambda turn: turn.start)

    @cached_property
    def turn_details(self) -> dict[int | None, TurnDetails]:
        """By the turn's position. Words outside any turn have empty ones, under None."""
        return {None: TurnDetails(), **dict(enumerate(map(get_details, self.turns)))}

    @cached_property
    def _sentence_starts(self) -> list[int]:
        return [sentence.start_char for sentence in self.sentences]

    @cached_property
    def _turn_starts(self) -> list[int]:
        return [turn.start_char for turn in self.turns]

    @cached_property
    def _word_starts(self) -> list[int]:
        table = self.doc.to_array([IDX, IS_SPACE, IS_PUNCT]).reshape(-1, 3)
        return table[table[:, 1] + table[:, 2] == 0, 0].tolist()

    def count_words(self, start: int, end: int) -> int:
        """Tokens that are neither whitespace nor punctuation."""
        return bisect_left(self._word_starts, end) - bisect_left(self._word_starts, start)

    def context(self, start: int, end: int, words: int) -> tuple[str, str]:
        """That many words on either side, with single spaces."""
        starts = self._word_starts
        first, after = bisect_left(starts, start) - words, bisect_left(starts, end) + words
        left = max(starts[first] if first > 0 else 0, start - _LONGEST_CONTEXT)
        right = min(
            starts[after] if after < len(starts) else len(self.text), end + _LONGEST_CONTEXT
        )
        return " ".join(self.text[left:start].split()), " ".join(self.text[end:right].split())

    def sentence_at(self, char: int) -> int:
        return max(bisect_right(self._sentence_starts, char) - 1, 0)

    def turn_at(self, char: int) -> tuple[int | None, str | None]:
        """The turn's position and its speaker."""
        turn = bisect_right(self._turn_starts, char) - 1
        if turn < 0 or char >= self.turns[turn].end_char:
            return None, None
        return turn, self.turns[turn].label_ or None


def document_id(doc: Doc, position: int) -> Any:
    return doc.user_data.get("id", position)


def missing_component(caller: str, component: str) -> ValueError:
    return ValueError(
        f"{caller} needs a parsed Doc that {component} has annotated. Get one with nlp = "
        f"spacy_lfis.load(); doc = nlp(text). Your own pipeline needs nlp.add_pipe({component!r})."
    )
