"""The disambiguator, and its file, which ``recipes.senses`` writes."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from io import BytesIO
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from spacy_lfis.doc.versions import require_version
from spacy_lfis.errors import LfisValueError
from spacy_lfis.models.senses.candidates import Candidates
from spacy_lfis.models.senses.context import Contexts, SentenceTargets, read_contexts
from spacy_lfis.models.senses.features import Features
from spacy_lfis.models.senses.inventory import Inventory
from spacy_lfis.models.senses.scorers import CueTable, Network, Perceptron
from spacy_lfis.models.senses.vectors import Vectors

FORMAT_VERSION = 1
SHIPPED = Path(__file__).parent / "data" / "senses.npz"


@dataclass(frozen=True)
class Disambiguator:
    """``ranker`` turns the ``features`` of each candidate sense into one score."""

    features: Features
    ranker: Perceptron

    @property
    def inventory(self) -> Inventory:
        return self.features.inventory

    def choose(self, passage: Sequence[SentenceTargets]) -> list[int]:
        """A sense for each target of the passage, in order. Each must have several."""
        if not any(sentence.targets for sentence in passage):
            return []
        contexts = read_contexts(passage, self.features.vectors)
        return self.choose_in(contexts, self.inventory.counts).tolist()

    def choose_in(self, passage: Contexts, counts: np.ndarray) -> np.ndarray:
        scores = self.ranker.predict(self.features.extract(passage, counts))[:, 0]
        chosen = Candidates(passage).best(scores)
        has_context = passage.neighbours[:, 1:].any(axis=1) | passage.topic.any(axis=1)
        return np.where(has_context | passage.nearby.any(axis=1), chosen, passage.first_sense)


@cache
def shipped_disambiguator() -> Disambiguator:
    return load_disambiguator(SHIPPED)


def load_disambiguator(path: Path = SHIPPED, content: bytes | None = None) -> Disambiguator:
    """With ``content``, the file has been read already, and ``path`` only names it."""
    arrays = load_arrays(path, content)
    if "cues" not in arrays:
        raise LfisValueError(f"{path} holds sense vectors, but no trained sense model.")
    inventory, vectors = Inventory.from_arrays(arrays), Vectors.from_arrays(arrays)
    network = Network(inventory, vectors, Perceptron.from_arrays(arrays, "network"))
    features = Features(inventory, vectors, CueTable(inventory, arrays["cues"]), network)
    return Disambiguator(features, Perceptron.from_arrays(arrays, "judge"))


def load_arrays(path: Path, content: bytes | None = None) -> dict[str, np.ndarray]:
    try:
        with np.load(path if content is None else BytesIO(content), allow_pickle=False) as file:
            version = int(file["format_version"])
            arrays = {name: np.ascontiguousarray(file[name]) for name in file.files}
    except (BadZipFile, EOFError, KeyError, TypeError, ValueError) as error:
        raise LfisValueError(f"{path} is not a sense model, or is damaged.") from error
    require_version(version, FORMAT_VERSION, str(path))
    return arrays
