"""From the checked part of each stratum to the whole: estimates and their 95% intervals.

The intervals are Bayesian ones for a finite population, with a prior as weak as Jeffreys's. Unlike
the normal approximation, they hold for a rare label and for a sample with no error in it.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from spacy_lfis.doc.labels import LABELS

TRUTHS = (*LABELS, "none")
"""``none`` is for a phrase that was deleted, made non-referential or left open."""

_DRAWS = 4000
_TAIL = 0.02
"""With 0.025, a share's interval covered 94% of the time in simulation."""
# Half a mention that is right, and half a mention that is wrong in one of the three other ways.
_PRIOR = np.where(np.eye(len(LABELS), len(TRUTHS)), 1 / 2, 1 / 6)


def estimate(sizes: NDArray, counts: NDArray, pooled: NDArray | None = None) -> dict[str, Any]:
    """``sizes`` counts each predicted label, and ``counts`` a random part of those by ``TRUTHS``.

    A label with nothing checked is estimated from ``pooled``, the counts of a larger whole.

    >>> counts = np.array([[9, 1, 0, 0], [0, 10, 0, 0], [0, 0, 0, 0]])
    >>> estimate(np.array([90, 10, 0]), counts)["accuracy"]
    0.91
    """
    checked = counts.sum(axis=1)
    basis = counts if pooled is None else np.where(checked[:, None] > 0, counts, pooled)
    whole = basis * (sizes / np.maximum(basis.sum(axis=1), 1))[:, None]
    chance = np.random.default_rng(0)
    rates = np.stack([chance.dirichlet(row, _DRAWS) for row in counts + _PRIOR], axis=1)
    possible = counts + chance.multinomial(sizes - checked, rates)
    values, draws = _figures(whole), _figures(possible)
    lows = np.minimum(np.quantile(draws, _TAIL, axis=0, method="lower"), values)
    highs = np.maximum(np.quantile(draws, 1 - _TAIL, axis=0, method="higher"), values)
    accuracy, *shares = np.stack([values, lows, highs], axis=1).round(6).tolist()
    return {
        "accuracy": accuracy[0],
        "accuracy_interval": accuracy[1:],
        "shares": {label: share[0] for label, share in zip(LABELS, shares, strict=True)},
        "share_intervals": {label: share[1:] for label, share in zip(LABELS, shares, strict=True)},
        "confusion": whole.round(2).tolist(),
    }


def _figures(tables: NDArray) -> NDArray:
    """For each confusion table, its accuracy and each label's share of the true mentions."""
    right = np.trace(tables, axis1=-2, axis2=-1) / tables.sum(axis=(-2, -1))
    true = tables.sum(axis=-2)[..., : len(LABELS)]
    shares = true / np.maximum(true.sum(axis=-1, keepdims=True), 1e-9)
    return np.concatenate([right[..., None], shares], axis=-1)
