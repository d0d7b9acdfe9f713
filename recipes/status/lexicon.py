"""Builds the lexicon from all-MiniLM-L6-v2 and WordNet. No corpus takes part."""

import json
from pathlib import Path

import numpy as np
from spacy.strings import hash_string  # type: ignore[attr-defined]

from recipes.text_vectors import encode
from spacy_lfis.lexicon.wordnet import LEXICOGRAPHER_FILES, open_wordnet
from spacy_lfis.status.mentions.arrays import Array
from spacy_lfis.status.model.lexicon import NAME_FLAG, UNIT, Lexicon

_WIDTH = 96
_LONGEST_NOUN = 13
_NOUN_FILES = [name for name in LEXICOGRAPHER_FILES if name.startswith("noun.")]


def build_lexicon(encoder: str) -> Lexicon:
    """The whole words of the encoder's vocabulary, and WordNet's one-word nouns."""
    wordnet = open_wordnet()
    nouns = sorted(
        w for w in wordnet.all_lemma_names("n") if w.isalpha() and len(w) <= _LONGEST_NOUN
    )
    noun_vectors = encode(nouns, encoder)
    common = {word for word in _vocabulary(encoder) if word.isascii() and word.isalnum()}
    others = sorted(common.difference(nouns))
    words, vectors = nouns + others, np.vstack([noun_vectors, encode(others, encoder)])

    # Principal components of the common words, half whitened so that the first do not dominate.
    sample = vectors[[word in common for word in words]]
    mean = sample.mean(axis=0)
    variances, axes = np.linalg.eigh((sample - mean).T @ (sample - mean))
    projection = (axes[:, -_WIDTH:] / variances[-_WIDTH:] ** 0.25)[:, ::-1]

    def noun_class(word: str) -> int:
        for first in wordnet.synsets(word, "n")[:1]:
            return (
                _NOUN_FILES.index(first.lexname())
                + 1
                + NAME_FLAG * bool(first.instance_hypernyms())
            )
        return 0

    return _table(words, (vectors - mean) @ projection, list(map(noun_class, words)))


def _table(words: list[str], vectors: Array, noun_classes: list[int]) -> Lexicon:
    keys = np.array([hash_string(word) for word in words], dtype=np.uint64)
    order = np.argsort(keys)
    scaled = vectors * (UNIT / np.linalg.norm(vectors, axis=1, keepdims=True))
    rounded = np.clip(np.rint(scaled), -127, 127).astype(np.int8)
    classes = np.array(noun_classes, dtype=np.uint8)
    return Lexicon(
        keys[order], np.pad(rounded[order], ((1, 0), (0, 0))), np.pad(classes[order], (1, 0))
    )


def _vocabulary(encoder: str) -> list[str]:
    from huggingface_hub import hf_hub_download

    name = "tokenizer.json"
    path = Path(encoder, name) if Path(encoder).is_dir() else Path(hf_hub_download(encoder, name))
    return list(json.loads(path.read_text(encoding="utf-8"))["model"]["vocab"])
