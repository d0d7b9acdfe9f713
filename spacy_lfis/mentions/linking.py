"""Chains from a model's ranked antecedents, under the constraints that the language sets."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from spacy_lfis.mentions.arrays import Array
from spacy_lfis.mentions.binding import Binding
from spacy_lfis.mentions.chains import Leanings, Links, SplitAntecedents, agree
from spacy_lfis.mentions.descriptions import DETERMINERS, NP_TYPES, PERSONS, ROLES, Mentions
from spacy_lfis.mentions.evidence import ENTITY_TYPES, Evidence
from spacy_lfis.mentions.exclusions import EXCLUSIONS, Profile, Profiles
from spacy_lfis.mentions.kinds import kind_of
from spacy_lfis.mentions.participants import Participants, Party

_WINDOW = 12
"""How many mentions back the rules look for an antecedent that the model passed over."""
_RUNNER_UP = 0.2
"""The chance that a full NP's next candidate needs, when the best is ruled out."""
_SEXED = ("he", "she")
_SPEAKING = ("i", "you")


@dataclass(slots=True)
class _Entity:
    party: Party | None = None
    pronoun: str | None = None
    """*he* or *she*, once one has been used."""
    name: Profile | None = None
    """Its fullest name."""
    descriptions: dict[str, Profile] = field(default_factory=dict)
    """The latest for each head noun."""
    latest: int = -1


def link_mentions(mentions: Mentions, evidence: Evidence, leanings: Leanings) -> Links:
    return _Linker(mentions, evidence, leanings).run()


