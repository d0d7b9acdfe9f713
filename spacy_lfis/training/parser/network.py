"""The student in PyTorch: all-MiniLM-L6-v2, with heads for tags, sentence starts and trees."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from spacy_lfis.models.encoder.pieces import SHAPES

HEAD_WIDTH = 32
ARC_SCALE = 0.25
_ARC_WIDTH = 160
_LABEL_WIDTH = 128
_HINT_WIDTH = 64
_FARTHEST = 24
_DROPOUT = 0.1
_SIZE_STEP = 32


class Layer(nn.Module):
    """A BERT layer over windows laid end to end, so that nothing is padded.

    It has no dropout, which would cost a tenth of each step in a run too short to overfit.
    """

    def __init__(self, weights: Mapping[str, Tensor], prefix: str) -> None:
        super().__init__()
        parts = [f"{prefix}.attention.self.{name}" for name in ("query", "key", "value")]
        self.attend = _linear(weights, *parts)
        self.mix = _linear(weights, f"{prefix}.attention.output.dense")
        self.mixed = _norm(weights, f"{prefix}.attention.output.LayerNorm")
        self.expand = _linear(weights, f"{prefix}.intermediate.dense")
        self.reduce = _linear(weights, f"{prefix}.output.dense")
        self.reduced = _norm(weights, f"{prefix}.output.LayerNorm")

    def forward(self, states: Tensor, sizes: Sequence[int]) -> Tensor:
        projected = self.attend(states)
        # On a CPU, attention over short windows is far slower in half precision.
        with torch.autocast("cpu", enabled=False):
            attended = torch.cat(list(map(_attention, projected.float().split(sizes))))
        states = self.mixed(states + self.mix(attended))
        return self.reduced(states + self.reduce(functional.gelu(self.expand(states))))


class Roles(NamedTuple):
    """Each word as a dependent and as a head, for choosing arcs and for labelling them."""

    arc_dependent: Tensor
    arc_head: Tensor
    label_dependent: Tensor
    label_head: Tensor


class TreeHead(nn.Module):
    """Scores each word as the head of each other. A root heads itself."""

    def __init__(self, width: int, labels: int) -> None:
        super().__init__()
        self.sizes = [_ARC_WIDTH, _ARC_WIDTH, _LABEL_WIDTH, _LABEL_WIDTH]
        self.project = nn.Linear(width, sum(self.sizes))
        self.bilinear = nn.Linear(_ARC_WIDTH, _ARC_WIDTH)
        self.distance = nn.Linear(_ARC_WIDTH, 2 * _FARTHEST + 1)
        self.label = nn.Linear(3 * _LABEL_WIDTH, labels)

    def forward(self, words: Tensor) -> Roles:
        return Roles(*functional.gelu(self.project(words)).split(self.sizes, dim=1))

    def arcs(self, dependents: Tensor, heads: Tensor) -> Tensor:
        places = torch.arange(dependents.shape[0])
        distances = (places[None] - places[:, None]).clamp(-_FARTHEST, _FARTHEST) + _FARTHEST
        scores = self.bilinear(dependents) @ heads.transpose(0, 1) * ARC_SCALE
        return scores + self.distance(dependents).gather(1, distances)

    def labels(self, dependents: Tensor, heads: Tensor) -> Tensor:
        return self.label(torch.cat([dependents, heads, dependents * heads], dim=1))


class Student(nn.Module):
    def __init__(
        self, weights: Mapping[str, Tensor], tags: int, labels: int, ud_labels: int
    ) -> None:
        super().__init__()
        # Frozen, so that words which training never shows keep their place among the others.
        self.pieces = nn.Embedding.from_pretrained(weights["embeddings.word_embeddings.weight"])
        places = weights["embeddings.position_embeddings.weight"]
        self.places = nn.Embedding.from_pretrained(
            places + weights["embeddings.token_type_embeddings.weight"][0]
        )
        width = places.shape[1]
        self.shapes = nn.Embedding.from_pretrained(torch.zeros(len(SHAPES), width), freeze=False)
        self.embedded = _norm(weights, "embeddings.LayerNorm")
        depth = sum(name.endswith("intermediate.dense.bias") for name in weights)
        self.layers = nn.ModuleList(Layer(weights, f"encoder.layer.{n}") for n in range(depth))
        self.drop = nn.Dropout(_DROPOUT)
        self.tag = nn.Linear(width, tags)
        self.start = nn.Linear(width, 1)
        self.tree = TreeHead(width, labels)
        self.ud_tree = TreeHead(width, ud_labels)
        self.hint = nn.Linear(width, _HINT_WIDTH)
        """People's UD trees and the teacher's hints are tasks that only shape the encoder."""

    def forward(
        self, pieces: Tensor, shapes: Tensor, firsts: Tensor, lasts: Tensor, sizes: Sequence[int]
    ) -> Tensor:
        """A vector for each word of windows with these ``sizes`` in pieces."""
        places = torch.cat([torch.arange(size) for size in sizes])
        states = self.embedded(self.pieces(pieces) + self.places(places) + self.shapes(shapes))
        # PyTorch compiles new kernels for each new size, so one more window rounds it up.
        spare = _SIZE_STEP - len(states) % _SIZE_STEP
        states = functional.pad(states, (0, 0, 0, spare))
        for layer in self.layers:
            states = layer(states, [*sizes, spare])
        return states[firsts] + states[lasts]


def _attention(projected: Tensor) -> Tensor:
    width = projected.shape[1] // 3
    by_head = projected.view(1, -1, 3, width // HEAD_WIDTH, HEAD_WIDTH)
    attended = functional.scaled_dot_product_attention(*by_head.permute(2, 0, 3, 1, 4))
    return attended[0].transpose(0, 1).reshape(-1, width)


def _linear(weights: Mapping[str, Tensor], *names: str) -> nn.Linear:
    joined = {
        part: torch.cat([weights[f"{name}.{part}"] for name in names])
        for part in ("weight", "bias")
    }
    layer = nn.Linear(joined["weight"].shape[1], joined["weight"].shape[0])
    layer.load_state_dict(joined)
    return layer


def _norm(weights: Mapping[str, Tensor], name: str) -> nn.LayerNorm:
    layer = nn.LayerNorm(len(weights[f"{name}.bias"]), eps=1e-12)
    layer.load_state_dict({part: weights[f"{name}.{part}"] for part in ("weight", "bias")})
    return layer
