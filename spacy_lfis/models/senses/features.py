"""The features of each candidate sense, which the ranker scores."""

from dataclasses import dataclass

import numpy as np

from spacy_lfis.models.senses.candidates import Candidates
from spacy_lfis.models.senses.context import Contexts
from spacy_lfis.models.senses.inventory import Inventory
from spacy_lfis.models.senses.scorers import CueTable, Network
from spacy_lfis.models.senses.vectors import Vectors, unit

# Where the lexicographer files of adverbs, nouns and verbs start. Adjectives have the rest.
_FILE_BOUNDS = (2, 3, 29, 44)


def most_frequent(inventory: Inventory, counts: np.ndarray, candidates: Candidates) -> np.ndarray:
    """Each target's first sense, had WordNet been ordered by ``counts``.

    Among equal counts the later synset wins, as it does for WordNet's untagged senses.
    """
    senses = candidates.senses
    return candidates.best(counts[senses] + inventory.synsets[senses] / len(inventory.parents))


def counts_without(inventory: Inventory, tags: np.ndarray) -> np.ndarray:
    """WordNet's counts, had these sense tags never been made.

    WordNet counted SemCor, so on SemCor its counts and its sense order know the answers.
    """
    return np.maximum(inventory.counts - np.bincount(tags, minlength=len(inventory.counts)), 0)


@dataclass(frozen=True)
class Features:
    inventory: Inventory
    vectors: Vectors
    cues: CueTable
    network: Network

    def extract(self, passage: Contexts, counts: np.ndarray) -> np.ndarray:
        """One row per candidate of a passage's targets."""
        candidates = Candidates(passage)
        scores = (self.cues.score(passage, candidates), *self.network.score(passage, candidates))
        log_probabilities = [candidates.log_softmax(score) / 2 for score in scores]
        similarity = [
            10 * candidates.centred(value) for value in self._similarity(passage, candidates)
        ]
        columns = [
            *log_probabilities,
            *similarity,
            *_elsewhere([*log_probabilities, *similarity[:2]], candidates),
            *self._priors(passage, candidates, counts),
        ]
        return np.stack(columns, axis=1, dtype=np.float32)

    def _similarity(self, passage: Contexts, candidates: Candidates) -> list[np.ndarray]:
        synsets = self.inventory.synsets[candidates.senses]
        own = unit(self.vectors.words[passage.neighbours[:, 0]])
        nearby = self.vectors.weighted(passage.nearby)[candidates.owners]
        columns = []
        for table in (self.vectors.company, self.vectors.meanings):
            senses, width = unit(table[synsets]), table.shape[1]
            views = (passage.phrase, passage.sentence, passage.topic, own)
            columns += [candidates.dot(view[:, :width], senses) for view in views]
            # One telling word can be lost in a sum.
            columns.append((nearby[:, :, :width] @ senses[:, :, None]).max(axis=(1, 2)))
        return columns

    def _priors(
        self, passage: Contexts, candidates: Candidates, counts: np.ndarray
    ) -> list[np.ndarray]:
        senses, owners = candidates.senses, candidates.owners
        seen = counts[senses].astype(np.float32)
        capitalised, capital = self.inventory.capitalised[senses], passage.capital[owners]
        word_class = np.searchsorted(_FILE_BOUNDS, self.inventory.files[senses], side="right") % 4
        return [
            np.ones(len(senses)),
            np.log((seen + 0.5) / candidates.total(seen + 0.5)) / 2,
            np.log1p(seen) / 3,
            np.log1p(candidates.total(seen)) / 3,
            seen == 0,
            senses == most_frequent(self.inventory, counts, candidates)[owners],
            np.log(passage.sense_count[owners]) / 2,
            capitalised & capital,
            capitalised & ~capital,
            np.count_nonzero(passage.topic, axis=1)[owners] > 0,
            *(word_class == number for number in (1, 2, 3)),
        ]


def _elsewhere(columns: list[np.ndarray], candidates: Candidates) -> list[np.ndarray]:
    """Means over the word's other uses in the passage: one sense per discourse."""
    _, groups, sizes = np.unique(candidates.senses, return_inverse=True, return_counts=True)
    others = sizes[groups] - 1
    means = [
        (np.bincount(groups, column)[groups] - column) / (others + 1)
        for column in map(candidates.centred, columns)
    ]
    return [*means, np.log1p(others) / 2]
