"""Lower precision, on the processors where it is faster."""

import torch
from torch import Tensor, nn


def fast_precision() -> torch.autocast:
    """For training, which half precision makes several times as fast."""
    native = torch.cpu.get_capabilities().get("avx512_bf16", False)
    return torch.autocast("cpu", torch.bfloat16, enabled=native)


def round_to_int8(network: nn.Module) -> None:
    """For a network that only predicts. Its linear layers are replaced in place."""
    if torch.cpu.get_capabilities().get("avx512_vnni", False):
        for name, layer in list(network.named_modules()):
            if isinstance(layer, nn.Linear):
                network.set_submodule(name, _Int8Linear(layer))


class _Int8Linear(nn.Module):
    """Each word has its own scale. One for the batch, as PyTorch has it, changed 5% of arcs."""

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        weights, self._scales = _rounded(linear.weight.data)
        self._weights, self._bias = weights.T.contiguous(), linear.bias.data

    def forward(self, states: Tensor) -> Tensor:
        rows, scales = _rounded(states.flatten(end_dim=-2))
        sums = torch._int_mm(rows, self._weights).float().mul_(scales)
        return sums.mul_(self._scales.T).add_(self._bias).unflatten(0, states.shape[:-1])


def _rounded(matrix: Tensor) -> tuple[Tensor, Tensor]:
    scales = matrix.abs().amax(dim=1, keepdim=True).clamp_min(1e-6) / 127
    return (matrix / scales).round_().to(torch.int8), scales
