"""The entities mentioned so far, and which of them the next mention may belong to."""

from dataclasses import dataclass

import numpy as np

from spacy_lfis.lexicon.words import lexicon
from spacy_lfis.status.coreference import exclusions
from spacy_lfis.status.coreference.participants import Participants, Party
from spacy_lfis.status.mentions.arrays import Array
from spacy_lfis.status.mentions.descriptions import NP_TYPES, PERSONS, ROLES, Mentions
from spacy_lfis.status.mentions.predictions import Predictions

SEXED = ("he", "she")
SPEAKING = ("i", "you")


@dataclass(slots=True)
class Entity:
    party: Party | None = None
    pronoun: str | None = None
    """*he* or *she*, once one has been used."""
    plural: tuple[str, object] | None = None
    """*we* or *they*, with the voice that last used it."""
    is_generic: bool = False
    name: exclusions.Name | None = None
    """Its fullest name."""
    owned: tuple[int, exclusions.Possessor] | None = None
    """Its latest noun that had a possessor, and that possessor."""
    latest: int = -1


class Entities:
    """Mentions join from left to right. A chain goes by the row of the mention that began it.

    ``source`` holds the mention whose chain each one shares by rule, or else itself, and
    ``differs_from`` one whose chain it cannot share.
    """

    def __init__(
        self,
        mentions: Mentions,
        predictions: Predictions,
        participants: Participants,
        source: Array,
        differs_from: Array,
    ) -> None:
        self.participants = participants
        self._names = exclusions.find_names(mentions, predictions)
        self._possessors = exclusions.find_possessors(mentions, participants)
        self._noun = mentions.words.lemma.index[mentions.head].tolist()
        self.source: list[int] = source.tolist()
        self.person = [PERSONS.names[code] for code in mentions.person.tolist()]
        is_peopled = predictions.of_type("person organization") & (mentions.person == 0)
        is_peopled |= NP_TYPES.among(mentions.np_type, "proper") | mentions.is_group
        self._may_include_us = (is_peopled | PERSONS.among(mentions.person, "we they")).tolist()
        # "I came as a guest", "I call myself king"
        describes = mentions.words.lower.among("as myself")[mentions.words.before[mentions.start]]
        describes |= ROLES.among(mentions.role, "predicative apposition")
        self.describes: list[bool] = (describes & ~participants.is_vocative).tolist()
        """Whether it says what another mention is, and so may use any words."""
        is_single = ~mentions.is_plural & (mentions.person == 0) & ~mentions.is_clause
        is_name = mentions.np_type == NP_TYPES["proper"]
        is_one = np.where(
            is_name, predictions.of_type("person"), predictions.of_type("object plant time")
        )
        self._is_one = ((is_single & is_one) | PERSONS.among(mentions.person, "i")).tolist()
        """Whether it is one thing or one named person, and so cannot be *they*."""
        is_thing = ~predictions.of_type("person animal") & (mentions.np_type == NP_TYPES["common"])
        # The network's guess of the type is poor for a word that training seldom showed it.
        is_thing &= ~mentions.words.lemma.among(lexicon().persons)[mentions.head]
        is_thing |= PERSONS.among(mentions.person, "it")
        self._may_be_sexed = (~is_thing & ~mentions.is_plural).tolist()
        self.chain_of: list[int] = []
        self._differs_from = differs_from.tolist()
        self._entities: dict[int, Entity] = {}

    def __getitem__(self, mention: int) -> Entity:
        return self._entities[self.chain(mention)]

    def chain(self, n: int) -> int:
        """Or -1 for no mention, and for one whose source is still to come."""
        has_joined = n >= 0 and self.source[n] < len(self.chain_of)
        return self.chain_of[self.source[n]] if has_joined else -1

    def join(self, n: int, chain: int, is_generic: bool) -> None:
        """``is_generic`` counts only if the mention starts the chain."""
        self.chain_of.append(chain)
        if chain not in self._entities:
            self._entities[chain] = Entity(self.participants.party[n], is_generic=is_generic)
        entity, name = self._entities[chain], self._names.get(n)
        entity.latest = n
        if self.person[n] in ("we", "they"):
            entity.plural = self.person[n], self.voice(n)
        if self.person[n] in SEXED:
            entity.pronoun = self.person[n]
        if n in self._possessors:
            entity.owned = self._noun[n], self._possessors[n]
        if name and (entity.name is None or len(name.nouns) > len(entity.name.nouns)):
            entity.name = name

    def voice(self, n: int) -> object:
        """Equal for the words of one speaker outside quotations, or for those of one quotation."""
        return self.participants.speaker[n], self.participants.quotation[n]

    def first_allowed(self, n: int, options: list[int]) -> int:
        """The first of these mentions whose entity it may join, or -1."""
        return next((other for other in options if other >= 0 and self._may_join(n, other)), -1)

    def _may_join(self, n: int, other: int) -> bool:
        chain = self.chain(other)
        if chain < 0 or chain == self.chain(self._differs_from[n]):
            return False
        entity, person = self._entities[chain], self.person[n]
        if entity.is_generic:
            return person == self.person[other] == "they"
        if chain == self.chain(self.participants.addressee[n]):
            return False
        is_quoted_speaker = chain == self.chain(self.participants.voice[n])
        if person in SPEAKING:
            return self._may_speak(n, other) and not is_quoted_speaker
        if person == "we" and not self._may_include_us[other]:
            return False
        if person == "they" and self._is_one[other]:
            return False
        if entity.plural == ({"we": "they", "they": "we"}.get(person), self.voice(n)):
            return False
        if entity.party and not self._may_be_party(n, entity):
            return False
        if person in SEXED:
            agrees = self._may_be_sexed[other] and entity.pronoun in (None, person)
            return agrees and not is_quoted_speaker
        return self.describes[n] or not self._is_excluded(n, other)

    def _may_speak(self, n: int, other: int) -> bool:
        """A quoted *I* or an open *you* is someone who speaks or is spoken to, and no one else."""
        participants, party = self.participants, self[other].party
        if not (self.person[other] in SPEAKING or participants.speaks[other] or party):
            return False
        if not participants.quotation[n]:
            return party != participants.speaker[n]
        if self.person[n] == "i" and party:
            return False
        return participants.quotation[other] != participants.quotation[n]

    def _may_be_party(self, n: int, entity: Entity) -> bool:
        """A speaker can be described or named, and spoken of by a third one or in a quotation."""
        participants = self.participants
        if self.person[n] in SEXED:
            is_other = participants.is_crowded[n] and entity.party != participants.speaker[n]
            return is_other or bool(participants.quotation[n])
        return self.describes[n] or bool(n in self._names and entity.name)

    def _is_excluded(self, n: int, other: int) -> bool:
        """By the entity's most telling mention, which a pronoun in between does not hide."""
        entity, name = self[other], self._names.get(n)
        if name and entity.name and name != self._names.get(other):
            return exclusions.names_differ(name, entity.name)
        if n in self._possessors and entity.owned and entity.owned[0] == self._noun[n]:
            return exclusions.possessors_differ(self._possessors[n], entity.owned[1])
        return False
