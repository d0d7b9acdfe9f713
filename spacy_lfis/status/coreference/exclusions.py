"""When the words of two full NPs show that they are not one entity."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field

import numpy as np

from spacy_lfis.lexicon.words import lexicon
from spacy_lfis.status.coreference.participants import Participants
from spacy_lfis.status.mentions.descriptions import NP_TYPES, PERSONS, Mentions
from spacy_lfis.status.mentions.evidence import ENTITY_TYPES, Evidence
from spacy_lfis.status.mentions.kinds import are_contraries, kind_of

_TITLES = {
    **dict.fromkeys("mr mister sir lord".split(), "male"),
    **dict.fromkeys("mrs ms miss lady madam".split(), "female"),
    **dict.fromkeys("dr prof st rev gen sen gov".split(), None),
}
_CONCRETE = frozenset("animal artifact body food plant".split())


@dataclass(slots=True)
class Profile:
    """A full NP's head, and the lemmas of its modifiers."""

    head: str
    is_name: bool
    is_person: bool
    is_plural: bool
    adjectives: set[str] = field(default_factory=set)
    nouns: set[str] = field(default_factory=set)
    numbers: set[str] = field(default_factory=set)
    complements: dict[str, str] = field(default_factory=dict)
    """The noun after each preposition."""
    possessor: Hashable = None
    """Equal for possessors that may be one, and None if it may be anyone."""


class Profiles:
    """Each mention's, built when first asked for. Pronouns, clauses and groups have none."""

    def __init__(self, mentions: Mentions, evidence: Evidence, participants: Participants) -> None:
        self._mentions, self._participants = mentions, participants
        words = mentions.words
        is_full = NP_TYPES.among(mentions.np_type, "proper common") & ~mentions.is_group
        self._is_full = is_full.tolist()
        self._is_person = evidence.entity_type == ENTITY_TYPES.index("person")
        self._children: dict[int, list[tuple[int, str]]] = defaultdict(list)
        roles = {
            "adjectives": words.labelled("amod"),
            "nouns": words.labelled("compound nmod"),
            "numbers": words.labelled("nummod"),
            "objects": words.labelled("pobj") & words.tagged("NN NNS NNP NNPS CD"),
            "prepositions": words.labelled("prep"),
        }
        for role, holds in roles.items():
            rows = np.flatnonzero(holds)
            for row, head in zip(rows.tolist(), words.head[rows].tolist(), strict=True):
                self._children[head].append((row, role))
        self._built: dict[int, Profile] = {}

    def __getitem__(self, n: int) -> Profile | None:
        if self._is_full[n] and n not in self._built:
            self._built[n] = self._build(n)
        return self._built.get(n)

    def _build(self, n: int) -> Profile:
        mentions, lemma = self._mentions, self._mentions.words.lemma
        head, start, end = int(mentions.head[n]), mentions.start[n], mentions.end[n]
        is_name = mentions.np_type[n] == NP_TYPES["proper"]
        profile = Profile(lemma[head], is_name, self._is_person[n], mentions.is_plural[n])
        pending = [child for child in self._children.get(head, ()) if start <= child[0] < end]
        for row, role in pending:
            if role == "prepositions":
                for noun, its_role in self._children.get(row, ()):
                    if its_role == "objects":
                        profile.complements[lemma[row]] = lemma[noun]
            elif role != "objects":
                getattr(profile, role).add(lemma[row].rstrip("."))
            if role == "nouns":
                pending += [child for child in self._children.get(row, ()) if child[1] == role]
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
    sexes = {_TITLES.get(word) for word in later.nouns | earlier.nouns}
    if {"male", "female"} <= sexes:
        return True
    ours, theirs = later.nouns | {later.head}, earlier.nouns | {earlier.head}
    if not (_beyond(ours, theirs, later.head) and _beyond(theirs, ours, earlier.head)):
        return False
    return later.head == earlier.head or (later.is_person and earlier.is_person)


def other_possessor(later: Profile, earlier: Profile) -> bool:
    """*My wife*, from two speakers; *his car, her car*."""
    ours, theirs = later.possessor, earlier.possessor
    if not (isinstance(ours, tuple) and isinstance(theirs, tuple)) or later.head != earlier.head:
        return False
    return ours != theirs and (ours[0] == theirs[0] or "party" in (ours[0], theirs[0]))


def other_modifier(later: Profile, earlier: Profile) -> bool:
    """*The red car, the blue car*; *two dogs, five dogs*; *the ticket to Paris, … to Rome*."""
    if later.head != earlier.head:
        return False
    ours, theirs = later.adjectives - earlier.adjectives, earlier.adjectives - later.adjectives
    are_akin = any(kind_of(a).may_be(kind_of(b)) for a in later.nouns for b in earlier.nouns)
    return (
        "other" in ours
        or any(are_contraries(a, b) for a in ours for b in theirs)
        or _differ(later.numbers, earlier.numbers)
        or (_differ(later.nouns, earlier.nouns) and not (later.is_name or are_akin))
        or any(
            earlier.complements.get(word, noun) != noun for word, noun in later.complements.items()
        )
    )


def other_kind(later: Profile, earlier: Profile) -> bool:
    """*The cat, the owl*; *my gun, the war*. A person goes by many nouns, but has one job."""
    if later.is_name or earlier.is_name or later.head == earlier.head:
        return False
    ours, theirs = kind_of(later.head), kind_of(earlier.head)
    if not (ours.category and theirs.category) or ours.is_a(theirs) or theirs.is_a(ours):
        return False
    if ours.category == theirs.category:
        is_exclusive = ours.category in _CONCRETE or (ours.is_occupation and theirs.is_occupation)
        return is_exclusive and not ours.may_be(theirs)
    is_concrete = {ours.category, theirs.category} & (_CONCRETE | {"person", "time"})
    return bool(is_concrete) and ours.categories.isdisjoint(theirs.categories)


EXCLUSIONS: tuple[Callable[[Profile, Profile], bool], ...] = (
    other_name,
    other_possessor,
    other_modifier,
    other_kind,
)


def _beyond(ours: set[str], theirs: set[str], head: str) -> bool:
    """Whether one of our words is none of theirs, nor a title, an initial or a short form."""
    initials = {word[:1] for word in theirs}
    return any(
        not any(word.startswith(other) or other.startswith(word) for other in theirs)
        and not ("." in word and set(word) - {"."} <= initials)
        for word in ours
        if word not in _TITLES and (word == head or word not in lexicon().persons)
    )


def _differ(ours: set[str], theirs: set[str]) -> bool:
    return bool(ours and theirs) and ours.isdisjoint(theirs)
