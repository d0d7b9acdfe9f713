"""One stage of training: a set number of words, with a checkpoint that resumes."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sized
from pathlib import Path
from typing import TypeVar

import torch
from safetensors import safe_open
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from recipes.encoder.config import Schedule
from recipes.encoder.network import Inventory, Network

Batch = TypeVar("Batch", bound=Sized)
_SAVE_EVERY = 100


def train(
    network: Network,
    batches: Iterable[Batch],
    losses_of: Callable[[Batch], Mapping[str, Tensor]],
    schedule: Schedule,
    checkpoint: Path,
) -> Iterator[Mapping[str, float]]:
    """Yields the words done and the mean losses, at each checkpoint.

    A batch's length is its words. ``batches`` must be the same in every run, so that a stopped
    one can pass over those that it has learned from.
    """
    learned = _learned(network)
    groups = [
        {"params": [p for n, p in learned.items() if n.startswith(("encoder.", "shapes.")) == side]}
        for side in (True, False)
    ]
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
    resumed = 0
    if checkpoint.exists():
        resumed = words_done(checkpoint)
        for name, moments in load_weights(network, checkpoint).items():
            optimizer.state[learned[name]] = moments
    if resumed >= schedule.words:
        return
    network.train()
    words, totals, counts = 0, Counter[str](), Counter[str]()
    for step, batch in enumerate(batches, start=1):
        done, words = words / schedule.words, words + len(batch)
        if words <= resumed:
            continue
        torch.manual_seed(step)
        losses = losses_of(batch)
        (torch.stack([*losses.values()]).sum() / schedule.batch_words).backward()
        totals.update({name: loss.item() for name, loss in losses.items()})
        counts.update(dict.fromkeys(losses, len(batch)))
        scale = min(done / schedule.warm_up + 0.01, (1 - done) / (1 - schedule.warm_up))
        rates = (schedule.encoder_rate, schedule.head_rate)
        for group, rate in zip(optimizer.param_groups, rates, strict=True):
            group["lr"] = rate * scale
        nn.utils.clip_grad_norm_(learned.values(), 1.0, foreach=True)
        optimizer.step()
        optimizer.zero_grad()
        if step % _SAVE_EVERY == 0 or words >= schedule.words:
            _save(network, optimizer, words, checkpoint)
            yield {"words": words} | {name: totals[name] / counts[name] for name in totals}
            totals, counts = Counter(), Counter()
        if words >= schedule.words:
            return


def load_weights(network: Network, checkpoint: Path) -> dict[str, dict[str, Tensor]]:
    """Set the weights that both have. Returns the optimiser's state for each."""
    learned, moments = _learned(network), dict[str, dict[str, Tensor]]()
    for key, tensor in load_file(checkpoint).items():
        name, _, moment = key.partition("/")
        if moment:
            moments.setdefault(name, {})[moment] = tensor.clone()
        elif name in learned:
            learned[name].data.copy_(tensor)
    return moments


def words_done(checkpoint: Path) -> int:
    return int(_metadata(checkpoint)["words"])


def inventory_of(checkpoint: Path) -> Inventory:
    return Inventory(*json.loads(_metadata(checkpoint)["inventory"]))


def _metadata(checkpoint: Path) -> dict[str, str]:
    with safe_open(checkpoint, "pt") as file:
        return file.metadata()


def _learned(network: Network) -> dict[str, nn.Parameter]:
    return {name: p for name, p in network.named_parameters() if p.requires_grad}


def _save(network: Network, optimizer: torch.optim.Optimizer, words: int, checkpoint: Path) -> None:
    tensors = {}
    for name, parameter in _learned(network).items():
        tensors[name] = parameter.data
        tensors |= {f"{name}/{key}": value for key, value in optimizer.state[parameter].items()}
    unfinished = checkpoint.with_suffix(".partial")
    save_file(
        tensors, unfinished, {"words": str(words), "inventory": json.dumps(network.inventory)}
    )
    unfinished.replace(checkpoint)
