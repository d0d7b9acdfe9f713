"""Trains the student for a set number of words, with checkpoints that resume."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from itertools import accumulate
from pathlib import Path
from random import Random

import numpy as np
import torch
from safetensors import safe_open
from safetensors.torch import load_file, save_file
from spacy.training.batchers import minibatch_by_words
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, mse_loss

from spacy_lfis.models.encoder.encoder import Encoder
from spacy_lfis.models.encoder.pieces import Inputs, WordPieces
from spacy_lfis.training.parser.lessons import Lesson, Sentence, Token, deal
from spacy_lfis.training.parser.network import Student, TreeHead
from spacy_lfis.training.precision import fast_precision

BATCH_WORDS = 700
_ENCODER_RATE, _HEAD_RATE = 3e-4, 1.5e-3
_WARM_UP, _DECAY = 0.02, 0.7
"""The shares of the run in which the rate rises from nothing, and falls back to it."""
_UD_WEIGHT, _HINT_WEIGHT, _LIKENESS_WEIGHT = 0.5, 2.0, 3.0
_HINT_DEVIATION = 4
_SAVE_EVERY = 150
_UNKNOWN = -100


@dataclass
class Progress:
    tags: list[str]
    labels: list[str]
    ud_labels: list[str]
    epoch: int = 0
    batch: int = 0
    words: int = 0


class Run:
    """``base`` holds the pretrained encoder's ``model.safetensors`` and ``vocab.txt``."""

    def __init__(self, base: Path, progress: Progress) -> None:
        self.progress = progress
        self.unpruned: Encoder | None = None
        """If it is set, the student also learns to give the same vectors."""
        self.vocabulary = (base / "vocab.txt").read_text(encoding="utf-8").rstrip("\n").split("\n")
        sizes = map(len, (progress.tags, progress.labels, progress.ud_labels))
        torch.manual_seed(progress.words)
        self.student = Student(load_file(base / "model.safetensors"), *sizes)
        self._learned = {n: p for n, p in self.student.named_parameters() if p.requires_grad}
        encoder = [p for name, p in self._learned.items() if name.startswith(("layers", "embed"))]
        heads = [p for p in self._learned.values() if not any(p is other for other in encoder)]
        self._optimizer = torch.optim.AdamW(
            [{"params": encoder}, {"params": heads}], betas=(0.9, 0.98), fused=True
        )

    @classmethod
    def start(cls, base: Path, sentences: Sequence[Sentence]) -> "Run":
        tokens = [token for sentence in sentences for token in sentence]
        columns = ([t.tag for t in tokens], [t.label for t in tokens], [t.ud_label for t in tokens])
        tags, labels, ud_labels = (sorted(filter(None, set(column))) for column in columns)
        return cls(base, Progress(tags, labels, ud_labels))

    @classmethod
    def resume(cls, base: Path, checkpoint: Path) -> "Run":
        with safe_open(checkpoint, "pt") as file:
            run = cls(base, Progress(**json.loads(file.metadata()["progress"])))
        for key, tensor in load_file(checkpoint).items():
            name, _, moment = key.partition("/")
            if moment:
                run._optimizer.state[run._learned[name]][moment] = tensor
            else:
                run._learned[name].data = tensor  # Smaller than the base's, if it was pruned.
        return run

    def save(self, checkpoint: Path) -> None:
        tensors = {name: parameter.data for name, parameter in self._learned.items()}
        for name, parameter in self._learned.items():
            state = self._optimizer.state[parameter]
            tensors |= {f"{name}/{moment}": tensor for moment, tensor in state.items()}
        checkpoint.parent.mkdir(parents=True, exist_ok=True)
        unfinished = checkpoint.with_suffix(".partial")
        save_file(tensors, unfinished, {"progress": json.dumps(asdict(self.progress))})
        unfinished.replace(checkpoint)

    def train(
        self, read: Callable[[int], Sequence[Sentence]], words: int, checkpoint: Path
    ) -> Iterator[Mapping[str, float]]:
        """``read`` gives an epoch's sentences. Yields the mean losses at each checkpoint."""
        totals: Counter[str] = Counter()
        batches, steps = self.batches(read), 0
        while (done := self.progress.words / words) < 1:
            totals.update(self.backward(next(batches)))
            self.update(rate_scale(done))
            steps += 1
            if steps == _SAVE_EVERY or self.progress.words >= words:
                self.save(checkpoint)
                yield {name: total / steps for name, total in totals.items()}
                totals, steps = Counter(), 0

    def batches(self, read: Callable[[int], Sequence[Sentence]]) -> Iterator[list[Lesson]]:
        """Without end, from where the run had got to."""
        progress, pieces = self.progress, WordPieces(self.vocabulary)
        while True:
            random = Random(progress.epoch)
            lessons = list(deal(read(progress.epoch), pieces, random))
            random.shuffle(lessons)
            batches = minibatch_by_words(lessons, BATCH_WORDS, 0.1, get_length=_size)
            for batch in list(batches)[progress.batch :]:
                progress.batch += 1
                progress.words += sum(map(_size, batch))
                yield batch
            progress.epoch, progress.batch = progress.epoch + 1, 0

    def encode(self, windows: Sequence[Inputs]) -> Tensor:
        """A vector for each word of the windows."""
        sizes = [len(window.pieces) for window in windows]
        shifted = [
            (pieces, shapes, firsts + offset, lasts + offset)
            for (pieces, shapes, firsts, lasts), offset in zip(
                windows, accumulate(sizes, initial=0), strict=False
            )
        ]
        inputs = (torch.from_numpy(np.concatenate(x)) for x in zip(*shifted, strict=True))
        with fast_precision():
            return self.student(*inputs, sizes).float()

    def backward(self, batch: Sequence[Lesson]) -> dict[str, float]:
        losses = self._losses(batch)
        torch.stack(list(losses.values())).sum().backward()
        return {name: loss.item() for name, loss in losses.items()}

    def update(self, scale: float) -> None:
        rates = (_ENCODER_RATE, _HEAD_RATE)
        for group, rate in zip(self._optimizer.param_groups, rates, strict=True):
            group["lr"] = rate * scale
        torch.nn.utils.clip_grad_norm_(self._learned.values(), 1.0, foreach=True)
        self._optimizer.step()
        self._optimizer.zero_grad()

    def forget_gradients(self) -> None:
        self._optimizer.zero_grad()
        self._optimizer.state.clear()

    def _losses(self, batch: Sequence[Lesson]) -> dict[str, Tensor]:
        student, progress = self.student, self.progress
        vectors = self.encode([lesson.inputs for lesson in batch])
        words = student.drop(vectors)
        tokens: list[Token] = [token for lesson in batch for token in lesson.tokens]
        windows = list(map(_size, batch))
        starts = torch.tensor([[float(token.starts_sentence)] for token in tokens])
        tags = _numbered((token.tag for token in tokens), progress.tags)
        labels = _numbered((token.label for token in tokens), progress.labels)
        ud_labels = _numbered((token.ud_label for token in tokens), progress.ud_labels)
        heads, ud_heads = [token.head for token in tokens], [token.ud_head for token in tokens]
        losses = {
            "tag": cross_entropy(student.tag(words), tags, reduction="sum"),
            "start": binary_cross_entropy_with_logits(
                student.start(words), starts, reduction="sum"
            ),
            "tree": _tree_loss(student.tree, words, windows, heads, labels),
            "ud": _UD_WEIGHT * _tree_loss(student.ud_tree, words, windows, ud_heads, ud_labels),
        }
        if hints := {i: token.hint for i, token in enumerate(tokens) if token.hint is not None}:
            goal = torch.from_numpy(np.array([*hints.values()])).float() / _HINT_DEVIATION
            losses["hints"] = _HINT_WEIGHT * _error(student.hint(vectors[[*hints]]), goal)
        if self.unpruned:
            readings = [self.unpruned.read(lesson.inputs).vectors for lesson in batch]
            goal = torch.from_numpy(np.concatenate(readings)).float()
            losses["vectors"] = _LIKENESS_WEIGHT * _error(vectors, goal) / goal.var(dim=0).mean()
        return {name: loss / BATCH_WORDS for name, loss in losses.items()}


def rate_scale(done: float) -> float:
    return min(done / _WARM_UP + 0.01, 1, (1 - done) / _DECAY)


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


def _error(found: Tensor, goal: Tensor) -> Tensor:
    return mse_loss(found, goal, reduction="sum") / goal.shape[1]


def _numbered(values: Iterable[str | None], names: Sequence[str]) -> Tensor:
    numbers: dict[str | None, int] = {name: number for number, name in enumerate(names)}
    return torch.tensor([numbers.get(value, _UNKNOWN) for value in values])


def _size(lesson: Lesson) -> int:
    return len(lesson.tokens)
