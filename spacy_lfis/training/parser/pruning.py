"""Removes the encoder's least useful attention heads and neurons, so that it runs faster.

This is Optimal Brain Surgeon (Hassibi and Stork 1992): the layer that read them is refitted to
what is left, and the cut that adds least to the loss for the time it saves goes first.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

import torch
from torch import Tensor, nn

from spacy_lfis.training.parser.fitting import Run
from spacy_lfis.training.parser.lessons import Lesson
from spacy_lfis.training.parser.network import HEAD_WIDTH

# Measured in ONNX Runtime: a head takes as long as this many neurons.
_HEAD_TIME = 128
_ROUNDS, _ROUND_BATCHES = 3, 40
_DAMPING = 1e-3
# Of any change in the words' vectors, beside the parser's loss. The status heads read them too.
_VECTOR_WEIGHT = 1e-4


def prune(run: Run, batches: Iterator[Sequence[Lesson]], share: float) -> None:
    """Cut this share of the layers' time, judging by some ``batches``."""
    for _ in range(_ROUNDS):
        _prune_once(run, islice(batches, _ROUND_BATCHES), 1 - (1 - share) ** (1 / _ROUNDS))


def _prune_once(run: Run, batches: Iterable[Sequence[Lesson]], share: float) -> None:
    layers: Any = run.student.layers
    parts: list[_Part] = [_Heads(layer.attend, layer.mix) for layer in layers]
    parts += [_Part(layer.expand, layer.reduce) for layer in layers]
    hooks = [part.reader.register_forward_hook(part.observe) for part in parts]
    hooks.append(run.student.register_forward_hook(_value_vectors))
    for batch in batches:
        run.backward(batch)
    for hook in hooks:
        hook.remove()
    cuts = {part: part.first_cut() for part in parts}
    left = share * sum(part.time * len(part.kept) for part in parts)
    while left > 0:
        part = min(cuts, key=lambda part: cuts[part][0] / part.time)
        cuts[part] = part.cut(cuts[part][1])
        left -= part.time * HEAD_WIDTH
    for part in parts:
        part.write()
    run.forget_gradients()


def _value_vectors(_student: nn.Module, _inputs: object, vectors: Tensor) -> None:
    """Noise in their gradient makes every direction count."""
    vectors.register_hook(lambda gradient: gradient + _VECTOR_WEIGHT * torch.randn_like(gradient))


class _Part:
    """The values that one linear layer writes and the next reads: here, a layer's neurons."""

    time = 1.0

    def __init__(self, writer: nn.Linear, reader: nn.Linear) -> None:
        self.writer, self.reader = writer, reader
        outputs, inputs = reader.weight.shape
        self.kept = torch.arange(inputs)
        # The bias is the weight of one more input, which is never cut.
        self._weights = torch.column_stack([reader.weight.data, reader.bias.data]).double()
        self._inputs = torch.zeros(inputs + 1, inputs + 1)
        self._gradients = torch.zeros(outputs, outputs)

    def observe(self, _reader: nn.Module, inputs: tuple[Tensor], outputs: Tensor) -> None:
        _add_products(self._inputs, nn.functional.pad(inputs[0].detach(), (0, 1), value=1))
        outputs.register_hook(lambda gradient: _add_products(self._gradients, gradient))

    def first_cut(self) -> tuple[float, Tensor]:
        damping = _DAMPING * self._inputs.diagonal().mean() * torch.eye(len(self._inputs))
        self._inverse = torch.linalg.inv((self._inputs + damping).double())
        return self._next_cut()

    def cut(self, places: Tensor) -> tuple[float, Tensor]:
        """Remove these, and give the cost and the places of the next cut."""
        inverse, stays = self._inverse, ~torch.isin(torch.arange(len(self._inverse)), places)
        shares = torch.linalg.solve(inverse[places][:, places], inverse[places])
        self._weights = (self._weights - self._weights[:, places] @ shares)[:, stays]
        self._inverse = (inverse - inverse[:, places] @ shares)[stays][:, stays]
        self.kept = self.kept[stays[:-1]]
        return self._next_cut()

    def write(self) -> None:
        # Attention writes a query, a key and a value for each.
        rows = torch.arange(len(self.writer.weight)).view(-1, self.reader.weight.shape[1])
        for parameter in self.writer.parameters():
            parameter.data = parameter.data[rows[:, self.kept].flatten()]
        self.reader.weight.data = self._weights[:, :-1].float().contiguous()
        self.reader.bias.data = self._weights[:, -1].float().contiguous()

    def _next_cut(self) -> tuple[float, Tensor]:
        if len(self.kept) == HEAD_WIDTH:
            return torch.inf, self.kept
        harms = self._weights.T @ self._gradients.double() @ self._weights

        def cost(places: Tensor) -> float:
            among = (places[:, None], places)
            return torch.linalg.solve(self._inverse[among], harms[among]).trace().item()

        places = min(self._choices(harms.diagonal() / self._inverse.diagonal()), key=cost)
        return cost(places), places

    def _choices(self, costs: Tensor) -> Sequence[Tensor]:
        return [costs[:-1].argsort()[:HEAD_WIDTH]]


class _Heads(_Part):
    time = _HEAD_TIME / HEAD_WIDTH

    def _choices(self, costs: Tensor) -> Sequence[Tensor]:
        return torch.arange(len(self.kept)).split(HEAD_WIDTH)


def _add_products(total: Tensor, rows: Tensor) -> None:
    total.addmm_(rows.float().T, rows.float())
