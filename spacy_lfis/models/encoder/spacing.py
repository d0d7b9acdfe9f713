"""The encoder sees no spaces, and yet they show which way a quote mark faces."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

OPENING, CLOSING = 1, -1

_MAY_OPEN = frozenset("\"'([")
_MAY_CLOSE = frozenset("\"')].,;:!?")


def find_sides(words: Sequence[str], joined: Sequence[bool]) -> NDArray:
    """Each mark's side, or 0. ``joined`` says which words touch the word after them.

    >>> find_sides('" Go " , he said'.split(), [True, True, True, False, False, False]).tolist()
    [1, 0, -1, -1, 0, 0]
    """
    sides = np.zeros(len(words), np.int8)
    marks = [i for i, word in enumerate(words) if word in _MAY_OPEN or word in _MAY_CLOSE]
    for i in marks:
        if words[i] in _MAY_OPEN and joined[i]:
            if not (i and joined[i - 1]) or sides[i - 1] == OPENING:
                sides[i] = OPENING
    for i in reversed(marks):
        if words[i] in _MAY_CLOSE and i and joined[i - 1] and not sides[i]:
            if not joined[i] or sides[i + 1] == CLOSING:
                sides[i] = CLOSING
    return sides


def with_quoted_starts(words: Sequence[str], given: NDArray, sides: NDArray) -> NDArray:
    """``given``, with the starts that a stop and a quote mark leave in no doubt.

    A capital must follow, and ``"Go!" Tom said`` is left to the encoder.
    """
    given = given.copy()
    for stop in np.flatnonzero(sides == CLOSING).tolist():
        if words[stop] in (".", "?", "!"):
            start = stop + 1
            start += start < len(words) and words[start] == '"' and sides[start] == CLOSING
            opens = start + 1 < len(words) and words[start] == '"' and sides[start] == OPENING
            if opens or (stop + 1 < start < len(words) and words[stop] == "."):
                if words[start + opens][0].isupper() and not given[start]:
                    given[start] = 1
    return given


def sentence_bounds(odds: NDArray, given: NDArray, sides: NDArray) -> list[int]:
    """Where a window's sentences start, and where it ends.

    No mark is parted from its word: the chance of a start between them passes to the space beside.
    """
    chances = 0.5 + 0.5 * np.tanh(odds / 2)
    for mark in np.flatnonzero(sides[:-1] == OPENING)[::-1].tolist():
        chances[mark : mark + 2] = chances[mark] + chances[mark + 1], 0
    for mark in np.flatnonzero(sides[:-1] == CLOSING).tolist():
        chances[mark : mark + 2] = 0, chances[mark] + chances[mark + 1]
    opens = np.where(given == 0, (chances > 0.5) & (sides != CLOSING), given == 1)
    return [0, *(np.flatnonzero(opens[1:]) + 1).tolist(), len(odds)]
