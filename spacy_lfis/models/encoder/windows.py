"""Parses any number of words in linear time, a window of whole sentences at a time."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_lfis.models.encoder.encoder import Encoder, Reading
from spacy_lfis.models.encoder.spacing import CLOSING, OPENING, sentence_bounds, with_quoted_starts
from spacy_lfis.models.encoder.trees import best_tree

LONGEST_SENTENCE_PIECES = 320


class Parse(NamedTuple):
    """For each word: numbers of the encoder's tags and labels, and its head among the words."""

    tags: NDArray
    heads: NDArray
    labels: NDArray


def parse(
    encoder: Encoder,
    texts: Sequence[str],
    given: NDArray,
    sides: NDArray,
    tensor: NDArray,
    rows: NDArray,
) -> Parse:
    """``given`` is spaCy's ``SENT_START``: 1 starts a sentence, -1 does not, and 0 is open.

    ``sides`` come from ``find_sides``. The words' vectors go to these ``rows`` of ``tensor``, which
    is too large to copy.
    """
    given = with_quoted_starts(texts, given, sides)
    tags, heads, labels = np.zeros((3, len(texts)), np.int64)
    root = 0
    for start, reading, bounds in _windows(encoder, texts, given, sides):
        done = slice(start, start + bounds[-1])
        tags[done], heads[done], labels[done] = _decode(encoder, reading, bounds)
        tensor[rows[done]] = reading.vectors[: bounds[-1]]
        heads[done] += start
        roots = start + np.flatnonzero(heads[done] == np.arange(start, done.stop))
        if start and given[start] == -1:  # A given sentence that no window can hold.
            heads[roots[0]], labels[roots[0]] = root, encoder.labels.index("dep")
            roots[0] = root
        root = roots[-1]
    _turn_quotes(encoder, tags, sides)
    return Parse(tags, heads, labels)


def encode(encoder: Encoder, texts: Sequence[str], given: NDArray) -> NDArray:
    """The vectors alone, for words that another parser has parsed."""
    vectors = np.zeros((len(texts), encoder.width), np.float16)
    for start, reading, bounds in _windows(encoder, texts, given, np.zeros_like(given)):
        vectors[start : start + bounds[-1]] = reading.vectors[: bounds[-1]]
    return vectors


def _windows(
    encoder: Encoder, texts: Sequence[str], given: NDArray, sides: NDArray
) -> Iterator[tuple[int, Reading, list[int]]]:
    """Each window's first word, its reading, and the bounds of the sentences that it settles."""
    words = encoder.pieces.words(texts)
    marked = (given == 1).tolist()
    sizes = (len(word.pieces) + mark for word, mark in zip(words, marked, strict=True))
    offsets = list(accumulate(sizes, initial=0))
    cuts = [0, *(i for i in range(1, len(texts)) if _is_sure_start(texts, given, i)), len(texts)]
    start = 0
    while start < len(words):
        end, is_cut_short = _window_end(offsets, cuts, start, encoder.window)
        reading = encoder.read(encoder.pieces.inputs(words[start:end], marked[start:end]))
        bounds = sentence_bounds(reading.starts[:, 0], given[start:end], sides[start:end])
        # The next window reads the last sentence whole, if that still gets us well ahead.
        if is_cut_short and bounds[-2] > bounds[-1] // 4:
            bounds.pop()
        yield start, reading, bounds
        start += bounds[-1]


def _is_sure_start(texts: Sequence[str], given: NDArray, i: int) -> bool:
    """A capital after a lone full stop, which no initial or short abbreviation stands before."""
    if given[i]:
        return bool(given[i] == 1)
    before = texts[i - 2] if i > 1 else ""
    return (
        texts[i - 1] in (".", "?") and texts[i].istitle() and len(before) > 3 and before.islower()
    )


def _window_end(offsets: list[int], cuts: list[int], start: int, window: int) -> tuple[int, bool]:
    """Where the window ends, and whether that may be inside a sentence."""
    usual, furthest = (
        bisect_right(offsets, offsets[start] + size) - 1
        for size in (window, LONGEST_SENTENCE_PIECES)
    )
    cut = cuts[max(bisect_right(cuts, usual) - 1, bisect_right(cuts, start))]
    return min(cut, furthest), cut > furthest


def _turn_quotes(encoder: Encoder, tags: NDArray, sides: NDArray) -> None:
    penn = np.array([tag for tag, _, _ in encoder.tags])
    for side, wrong, right in ((OPENING, "''", "``"), (CLOSING, "``", "''")):
        tags[(penn == wrong)[tags] & (sides == side)] = (penn == right).argmax()


def _decode(encoder: Encoder, reading: Reading, bounds: list[int]) -> Parse:
    heads = np.arange(len(reading.tags))
    for start, end in pairwise(bounds):
        heads[start:end] = start + best_tree(encoder.arc_scores(reading, start, end))
    root = encoder.labels.index("ROOT")
    scores = encoder.label_scores(reading, heads)
    scores[:, root] = np.where(heads == np.arange(len(heads)), np.inf, -np.inf)
    columns = (reading.tags.argmax(axis=1), heads, scores.argmax(axis=1))
    return Parse(*(column[: bounds[-1]] for column in columns))
