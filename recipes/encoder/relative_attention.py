"""DeBERTa's attention, with its relative positions folded into small tables.

As it comes, each layer projects 512 positions at every call and scores each word against all of
them. Here they are projected once, before training, and far distances share an entry.
"""

from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from transformers.models.deberta_v2.modeling_deberta_v2 import make_log_bucket_position

_EXACT, _COARSE, _FARTHEST = 24, 16, 511
_AHEAD = [*range(1, _EXACT), *np.geomspace(_EXACT, 300, _COARSE).round().astype(int).tolist()]
_DISTANCES = torch.tensor([*(-d for d in reversed(_AHEAD)), 0, *_AHEAD])
_NEAREST = (torch.arange(-_FARTHEST, _FARTHEST + 1)[:, None] - _DISTANCES).abs().argmin(dim=1)


def fold_positions(model: Any) -> None:
    """Replace the attention of a ``DebertaV2Model``."""
    encoder, buckets = model.encoder, model.encoder.position_buckets
    rows = make_log_bucket_position(_DISTANCES, buckets, encoder.max_relative_positions).long()
    with torch.no_grad():
        positions = encoder.get_rel_embedding()[rows + buckets]
        for layer in encoder.layer:
            layer.attention.self = FoldedAttention(layer.attention.self, positions)
    model.encoder = FoldedEncoder(encoder.layer)


class Encoded(tuple):
    """What ``DebertaV2Model`` asks of its encoder's output."""

    hidden_states = attentions = None


class FoldedEncoder(nn.Module):
    """Works out the mask and the table entries once, for all layers."""

    def __init__(self, layers: nn.ModuleList) -> None:
        super().__init__()
        self.layer = layers

    def forward(self, states: Tensor, attention_mask: Tensor, **_: Any) -> Encoded:
        places = torch.arange(states.shape[1])
        entries = _NEAREST[(places[:, None] - places).clamp(-_FARTHEST, _FARTHEST) + _FARTHEST]
        # Only training pads.
        padding = (1.0 - attention_mask[:, None, None]) * -1e4 if self.training else None
        for layer in self.layer:
            states, _ = layer(states, padding, relative_pos=entries)
        return Encoded((states, [states]))


class FoldedAttention(nn.Module):
    def __init__(self, original: Any, positions: Tensor) -> None:
        super().__init__()
        self.heads, self.head_width = original.num_attention_heads, original.attention_head_size
        self.query, self.key = original.query_proj, original.key_proj
        self.value = original.value_proj
        self.position_keys, self.position_queries = (
            nn.Parameter(self._by_head(project(positions[None]))[0].transpose(1, 2).contiguous())
            for project in (self.key, self.query)
        )

    def forward(
        self, states: Tensor, padding: Tensor | None, *_: Any, relative_pos: Tensor, **__: Any
    ) -> tuple[Tensor, None]:
        scale = (3 * self.head_width) ** -0.5
        queries = self._by_head(self.query(states) * scale)
        keys, values = self._by_head(self.key(states)), self._by_head(self.value(states))
        scores = queries @ keys.transpose(2, 3)
        entries = relative_pos.expand_as(scores)
        to_positions = queries @ self.position_keys
        from_positions = keys @ (self.position_queries * scale)
        scores = scores + to_positions.gather(3, entries)
        scores = scores + from_positions.transpose(2, 3).gather(2, entries)
        if padding is not None:
            scores = scores + padding
        return (scores.softmax(dim=3) @ values).transpose(1, 2).flatten(2), None

    def _by_head(self, states: Tensor) -> Tensor:
        return states.unflatten(2, (self.heads, self.head_width)).transpose(1, 2)
