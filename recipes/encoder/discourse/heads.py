"""Heads that rank antecedents and anchors, and classify mentions."""

from collections.abc import Mapping, Sequence

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, gelu, pad

from recipes.encoder.discourse.documents import Entity, Mention
from recipes.encoder.discourse.excerpts import Excerpt

_MENTION_WIDTH, _PAIR_WIDTH, _DROPOUT = 384, 128, 0.2
_DISTANCES = torch.tensor([0, 1, 2, 3, 5, 8, 12, 20, 32, 64])
_IMPOSSIBLE = -1e4
_MOST_WEIGHT = 6


class DiscourseHeads(nn.Module):
    def __init__(self, width: int, categories: Mapping[str, list[str]]) -> None:
        super().__init__()
        self.categories = categories
        self.mention = nn.Sequential(
            nn.Linear(4 * width, _MENTION_WIDTH), nn.GELU(), nn.Dropout(_DROPOUT)
        )
        self.classify = nn.ModuleDict(
            {
                f"{task}_task": nn.Linear(_MENTION_WIDTH, len(categories[task]))
                for task in categories
            }
        )
        self.sides = nn.Linear(_MENTION_WIDTH, 4 * _PAIR_WIDTH)
        self.product = nn.Linear(_PAIR_WIDTH, _PAIR_WIDTH)
        self.distances = nn.Embedding(2 * (len(_DISTANCES) + 1), _PAIR_WIDTH)
        self.facts = nn.Embedding(16, _PAIR_WIDTH)
        self.links = nn.Linear(_PAIR_WIDTH, 2)
        for table in (self.distances, self.facts):
            nn.init.normal_(table.weight, std=0.1)

    def forward(
        self, mentions: Sequence[Mention], excerpt: Excerpt, words: Tensor
    ) -> tuple[Tensor, Tensor]:
        """The mentions' vectors, and ``scores[mention, candidate]`` as antecedent and as anchor.

        Candidate 0 is none, and candidate n + 1 is mention n.
        """
        start, end, head = torch.tensor([(m.start, m.end, m.head) for m in mentions]).T
        sums = pad(words.cumsum(dim=0), (0, 0, 1, 0))
        means = (sums[end] - sums[start]) / (end - start)[:, None]
        vectors = self.mention(torch.cat([words[start], words[end - 1], words[head], means], 1) / 2)

        # What a comparison of strings tells is given, so that the vectors learn the rest.
        tokens = [token for window in excerpt.windows for token in window.tokens]
        texts = [token.text.lower() for token in tokens]
        whole = [" ".join(texts[m.start : m.end]) for m in mentions]
        later, earlier = torch.tril_indices(len(mentions), len(mentions), -1)
        sentence = torch.tensor([token.starts_sentence for token in tokens]).cumsum(0)[head]
        same = (
            torch.tensor([texts.index(texts[m.head]) for m in mentions]),
            torch.tensor(list(map(whole.index, whole))),
            torch.tensor(excerpt.speakers)[head],
        )
        facts = sum((keys[later] == keys[earlier]) * 2**n for n, keys in enumerate(same))
        facts = facts + 8 * (start[later] < end[earlier])
        apart = torch.bucketize(later - earlier, _DISTANCES)
        sentences = torch.bucketize(sentence[later] - sentence[earlier], _DISTANCES)

        own, other, left, right = self.sides(vectors).chunk(4, dim=1)
        pairs = own[later] + other[earlier] + self.product(left[later] * right[earlier])
        pairs = pairs + self.distances(apart) + self.distances(sentences + len(_DISTANCES) + 1)
        scores = words.new_full((len(mentions), len(mentions) + 1, 2), _IMPOSSIBLE)
        scores[:, 0] = 0
        scores[later, earlier + 1] = self.links(gelu(pairs + self.facts(facts)))
        return vectors, scores


def discourse_losses(heads: DiscourseHeads, excerpt: Excerpt, words: Tensor) -> dict[str, Tensor]:
    """Each is a sum over the excerpt's mentions."""
    losses = {"antecedent": words.sum() * 0}
    # A corpus that labels few phrases would otherwise teach little for the words that it costs.
    weight = min(max(len(excerpt) / (2 * sum(map(len, excerpt.layers)) + 1), 1), _MOST_WEIGHT)

    def add(name: str, loss: Tensor) -> None:
        losses[name] = losses.get(name, 0) + weight * loss

    for mentions, earlier in zip(excerpt.layers, excerpt.earlier, strict=True):
        if not mentions:
            continue
        vectors, scores = heads(mentions, excerpt, words)
        entities = [None if m.entity is None else [m.entity] for m in mentions]
        add("antecedent", _ranking_loss(scores[..., 0], mentions, entities, earlier))
        add(
            "anchor",
            _ranking_loss(scores[..., 1], mentions, [m.anchors for m in mentions], earlier),
        )
        for task, names in heads.categories.items():
            found = ((m.categories or {}).get(task) for m in mentions)
            gold = torch.tensor([names.index(name) if name else -100 for name in found])
            if (gold >= 0).any():
                add(
                    task,
                    cross_entropy(heads.classify[f"{task}_task"](vectors), gold, reduction="sum"),
                )
    return losses


def _ranking_loss(
    scores: Tensor,
    mentions: Sequence[Mention],
    targets: Sequence[Sequence[Entity] | None],
    earlier: set[Entity | None],
) -> Tensor:
    """Any earlier mention of a target is right. A target before the excerpt teaches nothing."""
    right = torch.zeros(scores.shape, dtype=torch.bool)
    seen: dict[Entity | None, list[int]] = {}
    for n, (mention, entities) in enumerate(zip(mentions, targets, strict=True)):
        if entities is not None:
            columns = [column for entity in entities for column in seen.get(entity, ())]
            right[n, columns or ([0] if earlier.isdisjoint(entities) else [])] = True
        seen.setdefault(mention.entity, []).append(n + 1)
    taught = right.any(dim=1)
    scores, right = scores[taught], right[taught]
    return (scores.logsumexp(1) - scores.masked_fill(~right, _IMPOSSIBLE).logsumexp(1)).sum()
