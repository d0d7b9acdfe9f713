"""The best tree over a sentence's arc scores."""

import numpy as np
from numpy.typing import NDArray


def best_tree(scores: NDArray) -> NDArray:
    """Each word's head, from ``scores[word, head]``. The one root heads itself.

    The root is the word that most prefers to be one, and the tree is the best under that root.

    >>> best_tree(np.array([[0.0, 5, 1], [5, 4, 1], [1, 3, 0]])).tolist()
    [1, 1, 1]
    """
    scores = scores.copy()
    as_root = scores.diagonal().copy()
    np.fill_diagonal(scores, -np.inf)
    root = int((as_root - scores.max(axis=1)).argmax())
    scores[root] = -np.inf
    scores[root, root] = 0
    return _arborescence(scores)


def _arborescence(scores: NDArray) -> NDArray:
    """Chu, Liu and Edmonds: shrink each cycle to one node, and then open them in reverse."""
    shrunk = []
    while cycle := _cycle((heads := scores.argmax(axis=1)).tolist()):
        inside = np.array(cycle)
        outside = np.array([word for word in range(len(scores)) if word not in cycle])
        from_cycle = scores[inside[:, None], outside] - scores[inside, heads[inside], None]
        to_cycle = scores[outside[:, None], inside]
        shrunk.append((heads, inside, outside, from_cycle.argmax(axis=0), to_cycle.argmax(axis=1)))
        kept = np.append(outside, cycle[0])  # Its score as its own head is minus infinity.
        scores = scores[kept[:, None], kept]
        scores[-1, :-1], scores[:-1, -1] = from_cycle.max(axis=0), to_cycle.max(axis=1)
    for opened, inside, outside, exits, entries in reversed(shrunk):
        enters = heads[:-1] == len(outside)
        opened[outside] = np.where(enters, inside[entries], outside[heads[:-1] % len(outside)])
        opened[inside[exits[heads[-1]]]] = outside[heads[-1]]
        heads = opened
    return heads


def _cycle(heads: list[int]) -> list[int]:
    reached_from = [-1] * len(heads)
    for first in range(len(heads)):
        word, path = first, []
        while reached_from[word] < 0:
            reached_from[word] = first
            path.append(word)
            word = heads[word]
        if reached_from[word] == first and heads[word] != word:
            return path[path.index(word) :]
    return []
