"""When the words of two full NPs show that they are not one entity."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field

import numpy as np

from spacy_lfis.lexicon.names import HONORIFICS, TITLES
from spacy_lfis.lexicon.words import lexicon
from spacy_lfis.status.coreference.participants import Participants
from spacy_lfis.status.mentions.descriptions import NP_TYPES, PERSONS, Mentions
from spacy_lfis.status.mentions.predictions import Predictions

_TITLES = {*TITLES, *HONORIFICS, "st", "mister"}
_GENDERS = {**HONORIFICS, "lord": "masculine", "lady": "feminine"}


@dataclass(slots=True)
class Profile:
    """A full NP's head, and the lemmas of the nouns before it."""

    head: str
    is_name: bool
    is_person: bool
    nouns: set[str] = field(default_factory=set)
    possessor: Hashable = None
    """Equal for possessors that may be one, and None if it may be anyone."""


class Profiles:
    """Each mention's, built when first asked for. Pronouns, clauses and groups have none."""

    def __init__(
        self, mentions: Mentions, predictions: Predictions, participants: Participants
    ) -> None:
        self._mentions, self._participants = mentions, participants
        words = mentions.words
        is_full = NP_TYPES.among(mentions.np_type, "proper common") & ~mentions.is_group
        self._is_full = is_full.tolist()
        self._is_person = predictions.of_type("person")
        self._compounds: dict[int, list[int]] = defaultdict(list)
        for row in np.flatnonzero(words.labelled("compound nmod")).tolist():
            self._compounds[words.head[row]].append(row)
        self._built: dict[int, Profile] = {}

    def __getitem__(self, n: int) -> Profile | None:
        if self._is_full[n] and n not in self._built:
            self._built[n] = self._build(n)
        return self._built.get(n)

    def _build(self, n: int) -> Profile:
        mentions, lemma = self._mentions, self._mentions.words.lemma
        head, start, end = int(mentions.head[n]), mentions.start[n], mentions.end[n]
        is_name = mentions.np_type[n] == NP_TYPES["proper"]
        profile = Profile(lemma[head], is_name, self._is_person[n])
        pending = [row for row in self._compounds.get(head, ()) if start <= row < end]
        for row in pending:
            profile.nouns.add(lemma[row].rstrip("."))
            pending += self._compounds.get(row, ())
        if (owner := mentions.headed_by[mentions.possessor[n]]) >= 0:
            profile.possessor = self._possessor(owner)
        return profile

    def _possessor(self, n: int) -> Hashable:
        mentions = self._mentions
        if party := self._participants.party[n]:
            return "party", party
        if PERSONS.names[mentions.person[n]] in ("he", "she"):
            return "pronoun", mentions.person[n]
        if mentions.np_type[n] == NP_TYPES["proper"] and mentions.start[n] == mentions.head[n]:
            return "name", mentions.words.lower[mentions.head[n]]
        return None


def other_name(later: Profile, earlier: Profile) -> bool:
    """*Anna Weber, Karl Weber*; *Mr Weber, Mrs Weber*; *Anna Weber, Anna Schmidt*; *Tom, Sue*."""
    if not (later.is_name and earlier.is_name):
        return False
    if {"masculine", "feminine"} <= set(map(_GENDERS.get, later.nouns | earlier.nouns)):
        return True
    ours, theirs = later.nouns | {later.head}, earlier.nouns | {earlier.head}
    if not (_beyond(ours, theirs, later.head) and _beyond(theirs, ours, earlier.head)):
        return False
    return later.head == earlier.head or (later.is_person and earlier.is_person)


def fuller_name(later: Profile, earlier: Profile) -> bool:
    """*Berg, Anna Berg*: a name gets shorter as a text goes on, so a first name marks another."""
    is_same_surname = later.is_name and earlier.is_name and later.head == earlier.head
    are_people = later.is_person and earlier.is_person
    first_names = later.nouns - _TITLES - lexicon().persons
    return is_same_surname and are_people and bool(first_names) and not earlier.nouns


def other_possessor(later: Profile, earlier: Profile) -> bool:
    """*My wife*, from two speakers; *his car, her car*."""
    ours, theirs = later.possessor, earlier.possessor
    if not (isinstance(ours, tuple) and isinstance(theirs, tuple)) or later.head != earlier.head:
        return False
    return ours != theirs and (ours[0] == theirs[0] or "party" in (ours[0], theirs[0]))


EXCLUSIONS: tuple[Callable[[Profile, Profile], bool], ...] = (
    other_name,
    fuller_name,
    other_possessor,
)


def _beyond(ours: set[str], theirs: set[str], head: str) -> bool:
    """Whether one of our words is none of theirs, nor a title, an initial or a short form."""
    initials = {word[:1] for word in theirs}
    return any(
        not any(word.startswith(other) or other.startswith(word) for other in theirs)
        and not ("." in word and set(word) - {"."} <= initials)
        for word in ours
        if word == head or not (word in _TITLES or word in lexicon().persons)
    )
