"""Features of single words."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np
from spacy.strings import hash_string  # type: ignore[attr-defined]

from spacy_lfis.models.encoder.encoder import Encoder
from spacy_lfis.models.encoder.windows import encode
from spacy_lfis.status.mentions.arrays import Array, mix, repeats, scale
from spacy_lfis.status.mentions.descriptions import relative_pronouns
from spacy_lfis.status.mentions.phrases import phrase_heads
from spacy_lfis.status.mentions.speakers import Speakers
from spacy_lfis.status.mentions.words import DEPS, NOUNS, TAGS, VERBS, Words
from spacy_lfis.status.model.layers import Category, Inputs, columns
from spacy_lfis.status.model.lexicon import NAME_FLAG, NOUN_CLASSES, UNIT, Lexicon

_FUNCTION_ROWS = 2048
_CONTENT_ROWS = 4096
_SUFFIX_ROWS = 512
_STEM_LENGTH = 6
LEXICAL = (1, 2)
"""Where ``word_categories`` puts the lemma of a content word, and the ending."""
VECTOR_SCALE = np.float32(4 / UNIT)


class Text:
    """``Words``, with what the lexicon, the speakers and the rest of the Doc add to them."""

    def __init__(self, words: Words, lexicon: Lexicon) -> None:
        self.words = words
        self.lexicon = lexicon
        self.speakers = Speakers(words)
        entry = lexicon.find(words.lower)
        self.entry = np.where(entry > 0, entry, lexicon.find(words.lemma))
        classes = lexicon.noun_classes[self.entry] * ~words.tagged("PRP PRP$ DT IN")
        self.is_listed_name, self.noun_class = np.divmod(classes.astype(np.intp), NAME_FLAG)
        self.is_content = words.tagged(f"{NOUNS} {VERBS} JJ JJR JJS CD FW ADD")
        self.is_content &= ~words.labelled("aux auxpass") & ~words.lemma.among("be have")
        self.is_capitalised = words.text.map(lambda word: word[:1].isupper(), bool)
        self.form = words.lower.map(hash_string, np.uint64)
        self.lemma = words.lemma.map(_hash_singular, np.uint64)
        self.stem = words.lemma.map(lambda lemma: _hash_singular(lemma[:_STEM_LENGTH]), np.uint64)
        self.previous_stem, self.stem_count = repeats(mix(words.doc, self.stem))
        self.is_phrase_head = phrase_heads(words)

    def vectors(self, rows: Array) -> Array:
        return self.lexicon.vectors[self.entry[rows]].astype(np.float32)


class Encoded:
    """An encoder's vector for each word, from ``lfis_parser``'s pass over its Doc if it made one.

    They are gathered a slice at a time, since a long Doc's are too many to copy.
    """

    def __init__(self, encoder: Encoder, words: Words, centre: Sequence[float] = ()) -> None:
        self._parts, self._doc, self._centre = [], words.doc, np.array(centre or 0, np.float32)
        for doc, (start, end) in zip(words.docs, pairwise(words.doc_starts), strict=True):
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
        first, end, _ = rows.indices(len(self._doc))
        parts = [
            tensor[places[max(first - start, 0) : end - start]]
            for start, tensor, places in self._parts[self._doc[first] : self._doc[end - 1] + 1]
        ]
        return np.concatenate(parts, dtype=np.float32) - self._centre


def word_categories(text: Text) -> list[Category]:
    words = text.words
    row = words.row
    lemma_key = mix(words.doc, text.lemma)
    pair_key = mix(lemma_key, text.lemma[words.head])
    later, later_pairs = (repeats(key[::-1])[1][::-1] for key in (lemma_key, pair_key))
    earlier = repeats(lemma_key)[1]
    # A modifier is a mention mostly if the text also talks about it on its own.
    heads_a_phrase = np.isin(lemma_key, lemma_key[text.is_phrase_head])
    elsewhere = earlier + later - repeats(pair_key)[1] - later_pairs
    suffix = words.lower.map(lambda word: hash_string(word[-3:]) % _SUFFIX_ROWS)
    return [
        (np.where(text.is_content, 0, text.form % _FUNCTION_ROWS), _FUNCTION_ROWS),
        (np.where(text.is_content, text.lemma % _CONTENT_ROWS, 0), _CONTENT_ROWS),
        (suffix, _SUFFIX_ROWS),
        (words.tag, len(TAGS)),
        (words.dep * 2 + (words.head > row), len(DEPS) * 2),
        (words.text.map(_shape) * 2 + (row == words.sentence_start), 14),
        (text.noun_class * 2 + text.is_listed_name, NOUN_CLASSES * 2),
        (scale(np.abs(words.head - row), 8), 8),
        (scale(words.right - row, 8) * 4 + scale(row - words.left, 4), 32),
        (scale(earlier, 3) * 3 + scale(later, 3), 9),
        (scale(elsewhere, 4) * 4 + heads_a_phrase * 2 + text.is_phrase_head, 16),
        ((text.speakers.quotation > 0) * 2 + relative_pronouns(words), 4),
    ]


def word_inputs(
    text: Text, categories: list[Category], rows: slice, encoded: Encoded | None
) -> Inputs:
    vectors = text.vectors(text.words.row[rows]) * VECTOR_SCALE
    inputs = Inputs(text.words.doc[rows], [(x[rows], size) for x, size in categories], vectors)
    if encoded is None:
        return inputs
    return replace(inputs, slots=[np.arange(len(inputs))], source=encoded[rows])


def context_inputs(words: Words) -> Inputs:
    """Each word with its neighbours in the sentence and its head."""
    row = words.row
    edges = (words.before == row) * 2 + (words.after == row)
    slots = [row, words.before, words.after, words.head]
    return Inputs(words.doc, [(edges, 4)], columns(words.head == row), slots)


def pleonastic_inputs(words: Words, rows: Array, by_rule: Array) -> Inputs:
    """Of some cases of *it*, given whether the rules take each word for pleonastic."""
    categories = [(words.dep[rows], len(DEPS))]
    return Inputs(words.doc[rows], categories, columns(by_rule[rows]), [rows, words.head[rows]])


def _hash_singular(lemma: str) -> int:
    """Taggers leave the plural on names, and disagree on which words are names."""
    return hash_string(lemma.removesuffix("s") if len(lemma) > 3 else lemma)


def _shape(word: str) -> int:
    if word.isdigit():
        return 1 if len(word) == 4 else 2
    if word.isupper() and len(word) > 1:
        return 3
    if word[:1].isupper():
        return 4
    return 5 if word.isalpha() else 6 * any(map(str.isalnum, word))
