"""Who says each word, and to whom."""

import numpy as np

from spacy_lfis.doc.status_storage import read_spans
from spacy_lfis.status.mentions.arrays import Array
from spacy_lfis.status.mentions.words import TURNS_KEY, Words

WRITER, READER = 1, 2
"""Stand in for speaker and hearer wherever no turn names them."""

# A quotation mark that is never closed must not swallow the rest of the text.
LONGEST_QUOTATION = 150


class Speakers:
    """Per word: ``speaker`` and ``hearer`` (numbered per Doc), ``turn`` and ``quotation``."""

    def __init__(self, words: Words) -> None:
        self.speaker = np.full(len(words), WRITER)
        self.hearer = np.full(len(words), READER)
        self.parties = np.zeros(len(words), dtype=np.intp)
        """How many speakers the word's Doc has."""
        self.names: dict[tuple[int, int], str] = {}
        """The turns' labels, by Doc and speaker."""
        for n, doc in enumerate(words.docs):
            if spans := [turn for turn in read_spans(doc, TURNS_KEY) if turn.label]:
                self._read_turns(words, n, sorted((s.start, s.end, s.label_) for s in spans))
        self.turn = np.cumsum(np.diff(self.speaker, prepend=0) != 0)
        self.quotation = _quotations(words)
        """One more than the row of the opening mark, or 0 outside quotation marks."""

    def _read_turns(self, words: Words, doc: int, turns: list[tuple[int, int, str]]) -> None:
        numbers: dict[str, int] = {}
        speakers = [numbers.setdefault(name, READER + 1 + len(numbers)) for _, _, name in turns]
        self.names |= {(doc, number): name for name, number in numbers.items()}
        bounds = words.rows_of(doc, np.array([turn[:2] for turn in turns])).tolist()
        # A speaker answers the last one who spoke, and the first addresses the second.
        hearer = READER + 2 if len(numbers) > 1 else READER
        previous = speakers[0]
        for speaker, (start, end) in zip(speakers, bounds, strict=True):
            if speaker != previous:
                hearer, previous = previous, speaker
            self.speaker[start:end], self.hearer[start:end] = speaker, hearer
        self.parties[words.doc_starts[doc] : words.doc_starts[doc + 1]] = len(numbers)


def _quotations(words: Words) -> Array:
    row = words.row
    touches_last = (words.start_char == words.end_char[words.before]) & (words.before < row)
    touches_next = (words.end_char == words.start_char[words.after]) & (words.after > row)
    is_straight = words.text.among('"')
    leans_right = np.where(touches_last != touches_next, touches_next, words.tagged("``"))
    opens = words.text.among("“ `` «") | (is_straight & leans_right)
    is_mark = opens | is_straight | words.text.among("” '' »")
    last_mark = np.maximum.accumulate(np.where(is_mark, row, -1))
    inside = (last_mark >= words.doc_starts[words.doc]) & opens[last_mark]
    return np.where(inside & (row - last_mark < LONGEST_QUOTATION), last_mark + 1, 0)
