"""Trains the disambiguator on sense-tagged text."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from recipes.senses.fitting import fit_cues, fit_network, fit_ranker, joined, selected
from spacy_lfis.corpora import semcor
from spacy_lfis.errors import LfisValueError
from spacy_lfis.evaluation.senses import Tag, Tagged, read_tagged
from spacy_lfis.models.senses.features import Features, counts_without
from spacy_lfis.models.senses.inventory import Inventory
from spacy_lfis.models.senses.model import Disambiguator
from spacy_lfis.models.senses.vectors import Vectors

_BLOCKS = 6
_HELD_OUT_BLOCKS = (0, 2, 4)


def _tagged_examples(nlp: Language, synsets: Iterable[Any]) -> Iterator[tuple[Doc, list[Tag]]]:
    """WordNet's example sentences, each tagged at the word that it illustrates.

    Many senses that SemCor lacks have an example.
    """
    examples = ((text, synset) for synset in synsets for text in synset.examples())
    for doc, synset in nlp.pipe(examples, as_tuples=True):
        tags = [
            (doc[i].idx, doc[i : i + len(words)].end_char, lemma.key())
            for lemma in synset.lemmas()
            for words in [lemma.name().lower().split("_")]
            for i in range(len(doc) - len(words) + 1)
            if all(w in (doc[j].lower_, doc[j].lemma_.lower()) for j, w in enumerate(words, i))
        ]
        yield doc, tags[:1]


def train_on_semcor(
    folder: Path,
    wordnet: Any,
    nlp: Language,
    arrays: Mapping[str, np.ndarray],
    report: Callable[[str], Any],
) -> Disambiguator:
    """Train on SemCor and WordNet's examples. ``arrays`` hold the inventory and the vectors."""
    inventory, vectors = Inventory.from_arrays(arrays), Vectors.from_arrays(arrays)
    report("Parsing SemCor and WordNet's examples")
    documents: list[Tagged] = []
    extra: list[Tagged] = []
    for path in semcor.split_files(folder, "train"):
        sentences = semcor.read_document(path)
        passage = nlp.pipe(((s.text, s.first_keys) for s in sentences), as_tuples=True)
        if tagged := read_tagged(passage, inventory, vectors):
            (documents if semcor.is_fully_tagged(path) else extra).append(tagged)
    for example in _tagged_examples(nlp, wordnet.all_synsets()):
        if tagged := read_tagged([example], inventory, vectors):
            extra.append(tagged)
    return _train(inventory, vectors, documents, extra, report)


def _train(
    inventory: Inventory,
    vectors: Vectors,
    documents: Sequence[Tagged],
    extra: Sequence[Tagged],
    report: Callable[[str], Any],
) -> Disambiguator:
    """``documents`` are tagged throughout and sorted by genre. ``extra`` is any other tagged text.

    This is stacking: the ranker must learn how good each feature is on unseen text. So it trains
    on blocks of documents that are held out from the scorers and from WordNet's counts.
    """
    if len(documents) < _BLOCKS:
        raise LfisValueError(f"Training needs {_BLOCKS} documents or more, not {len(documents)}.")
    random = np.random.default_rng(0)
    bounds = np.linspace(0, len(documents), _BLOCKS + 1).astype(int)
    cases: list[tuple[Tagged, np.ndarray]] = []
    for number, block in enumerate(_HELD_OUT_BLOCKS, 1):
        report(f"Training without block {number} of {len(_HELD_OUT_BLOCKS)}")
        start, end = bounds[block : block + 2]
        rest = [*documents[:start], *documents[end:], *extra]
        cases += _held_out_features(
            _fit_scorers(inventory, vectors, rest, random), documents[start:end]
        )
    report("Training on everything")
    features = _fit_scorers(inventory, vectors, [*documents, *extra], random)
    return Disambiguator(features, fit_ranker(cases, random))


def _fit_scorers(
    inventory: Inventory, vectors: Vectors, passages: Sequence[Tagged], random: np.random.Generator
) -> Features:
    tagged = joined(passages)
    cues = fit_cues(inventory, tagged, random)
    return Features(inventory, vectors, cues, fit_network(inventory, vectors, tagged, random))


def _held_out_features(
    features: Features, documents: Sequence[Tagged]
) -> Iterator[tuple[Tagged, np.ndarray]]:
    """The features of each document, and of each word's first use as if in a lone sentence."""
    counts = counts_without(features.inventory, joined(documents).gold)
    for document in documents:
        yield document, features.extract(document.contexts, counts)
        _, once = np.unique(document.contexts.first_sense, return_index=True)
        lone = selected(document, once)
        lone.contexts.topic[:] = 0
        yield lone, features.extract(lone.contexts, counts)
