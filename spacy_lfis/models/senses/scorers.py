"""Two learned log_probabilities on a sense: a table of cues, and a network over word vectors."""

import numpy as np

from spacy_lfis.models.senses.candidates import Candidates
from spacy_lfis.models.senses.context import NEIGHBOURS, Contexts
from spacy_lfis.models.senses.inventory import FRAME_COUNT, Inventory
from spacy_lfis.models.senses.perceptron import Perceptron, batches
from spacy_lfis.models.senses.vectors import Vectors, unit

_FILE_COUNT = 45


class CueTable:
    """A weight for each pairing of a cue with a sense, its synset, its parent or its file.

    The wider classes let a cue seen with one word count for related senses of other words.
    """

    SIZE_BITS = 22
    EPOCHS = 3
    RATE = 0.1
    STEP = 0.06
    """Weights are stored as multiples of this."""

    def __init__(self, inventory: Inventory, steps: np.ndarray | None = None) -> None:
        self.steps = np.zeros(1 << self.SIZE_BITS, np.int8) if steps is None else steps
        synsets = inventory.synsets
        classes = (np.arange(len(synsets)), synsets, inventory.parents[synsets], inventory.files)
        self._classes = np.stack(classes, axis=1).astype(np.uint32) * np.uint32(4)
        self._classes += np.arange(4, dtype=np.uint32)
        self._classes *= np.uint32(0x9E3779B1)

    def _cells(self, contexts: Contexts, candidates: Candidates) -> tuple[np.ndarray, np.ndarray]:
        """For every cue of every candidate: the candidate, and a cell per class."""
        cues = np.hstack([contexts.word_cues, contexts.grammar_cues]).astype(np.uint32)
        cues = cues[candidates.owners]
        rows, columns = cues.nonzero()
        mixed = self._classes[candidates.senses][rows] ^ cues[rows, columns, None]
        return rows, ((mixed * np.uint32(0x85EBCA6B)) >> np.uint32(32 - self.SIZE_BITS)).astype(int)

    def score(self, contexts: Contexts, candidates: Candidates) -> np.ndarray:
        rows, cells = self._cells(contexts, candidates)
        return np.bincount(rows, self.steps[cells] @ np.full(4, self.STEP, np.float32))

    def fit(self, contexts: Contexts, gold: np.ndarray, random: np.random.Generator) -> None:
        """AdaGrad on the cross-entropy."""
        weights = np.zeros(len(self.steps), np.float32)
        squares = np.full_like(weights, 0.3)
        for batch in batches(len(gold), 64, self.EPOCHS, random):
            part = contexts[batch]
            candidates = Candidates(part)
            rows, cells = self._cells(part, candidates)
            scores = np.bincount(rows, weights[cells] @ np.ones(4, np.float32))
            gradient = candidates.gradient(scores, gold[batch]).astype(np.float32)
            # Skipping tiny updates leaves most cells at zero, so the table packs well.
            large = (abs(gradient) > 0.03)[rows]
            cells, changes = cells[large].ravel(), gradient[rows[large]].repeat(4)
            np.add.at(squares, cells, changes * changes)
            np.add.at(weights, cells, -self.RATE * changes / np.sqrt(squares[cells]))
        self.steps = np.round(weights / self.STEP).clip(-127, 127).astype(np.int8)


class Network:
    """Maps a context to the kind of sense that it calls for.

    A sense is known only by its vector, lexicographer file and verb frames, so one that was never
    tagged is scored like any other. The network answers twice: seeing the word, and with the word
    hidden, when it cannot lean on which sense is common in the training texts.
    """

    HIDDEN = 512
    NEIGHBOUR_WIDTH = 80
    CUE_COLUMNS = 512
    EPOCHS = 6

    def __init__(self, inventory: Inventory, vectors: Vectors, layers: Perceptron | None = None):
        self._inventory = inventory
        self._vectors = vectors
        inputs = 3 * vectors.width + NEIGHBOURS * self.NEIGHBOUR_WIDTH + self.CUE_COLUMNS
        outputs = vectors.width + _FILE_COUNT + FRAME_COUNT + 1
        self.layers = layers or Perceptron.untrained(inputs, self.HIDDEN, outputs)

    def _inputs(self, contexts: Contexts) -> np.ndarray:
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

    def _descriptions(self, senses: np.ndarray) -> np.ndarray:
        inventory = self._inventory
        meanings = 4 * unit(self._vectors.meanings[inventory.synsets[senses]])
        files = inventory.files[senses, None] == np.arange(_FILE_COUNT)
        frames = unit(inventory.frames[senses, None] >> np.arange(FRAME_COUNT) & 1)
        return np.hstack([meanings, files, frames, inventory.capitalised[senses, None]])

    def score(self, contexts: Contexts, candidates: Candidates) -> tuple[np.ndarray, np.ndarray]:
        """With the word seen, and with it hidden."""
        inputs, senses = self._inputs(contexts), self._descriptions(candidates.senses)
        seen = candidates.dot(self.layers.predict(inputs), senses)
        inputs[:, : self._vectors.width] = 0
        return seen, candidates.dot(self.layers.predict(inputs), senses)

    def fit(self, contexts: Contexts, gold: np.ndarray, random: np.random.Generator) -> None:
        described = self._descriptions(np.arange(len(self._inventory.counts)))
        schedule = batches(len(gold), 512, self.EPOCHS, random)
        for batch, learn in self.layers.training_steps(schedule, rate=0.002, dropout=0.25):
            part = contexts[batch]
            candidates = Candidates(part)
            inputs, senses = self._inputs(part), described[candidates.senses]
            hidden = slice(len(batch) // 3, None)
            inputs[hidden, : self._vectors.width] = 0
            wanted, update = learn(inputs)
            gradient = candidates.gradient(candidates.dot(wanted, senses), gold[batch])
            d_wanted = np.add.reduceat(senses * gradient[:, None], candidates.starts)
            # A hidden word must also be told from the batch's other words. That teaches what
            # each kind of context selects, which carries over to senses with no examples.
            right = described[gold[batch][hidden]]
            scores = wanted[hidden] @ right.T
            odds = np.exp(scores - scores.max(axis=1, keepdims=True))
            d_wanted[hidden] += 0.5 * (odds / odds.sum(axis=1, keepdims=True) @ right - right)
            update(d_wanted)
