"""Array idioms that let a whole batch of Docs be handled without a Python loop over words."""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


class Inventory:
    """A closed list of names. A name's code is its position, and 0 stands for any other name.

    >>> colours = Inventory("other red green")
    >>> colours["green"], colours["mauve"], colours.among(np.array([1, 2]), "red").tolist()
    (2, 0, [True, False])
    """

    def __init__(self, names: str) -> None:
        self.names = tuple(names.split())
        self._codes = {name: code for code, name in enumerate(self.names)}
        self._table = cache(self._build_table)

    def __len__(self) -> int:
        return len(self.names)

    def __getitem__(self, name: str) -> int:
        return self._codes.get(name, 0)

    def among(self, codes: Array, names: str) -> Array:
        return self._table(names)[codes]

    def first_true(self, **conditions: Array) -> Array:
        """For each row, the code of the first name whose condition holds."""
        codes = np.zeros(len(next(iter(conditions.values()))), dtype=np.intp)
        for name, condition in reversed(conditions.items()):
            codes[condition] = self._codes[name]
        return codes

    def _build_table(self, names: str) -> Array:
        table = np.zeros(len(self), dtype=bool)
        table[[self._codes[name] for name in names.split()]] = True
        return table


def ranges(starts: Array, ends: Array) -> tuple[Array, Array]:
    """Every value of every range, beside the number of the range that it comes from.

    >>> [part.tolist() for part in ranges(np.array([5, 1]), np.array([7, 2]))]
    [[0, 0, 1], [5, 6, 1]]
    """
    lengths = np.maximum(ends - starts, 0)
    owners = np.repeat(np.arange(len(starts)), lengths)
    return owners, np.arange(len(owners)) + (starts - np.cumsum(lengths) + lengths)[owners]


def range_sums(values: Array, starts: Array, ends: Array) -> Array:
    totals = np.cumsum(values)
    totals = np.concatenate([np.zeros(1, dtype=totals.dtype), totals])
    return totals[ends] - totals[starts]


def mix(*columns: Array) -> Array:
    """One hash per row."""
    key = np.zeros(len(columns[0]), dtype=np.uint64)
    for column in columns:
        key = (key ^ column.astype(np.uint64)) * _MULTIPLIER + np.uint64(1)
        key ^= key >> np.uint64(29)
    return key


def repeats(keys: Array) -> tuple[Array, Array]:
    """For each key: where it last occurred (-1 if it is the first), and how often before.

    >>> [part.tolist() for part in repeats(np.array([7, 8, 7, 7]))]
    [[-1, -1, 0, 2], [0, 0, 1, 2]]
    """
    order = np.argsort(keys, kind="stable")
    repeated = keys[order[1:]] == keys[order[:-1]]
    previous = np.full(len(keys), -1)
    previous[order[1:][repeated]] = order[:-1][repeated]
    rank = np.arange(len(keys))
    run_start = rank.copy()
    run_start[1:][repeated] = 0
    count = np.empty_like(rank)
    count[order] = rank - np.maximum.accumulate(run_start)
    return previous, count


def softmax(scores: Array) -> Array:
    weights = np.exp(scores - scores.max(axis=1, keepdims=True))
    return weights / weights.sum(axis=1, keepdims=True)


def sigmoid(scores: Array) -> Array:
    return 0.5 + 0.5 * np.tanh(scores / 2)


def logit(probabilities: Array) -> Array:
    """Finite even at 0 and 1."""
    clipped = np.clip(probabilities, 1e-6, 1 - 1e-6)
    return np.log(clipped / (1 - clipped))


def scale(values: Array, size: int) -> Array:
    """Counts and distances as ``size`` classes: 0 to 4 apart, then one class per doubling.

    >>> scale(np.array([0, 4, 5, 7, 8, 16, 999]), 9).tolist()
    [0, 4, 5, 5, 6, 7, 8]
    """
    return _scale_table(size).take(values, mode="clip")


@cache
def _scale_table(size: int) -> Array:
    classes = [n if n < 5 else n.bit_length() + 2 for n in range(2 ** max(size - 3, 3))]
    return np.minimum(classes, size - 1)
