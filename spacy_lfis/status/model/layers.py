"""The layer that every stage of the network is, and a softmax over ragged options."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
from thinc.api import Model, NumpyOps

from spacy_lfis.status.mentions.arrays import Array

Category = tuple[Array, int]
"""A column of codes, and how many codes there are."""
Backprop = Callable[[Array], Array]

OPS: Any = NumpyOps()
_NO_OPTION = -8.0
_CACHED_ROWS = 512
_LATER_LAYERS: Sequence[str] = ("hidden", "output")


@dataclass(frozen=True)
class Inputs:
    """One row per thing to be scored: a word, a possible edge, a mention or a pair of mentions."""

    doc: Array
    """The number of each row's Doc, in order."""
    categories: Sequence[Category]
    numbers: Array
    slots: Sequence[Array] = ()
    """Columns of rows of ``source``, such as a pair's two mentions."""
    source: Array = field(default_factory=lambda: np.zeros((0, 0), dtype=np.float32))
    """Vectors from an earlier stage. The stage's gradient is with respect to these."""

    def __len__(self) -> int:
        return len(self.numbers)

    def __getitem__(self, rows: slice | Array) -> "Inputs":
        return Inputs(
            self.doc[rows],
            [(codes[rows], size) for codes, size in self.categories],
            self.numbers[rows],
            [slot[rows] for slot in self.slots],
            self.source,
        )

    def reading(self, source: Array) -> "Inputs":
        return replace(self, source=source)


def columns(*values: Array) -> Array:
    """Columns of numbers or truth values, side by side."""
    return np.ascontiguousarray(np.array(values, dtype=np.float32).T)


def blocks(doc: Array, size: int) -> Iterator[slice]:
    """Slices of at most ``size`` rows. A Doc is cut at the same rows whatever stands beside it.

    >>> [(block.start, block.stop) for block in blocks(np.array([0, 1, 2, 2, 2, 2, 3]), 3)]
    [(0, 2), (2, 5), (5, 7)]
    """
    start = 0
    for first, end in pairwise(_bounds(doc)):
        for cut in range(first, end, size):
            if min(cut + size, end) - start > size:
                yield slice(start, cut)
                start = cut
    if len(doc):
        yield slice(start, len(doc))


def Stage(parameters: Mapping[str, Array]) -> Model[Inputs, Array]:
    """A rectified dense layer over the inputs, and then what ``parameters`` has of the rest.

    ``embeddings``, ``numbers``, ``slots`` and ``bias`` make that layer. Each source row is
    projected once, however many pairs it takes part in. ``product`` adds the product of a
    projection of each of two slots, which measures their similarity. ``hidden`` is a second
    rectified layer and ``output`` a linear one, each with its ``_bias``.
    """
    params: Any = {name: np.array(array, dtype=np.float32) for name, array in parameters.items()}
    return Model("stage", _forward, params=params, attrs={"dropout_rate": 0.0}, ops=OPS)


def parameters_of(stage: Model) -> dict[str, Array]:
    return {name: np.asarray(stage.get_param(name)) for name in stage.param_names}


def _forward(stage: Model, X: Inputs, is_train: bool) -> tuple[Array, Backprop]:
    P = parameters_of(stage)
    bounds = [0, len(X)] if is_train else _bounds(X.doc)
    offsets = np.cumsum([0, *(size for _, size in X.categories[:-1])], dtype=np.int32)
    codes = np.array([codes for codes, _ in X.categories], dtype=np.int32) + offsets[:, None]
    first = _times(X.numbers, P["numbers"], bounds)
    first += P["bias"]
    # Twice as fast as Thinc's gather_add, since these rows stay in the processor's cache.
    for at in range(0, len(first), _CACHED_ROWS):
        some = first[at : at + _CACHED_ROWS]
        for column in codes[:, at : at + _CACHED_ROWS]:
            some += P["embeddings"].take(column, axis=0)
    used = [_distinct(slot) for slot in X.slots]

    def project(name: str) -> Iterator[Array]:
        for weights, (rows, index) in zip(P.get(name, ()), used, strict=False):
            # A Doc's rows point to its own rows of the source, so those are in order of Doc too.
            its_bounds = [*np.minimum.reduceat(index, bounds[:-1]).tolist(), len(rows)]
            yield _times(X.source.take(rows, axis=0), weights, its_bounds).take(index, axis=0)

    for projected in project("slots"):
        first += projected
    Y = _rectified(first)
    if sides := list(project("product")):
        Y = sides[0] * sides[1]
        Y += first
    kept: Any = 1
    if is_train and (rate := stage.attrs["dropout_rate"]):
        kept = dropout_mask(Y, rate)
        Y = Y * kept
    layer_inputs: dict[str, Array] = {}
    for name in _LATER_LAYERS:
        if name in P:
            layer_inputs[name] = Y
            Y = _times(Y, P[name], bounds)
            Y += P[f"{name}_bias"]
            Y = _rectified(Y) if name == "hidden" else Y

    def backprop(dY: Array) -> Array:
        gradients: dict[str, Any] = {}
        for name, its_input in reversed(layer_inputs.items()):
            dY = dY * (layer_inputs["output"] > 0) if name == "hidden" else dY
            gradients[name], gradients[f"{name}_bias"] = dY.T @ its_input, dY.sum(axis=0)
            dY = dY @ P[name]
        dY = dY * kept
        d_first, d_source = dY * (first > 0), np.zeros_like(X.source)
        gradients |= {"numbers": d_first.T @ X.numbers, "bias": d_first.sum(axis=0)}
        gradients["embeddings"] = np.zeros_like(P["embeddings"])
        for column in codes:
            OPS.scatter_add(gradients["embeddings"], column, d_first)
        d_projections = {"slots": [d_first] * len(used), "product": [dY * s for s in sides[::-1]]}
        gradients |= {name: np.zeros_like(P[name]) for name in d_projections if name in P}
        for name, each in d_projections.items():
            for n, (d_projected, (rows, index)) in enumerate(zip(each, used, strict=False)):
                summed = np.zeros((len(rows), dY.shape[1]), dtype=np.float32)
                OPS.scatter_add(summed, index.astype(np.int32), d_projected)
                gradients[name][n] = summed.T @ X.source[rows]
                d_source[rows] += summed @ P[name][n]
        for name, gradient in gradients.items():
            stage.inc_grad(name, gradient)
        return d_source

    return Y, backprop


