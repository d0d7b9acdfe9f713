"""Words as the encoder reads them: a few word pieces each, and a shape."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

SHAPES = MARKER, LOWER, TITLE, UPPER, OTHER, CLITIC, INNER = range(7)
MOST_PIECES = 5
"""A longer word, such as a URL, keeps its first pieces and its last."""

_LONGEST_WORD = 40
_PLAIN = str.maketrans("‘’“”`\u2010\u2011", "''\"\"'--")
_ONE_PIECE = {
    "n't": "not",
    "'m": "am",
    "'re": "are",
    "'ve": "have",
    "'ll": "will",
    "'s": "s",
    "'d": "d",
    "''": '"',
    "--": "—",
    "...": "…",
}
# Pronouns as transcripts and dialogue spell them.
_RESPELLED = {
    "'em": "them",
    "'im": "him",
    "'er": "her",
    "miself": "myself",
    "meself": "myself",
    "yerself": "yourself",
    "hisself": "himself",
    "theirselves": "themselves",
}


class Word(NamedTuple):
    pieces: tuple[int, ...]
    shape: int


class Inputs(NamedTuple):
    """One window. ``firsts`` and ``lasts`` say where each word lies among the pieces."""

    pieces: NDArray[np.int64]
    shapes: NDArray[np.int64]
    firsts: NDArray[np.int64]
    lasts: NDArray[np.int64]


class Markers(NamedTuple):
    """The numbers of the pieces that stand for no text."""

    start: int
    separator: int
    unknown: int


class WordPieces:
    """Splits each word alone, so that its pieces do not depend on the spaces around it."""

    def __init__(self, tokenizer: Tokenizer, markers: Markers) -> None:
        self.tokenizer, self.markers = tokenizer, markers
        self.word = lru_cache(maxsize=50_000)(self._word)

    def words(self, texts: Sequence[str]) -> list[Word]:
        words = list(map(self.word, texts))
        for i in (i for i, text in enumerate(texts[:-1]) if text in ("mi", "Mi")):
            # After a number it is miles, and before a noun it is "my".
            if texts[i + 1].islower() and not (i and texts[i - 1][-1:].isdigit()):
                words[i] = self.word(texts[i][0] + "y")
        return words

    def inputs(self, words: Sequence[Word], marked: Sequence[bool]) -> Inputs:
        """A separator goes before each ``marked`` word, which is known to start a sentence."""
        start, separator, _ = self.markers
        pieces, shapes, firsts, lasts = [start], [MARKER], list[int](), list[int]()
        for word, is_marked in zip(words, marked, strict=True):
            if is_marked and firsts:
                pieces.append(separator)
                shapes.append(MARKER)
            firsts.append(len(pieces))
            pieces += word.pieces
            shapes += [word.shape, *[INNER] * (len(word.pieces) - 1)]
            lasts.append(len(pieces) - 1)
        columns = ([*pieces, separator], [*shapes, MARKER], firsts, lasts)
        return Inputs(*(np.array(column, np.int64) for column in columns))

    def _word(self, text: str) -> Word:
        text = text[:_LONGEST_WORD].translate(_PLAIN)
        text = _RESPELLED.get(text, text)
        shape = _shape(text)
        if piece := _ONE_PIECE.get(text.lower()):
            text, shape = piece, CLITIC if piece.isalpha() else OTHER
        pieces = self._split(text)
        if shape == UPPER and len(pieces) > 1:  # A cased vocabulary has few words in capitals.
            pieces = min(pieces, self._split(text.lower()), self._split(text.title()), key=len)
        *opening, last = pieces or [self.markers.unknown]
        return Word((*opening[: MOST_PIECES - 1], last), shape)

    def _split(self, text: str) -> list[int]:
        return self.tokenizer.encode(text, add_special_tokens=False).ids


def _shape(text: str) -> int:
    if text.isupper() and len(text) > 1:
        return UPPER
    if text[:1].isupper():
        return TITLE
    return LOWER if text[:1].islower() else OTHER
