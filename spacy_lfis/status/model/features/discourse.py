"""Features of a mention, and of what the discourse so far has said about its words."""

import numpy as np
from spacy.strings import hash_string  # type: ignore[attr-defined]

from spacy_lfis.status.mentions.arrays import Array, mix, range_sums, repeats, scale
from spacy_lfis.status.mentions.descriptions import DETERMINERS, NP_TYPES, PERSONS, ROLES, Mentions
from spacy_lfis.status.model.features.words import VECTOR_SCALE, Text
from spacy_lfis.status.model.layers import Inputs, columns
from spacy_lfis.status.model.lexicon import UNIT

# Places of the content words that stand for a mention, counted from its head.
_KEY_WORDS = (-1, -2, -3, 1, 2)
_SIMILAR = 4
_SIMILAR_WINDOW = 300
_TOPIC_WINDOW = 12
_BLOCK = 128


class Discourse:
    """Mentions, with keys that are equal for those that may corefer, and never across Docs."""

    def __init__(self, text: Text, mentions: Mentions) -> None:
        self.text, self.mentions = text, mentions
        words, speakers = text.words, text.speakers
        head, start, end, doc = mentions.head, mentions.start, mentions.end, mentions.doc
        self.first_of_doc = np.searchsorted(doc, doc)
        self.sentence = words.sentence[head]
        self.is_pronoun = mentions.np_type == NP_TYPES["pronoun"]
        self.is_personal = PERSONS.among(mentions.person, "i we you")
        self.speaker, self.turn = speakers.speaker[head], speakers.turn[head]
        self.quotation = speakers.quotation[head]
        self.noun_class = text.noun_class[head]

        self.participant = np.select(
            [
                self.quotation > 0,
                mentions.person == PERSONS["i"],
                mentions.person == PERSONS["you"],
            ],
            [0, self.speaker, speakers.hearer[head]],
        )
        """Whom an unquoted *I* or *you* stands for, or 0."""
        is_word = ~words.tagged("POS . , : `` '' HYPH")
        is_core = text.is_content & ~words.tagged("POS")
        pronoun = mentions.person.astype(np.uint64)
        self.head_key = mix(
            doc, mentions.is_group, np.where(self.is_pronoun, pronoun, text.lemma[head])
        )
        self.string_key = mix(doc, range_sums(text.form * is_word, start, end))
        self.core_key = mix(self.head_key, range_sums(text.lemma * is_core, start, head))
        self.content_key = mix(self.head_key, range_sums(text.lemma * is_core, start, end))
        self.voice_key = np.where(
            self.participant > 0,
            mix(doc, self.participant),
            mix(self.head_key, self.speaker, self.quotation),
        )
        self.same_head, self.head_count = repeats(self.head_key)
        self.same_string, self.string_count = repeats(self.string_key)
        self.same_core, self.core_count = repeats(self.core_key)
        self.same_voice, self.voice_count = repeats(self.voice_key)
        self.next_same_head = np.full(len(mentions) + 1, len(mentions))
        self.next_same_head[self.same_head] = mentions.row

        self.key_words = _key_words(text, mentions)
        """Rows of the head and the content words nearest to it, or -1."""
        stems = np.unique(mix(words.doc, text.stem), return_inverse=True)[1].astype(np.int32)
        self.stems = np.where(self.key_words >= 0, stems[self.key_words], -1)
        self.word_count = (self.key_words >= 0).sum(axis=0)
        self.number = range_sums(text.form * words.tagged("CD"), start, end)
        self.initials = _initials(text, mentions)
        self.head_vector = text.vectors(head)
        self.phrase_vector = np.zeros_like(self.head_vector)
        for rows in self.key_words:
            self.phrase_vector += text.vectors(rows) * (rows >= 0)[:, None]
        self.phrase_vector = unit(self.phrase_vector)
        self.gender = genders(text, mentions)
        self.topic_vector = self._topic()
        self.similar, self.similarity = self._most_similar()

    def inputs(self) -> Inputs:
        text, mentions, words = self.text, self.mentions, self.text.words
        row, head, start, end = mentions.row, mentions.head, mentions.start, mentions.end
        form = np.where(self.is_pronoun, 0, mentions.determiner + 1) + 6 * (
            mentions.np_type == NP_TYPES["proper"]
        )

        def since(earlier: Array) -> Array:
            return np.where(earlier >= 0, scale(self.sentence - self.sentence[earlier], 9) + 1, 0)

        was_seen = (self.key_words >= 0) & (text.previous_stem[self.key_words] >= 0)
        unseen = (self.key_words >= 0) & ~was_seen
        stem_before = text.previous_stem[head]
        stem_gap = np.where(
            stem_before >= 0, scale(self.sentence - words.sentence[stem_before], 7) + 1, 0
        )
        parent, possessor = mentions.parent, mentions.headed_by[mentions.possessor]
        has_inner = np.append(parent[1:] == row[:-1], False)
        is_repeated = (self.head_count > 0).astype(np.intp)
        was_said = (repeats(self.content_key)[1] > 0).astype(np.intp)
        inner = np.searchsorted(start, end)
        categories = [
            (mentions.np_type * len(DETERMINERS) + mentions.determiner, 20),
            (mentions.role * 12 + form, len(ROLES) * 12),
            (mentions.person * 3 + scale(self.voice_count, 3), len(PERSONS) * 3),
            (mentions.person * 3 + scale(text.speakers.parties[head], 3), len(PERSONS) * 3),
            (scale(end - start, 9), 9),
            (scale(self.head_count, 5) * 12 + form, 60),
            (scale(self.string_count, 3) * 12 + form, 36),
            (scale(self.core_count, 3) * 12 + form, 36),
            (since(self.same_head), 10),
            (since(self.same_string), 10),
            (since(self.same_voice) * 2 + self.is_personal, 20),
            (stem_gap * 2 + is_repeated, 16),
            (scale(unseen[1:].sum(axis=0), 3) * 3 + scale(was_seen[1:].sum(axis=0), 3), 9),
            (scale((row - self.first_of_doc) // 3, 8), 8),
            (np.where(parent >= 0, 1 + is_repeated[parent] + 2 * (head[parent] == head), 0), 5),
            (np.where(possessor >= 0, 1 + is_repeated[possessor], 0), 3),
            (scale(self.head_count - self.core_count, 5) * 3 + scale(self.core_count, 3), 15),
            (scale(repeats(self.head_key[::-1])[1][::-1], 6) * 2 + is_repeated, 12),
            (scale(repeats(self.core_key[::-1])[1][::-1], 3) * 12 + form, 36),
            (scale(text.stem_count[head] - self.head_count, 5), 5),
            (scale(repeats(mix(self.head_key, mentions.is_plural))[1], 3) * 12 + form, 36),
            (scale(repeats(mix(self.core_key, self.number, form))[1], 3) * 12 + form, 36),
            (np.where(parent >= 0, 1 + was_said[parent] + 2 * was_said, 0), 5),
            (np.where(self.same_head >= 0, form[self.same_head] + 1, 0) * 12 + form, 13 * 12),
            (scale(words.sentence_end[head] - words.sentence_start[head], 8), 8),
        ]
        is_name = mentions.np_type == NP_TYPES["proper"]
        numbers = columns(
            *self.modifiers(),
            mentions.is_group,
            mentions.is_clause,
            mentions.is_plural,
            has_inner,
            np.append(is_repeated[1:], 0) * has_inner,
            was_said,
            range_sums(was_said, row + 1, inner) / np.maximum(inner - row - 1, 1),
            range_sums(text.is_content & (text.stem_count == 0), start, end) == 0,
            repeats(mix(self.head_key, text.lemma[mentions.governor]))[1] > 0,
            repeats(mix(self.head_key, text.form[words.before[head]]))[1] > 0,
            np.einsum("ij,ij->i", self.phrase_vector, self.topic_vector) * 3,
            start == words.sentence_start[start],
            words.has_child(words.labelled("appos"))[head],
            words.has_child(words.labelled("neg"))[mentions.governor],
            words.text.among("?")[words.sentence_end[head] - 1],
            text.entry[head] == 0,
            text.is_listed_name[head] * is_name,
            self.next_same_head[:-1] < len(row),
            *(self.similarity[:2] * 2),
            *(self._recent_share(kind) * 3 for kind in (self.is_personal, is_name, is_repeated)),
        )
        numbers = np.hstack([numbers, self.phrase_vector * (UNIT * VECTOR_SCALE / 2)])
        slots = [head, start, mentions.last, mentions.governor, words.before[start]]
        return Inputs(mentions.doc, categories, numbers, slots)

    def modifiers(self) -> list[Array]:
        """For each of some kinds of modifier, whether the mention has one."""
        words = self.text.words
        is_after = words.row > words.head
        children = [
            words.labelled("relcl acl"),
            words.labelled("prep") & words.lower.among("of"),
            words.labelled("prep") & ~words.lower.among("of"),
            words.labelled("amod"),
            words.labelled("compound nmod"),
            words.labelled("nummod") & ~is_after,
            words.labelled("nummod") & is_after,
            words.tagged("JJS JJR") | words.lower.among("first second third last next"),
            words.lower.among("other another such same similar different else more"),
            words.lower.among("no any every each"),
        ]
        return [self.mentions.has_child(condition) for condition in children]

    def _topic(self) -> Array:
        """The direction of the head nouns just before each mention."""
        row = self.mentions.row
        nouns = self.head_vector.astype(np.int32) * ~self.is_pronoun[:, None]
        totals = np.cumsum(nouns, axis=0, dtype=np.int32) - nouns
        topic = totals - totals[np.maximum(row - _TOPIC_WINDOW, self.first_of_doc)]
        return unit(topic.astype(np.float32))

    def _recent_share(self, kind: Array) -> Array:
        """Among the last hundred mentions. It tells the model what kind of text this is."""
        row = self.mentions.row
        first = np.maximum(row - 100, self.first_of_doc)
        return range_sums(kind, first, row) / (row - first + 10)

    def _most_similar(self) -> tuple[Array, Array]:
        """Recent mentions whose different head noun is nearest in meaning, and their cosines."""
        size = len(self.mentions)
        similar = np.full((_SIMILAR, size), -1)
        similarity = np.zeros((_SIMILAR, size), dtype=np.float32)
        vectors = self.head_vector * ~self.is_pronoun[:, None]
        for begin in range(0, size, _BLOCK):
            later = np.arange(begin, min(begin + _BLOCK, size))
            lowest = np.maximum(later - _SIMILAR_WINDOW, self.first_of_doc[later])
            earlier = np.arange(lowest[0], later[-1] + 1)
            scores = vectors[later] @ vectors[earlier].T
            # Only the latest mention of each other head noun competes.
            scores *= (earlier < later[:, None]) & (earlier >= lowest[:, None])
            scores *= self.next_same_head[earlier] > later[:, None]
            for n in range(_SIMILAR):
                best = scores.argmax(axis=1)
                top = scores[later - begin, best]
                similar[n, later] = np.where(top > 0, earlier[best], -1)
                similarity[n, later] = np.maximum(top, 0) / UNIT**2
                scores[later - begin, best] = 0
        return similar, similarity


def genders(text: Text, mentions: Mentions) -> Array:
    """From -1 for *he* to 1 for *she*. A name goes by its first word, which may be a title."""
    is_name = mentions.np_type == NP_TYPES["proper"]
    word = np.where(is_name & text.is_capitalised[mentions.start], mentions.start, mentions.head)
    word = np.where(text.is_content[word], word, mentions.head)
    guess = np.clip(text.lexicon.femininity[text.entry[word]] * 3, -1, 1)
    pronoun = (mentions.person == PERSONS["she"]) * 1.0 - (mentions.person == PERSONS["he"])
    return np.where(mentions.person > 0, pronoun, guess)


def unit(vectors: Array) -> Array:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1)


def _key_words(text: Text, mentions: Mentions) -> Array:
    head = mentions.head
    content = np.concatenate([[-1], np.flatnonzero(text.is_content), [len(text.words)]])
    before, after = np.searchsorted(content, head), np.searchsorted(content, head, "right") - 1
    rows = np.array(
        [np.where(text.is_content[head], head, -1)]
        + [content.take((before if n < 0 else after) + n, mode="clip") for n in _KEY_WORDS]
    )
    return np.where((rows >= mentions.start) & (rows < mentions.end), rows, -1)


def _initials(text: Text, mentions: Mentions) -> Array:
    """A key that *World Health Organization* shares with *WHO*, or 0 for neither kind."""
    words = text.words
    is_initial = text.is_capitalised & text.is_content
    letter = words.lower.map(lambda word: hash_string(word[:1]), np.uint64) * is_initial
    is_short = words.text.map(lambda word: word.isupper() and 1 < len(word) < 8, bool)
    spelled = words.text.map(_letters_hash, np.uint64)[mentions.head]
    initials = range_sums(letter, mentions.start, mentions.end)
    is_long = range_sums(is_initial, mentions.start, mentions.end) > 1
    key = mix(mentions.doc, np.where(is_short[mentions.head], spelled, initials))
    return key * (is_short[mentions.head] | is_long)


def _letters_hash(word: str) -> int:
    return sum(map(hash_string, word.lower().replace(".", ""))) % 2**64 if word.isupper() else 0
