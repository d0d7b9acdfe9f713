"""What the contextual model reads beyond the small model's features."""

import numpy as np

from spacy_lfis.models.encoder.encoder import Encoder
from spacy_lfis.models.encoder.windows import encode
from spacy_lfis.status.mentions.arrays import Array, scale
from spacy_lfis.status.mentions.descriptions import NP_TYPES, PERSONS
from spacy_lfis.status.mentions.words import DEPS, Words
from spacy_lfis.status.model.features.discourse import Discourse
from spacy_lfis.status.model.features.pairs import Pairs, follow
from spacy_lfis.status.model.layers import Inputs, columns
from spacy_lfis.status.model.lexicon import UNIT

_NAMES = 5


class Encoded:
    """A vector for each word, from ``lfis_parser``'s pass over its Doc if that made one.

    They are gathered a slice at a time, since a long Doc's are too many to copy.
    """

    def __init__(self, encoder: Encoder, words: Words) -> None:
        self._parts = []
        for doc, start, end in zip(
            words.docs, words.doc_starts, words.doc_starts[1:], strict=False
        ):
            tensor, places = encoder.tensors.get(doc), words.token[start:end]
            if tensor is not doc.tensor:  # Its owner has let it go, to save memory.
                encoder.tensors.pop(doc, None)
            if tensor is None or len(tensor) != len(doc):
                rows = words.row[start:end]
                opens = np.where(words.sentence_start[rows] == rows, 1, -1)
                tensor = encode(encoder, [words.text[row] for row in rows.tolist()], opens)
                places = rows - start
            self._parts.append((start, tensor, places))

    def __getitem__(self, rows: slice) -> Array:
        first, last, _ = rows.indices(sum(len(places) for *_, places in self._parts))
        return np.concatenate(
            [
                tensor[places[max(first - start, 0) : max(last - start, 0)]]
                for start, tensor, places in self._parts
            ]
        )


def placeholder_inputs(words: Words, rows: Array, by_rule: Array) -> Inputs:
    categories = [(words.dep[rows], len(DEPS))]
    return Inputs(categories, columns(by_rule[rows]), [rows, words.head[rows]])


def likeness(discourse: Discourse, anchors: Array, antecedents: Array) -> Array:
    """The cosine of each common noun and each of its anchors, or NaN where either has no vector.

    A pronoun goes by the noun that it stands for.
    """
    mentions = discourse.mentions
    named = np.where(discourse.is_pronoun & (antecedents >= 0), antecedents, mentions.row)
    theirs = named[named[named]][anchors]
    vectors = discourse.head_vector
    # A rank at a time: all of them at once would set the peak of memory.
    products = [np.einsum("ij,ij->i", vectors, vectors[rank]) for rank in theirs.T]
    is_noun = (mentions.np_type == NP_TYPES["common"]) & vectors.any(axis=1)
    is_known = is_noun[:, None] & is_noun[theirs] & (anchors >= 0)
    return np.where(is_known, np.column_stack(products) / UNIT**2, np.nan)


class WidePairs(Pairs):
    """An anchor lies further back than an antecedent, and a pronoun's name further still."""

    recent, recent_for_pronoun = 16, 24

    def __init__(self, discourse: Discourse) -> None:
        super().__init__(discourse)
        mentions = discourse.mentions
        self._window = np.where(discourse.is_personal, 8, self._window)
        is_sexed = PERSONS.among(mentions.person, "he she")
        is_name = (mentions.np_type == NP_TYPES["proper"]) & (mentions.determiner == 0)
        is_name &= ~mentions.words.tagged("IN")[mentions.governor] | (discourse.head_count > 0)
        latest = np.maximum.accumulate(np.where(is_name, mentions.row, -1))
        names = np.array(follow(np.append(-1, latest[:-1]), _NAMES)).T
        self._distant = np.hstack([self._distant, np.where(is_sexed[:, None], names, -1)])
        self._is_sexed = is_sexed

    def inputs(self, i: Array, j: Array) -> Inputs:
        inputs, discourse = super().inputs(i, j), self.discourse
        mentions = discourse.mentions
        words_apart = mentions.start[i] - mentions.end[j]
        categories = [
            (scale(words_apart // 4, 9) * 2 + discourse.is_pronoun[i], 18),
            (
                scale(discourse.head_count[j], 6) * 3 + discourse.is_pronoun[i] + self._is_sexed[i],
                18,
            ),
            (scale(discourse.turn[i] - discourse.turn[j], 4) * 2 + discourse.is_personal[i], 8),
        ]
        return Inputs([*inputs.categories, *categories], inputs.numbers, inputs.slots)
