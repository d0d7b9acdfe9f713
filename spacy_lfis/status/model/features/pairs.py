"""Each mention's candidate antecedents, and features of the pair.

A mention has a few dozen candidates at most: the mentions just before it, and at any distance the
latest ones that share something with it. So time grows with the length of the text and no faster.
"""

import numpy as np
from spacy.strings import hash_string  # type: ignore[attr-defined]

from spacy_lfis.status.mentions.arrays import Array, mix, repeats, scale
from spacy_lfis.status.mentions.descriptions import DETERMINERS, NP_TYPES, PERSONS, ROLES
from spacy_lfis.status.mentions.words import PUNCTUATION
from spacy_lfis.status.model.features.discourse import Discourse
from spacy_lfis.status.model.layers import Inputs, columns
from spacy_lfis.status.model.lexicon import NOUN_CLASSES, UNIT

_LINKING = "be become remain call name know as or mean namely i.e. aka"
# How many of the mentions just before are candidates: for "I", for a full NP, and for "she".
_RECENT_FOR_PARTICIPANT, _RECENT, _RECENT_FOR_PRONOUN = 8, 16, 24
_NAMES = 5


class Pairs:
    def __init__(self, discourse: Discourse) -> None:
        self.discourse = discourse
        mentions, words = discourse.mentions, discourse.text.words
        self._is_sexed = PERSONS.among(mentions.person, "he she")
        self._is_name = mentions.np_type == NP_TYPES["proper"]
        self._distant = self._distant_candidates()
        self._window = np.select(
            [discourse.is_personal, discourse.is_pronoun],
            [_RECENT_FOR_PARTICIPANT, _RECENT_FOR_PRONOUN],
            _RECENT,
        )
        self._form = np.select(
            [discourse.is_pronoun, self._is_name, mentions.is_clause],
            [5, 6, 7],
            mentions.determiner,
        )
        self._form[mentions.is_group & ~mentions.is_clause] = 8
        is_linking = words.lemma.among(_LINKING) | words.tagged(PUNCTUATION + " RB MD TO")
        self._solid_words = np.append(0, np.cumsum(~is_linking))
        of_object = np.zeros(len(words) + 1, dtype=np.uint64)
        is_object = words.labelled("pobj")
        of_object[words.head[is_object]] = discourse.text.lemma[is_object]
        self._complement = of_object[mentions.child(words.labelled("prep"))]
        self._is_capitalised = discourse.text.is_capitalised[mentions.head]
        # A nickname often keeps the first letters: "Ben", "Benjamin".
        self._name_opening = words.lower.map(lambda x: hash_string(x[:3]), np.uint64)[mentions.head]
        self._before_head = discourse.text.form[words.before[mentions.head]]
        self._is_nested = mentions.parent >= 0
        self._is_apposition = mentions.role == ROLES["apposition"]
        self._is_predicate = mentions.role == ROLES["predicative"]
        self._is_subject = mentions.role == ROLES["subject"]
        self._subjects_before = np.cumsum(self._is_subject)
        self._is_reflexive = mentions.is_reflexive
        self._verb = words.head[mentions.governor]
        self._possessor = np.where(
            mentions.possessor >= 0, discourse.head_key[mentions.headed_by[mentions.possessor]], 0
        )
        self._governor_lemma = discourse.text.lemma[mentions.governor]
        self._predicate = _predicates(discourse)
        self._opener = words.text.map(lambda word: {",": 1, "(": 2, ":": 3}.get(word, 0))[
            words.before[mentions.start]
        ]

    def candidates(self, block: slice | Array) -> tuple[Array, Array]:
        """Later and earlier mention of each pair, sorted by both."""
        discourse = self.discourse
        later = discourse.mentions.row[block]
        steps = np.arange(1, self._window[block].max(initial=0) + 1)
        recent = np.where(steps <= self._window[block, None], later[:, None] - steps, -1)
        table = np.sort(np.hstack([recent, self._distant[block]]), axis=1)
        keep = (table >= discourse.first_of_doc[block, None]) & (table < later[:, None])
        keep[:, 1:] &= table[:, 1:] != table[:, :-1]
        return np.repeat(later, keep.sum(axis=1)), table[keep]

    def inputs(self, i: Array, j: Array) -> Inputs:
        """Features of mention ``i`` and the earlier mention ``j``."""
        discourse, mentions = self.discourse, self.discourse.mentions

        def same(values: Array) -> Array:
            return values[i] == values[j]

        def both(codes: Array, size: int) -> Array:
            return codes[i] * size + codes[j]

        def dot(ours: Array, theirs: Array) -> Array:
            return np.einsum("ij,ij->i", ours.take(i, axis=0), theirs.take(j, axis=0))

        same_head = same(discourse.head_key)
        # Indexing would lay the result out by columns, and make the matching ten times as slow.
        stems_i, stems_j = discourse.stems.take(i, axis=1), discourse.stems.take(j, axis=1)
        stems_j[stems_j < 0] = -2
        matches = stems_i[:, None] == stems_j[None]
        found_i, found_j = matches.any(axis=1), matches.any(axis=0)
        shared = found_i.sum(axis=0)
        only_i = discourse.word_count[i] - shared
        only_j = discourse.word_count[j] - found_j.sum(axis=0)
        sentences = discourse.sentence[i] - discourse.sentence[j]
        gap = mentions.start[i] - mentions.end[j]
        voice = np.where(same(discourse.quotation), ~same(discourse.speaker), 2)
        is_pronoun = discourse.is_pronoun[i]
        head_rank = np.where(
            same_head, scale(discourse.head_count[i] - discourse.head_count[j], 4), 0
        )
        nearby = np.where(gap < 0, 0, scale(gap, 4) + 1) * (sentences == 0) + 5 * (sentences > 0)
        persons = len(PERSONS)
        categories = [
            (scale(i - j, 11) * 2 + is_pronoun, 22),
            (scale(sentences, 10) * 2 + is_pronoun, 20),
            (both(mentions.person, persons) * 3 + voice, persons**2 * 3),
            (both(self._form, 9) * 2 + same_head, 162),
            (both(mentions.role, len(ROLES)) * 2 + (sentences == 0), len(ROLES) ** 2 * 2),
            (both(mentions.is_plural, 2) * 4 + same_head * 2 + is_pronoun, 16),
            ((scale(only_i, 3) * 3 + scale(only_j, 3)) * 4 + scale(shared, 4), 36),
            (head_rank * 4 + found_i[0] * 2 + found_j[0], 16),
            (nearby * 4 + self._opener[i], 24),
            (mentions.person[i] * NOUN_CLASSES + discourse.noun_class[j], persons * NOUN_CLASSES),
            (
                scale(self._subjects_before[i - 1] - self._subjects_before[j], 5) * 2 + is_pronoun,
                10,
            ),
            (scale(gap // 4, 9) * 2 + is_pronoun, 18),
            (scale(discourse.head_count[j], 6) * 3 + is_pronoun + self._is_sexed[i], 18),
            (scale(discourse.turn[i] - discourse.turn[j], 4) * 2 + discourse.is_personal[i], 8),
        ]
        same_governor = same(mentions.governor)
        has_complements = (self._complement[i] > 0) & (self._complement[j] > 0)
        has_numbers = (discourse.number[i] > 0) & (discourse.number[j] > 0)
        has_possessors = (self._possessor[i] > 0) & (self._possessor[j] > 0)
        head_cosine = dot(discourse.head_vector, discourse.head_vector)
        head_cosine *= ~same_head / np.float32(UNIT**2)
        numbers = columns(
            same(discourse.string_key),
            same(discourse.core_key),
            same(discourse.content_key),
            same(discourse.voice_key),
            same(discourse.voice_key) & (discourse.participant[i] > 0),
            same(discourse.initials) & (discourse.initials[i] > 0) & ~same_head,
            same(discourse.noun_class) & (discourse.noun_class[i] > 0),
            same(discourse.turn),
            same(mentions.head),
            same(mentions.parent) & self._is_nested[i],
            same(self._governor_lemma) & ~same_governor,
            same_governor,
            same_governor & self._is_predicate[i] & self._is_subject[j],
            same_governor & self._is_reflexive[i],
            self._is_apposition[i] & (mentions.governor[i] == mentions.head[j]),
            mentions.governor[i] == mentions.head[j],
            self._verb[i] == mentions.governor[j],
            mentions.parent[i] == j,
            has_numbers & same(discourse.number),
            has_numbers & ~same(discourse.number),
            has_possessors & same(self._possessor),
            has_possessors & ~same(self._possessor),
            has_complements & same(self._complement),
            has_complements & ~same(self._complement),
            (gap > 0)
            & (self._solid_words[mentions.start[i]] == self._solid_words[mentions.end[j]]),
            discourse.next_same_head[j] < i,
            discourse.similar[0][i] == j,
            discourse.gender[i] * discourse.gender[j] * is_pronoun * 2,
            discourse.gender[i] * discourse.gender[j] * ~same_head,
            same(self._is_capitalised),
            same(self._before_head),
            dot(discourse.topic_vector, discourse.topic_vector) * same_head * 2,
            head_cosine * 2,
            np.maximum(head_cosine - 0.4, 0) * 4,
            dot(discourse.phrase_vector, discourse.phrase_vector) * 2,
            # Classes of distance end where the training texts do, but this goes on past them.
            np.log1p(np.maximum(gap, 0) / 200) * ~self._is_name[i],
            same(self._name_opening) & self._is_name[i] & self._is_name[j] & ~same_head,
            dot(self._predicate, discourse.head_vector) * np.float32(6 / UNIT**2),
        )
        return Inputs(mentions.doc[i], categories, numbers, [i, j])

    def _distant_candidates(self) -> Array:
        discourse, mentions = self.discourse, self.discourse.mentions
        same_initials = np.where(discourse.initials > 0, repeats(discourse.initials)[0], -1)
        same_class = repeats(mix(mentions.doc, discourse.noun_class, mentions.is_plural))[0]
        found = [
            discourse.same_string,
            discourse.same_core,
            same_initials,
            *discourse.similar,
            *_follow(discourse.same_voice, 2),
            *_follow(discourse.same_head, 5),
            *_follow(same_class, 2),
        ]
        for kind in (self._is_name & (mentions.role == ROLES["subject"]), mentions.is_clause):
            found.append(_latest(kind))
        # The name that "he" or "she" stands for may lie far back.
        is_name = self._is_name & (mentions.determiner == DETERMINERS["bare"])
        is_name &= ~mentions.words.tagged("IN")[mentions.governor] | (discourse.head_count > 0)
        found += [np.where(self._is_sexed, name, -1) for name in _follow(_latest(is_name), _NAMES)]
        # The latest mentions that hold each key word, and the latest that it heads.
        stems = discourse.stems.T.ravel()
        holder = repeats(stems)[0]
        holder[stems < 0] = -1
        width = len(discourse.stems)
        for hop in _follow(holder, 2):
            found.extend(np.where(hop >= 0, hop // width, -1).reshape(-1, width).T)
        return np.array(found, dtype=np.int32).T


def _predicates(discourse: Discourse) -> Array:
    """For a third-person pronoun, the vector of what is said of it: *it barked*, *it is red*."""
    text, mentions, words = discourse.text, discourse.mentions, discourse.text.words
    predicate, is_complement = words.row.copy(), words.labelled("acomp attr")
    predicate[words.head[is_complement]] = words.row[is_complement]
    word = predicate[mentions.governor]
    is_told = PERSONS.among(mentions.person, "he she it they") & text.is_content[word]
    return text.vectors(word) * is_told[:, None]


def _latest(is_of_kind: Array) -> Array:
    """For each mention, the last one before it of that kind, or -1."""
    rows = np.where(is_of_kind, np.arange(len(is_of_kind)), -1)
    return np.append(-1, np.maximum.accumulate(rows)[:-1])


def _follow(previous: Array, hops: int) -> list[Array]:
    found = [previous]
    while len(found) < hops:
        found.append(np.where(found[-1] >= 0, previous[found[-1]], -1))
    return found
