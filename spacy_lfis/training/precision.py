"""Half precision, on the processors where it trains several times as fast."""

import torch


def fast_precision() -> torch.autocast:
    native = torch.cpu.get_capabilities().get("avx512_bf16", False)
    return torch.autocast("cpu", torch.bfloat16, enabled=native)
