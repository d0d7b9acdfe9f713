"""Words as the encoder reads them: a few lower-case word pieces each, and a shape."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

SHAPES = MARKER, LOWER, TITLE, UPPER, OTHER, CLITIC, INNER = range(7)
MOST_PIECES = 5
"""A longer word, such as a URL, keeps its first pieces and its last."""

_LONGEST_WORD = 40
_PARTS = re.compile(r"[^\W_]+|\S")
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


class WordPieces:
    """BERT's uncased vocabulary, matched longest piece first."""

    def __init__(self, vocabulary: Sequence[str]) -> None:
        self.ids = {piece: number for number, piece in enumerate(vocabulary)}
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
        separator = self.ids["[SEP]"]
        pieces, shapes, firsts, lasts = [self.ids["[CLS]"]], [MARKER], list[int](), list[int]()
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
        if text.isascii() and text.isalpha() and text not in _RESPELLED:
            if whole := self.ids.get(text.lower()):
                return Word((whole,), _shape(text))
        text = text[:_LONGEST_WORD].translate(_PLAIN)
        text = _RESPELLED.get(text, text)
        if piece := _ONE_PIECE.get(text.lower()):
            return Word((self.ids[piece],), CLITIC if piece.isalpha() else OTHER)
        decomposed = unicodedata.normalize("NFKD", text.lower())
        bare = "".join(c for c in decomposed if unicodedata.category(c) not in ("Mn", "Cf"))
        pieces = [piece for part in _PARTS.findall(bare) for piece in self._split(part)]
        *opening, last = pieces or [self.ids["[UNK]"]]
        return Word((*opening[: MOST_PIECES - 1], last), _shape(text))

    def _split(self, part: str) -> Iterator[int]:
        prefix = ""
        while part:
            size = next((n for n in range(len(part), 0, -1) if prefix + part[:n] in self.ids), 0)
            yield self.ids[prefix + part[:size] if size else "[UNK]"]
            part, prefix = part[size:] if size else "", "##"


def _shape(text: str) -> int:
    if text.isupper() and len(text) > 1:
        return UPPER
    if text[:1].isupper():
        return TITLE
    return LOWER if text[:1].islower() else OTHER
