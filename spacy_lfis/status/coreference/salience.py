"""The antecedents to try, in order: the network's, and those nearby that it is apt to pass over."""

from collections.abc import Iterator

import numpy as np

from spacy_lfis.status.coreference.candidates import Expectations, agree
from spacy_lfis.status.coreference.entities import SEXED, Entities
from spacy_lfis.status.coreference.exclusions import Profile
from spacy_lfis.status.mentions.arrays import Array
from spacy_lfis.status.mentions.descriptions import DETERMINERS, ROLES, Mentions
from spacy_lfis.status.mentions.kinds import kind_of
from spacy_lfis.status.mentions.predictions import Predictions

_WINDOW = 12
"""How many mentions back the rules look."""
_RUNNER_UP = 0.2
"""The chance that a full NP's next candidate needs, when the best is ruled out."""


class Salience:
    def __init__(
        self,
        mentions: Mentions,
        predictions: Predictions,
        expected: Expectations,
        candidates: Array,
        entities: Entities,
    ) -> None:
        words = mentions.words
        self._entities, self._profiles = entities, entities.profiles
        self._candidates = candidates.tolist()
        self._chances = predictions.antecedent_chances.tolist()
        self._starts_chain = expected.starts_chain.tolist()
        self._sentence = words.sentence[mentions.head].tolist()
        self._determiner = [DETERMINERS.names[code] for code in mentions.determiner.tolist()]
        self._is_subject = (mentions.role == ROLES["subject"]).tolist()

        recent = mentions.row[:, None] - np.arange(1, _WINDOW + 1)
        recent[(recent < 0) | (mentions.doc[np.maximum(recent, 0)] != mentions.doc[:, None])] = -1
        fits = ~mentions.is_clause[recent] & (mentions.end[recent] <= mentions.start[:, None])
        fits &= mentions.is_plural[recent] == mentions.is_plural[:, None]
        self._agreeing = np.where(fits & agree(mentions, predictions, recent), recent, -1)
        # "Hope was nervous": the capital that opens a sentence can hide a name.
        may_be_name = words.text.map(str.istitle, bool)[mentions.head] & (mentions.person == 0)
        may_be_name &= (mentions.start == mentions.last) & (mentions.role == ROLES["subject"])
        self._possible_names = np.where(fits & may_be_name[recent], recent, -1)

    def options(self, n: int) -> Iterator[int]:
        """Some may be -1."""
        person, candidates = self._entities.person[n], self._candidates[n]
        if person in SEXED:
            yield from self._people(n)
        elif person == "none":
            yield from self._for_full_np(n)
        else:
            yield from candidates
            if person in ("it", "they") and candidates[0] >= 0:
                yield from (
                    m for m in self._near(n, 1) if self._entities.person[m] in ("none", person)
                )

    def _people(self, n: int) -> Iterator[int]:
        entities, last_sentence = self._entities, self._sentence[n] - 1
        people = [
            m
            for m in self._near(n, 2)
            if entities.is_human[m] or entities.person[m] == entities.person[n]
        ]
        subjects = [m for m in people if self._is_subject[m]]
        best = next((m for m in self._candidates[n] if entities.may_join(n, m)), -1)
        if best >= 0 and self._sentence[entities[best].latest] < last_sentence:
            # Attention has moved on if the last sentence was about someone else.
            yield from (m for m in subjects if self._sentence[m] == last_sentence)
        yield from (best, *subjects, *people)
        names = self._possible_names[n].tolist()
        yield from (m for m in names if self._sentence[m] >= last_sentence)

    def _for_full_np(self, n: int) -> Iterator[int]:
        ours, (best, *others) = self._profiles[n], self._candidates[n]
        if ours and not (ours.is_name or self._entities.describes[n] or self._starts_chain[n]):
            theirs = self._profiles[best] if best >= 0 else None
            if not (theirs and theirs.head == ours.head):
                yield from self._in_other_words(n, ours)
        yield best
        for other, chance in zip(others, self._chances[n][1:], strict=True):
            theirs = self._profiles[other] if other >= 0 else None
            if chance > _RUNNER_UP or (ours and theirs and ours.head == theirs.head):
                yield other

    def _in_other_words(self, n: int, ours: Profile) -> Iterator[int]:
        """*The sofa … the couch*; and if it seems to be old, *a hat … this thing*."""
        kind, determiner = kind_of(ours.head), self._determiner[n]
        if determiner not in ("definite", "demonstrative") or ours.has_complement or ours.nouns:
            return
        seems_old = determiner == "demonstrative" or self._candidates[n][0] >= 0
        for m in self._near(n, 2) if kind.category else ():
            if (theirs := self._profiles[m]) and not theirs.is_name and theirs.head != ours.head:
                other = kind_of(theirs.head)
                is_synonym = other.first == kind.first and self._sentence[m] < self._sentence[n]
                if is_synonym or (seems_old and other.is_a(kind)):
                    yield m

    def _near(self, n: int, sentences: int) -> list[int]:
        """The agreeing mentions within so many sentences, nearest first."""
        limit = self._sentence[n] - sentences
        return [m for m in self._agreeing[n].tolist() if m >= 0 and self._sentence[m] >= limit]
