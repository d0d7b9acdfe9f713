"""The senses of many targets as one flat array, and arithmetic within each target's own."""

import numpy as np

from spacy_lfis.models.senses.context import Contexts


class Candidates:
    """``senses[i]`` is a candidate of target ``owners[i]``. A target's candidates are adjacent."""

    def __init__(self, contexts: Contexts) -> None:
        sizes = contexts.sense_count
        self.starts = np.cumsum(sizes) - sizes
        self.owners = np.repeat(np.arange(len(sizes)), sizes)
        self.ranks = np.arange(len(self.owners)) - self.starts[self.owners]
        self.senses = contexts.first_sense[self.owners] + self.ranks

    def dot(self, of_targets: np.ndarray, of_candidates: np.ndarray) -> np.ndarray:
        """Each candidate's vector times its target's."""
        return np.einsum("ij,ij->i", of_targets[self.owners], of_candidates)

    def total(self, values: np.ndarray) -> np.ndarray:
        """For each candidate, the sum over its target's candidates."""
        return np.add.reduceat(values, self.starts)[self.owners]

    def below_best(self, values: np.ndarray) -> np.ndarray:
        return values - np.maximum.reduceat(values, self.starts)[self.owners]

    def centred(self, values: np.ndarray) -> np.ndarray:
        return values - self.total(values) / self.total(np.ones_like(values))

    def softmax(self, scores: np.ndarray) -> np.ndarray:
        odds = np.exp(self.below_best(scores))
        return odds / self.total(odds)

    def log_softmax(self, scores: np.ndarray) -> np.ndarray:
        return np.log(self.softmax(scores) + 1e-4)

    def best(self, scores: np.ndarray) -> np.ndarray:
        """Each target's sense with the highest score, the earliest among equals."""
        ranks = np.where(self.below_best(scores) == 0, self.ranks, len(self.ranks))
        return self.senses[self.starts] + np.minimum.reduceat(ranks, self.starts)
