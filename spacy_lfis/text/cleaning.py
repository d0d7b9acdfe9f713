"""Text as a parser likes it, with a way back to the original offsets."""

import re
import unicodedata
from collections.abc import Callable, Iterator

import numpy
from numpy.typing import NDArray

from spacy_lfis.text.hyphens import with_soft_hyphens

PIECE_CHARS = 10_000
"""A longer passage is cut at a sentence end: the parser's memory grows with what it is given."""
LONGEST_SENTENCE = 30_000

_STRAIGHT = str.maketrans("‘’“”\u2010\u2011", "''\"\"--")
_SPACE = r"\s\x00-\x1f\x7f-\x9f"


def _letters_of(run: str) -> str:
    return "".join(filter(str.isalpha, run[:200]))[:20] or "0"


_UNICODE_REWRITES: list[tuple[re.Pattern[str], Callable[[str], str]]] = [
    # Soft hyphens, zero-width characters, direction marks and byte-order marks.
    (re.compile("\xad[\r\n]*|[\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]+"), lambda _: ""),
    # Accents stored apart from their letters, and ligatures.
    (
        re.compile("[^\\W\\d][\u0300-\u036f]{1,4}|[\ufb00-\ufb04]"),
        lambda found: unicodedata.normalize("NFKC", found),
    ),
]
_REWRITES: list[tuple[re.Pattern[str], Callable[[str], str]]] = [
    # A terminal's colour codes.
    (re.compile(r"\x1b\[[0-9;]*m"), lambda _: ""),
    # Footnote marks, as in "food.[2]".
    (re.compile(r"(?:(?<=[a-z]{3})|(?<=[.,;:!?\")]))(?:\[\d{1,3}\])+(?!\w)"), lambda _: ""),
    # A line wrapped after a hyphen.
    (re.compile(r"(?<=\w-)[ \t]*+[\r\n]\s*+(?=\w)(?!(?:and|or)\s)"), lambda _: ""),
    (re.compile(rf"[{_SPACE}]{{2,}}|(?! )[{_SPACE}]"), lambda _: " "),
    (re.compile(r"^ | $"), lambda _: ""),
    # spaCy's tokenizer takes quadratic time on these two, so each becomes one token.
    (re.compile(r"(?:[^\w ]|_){20,}"), lambda _: "..."),
    (re.compile(r"(?<![^ ])[^ ]{200,}"), _letters_of),
]

_CUTS = (
    re.compile(r"(?s:.*)\b[a-z]{4,}[.!?][\"')]? (?=[\"'(]?[A-Z])"),  # Not after "Dr." or "etc."
    re.compile(r"(?s:.*)[.!?][\"')]? "),
)


class CleanText:
    """``text`` has single spaces, straight quotes and nothing invisible.

    >>> clean = CleanText("Hard\\r\\nwrapped")
    >>> clean.text, clean.original(numpy.array([5]), numpy.array([12]))
    ('Hard wrapped', (array([6]), array([13])))
    """

    def __init__(self, text: str) -> None:
        self._shifts: list[tuple[list[int], list[int], list[int]]] = []
        self.text = text = with_soft_hyphens(text)
        if not text.isascii():
            self.text = text.translate(_STRAIGHT)
            for pattern, replace in _UNICODE_REWRITES:
                self._rewrite(pattern, replace)
        for pattern, replace in _REWRITES:
            self._rewrite(pattern, replace)

    def _rewrite(self, pattern: re.Pattern[str], replace: Callable[[str], str]) -> None:
        # Each shift holds for the starts and the ends from these positions on. They differ after
        # a deletion, which belongs to neither of its neighbours.
        starts_from, ends_from, shifts = [], [], [0]

        def substitute(found: re.Match[str]) -> str:
            new = replace(found[0])
            if removed := len(found[0]) - len(new):
                shifts.append(shifts[-1] + removed)
                starts_from.append(found.end() - shifts[-1])
                ends_from.append(starts_from[-1] + (not new))
            return new

        self.text = pattern.sub(substitute, self.text)
        if starts_from:
            self._shifts.append((starts_from, ends_from, shifts))

    def original(self, starts: NDArray, ends: NDArray) -> tuple[NDArray, NDArray]:
        """Where stretches of the clean text lie in the text as given."""
        for starts_from, ends_from, shifts in reversed(self._shifts):
            starts = starts + numpy.take(shifts, numpy.searchsorted(starts_from, starts, "right"))
            ends = ends + numpy.take(shifts, numpy.searchsorted(ends_from, ends, "right"))
        return starts, ends

    def pieces(self) -> Iterator[tuple[int, str]]:
        """The clean text in parts of bounded length, each with its offset."""
        start = 0
        while start < len(self.text):
            end = self._end_of_piece(start)
            yield start, self.text[start:end].rstrip(" ")
            start = end

    def _end_of_piece(self, start: int) -> int:
        for size in (PIECE_CHARS, LONGEST_SENTENCE):
            if len(self.text) - start <= size:
                return len(self.text)
            for cut in _CUTS:
                if found := cut.match(self.text, start, start + size):
                    return found.end()
        return self.text.rindex(" ", start, start + PIECE_CHARS) + 1
