"""A network with one hidden layer, whose weights are stored as bytes."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from thinc.api import Adam

Update = Callable[[np.ndarray], None]
Learn = Callable[[np.ndarray], tuple[np.ndarray, Update]]


def batches(size: int, batch: int, epochs: int, random: np.random.Generator) -> list[np.ndarray]:
    """Row numbers, shuffled anew for each epoch."""
    count = -(-size // batch)
    return [rows for _ in range(epochs) for rows in np.array_split(random.permutation(size), count)]


@dataclass
class Perceptron:
    """There are no biases: each user has an input that is always on."""

    hidden: np.ndarray
    output: np.ndarray

    @classmethod
    def untrained(cls, inputs: int, hidden: int, outputs: int) -> "Perceptron":
        normal = np.random.default_rng(0).standard_normal
        return cls(
            0.1 * normal((inputs, hidden), np.float32), 0.01 * normal((hidden, outputs), np.float32)
        )

    def predict(self, inputs: np.ndarray) -> np.ndarray:
        return np.maximum(inputs @ self.hidden, 0) @ self.output

    def training_steps(
        self, schedule: Sequence[np.ndarray], rate: float, dropout: float
    ) -> Iterator[tuple[np.ndarray, Learn]]:
        """Each batch, with a function that predicts and hands back one that takes the gradient."""
        optimizer = Adam(rate, L2=0.01, grad_clip=0)
        random = np.random.default_rng(0)

        def learn(inputs: np.ndarray) -> tuple[np.ndarray, Update]:
            state = inputs @ self.hidden
            kept = (state > 0) & (random.random(state.shape, np.float32) >= dropout)
            scale = kept / np.float32(1 - dropout)
            state *= scale

            def update(gradient: np.ndarray) -> None:
                d_hidden = inputs.T @ (gradient @ self.output.T * scale)
                self.hidden, _ = optimizer((0, "hidden"), self.hidden, d_hidden)
                self.output, _ = optimizer((0, "output"), self.output, state.T @ gradient)

            return state @ self.output, update

        for step, batch in enumerate(schedule):
            optimizer.learn_rate = rate * min(1, 2 * (1 - step / len(schedule)))
            yield batch, learn

    def to_arrays(self, name: str) -> dict[str, np.ndarray]:
        arrays = {}
        for layer, weights in (("hidden", self.hidden), ("output", self.output)):
            step = abs(weights).max(axis=0) / 63
            arrays[f"{name}_{layer}"] = np.round(weights / step).astype(np.int8)
            arrays[f"{name}_{layer}_step"] = step
        return arrays

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, np.ndarray], name: str) -> "Perceptron":
        layers = (f"{name}_hidden", f"{name}_output")
        return cls(*(arrays[layer] * arrays[f"{layer}_step"] for layer in layers))
