"""Fits the sense tagger's three learned parts: the cue table, the network and the ranker."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import fields

import numpy as np
from thinc.api import Adam

from spacy_lfis.evaluation.senses import Tagged
from spacy_lfis.models.senses.candidates import Candidates
from spacy_lfis.models.senses.context import NEIGHBOURS, Contexts
from spacy_lfis.models.senses.inventory import FRAME_COUNT, Inventory
from spacy_lfis.models.senses.scorers import FILE_COUNT, CueTable, Network, Perceptron
from spacy_lfis.models.senses.vectors import Vectors

CUE_EPOCHS, CUE_RATE = 3, 0.1
NETWORK_EPOCHS, NETWORK_HIDDEN = 6, 512
RANKER_EPOCHS, RANKER_HIDDEN = 8, 48

Update = Callable[[np.ndarray], None]
Learn = Callable[[np.ndarray], tuple[np.ndarray, Update]]


def joined(passages: Sequence[Tagged]) -> Tagged:
    names = (field.name for field in fields(Contexts))
    columns = (np.concatenate([getattr(p.contexts, name) for p in passages]) for name in names)
    return Tagged(Contexts(*columns), np.concatenate([passage.gold for passage in passages]))


def selected(tagged: Tagged, rows: np.ndarray) -> Tagged:
    columns = (getattr(tagged.contexts, field.name)[rows] for field in fields(Contexts))
    return Tagged(Contexts(*columns), tagged.gold[rows])


def fit_cues(inventory: Inventory, tagged: Tagged, random: np.random.Generator) -> CueTable:
    """AdaGrad on the cross-entropy."""
    weights = np.zeros(1 << CueTable.SIZE_BITS, np.float32)
    squares = np.full_like(weights, 0.3)
    table = CueTable(inventory, weights)
    for batch in _batches(len(tagged.gold), 64, CUE_EPOCHS, random):
        part, gold = selected(tagged, batch)
        candidates = Candidates(part)
        rows, cells = table.cells(part, candidates)
        scores = np.bincount(rows, weights[cells] @ np.ones(4, np.float32))
        gradient = _gradient(candidates, scores, gold).astype(np.float32)
        # Skipping tiny updates leaves most cells at zero, so the table packs well.
        large = (abs(gradient) > 0.03)[rows]
        cells, changes = cells[large].ravel(), gradient[rows[large]].repeat(4)
        np.add.at(squares, cells, changes * changes)
        np.add.at(weights, cells, -CUE_RATE * changes / np.sqrt(squares[cells]))
    table.steps = np.round(weights / CueTable.STEP).clip(-127, 127).astype(np.int8)
    return table


def fit_network(
    inventory: Inventory, vectors: Vectors, tagged: Tagged, random: np.random.Generator
) -> Network:
    width = 3 * vectors.width + NEIGHBOURS * Network.NEIGHBOUR_WIDTH + Network.CUE_COLUMNS
    layers = _untrained(width, NETWORK_HIDDEN, vectors.width + FILE_COUNT + FRAME_COUNT + 1)
    network = Network(inventory, vectors, layers)
    described = network.descriptions(np.arange(len(inventory.counts)))
    schedule = _batches(len(tagged.gold), 512, NETWORK_EPOCHS, random)
    for batch, learn in _training_steps(layers, schedule, rate=0.002, dropout=0.25):
        part, gold = selected(tagged, batch)
        candidates = Candidates(part)
        inputs, senses = network.inputs(part), described[candidates.senses]
        hidden = slice(len(batch) // 3, None)
        inputs[hidden, : vectors.width] = 0
        wanted, update = learn(inputs)
        gradient = _gradient(candidates, candidates.dot(wanted, senses), gold)
        d_wanted = np.add.reduceat(senses * gradient[:, None], candidates.starts)
        # A hidden word must also be told from the batch's other words. That teaches what
        # each kind of context selects, which carries over to senses with no examples.
        right = described[gold[hidden]]
        scores = wanted[hidden] @ right.T
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        d_wanted[hidden] += 0.5 * (odds / odds.sum(axis=1, keepdims=True) @ right - right)
        update(d_wanted)
    return network


def fit_ranker(cases: list[tuple[Tagged, np.ndarray]], random: np.random.Generator) -> Perceptron:
    """From passages, each with the features of its candidates."""
    tagged = joined([passage for passage, _ in cases])
    rows = np.concatenate([features for _, features in cases])
    starts = Candidates(tagged.contexts).starts
    ranker = _untrained(rows.shape[1], RANKER_HIDDEN, 1)
    schedule = _batches(len(tagged.gold), 256, RANKER_EPOCHS, random)
    for batch, learn in _training_steps(ranker, schedule, rate=0.003, dropout=0.1):
        part, gold = selected(tagged, batch)
        candidates = Candidates(part)
        scores, update = learn(rows[starts[batch][candidates.owners] + candidates.ranks])
        update(_gradient(candidates, scores[:, 0], gold)[:, None])
    return ranker


def _gradient(candidates: Candidates, scores: np.ndarray, gold: np.ndarray) -> np.ndarray:
    """Of the cross-entropy with each target's gold sense, by the scores."""
    return candidates.softmax(scores) - (candidates.senses == gold[candidates.owners])


def _batches(size: int, batch: int, epochs: int, random: np.random.Generator) -> list[np.ndarray]:
    """Row numbers, shuffled anew for each epoch."""
    count = -(-size // batch)
    return [rows for _ in range(epochs) for rows in np.array_split(random.permutation(size), count)]


def _untrained(inputs: int, hidden: int, outputs: int) -> Perceptron:
    normal = np.random.default_rng(0).standard_normal
    return Perceptron(
        0.1 * normal((inputs, hidden), np.float32), 0.01 * normal((hidden, outputs), np.float32)
    )


def _training_steps(
    layers: Perceptron, schedule: Sequence[np.ndarray], rate: float, dropout: float
) -> Iterator[tuple[np.ndarray, Learn]]:
    """Each batch, with a function that predicts and hands back one that takes the gradient."""
    optimizer = Adam(rate, L2=0.01, grad_clip=0)
    random = np.random.default_rng(0)

    def learn(inputs: np.ndarray) -> tuple[np.ndarray, Update]:
        state = inputs @ layers.hidden
        kept = (state > 0) & (random.random(state.shape, np.float32) >= dropout)
        scale = kept / np.float32(1 - dropout)
        state *= scale

        def update(gradient: np.ndarray) -> None:
            d_hidden = inputs.T @ (gradient @ layers.output.T * scale)
            layers.hidden, _ = optimizer((0, "hidden"), layers.hidden, d_hidden)
            layers.output, _ = optimizer((0, "output"), layers.output, state.T @ gradient)

        return state @ layers.output, update

    for step, batch in enumerate(schedule):
        optimizer.learn_rate = rate * min(1, 2 * (1 - step / len(schedule)))
        yield batch, learn
