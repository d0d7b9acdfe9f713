"""The heads. They are the small model's stages, which here also read the encoder's vectors.

Pairs are compared as well as combined, and the last stage says more: Nissim's status, bridging,
and any subtypes of a user's own.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from thinc.api import Dropout, Linear, Model, Relu, add

from spacy_lfis.doc.labels import RELATIONS
from spacy_lfis.status.mentions.arrays import Array
from spacy_lfis.status.mentions.evidence import NISSIM_CLASSES
from spacy_lfis.status.model.layers import Choices, Combine, Inputs, columns, distinct
from spacy_lfis.status.model.small.network import EVENT, encoder, scorer, stage

MOST_OWN_SUBTYPES = 48
DEPTH = 1
_WORD_WIDTH, _EDGE_WIDTH, _MENTION_WIDTH, _PAIR_WIDTH = 160, 80, 192, 128

# Outputs of the status stage, after the small model's.
NISSIM = slice(EVENT + 1, EVENT + 1 + len(NISSIM_CLASSES))
ANAPHOR = NISSIM.stop
RELATION = slice(ANAPHOR + 1, ANAPHOR + 1 + len(RELATIONS))
OWN = slice(RELATION.stop, RELATION.stop + MOST_OWN_SUBTYPES)
# Outputs of the pair stage, after its two scores: what the status stage is told of the likely
# antecedents, and of the likely anchors.
LINK_SUMMARY, ANCHOR_SUMMARY = slice(2, 18), slice(18, 34)


def build_stages() -> dict[str, Model]:
    pair_layers: list[Model] = [Combine(_PAIR_WIDTH), Compare(_PAIR_WIDTH)]
    return {
        "words": encoder(_WORD_WIDTH),
        **{f"context{n}": encoder(_WORD_WIDTH) for n in range(DEPTH)},
        **{name: scorer(_EDGE_WIDTH, 1) for name in ("site", "start", "end", "placeholder")},
        "mention": encoder(_MENTION_WIDTH),
        "pair": stage(
            add(*pair_layers),
            Dropout(),
            Relu(_PAIR_WIDTH // 2, _PAIR_WIDTH),
            Linear(ANCHOR_SUMMARY.stop, _PAIR_WIDTH // 2),
        ),
        "status": scorer(_MENTION_WIDTH, OWN.stop),
    }


def status_inputs(vectors: Array, links: Choices, anchors: Choices, scored: Array) -> Inputs:
    """Mention vectors, each followed by a summary of its candidates of both kinds."""
    summaries = [
        choices.total(scored[:, part] * choices.shares[:, None].astype(np.float32))
        for choices, part in ((links, LINK_SUMMARY), (anchors, ANCHOR_SUMMARY))
    ]
    scores = columns(links.log_total, links.top_score, anchors.log_total, anchors.top_score)
    source = np.hstack([vectors, *summaries])
    return Inputs([(links.has_options, 2)], np.tanh(scores / 4), [np.arange(len(source))], source)


def nissim_scores(outputs: Array, links: Choices) -> Array:
    """The odds of having an antecedent go straight into the odds of being old."""
    scores = outputs[:, NISSIM].copy()
    scores[:, 0] += links.log_total
    return scores


def Compare(nO: int) -> Model[Inputs, Array]:
    """The product of a projection of each of two slots, which a sum cannot imitate."""
    return Model("compare", _forward, init=_initialize, dims={"nO": nO}, params={"W": None})


def _initialize(model: Model, X: Inputs, Y: Array | None = None) -> None:
    width = X.source.shape[1]
    weights: Any = np.random.normal(0, width**-0.5, (model.get_dim("nO"), width)).astype(np.float32)
    # Alike at first, so that it starts as a measure of similarity.
    model.set_param("W", weights[None].repeat(2, axis=0))


def _forward(model: Model, X: Inputs, is_train: bool) -> tuple[Array, Callable[[Array], Array]]:
    ops: Any = model.ops
    W: Any = np.asarray(model.get_param("W"))
    used = [distinct(slot) for slot in X.slots]
    sides = [
        ops.gemm(X.source[rows], weights, trans2=True)[index]
        for weights, (rows, index) in zip(W, used, strict=True)
    ]

    def backprop(dY: Array) -> Array:
        dW, d_source = np.zeros_like(W), np.zeros_like(X.source)
        for n, (rows, index) in enumerate(used):
            d_projected = np.zeros((len(rows), dY.shape[1]), dtype=np.float32)
            ops.scatter_add(d_projected, index.astype(np.int32), dY * sides[1 - n])
            dW[n] = ops.gemm(d_projected, X.source[rows], trans1=True)
            d_source[rows] += ops.gemm(d_projected, W[n])
        model.inc_grad("W", dW)
        return d_source

    return sides[0] * sides[1], backprop
