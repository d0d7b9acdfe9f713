"""When the words of two full NPs show that they are not one entity."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from spacy_lfis.lexicon.names import HONORIFICS, TITLES
from spacy_lfis.lexicon.words import lexicon
from spacy_lfis.status.coreference.participants import Participants
from spacy_lfis.status.mentions.descriptions import NP_TYPES, PERSONS, Mentions
from spacy_lfis.status.mentions.predictions import Predictions

_TITLES = {*TITLES, *HONORIFICS, "st", "mister"}
_GENDERS = {**HONORIFICS, "lord": "masculine", "lady": "feminine"}

Possessor = tuple[str, object]
"""A party, a pronoun or a name, and which one."""


class Name(NamedTuple):
    """A name's head, and the lemmas of the nouns before it."""

    head: str
    nouns: set[str]
    is_person: bool


def find_names(mentions: Mentions, predictions: Predictions) -> dict[int, Name]:
    """By mention."""
    words, is_person = mentions.words, predictions.of_type("person")
    compounds: dict[int, list[int]] = defaultdict(list)
    for row in np.flatnonzero(words.labelled("compound nmod")).tolist():
        compounds[words.head[row]].append(row)
    names = {}
    for n in np.flatnonzero((mentions.np_type == NP_TYPES["proper"]) & ~mentions.is_group).tolist():
        head = mentions.head[n]
        rows = [row for row in compounds[head] if mentions.start[n] <= row < mentions.end[n]]
        for row in rows:
            rows += compounds[row]
        nouns = {words.lemma[row].rstrip(".") for row in rows}
        names[n] = Name(words.lemma[head], nouns, is_person[n])
    return names


def find_possessors(mentions: Mentions, participants: Participants) -> dict[int, Possessor]:
    """By mention, for the common nouns whose possessor cannot be just anyone."""
    owners, found = mentions.headed_by[mentions.possessor], dict[int, Possessor]()
    is_owned = (owners >= 0) & (mentions.np_type == NP_TYPES["common"]) & ~mentions.is_group
    is_name = (mentions.np_type == NP_TYPES["proper"]) & (mentions.start == mentions.head)
    for n, owner in zip(np.flatnonzero(is_owned).tolist(), owners[is_owned].tolist(), strict=True):
        if party := participants.party[owner]:
            found[n] = "party", party
        elif PERSONS.names[mentions.person[owner]] in ("he", "she"):
            found[n] = "pronoun", mentions.person[owner]
        elif is_name[owner]:
            found[n] = "name", mentions.words.lower[mentions.head[owner]]
    return found


def names_differ(later: Name, earlier: Name) -> bool:
    """*Anna Weber, Karl Weber*; *Mr Weber, Mrs Weber*; *Anna Weber, Anna Schmidt*; *Tom, Sue*."""
    if {"masculine", "feminine"} <= set(map(_GENDERS.get, later.nouns | earlier.nouns)):
        return True
    is_same_surname, are_people = later.head == earlier.head, later.is_person and earlier.is_person
    if is_same_surname and are_people and not earlier.nouns:
        # "Berg, Anna Berg": a name gets shorter as a text goes on, so a first name marks another.
        return bool(later.nouns - _TITLES - lexicon().persons)
    ours, theirs = later.nouns | {later.head}, earlier.nouns | {earlier.head}
    are_unlike = _beyond(ours, theirs, later.head) and _beyond(theirs, ours, earlier.head)
    return are_unlike and (is_same_surname or are_people)


def possessors_differ(ours: Possessor, theirs: Possessor) -> bool:
    """*My wife*, from two speakers; *his car, her car*."""
    return ours != theirs and (ours[0] == theirs[0] or "party" in (ours[0], theirs[0]))


def _beyond(ours: set[str], theirs: set[str], head: str) -> bool:
    """Whether one of our words is none of theirs, nor a title, an initial or a short form."""
    initials = {word[:1] for word in theirs}
    return any(
        not any(word.startswith(other) or other.startswith(word) for other in theirs)
        and not ("." in word and set(word) - {"."} <= initials)
        for word in ours
        if word == head or not (word in _TITLES or word in lexicon().persons)
    )
