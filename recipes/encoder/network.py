"""The encoder in PyTorch, with heads for tags, sentence starts and trees."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from spacy_lfis.models.encoder.pieces import SHAPES, Inputs

_ARC_WIDTH, _LABEL_WIDTH, _ARC_SCALE = 256, 128, 0.2
_FARTHEST = 24
_DROPOUT = 0.1


class Inventory(NamedTuple):
    """What the heads choose among."""

    tags: list[str]
    labels: list[str]
    ud_labels: list[str]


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

    def affinities(self, dependents: Tensor, heads: Tensor) -> Tensor:
        return (self.bilinear(dependents) * _ARC_SCALE) @ heads.T

    def arcs(self, dependents: Tensor, heads: Tensor) -> Tensor:
        places = torch.arange(len(dependents))
        distances = (places - places[:, None]).clamp(-_FARTHEST, _FARTHEST) + _FARTHEST
        return self.affinities(dependents, heads) + self.distance(dependents).gather(1, distances)

    def labels(self, dependents: Tensor, heads: Tensor) -> Tensor:
        return self.label(torch.cat([dependents, heads, dependents * heads], dim=1))


class Network(nn.Module):
    def __init__(self, encoder: Any, inventory: Inventory) -> None:
        super().__init__()
        self.encoder, self.inventory, self.width = encoder, inventory, encoder.config.hidden_size
        shapes = torch.zeros(len(SHAPES), encoder.get_input_embeddings().embedding_dim)
        self.shapes = nn.Embedding.from_pretrained(shapes, freeze=False)
        self.dropout = nn.Dropout(_DROPOUT)
        self.tag = nn.Linear(self.width, len(inventory.tags))
        self.start = nn.Linear(self.width, 1)
        self.tree = TreeHead(self.width, len(inventory.labels))
        self.ud_tree = TreeHead(self.width, len(inventory.ud_labels))
        self.discourse: Any = None
        """These two only shape the encoder, and are not exported."""

    def forward(
        self, pieces: Tensor, shapes: Tensor, firsts: Tensor, lasts: Tensor
    ) -> tuple[Tensor, ...]:
        """The fields of a ``Reading``, for one window. This is what is exported."""
        states = self._states(pieces[None], shapes[None], None)[0]
        words = states[firsts] + states[lasts]
        roles = self.tree(words)
        return (
            words.half(),  # NumPy is slow at this.
            self.tag(words),
            self.start(words),
            self.tree.affinities(roles.arc_dependent, roles.arc_head),
            self.tree.distance(roles.arc_dependent),
            roles.label_dependent,
            roles.label_head,
        )

    def encode(self, windows: Sequence[Inputs]) -> Tensor:
        """A vector for each word of the windows, for training. They should be of a length."""
        pieces, shapes, firsts, lasts = (
            [torch.from_numpy(array) for array in column] for column in zip(*windows, strict=True)
        )
        padded = (pieces, shapes, list(map(torch.ones_like, pieces)))
        is_fast = torch.cpu.get_capabilities().get("avx512_bf16", False)
        with torch.autocast("cpu", torch.bfloat16, enabled=is_fast):
            states = self._states(*(pad_sequence(column, batch_first=True) for column in padded))
        rows = torch.cat([torch.full_like(column, row) for row, column in enumerate(firsts)])
        words = states[rows, torch.cat(firsts)] + states[rows, torch.cat(lasts)]
        return self.dropout(words.float())

    def _states(self, pieces: Tensor, shapes: Tensor, mask: Tensor | None) -> Tensor:
        embedded = self.encoder.get_input_embeddings()(pieces) + self.shapes(shapes)
        return self.encoder(inputs_embeds=embedded, attention_mask=mask).last_hidden_state