def dropout_mask(values: Array, rate: float) -> Array:
    """Several times as fast as Thinc's, which draws a float for each value."""
    draws = np.frombuffer(np.random.bytes(values.size), np.uint8).reshape(values.shape)
    return (draws >= round(rate * 256)).astype(np.float32) / np.float32(1 - rate)


def _times(rows: Array, weights: Array, bounds: Sequence[int]) -> Array:
    """A Doc at a time: on some processors, a product's rounding depends on its number of rows."""
    result = np.empty((len(rows), len(weights)), dtype=np.float32)
    for start, end in pairwise(bounds):
        np.matmul(rows[start:end], weights.T, out=result[start:end])
    return result


def _bounds(doc: Array) -> list[int]:
    return [0, *(np.flatnonzero(doc[1:] != doc[:-1]) + 1).tolist(), len(doc)]


def _rectified(values: Array) -> Array:
    """In place. This is many times as fast as Thinc's relu, and as np.maximum."""
    return values.clip(0, np.inf, out=values)


def _distinct(values: Array) -> tuple[Array, Array]:
    """As ``np.unique`` with its inverse, without a sort."""
    lowest = values.min()
    steps = values - lowest
    present = np.zeros(steps.max() + 1, dtype=bool)
    present[steps] = True
    found = present.nonzero()[0]
    places = np.empty(len(present), np.intp)
    places[found] = np.arange(len(found))
    return found + lowest, places[steps]


class Choices:
    """Scored options, each belonging to one of ``size`` choosers. ``owner`` must be sorted.

    With ``may_abstain``, every chooser also has the option of none, whose score is 0.
    """

    def __init__(self, owner: Array, scores: Array, size: int, may_abstain: bool = False) -> None:
        self.owner = owner
        self.scores = scores.astype(np.float64)
        self.size = size
        self.may_abstain = may_abstain
        self.starts = np.searchsorted(owner, np.arange(size + 1))
        self.has_options = np.diff(self.starts) > 0

    def total(self, values: Array) -> Array:
        return self._reduce(np.add, values, 0)

    @cached_property
    def top_score(self) -> Array:
        return self._reduce(np.maximum, self.scores, _NO_OPTION)

    @cached_property
    def best(self) -> Array:
        """Each chooser's best option, or -1 if it has none."""
        is_top = self.scores == self.top_score[self.owner]
        return self._reduce(np.maximum, np.where(is_top, np.arange(len(is_top)), -1), -1)

    @cached_property
    def log_total(self) -> Array:
        """The log odds of choosing any option over abstaining."""
        top = self.top_score
        return top + np.log(np.maximum(self.total(np.exp(self.scores - top[self.owner])), 1))

    @cached_property
    def shares(self) -> Array:
        """Each option's probability, given that one is chosen."""
        return np.exp(self.scores - self.log_total[self.owner])

    @cached_property
    def probabilities(self) -> Array:
        if not self.may_abstain:
            return self.shares
        return np.exp(self.scores - np.logaddexp(self.log_total, 0)[self.owner])

    def ranked(self, options: Array, ranks: int) -> tuple[Array, Array]:
        """Each chooser's best few ``options``, padded with -1, and their probabilities."""
        starts, owner, choosers = self.starts[:-1], self.owner, np.arange(self.size)
        counts = np.diff(self.starts)
        table = np.full((self.size, counts.max(initial=1)), -np.inf)
        table[owner, np.arange(len(owner)) - starts[owner]] = self.scores
        places = np.empty((self.size, ranks), np.intp)
        for rank in range(ranks):  # Much quicker than sorting them all.
            best = table.argmax(axis=1)
            table[choosers, best] = -np.inf
            places[:, rank] = np.where(rank < counts, starts + best, -1)
        return np.append(options, -1)[places], np.append(self.probabilities, 0)[places]

    def gradient(self, is_right: Array, counts: Array) -> tuple[Array, float]:
        """Of the negative log probability of any right option, for the choosers that count.

        A chooser with no right option should abstain, and does not count if it cannot.
        """
        right = np.where(is_right, self.probabilities + 1e-30, 0)
        mass = self.total(right)
        if not self.may_abstain:
            counts = counts & (mass > 0)
        gradient = self.probabilities - right / np.maximum(mass, 1e-30)[self.owner]
        likelihood = np.where(mass > 0, mass, 1 - self.total(self.probabilities))
        loss = -np.log(np.maximum(likelihood[counts], 1e-9)).sum()
        return (gradient * counts[self.owner]).astype(np.float32), float(loss)

    def _reduce(self, operation: np.ufunc, values: Array, empty: float) -> Array:
        result = np.full((self.size, *values.shape[1:]), empty, dtype=values.dtype)
        if len(values):
            result[self.has_options] = operation.reduceat(
                values, self.starts[:-1][self.has_options]
            )
        return result
