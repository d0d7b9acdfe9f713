"""The parser's tasks: tags, sentence starts, and trees in both schemes."""

from collections.abc import Iterable, Sequence

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from recipes.encoder.examples import Batch, Sentence
from recipes.encoder.network import Inventory, Network, TreeHead

_UNKNOWN = -100


def inventory_in(sentences: Sequence[Sentence]) -> Inventory:
    tokens = [token for sentence in sentences for token in sentence]
    columns = ({t.tag for t in tokens}, {t.label for t in tokens}, {t.ud_label for t in tokens})
    return Inventory(*(sorted(filter(None, column)) for column in columns))


def parsing_losses(network: Network, batch: Batch, words: Tensor) -> dict[str, Tensor]:
    """Each is a sum over the batch's words, whose vectors are ``words``."""
    tokens = [token for window in batch.windows for token in window.tokens]
    sizes, names = [len(window.tokens) for window in batch.windows], network.inventory
    starts = torch.tensor([[float(token.starts_sentence)] for token in tokens])
    tags = _numbered((token.tag for token in tokens), names.tags)
    labels = _numbered((token.label for token in tokens), names.labels)
    ud_labels = _numbered((token.ud_label for token in tokens), names.ud_labels)
    return {
        "tag": cross_entropy(network.tag(words), tags, reduction="sum"),
        "start": binary_cross_entropy_with_logits(network.start(words), starts, reduction="sum"),
        "tree": _tree_loss(network.tree, words, sizes, [t.head for t in tokens], labels),
        "ud": _tree_loss(network.ud_tree, words, sizes, [t.ud_head for t in tokens], ud_labels),
    }


def _tree_loss(
    tree: TreeHead, words: Tensor, windows: list[int], heads: list[int | None], labels: Tensor
) -> Tensor:
    roles = tree(words)
    known = torch.tensor([head is not None for head in heads])
    distances = torch.tensor([head or 0 for head in heads])
    chosen = roles.label_head[torch.arange(len(words)) + distances]
    scores = tree.labels(roles.label_dependent, chosen)
    loss = cross_entropy(scores, labels.where(known, _UNKNOWN), reduction="sum")
    columns = (roles.arc_dependent, roles.arc_head, known, distances)
    for as_dependent, as_head, is_known, distance in zip(
        *(column.split(windows) for column in columns), strict=True
    ):
        if is_known.any():
            gold = (torch.arange(len(distance)) + distance).where(is_known, _UNKNOWN)
            loss = loss + cross_entropy(tree.arcs(as_dependent, as_head), gold, reduction="sum")
    return loss


def _numbered(values: Iterable[str | None], names: Sequence[str]) -> Tensor:
    numbers: dict[str | None, int] = {name: number for number, name in enumerate(names)}
    return torch.tensor([numbers.get(value, _UNKNOWN) for value in values])
