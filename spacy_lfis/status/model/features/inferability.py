"""Features for telling a mediated first mention from a new one.

They describe the phrase's own words, the text before its clause, and its sentence's tense and
mood. None says where in its clause the phrase stands, or what role it has there. A model that
could see that would learn that subjects tend to be given, and a study of word order would then
find the model's habit in place of the speakers'. None looks far back either, so that the share of
new phrases does not sink as a text goes on.
"""

from collections.abc import Callable

import numpy as np

from spacy_lfis.status.mentions.arrays import Array, mix, range_sums, scale
from spacy_lfis.status.mentions.descriptions import DETERMINERS, NP_TYPES, PERSONS
from spacy_lfis.status.mentions.words import VERBS, Words
from spacy_lfis.status.model.features.discourse import Discourse
from spacy_lfis.status.model.features.words import VECTOR_SCALE, Text
from spacy_lfis.status.model.layers import Inputs, columns
from spacy_lfis.status.model.lexicon import NOUN_CLASSES, UNIT

LEXICAL = (0,)
"""Where the categories have the head's lemma."""
_LEMMA_ROWS, _OPENER_ROWS = 2048, 512
_WINDOWS = (4, 12, 40, 120)
"""In content words."""
_MEMORY = 600
"""For how many words a word counts as said before."""
_BLOCK = 128


def inferability_inputs(discourse: Discourse) -> Inputs:
    text, mentions, words = discourse.text, discourse.mentions, discourse.text.words
    head, start, end = mentions.head, mentions.start, mentions.end
    clause_start = _clause_starts(words)[head]
    since = _words_since(text, clause_start)
    is_name = mentions.np_type == NP_TYPES["proper"]
    form = mentions.np_type * len(DETERMINERS) + mentions.determiner
    forms = len(NP_TYPES) * len(DETERMINERS)
    modifiers = discourse.key_words[1:]
    was_said = np.array([since(rows) > 0 for rows in modifiers]) & (modifiers >= 0)
    head_gap = np.where(since(head) > 0, scale(since(head) // 12, 8) + 1, 0)
    owner = mentions.headed_by[mentions.possessor]
    objects = np.full(len(words) + 1, -1)
    objects[words.head[words.labelled("pobj")]] = words.row[words.labelled("pobj")]
    complement = mentions.headed_by[
        objects[mentions.child(words.labelled("prep") & words.lower.among("of"))]
    ]
    # What an NP inside this one is like: 1 for a pronoun, 2 for one said before, then by form.
    inner = np.select([mentions.person > 0, head_gap > 0], [1, 2], form + 3)
    categories = [
        (text.lemma[head] % _LEMMA_ROWS + 1, _LEMMA_ROWS + 1),
        (np.where(text.is_content[start], 0, text.form[start] % _OPENER_ROWS), _OPENER_ROWS),
        (form * 2 + mentions.is_plural, forms * 2),
        (mentions.person, len(PERSONS)),
        (discourse.noun_class * 2 + is_name, NOUN_CLASSES * 2),
        (discourse.noun_class * 5 + mentions.determiner, NOUN_CLASSES * 5),
        (scale(end - start, 8), 8),
        (head_gap * len(DETERMINERS) + mentions.determiner, 9 * len(DETERMINERS)),
        (scale(was_said.sum(axis=0), 3) * 3 + scale((modifiers >= 0).sum(axis=0), 3), 9),
        (np.where(owner >= 0, inner[owner], 0), forms + 3),
        (np.where(complement >= 0, inner[complement], 0), forms + 3),
        (scale((clause_start - words.doc_starts[mentions.doc]) // 4, 6), 6),
    ]
    sentence = words.sentence_start[head], words.sentence_end[head]
    in_sentence = (
        words.tagged("VBD"),
        words.tagged("MD"),
        words.labelled("neg"),
        words.text.among("?"),
    )
    in_phrase = (words.tagged("$ SYM"), words.tagged("PRP PRP$"), words.tagged("NNP NNPS"))
    cosines = _best_cosines(discourse, clause_start)
    flags = columns(
        *discourse.modifiers(),
        *(range_sums(kind, *sentence) > 0 for kind in in_sentence),
        *(range_sums(kind, start, end) > 0 for kind in in_phrase),
        mentions.is_group,
        words.labelled("conj")[head] | words.has_child(words.labelled("conj"))[head],
        words.tagged("CD")[head],
        text.entry[head] == 0,
        text.is_listed_name[head] * is_name,
        text.speakers.parties[head] > 1,
        *(cosines * 3),
    )
    nouns, phrases = discourse.head_vector, discourse.phrase_vector
    numbers = np.hstack([flags, nouns, phrases], dtype=np.float32)
    # In place, since a long Doc's copies would set the peak of memory.
    numbers[:, flags.shape[1] : -phrases.shape[1]] *= VECTOR_SCALE
    numbers[:, -phrases.shape[1] :] *= 4
    return Inputs(mentions.doc, categories, numbers)


def _clause_starts(words: Words) -> Array:
    """For each word, where the smallest clause that holds it starts."""
    has_subject = words.has_child(words.labelled("nsubj nsubjpass expl"))
    is_clause = words.tagged(VERBS) & (has_subject | words.labelled("conj"))
    clause = np.where(is_clause, words.row, words.head)
    for _ in range(int(words.depth.max(initial=0)).bit_length()):
        clause = clause[clause]
    return words.left[clause]


def _words_since(text: Text, limits: Array) -> Callable[[Array], Array]:
    """From a word for each limit, to how far before the limit its stem last stood, or 0."""
    words = text.words
    stems = np.unique(mix(words.doc, text.stem), return_inverse=True)[1].astype(np.int64)
    places = np.append(-len(words), np.sort(stems * len(words) + words.row))

    def since(rows: Array) -> Array:
        keys = stems[rows] * len(words) + limits
        gaps = keys - places[np.searchsorted(places, keys) - 1]
        return np.where(gaps <= np.minimum(limits, _MEMORY), gaps, 0)

    return since


def _best_cosines(discourse: Discourse, limits: Array) -> Array:
    """Each head's best cosine with another word in each window before its limit.

    The vectors hold whole numbers, so these products are exact in any batch.
    """
    text, mentions = discourse.text, discourse.mentions
    content = np.flatnonzero(text.is_content & (text.entry > 0))
    ends = np.searchsorted(content, limits)
    doc_starts = np.searchsorted(content, text.words.doc_starts[mentions.doc])
    starts = np.maximum(ends - np.array(_WINDOWS)[:, None], doc_starts)
    cosines = np.zeros(starts.shape, np.float32)
    for begin in range(0, len(mentions), _BLOCK):
        rows = slice(begin, begin + _BLOCK)
        earlier = np.arange(starts[-1, rows].min(), ends[rows].max())
        vectors = text.vectors(content[earlier])
        scores = discourse.head_vector[rows] @ vectors.T / UNIT**2
        scores *= text.stem[mentions.head[rows], None] != text.stem[content[earlier]]
        is_inside = (earlier >= starts[:, rows, None]) & (earlier < ends[rows, None])
        cosines[:, rows] = (scores * is_inside).max(axis=2, initial=0)
    return cosines
