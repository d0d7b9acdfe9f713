"""The one layer that every stage of the network starts with, and a softmax over ragged options."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
from thinc.api import Model, NumpyOps

from spacy_lfis.status.mentions.arrays import Array

Category = tuple[Array, int]
"""A column of codes, and how many codes there are."""


class _Ops(NumpyOps):
    def relu(self, X: Any, inplace: bool = False) -> Any:
        """Many times as fast as Thinc's, which branches on each value, and as np.maximum."""
        return X.clip(0, np.inf, out=X if inplace else None)


OPS = _Ops(use_blis=False)
"""Always the CPU, and NumPy's BLAS: it was three times as fast as Thinc's on these matrices."""


@dataclass(frozen=True)
class Inputs:
    """One row per thing to be scored: a word, a possible edge, a mention or a pair of mentions."""

    categories: Sequence[Category]
    numbers: Array
    slots: Sequence[Array] = ()
    """Columns of rows of ``source``, such as a pair's two mentions."""
    source: Array = field(default_factory=lambda: np.zeros((0, 0), dtype=np.float32))
    """Vectors from an earlier stage. The layer's gradient is with respect to these."""

    def __len__(self) -> int:
        return len(self.numbers)

    def __getitem__(self, rows: slice) -> "Inputs":
        return Inputs(
            [(codes[rows], size) for codes, size in self.categories],
            self.numbers[rows],
            [slot[rows] for slot in self.slots],
            self.source,
        )

    def hiding(self, categories: Sequence[int], rate: float) -> "Inputs":
        """With some codes of those categories replaced by 0, at random."""
        hidden = list(self.categories)
        for n in categories:
            codes, size = hidden[n]
            hidden[n] = (codes * (np.random.random(len(codes)) > rate), size)
        return replace(self, categories=hidden)

    def reading(self, source: Array) -> "Inputs":
        return replace(self, source=source)


def columns(*values: Array) -> Array:
    """Columns of numbers or truth values, side by side."""
    return np.ascontiguousarray(np.array(values, dtype=np.float32).T)


def Combine(nO: int) -> Model[Inputs, Array]:
    """A rectified sum of projected source rows, category embeddings and projected numbers.

    This equals a dense layer over all of them concatenated, but projects each source row once,
    however many pairs it takes part in.
    """
    parameters: dict[str, Any] = dict.fromkeys(("W", "E", "V", "b"))
    return Model("combine", _forward, init=_initialize, dims={"nO": nO}, params=parameters)


def _initialize(model: Model, X: Inputs, Y: Array | None = None) -> None:
    width, slots, numbers = model.get_dim("nO"), len(X.slots), X.numbers.shape[1]
    codes = sum(size for _, size in X.categories)
    fan_in = max(slots * X.source.shape[1], 1)

    def normal(deviation: float, *shape: int) -> Any:
        return np.random.normal(0, deviation, shape).astype(np.float32)

    model.set_param("W", normal(fan_in**-0.5, max(slots, 1), width, max(X.source.shape[1], 1)))
    model.set_param("E", normal(0.05, codes, width))
    model.set_param("V", normal(0.5 * numbers**-0.5, width, numbers))
    model.set_param("b", normal(0, width))


def _forward(model: Model, X: Inputs, is_train: bool) -> tuple[Array, Callable[[Array], Array]]:
    ops: Any = model.ops
    W, E, V, b = (np.asarray(model.get_param(name)) for name in ("W", "E", "V", "b"))
    offsets = np.cumsum([0, *(size for _, size in X.categories[:-1])], dtype=np.int32)
    codes = np.array([codes for codes, _ in X.categories], dtype=np.int32) + offsets[:, None]
    Y = E.take(codes[0], axis=0)
    for column in codes[1:]:  # Twice as fast as Thinc's gather_add.
        Y += E.take(column, axis=0)
    Y += ops.gemm(X.numbers, V, trans2=True)
    Y += b
    used = [distinct(slot) for slot in X.slots]
    for weights, (rows, index) in zip(W, used, strict=False):
        Y += ops.gemm(X.source.take(rows, axis=0), weights, trans2=True).take(index, axis=0)
    ops.relu(Y, inplace=True)

    def backprop(dY: Array) -> Array:
        dY = dY * (Y > 0)
        dW, dE, d_source = np.zeros_like(W), np.zeros_like(E), np.zeros_like(X.source)
        for column in codes:
            ops.scatter_add(dE, column, dY)
        for n, (rows, index) in enumerate(used):
            d_projected = np.zeros((len(rows), dY.shape[1]), dtype=np.float32)
            ops.scatter_add(d_projected, index.astype(np.int32), dY)
            dW[n] = ops.gemm(d_projected, X.source[rows], trans1=True)
            d_source[rows] += ops.gemm(d_projected, W[n])
        dV = ops.gemm(dY, X.numbers, trans1=True)
        for name, gradient in {"W": dW, "E": dE, "V": dV, "b": dY.sum(axis=0)}.items():
            model.inc_grad(name, gradient)
        return d_source

    return Y, backprop


def distinct(values: Array) -> tuple[Array, Array]:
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


_NO_OPTION = -8.0


def sigmoid(scores: Array) -> Array:
    return 0.5 + 0.5 * np.tanh(scores / 2)
