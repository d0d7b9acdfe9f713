"""Two learned scores for a sense: from a table of cues, and from a network over word vectors."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from spacy_lfis.models.senses.candidates import Candidates
from spacy_lfis.models.senses.context import Contexts
from spacy_lfis.models.senses.inventory import FRAME_COUNT, Inventory
from spacy_lfis.models.senses.vectors import Vectors, unit

FILE_COUNT = 45


@dataclass
class Perceptron:
    """One hidden layer. There are no biases: each user has an input that is always on."""

    hidden: np.ndarray
    output: np.ndarray

    def predict(self, inputs: np.ndarray) -> np.ndarray:
        return np.maximum(inputs @ self.hidden, 0) @ self.output

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, np.ndarray], name: str) -> "Perceptron":
        """Weights are stored as bytes, with a step for each column."""
        layers = (f"{name}_hidden", f"{name}_output")
        return cls(*(arrays[layer] * arrays[f"{layer}_step"] for layer in layers))


class CueTable:
    """A weight for each pairing of a cue with a sense, its synset, its parent or its file.

    The wider classes let a cue seen with one word count for related senses of other words.
    """

    SIZE_BITS = 22
    STEP = 0.06
    """Weights are stored as multiples of this."""

    def __init__(self, inventory: Inventory, steps: np.ndarray) -> None:
        self.steps = steps
        synsets = inventory.synsets
        classes = (np.arange(len(synsets)), synsets, inventory.parents[synsets], inventory.files)
        self._classes = np.stack(classes, axis=1).astype(np.uint32) * np.uint32(4)
        self._classes += np.arange(4, dtype=np.uint32)
        self._classes *= np.uint32(0x9E3779B1)

    def cells(self, contexts: Contexts, candidates: Candidates) -> tuple[np.ndarray, np.ndarray]:
        """For every cue of every candidate: the candidate, and a cell per class."""
        cues = np.hstack([contexts.word_cues, contexts.grammar_cues]).astype(np.uint32)
        cues = cues[candidates.owners]
        rows, columns = cues.nonzero()
        mixed = self._classes[candidates.senses][rows] ^ cues[rows, columns, None]
        return rows, ((mixed * np.uint32(0x85EBCA6B)) >> np.uint32(32 - self.SIZE_BITS)).astype(int)

    def score(self, contexts: Contexts, candidates: Candidates) -> np.ndarray:
        rows, cells = self.cells(contexts, candidates)
        return np.bincount(rows, self.steps[cells] @ np.full(4, self.STEP, np.float32))


class Network:
    """Maps a context to the kind of sense that it calls for.

    A sense is known only by its vector, lexicographer file and verb frames, so one that was never
    tagged is scored like any other. The network answers twice: seeing the word, and with the word
    hidden, when it cannot lean on which sense is common in the training texts.
    """

    NEIGHBOUR_WIDTH = 80
    CUE_COLUMNS = 512

    def __init__(self, inventory: Inventory, vectors: Vectors, layers: Perceptron) -> None:
        self._inventory = inventory
        self._vectors = vectors
        self.layers = layers

    def inputs(self, contexts: Contexts) -> np.ndarray:
        """The word's own vector comes first."""
        words, size = self._vectors.words, len(contexts)
        own = unit(words[contexts.neighbours[:, 0]])
        neighbours = unit(words[contexts.neighbours[:, 1:], : self.NEIGHBOUR_WIDTH])
        topic = contexts.topic[:, : self.NEIGHBOUR_WIDTH]
        cues = np.zeros((size, self.CUE_COLUMNS), np.float32)
        rows, columns = contexts.grammar_cues.nonzero()
        cues[rows, contexts.grammar_cues[rows, columns] % self.CUE_COLUMNS] = 0.3
        parts = (own, neighbours.reshape(size, -1), contexts.phrase, contexts.sentence, topic, cues)
        return np.hstack(parts, dtype=np.float32)

    def descriptions(self, senses: np.ndarray) -> np.ndarray:
        inventory = self._inventory
        meanings = 4 * unit(self._vectors.meanings[inventory.synsets[senses]])
        files = inventory.files[senses, None] == np.arange(FILE_COUNT)
        frames = unit(inventory.frames[senses, None] >> np.arange(FRAME_COUNT) & 1)
        return np.hstack([meanings, files, frames, inventory.capitalised[senses, None]])

    def score(self, contexts: Contexts, candidates: Candidates) -> tuple[np.ndarray, np.ndarray]:
        """With the word seen, and with it hidden."""
        inputs, senses = self.inputs(contexts), self.descriptions(candidates.senses)
        seen = candidates.dot(self.layers.predict(inputs), senses)
        inputs[:, : self._vectors.width] = 0
        return seen, candidates.dot(self.layers.predict(inputs), senses)