class _Linker:
    """Left to right. A mention that stands for a later one waits, and then joins its chain."""

    def __init__(self, mentions: Mentions, evidence: Evidence, leanings: Leanings) -> None:
        self.mentions, self.evidence, self.leanings = mentions, evidence, leanings
        self.participants = Participants(mentions, evidence)
        self.profiles = Profiles(mentions, evidence, self.participants)
        binding = Binding(mentions)
        self.differs_from = binding.differs_from.tolist()
        self.person = [PERSONS.names[code] for code in mentions.person.tolist()]
        self.sentence = mentions.words.sentence[mentions.head].tolist()
        self.doc = mentions.doc.tolist()
        self.is_subject = (mentions.role == ROLES["subject"]).tolist()
        # "I came as a guest", "I call myself king"
        is_linked = mentions.words.lower.among("as myself")[mentions.words.before[mentions.start]]
        is_linked |= ROLES.among(mentions.role, "predicative apposition")
        self.describes = (is_linked & ~self.participants.is_vocative).tolist()
        self.is_definite = DETERMINERS.among(mentions.determiner, "definite demonstrative").tolist()
        self.is_human = (evidence.entity_type == ENTITY_TYPES.index("person")).tolist()
        self.recent = self._recent()
        self.source = self._sources(binding)
        self.chain_of: list[int] = []
        self.entities: dict[int, _Entity] = {}
        self.chain_of_party: dict[Party, int] = {}

    def run(self) -> Links:
        splits = SplitAntecedents(self.mentions, self.evidence, self.chain_of, self.leanings)
        members = []
        rows = zip(
            self.leanings.candidates.tolist(),
            self.evidence.antecedent_chances.tolist(),
            strict=True,
        )
        for n, (candidates, chances) in enumerate(rows):
            is_free = self.source[n] == n and not self.participants.party[n]
            members.append(splits.members(n, candidates[0]) if is_free else [])
            self._join(n, n if members[n] else self._choose(n, candidates, chances))
        chains = [self.chain_of[source] for source in self.source]
        return Links(self._antecedents(chains), members, self._participants(chains))

    def _recent(self) -> Array:
        """The mentions just before each, nearest first, or -1 for one that does not agree."""
        mentions = self.mentions
        recent = mentions.row[:, None] - np.arange(1, _WINDOW + 1)
        recent[(recent < 0) | (mentions.doc[np.maximum(recent, 0)] != mentions.doc[:, None])] = -1
        fits = agree(mentions, self.evidence, recent) & ~mentions.is_clause[recent]
        fits &= mentions.is_plural[recent] == mentions.is_plural[:, None]
        return np.where(fits & (mentions.end[recent] <= mentions.start[:, None]), recent, -1)

    def _sources(self, binding: Binding) -> list[int]:
        """The mention whose chain each one shares by rule, or else itself."""
        mentions, ahead = self.mentions, binding.looks_ahead_to
        is_human = np.array(self.is_human)[ahead] | (mentions.np_type[ahead] == NP_TYPES["proper"])
        is_sure = PERSONS.among(mentions.person, "he she") & is_human
        is_sure |= ~self.leanings.seems_old
        is_sure &= agree(mentions, self.evidence, ahead[:, None])[:, 0]
        source = np.array(self.participants.source)
        source = np.where(source >= 0, source, np.where(is_sure, ahead, binding.bound_by))
        source = np.where(source >= 0, source, mentions.row)
        for _ in range(2):
            source = source[source]
        return np.where(source[source] == source, source, mentions.row).tolist()

    def _chain(self, n: int) -> int:
        """Or -1 for no mention, and for one that is still waiting."""
        return (
            self.chain_of[self.source[n]] if n >= 0 and self.source[n] < len(self.chain_of) else -1
        )

    def _choose(self, n: int, candidates: list[int], chances: list[float]) -> int:
        if self.source[n] != n:
            return chain if (chain := self._chain(n)) >= 0 else n
        if party := self.participants.party[n]:
            return self.chain_of_party.setdefault(party, n)
        if self.person[n] == "relative":
            return chain if (chain := self._chain(candidates[0])) >= 0 else n
        if self.person[n] == "none":
            options = self._for_full_np(n, candidates, chances)
        else:
            options = self._for_pronoun(n, candidates)
        return next((self._chain(other) for other in options if self._is_open(n, other)), n)

    def _for_pronoun(self, n: int, candidates: list[int]) -> Iterator[int]:
        if self.person[n] not in _SEXED:
            yield from candidates
            if self.person[n] in ("it", "they") and candidates[0] >= 0:
                yield from (
                    m for m in self._near(n, 1) if self.person[m] in ("none", self.person[n])
                )
            return
        people = [
            m for m in self._near(n, 2) if self.is_human[m] or self.person[m] == self.person[n]
        ]
        best = next((other for other in candidates if self._is_open(n, other)), -1)
        if (
            best >= 0
            and self.sentence[self.entities[self._chain(best)].latest] < self.sentence[n] - 1
        ):
            # Attention has moved on if the last sentence was about someone else.
            yield from (
                m for m in people if self.is_subject[m] and self.sentence[m] == self.sentence[n] - 1
            )
        yield best
        yield from sorted(people, key=lambda m: not self.is_subject[m])
        # "Hope was nervous. She ...": a capital at the start of a sentence can hide a name.
        words, mentions = self.mentions.words, self.mentions
        for m in range(n - 1, max(n - _WINDOW, 0) - 1, -1):
            is_word = (
                mentions.end[m] - mentions.start[m] == 1 and words.text[mentions.head[m]].istitle()
            )
            is_near = self.doc[m] == self.doc[n] and self.sentence[n] - self.sentence[m] <= 1
            if is_word and is_near and self.is_subject[m] and self.person[m] == "none":
                if not mentions.is_plural[m]:
                    yield m

    def _for_full_np(self, n: int, candidates: list[int], chances: list[float]) -> Iterator[int]:
        ours = self.profiles[n]
        if ours and not self.describes[n] and not self.leanings.starts_chain[n]:
            best = self.profiles[candidates[0]] if candidates[0] >= 0 else None
            if ours.is_name and not (best and best.is_name):
                yield from self._described_just_before(n, ours)
                if self._is_stranger(n, candidates[0]):
                    return
            elif self.is_definite[n] and not ours.is_name and not (best and best.head == ours.head):
                seems_old = (
                    candidates[0] >= 0
                    or self.mentions.determiner[n] == DETERMINERS["demonstrative"]
                )
                yield from self._in_other_words(n, ours, seems_old)
        yield candidates[0]
        for other, chance in zip(candidates[1:], chances[1:], strict=True):
            theirs = self.profiles[other] if other >= 0 else None
            if chance > _RUNNER_UP or (ours and theirs and ours.head == theirs.head):
                yield other

    def _in_other_words(self, n: int, ours: Profile, seems_old: bool) -> Iterator[int]:
        """*The sofa … the couch*; and if it seems to be old, *a hat … this thing*."""
        kind = kind_of(ours.head)
        if ours.complements or ours.nouns or kind.first is None:
            return
        for m in self._near(n, 2):
            if (theirs := self.profiles[m]) and not theirs.is_name and theirs.head != ours.head:
                other = kind_of(theirs.head)
                is_synonym = other.first == kind.first and self.sentence[m] < self.sentence[n]
                if is_synonym or (seems_old and other.is_a(kind)):
                    yield m

    def _described_just_before(self, n: int, ours: Profile) -> Iterator[int]:
        """*The young pianist bowed. Elena Marsh …*: the description presupposed someone."""
        if self.is_subject[n] and ours.is_person and ours.nouns:
            for m in self._near(n, 1):
                theirs = self.profiles[m]
                is_first = self.chain_of[m] == m and self.sentence[m] < self.sentence[n]
                if theirs and theirs.is_person and theirs.adjectives and not theirs.is_name:
                    if is_first and self.is_subject[m] and self.is_definite[m]:
                        if self.entities[m].name is None:
                            yield m

    def _is_stranger(self, n: int, other: int) -> bool:
        """A new name is seldom that of someone whom another sentence left nameless."""
        chain = self._chain(other)
        if chain < 0 or not self.is_human[n] or self.sentence[other] == self.sentence[n]:
            return False
        return self.entities[chain].name is None and self.profiles[other] is not None

    def _near(self, n: int, sentences: int) -> list[int]:
        limit = self.sentence[n] - sentences
        return [m for m in self.recent[n].tolist() if m >= 0 and self.sentence[m] >= limit]

    def _is_open(self, n: int, other: int) -> bool:
        chain = self._chain(other)
        if chain < 0 or chain == self._chain(self.differs_from[n]):
            return False
        entity, person = self.entities[chain], self.person[n]
        if person in _SPEAKING:
            return self._may_speak(n, other, chain)
        if entity.party and not self._may_be_party(n, entity):
            return False
        if person in _SEXED:
            is_quoted = chain == self._chain(self.participants.voice[n])
            return entity.pronoun in (None, person) and not is_quoted
        if self.participants.is_vocative[n] and not (entity.name or self.is_human[other]):
            return False
        ours = self.profiles[n]
        return not ours or self.describes[n] or not self._excludes(ours, entity, other)

    def _may_speak(self, n: int, other: int, chain: int) -> bool:
        """A quoted *I* or an open *you* is someone who speaks or is spoken to, and no one else."""
        participants, entity = self.participants, self.entities[chain]
        if not (self.person[other] in _SPEAKING or participants.speaks[other] or entity.party):
            return False
        if not participants.quotation[n]:
            return entity.party != participants.speaker[n]
        if self.person[n] == "i" and entity.party:
            return False
        is_same_quotation = participants.quotation[other] == participants.quotation[n]
        return not is_same_quotation and chain != self._chain(participants.voice[n])

    def _may_be_party(self, n: int, entity: _Entity) -> bool:
        """A speaker can be described or named, and spoken of by a third one or in a quotation."""
        participants, ours = self.participants, self.profiles[n]
        if self.person[n] in _SEXED:
            is_other = participants.is_crowded[n] and entity.party != participants.speaker[n]
            return is_other or bool(participants.quotation[n])
        is_named = ours and ours.is_name and entity.name
        return self.describes[n] or bool(is_named)

    def _excludes(self, ours: Profile, entity: _Entity, other: int) -> bool:
        chosen = self.profiles[other]
        if chosen == ours:
            return False
        theirs = entity.name if ours.is_name else entity.descriptions.get(ours.head)
        theirs = theirs or chosen or next(reversed(entity.descriptions.values()), None)
        return theirs is not None and any(rule(ours, theirs) for rule in EXCLUSIONS)

    def _join(self, n: int, chain: int) -> None:
        self.chain_of.append(chain)
        entity = self.entities.setdefault(chain, _Entity(self.participants.party[n]))
        entity.latest = n
        if self.person[n] in _SEXED:
            entity.pronoun = self.person[n]
        if (profile := self.profiles[n]) and not profile.is_name:
            entity.descriptions[profile.head] = profile
        elif profile and (entity.name is None or len(profile.nouns) > len(entity.name.nouns)):
            entity.name = profile

    def _antecedents(self, chains: list[int]) -> list[int]:
        latest: dict[int, int] = {}
        antecedents = []
        for n, chain in enumerate(chains):
            antecedents.append(latest.get(chain, -1))
            if self.person[n] != "relative" or chain not in latest:
                latest[chain] = n
        return antecedents

    def _participants(self, chains: list[int]) -> list[str | None]:
        """A turn's label. Failing that, for *I* and *you*, the entity's first name or noun."""
        mentions, words = self.mentions, self.mentions.words
        called: dict[int, int] = {}
        for np_type in ("proper", "common"):
            for n in np.flatnonzero(mentions.np_type == NP_TYPES[np_type]).tolist():
                if np_type == "proper" or not self.describes[n]:
                    called.setdefault(chains[n], n)
        names: list[str | None] = []
        for n, chain in enumerate(chains):
            party = self.entities[chain].party
            name = self.participants.name(party) if party else None
            if name is None and self.person[n] in _SPEAKING and chain in called:
                m = called[chain]
                first, last = words.token[[mentions.start[m], mentions.head[m]]].tolist()
                name = words.docs[self.doc[m]][first : last + 1].text
            names.append(name)
        return names
