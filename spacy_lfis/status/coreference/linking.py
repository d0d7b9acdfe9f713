"""Chains from the network's ranked antecedents, under the constraints that the language sets."""

import numpy as np

from spacy_lfis.status.coreference.binding import Binding, former_and_latter
from spacy_lfis.status.coreference.candidates import (
    Expectations,
    Links,
    SplitAntecedents,
    find_candidates,
)
from spacy_lfis.status.coreference.entities import SEXED, SPEAKING, Entities
from spacy_lfis.status.coreference.participants import Participants, Party
from spacy_lfis.status.mentions.arrays import Array, logit
from spacy_lfis.status.mentions.descriptions import NP_TYPES, PERSONS, ROLES, Mentions
from spacy_lfis.status.mentions.predictions import Predictions, regress

_GENERIC_LASTS = 2
"""For how many sentences a generic pronoun can be taken up again."""
_MOST_SUBJECTS = 4


def link_mentions(mentions: Mentions, predictions: Predictions, expected: Expectations) -> Links:
    """Left to right. A mention that stands for a later one waits, and then shares its chain."""
    participants = Participants(mentions, predictions, expected.is_generic)
    binding, candidates = Binding(mentions), find_candidates(mentions, predictions, expected)
    by_grammar = _bound(mentions, predictions, candidates, binding)
    by_grammar[participants.is_generic] = -1
    source = np.where(np.array(participants.source) >= 0, participants.source, by_grammar)
    entities = Entities(
        mentions, predictions, participants, _ultimate(source), binding.differs_from
    )
    splits = SplitAntecedents(mentions, predictions, entities.chain_of)
    sentence = mentions.words.sentence[mentions.head].tolist()
    people = _last_subjects(mentions, predictions.of_type("person"))
    names = _last_subjects(mentions, mentions.np_type == NP_TYPES["proper"])
    chain_of_party: dict[Party, int] = {}
    last_generic: dict[tuple[str, object], int] = {}
    members: list[list[int]] = [[] for _ in mentions.row]
    by_rule = np.ones(len(mentions), dtype=bool)
    for n, options in enumerate(candidates.tolist()):
        person, is_generic = entities.person[n], participants.is_generic[n]
        if entities.source[n] != n:
            chain = entities.chain(n)
        elif party := participants.party[n]:
            chain = chain_of_party.setdefault(party, n)
        elif person == "they" and (parts := splits.members(n)):
            # Two people who were just named are better evidence than a guess that it is generic.
            members[n], chain, by_rule[n], is_generic = parts, n, False, False
        elif is_generic:
            last = last_generic.get((person, entities.voice(n)), -1)
            chain = entities.chain(last) if sentence[n] - sentence[last] <= _GENERIC_LASTS else -1
            last_generic[person, entities.voice(n)] = n
        elif person == "relative":
            chain = entities.chain(options[0])
        else:
            # A pronoun still needs an antecedent if the best is ruled out. A full NP may be new.
            best = entities.first_allowed(n, options[:1] if person == "none" else options)
            if person in SEXED and (best < 0 or sentence[entities[best].latest] < sentence[n] - 1):
                # Attention has moved on if the last sentence was about someone else.
                best = entities.first_allowed(n, [*people[n], best, *names[n]])
            chain, by_rule[n] = entities.chain(best), False
            is_generic = person == "they" and chain < 0
        entities.join(n, n if chain < 0 else chain, is_generic)
    chains = list(map(entities.chain, range(len(mentions))))
    features = _features(mentions, predictions, expected, np.array(chains), members, by_rule)
    return Links(
        _antecedents(entities.person, chains),
        members,
        np.array(chains),
        _participants(mentions, entities, chains),
        [x != "relative" and entities[n].is_generic for n, x in enumerate(entities.person)],
        features,
        regress(features, predictions.link_weights).tolist(),
    )


def _bound(
    mentions: Mentions, predictions: Predictions, candidates: Array, binding: Binding
) -> Array:
    """The subject that a pronoun looks ahead to, or the NP that *the latter* picks, or -1."""
    ahead = binding.looks_ahead_to
    is_someone = predictions.of_type("person") | (mentions.np_type == NP_TYPES["proper"])
    is_sexed = PERSONS.among(mentions.person, "he she")
    is_sure = np.where(is_sexed, is_someone[ahead], candidates[:, 0] < 0) & (ahead >= 0)
    return np.where(is_sure, ahead, former_and_latter(mentions))


def _last_subjects(mentions: Mentions, is_of_kind: Array) -> dict[int, list[int]]:
    """For each *he* and *she*, the subjects of that kind in the sentence before, latest first."""
    subjects = np.flatnonzero((mentions.role == ROLES["subject"]) & is_of_kind)
    pronouns = np.flatnonzero(PERSONS.among(mentions.person, "he she"))
    # With a gap between Docs, so that a first sentence has none before it.
    sentence = mentions.words.sentence[mentions.head] + mentions.doc
    firsts, ends = np.searchsorted(sentence[subjects], sentence[pronouns] - np.array([[1], [0]]))
    rows = zip(pronouns.tolist(), np.maximum(firsts, ends - _MOST_SUBJECTS), ends, strict=True)
    return {n: subjects[first:end][::-1].tolist() for n, first, end in rows}


def _features(
    mentions: Mentions,
    predictions: Predictions,
    expected: Expectations,
    chains: Array,
    members: list[list[int]],
    by_rule: Array,
) -> Array:
    """What tells how likely a link is to be right, above all the network's chance of its chain."""
    theirs = chains[predictions.antecedents]
    is_chosen = theirs == chains[:, None]
    for n in np.flatnonzero(list(map(len, members))).tolist():
        is_chosen[n] = np.isin(theirs[n], chains[members[n]])
    chances = np.column_stack(
        [(predictions.antecedent_chances * is_chosen).sum(axis=1), expected.p_old]
    )
    # The network was not asked about a link that a rule made.
    odds = logit(chances).clip(-4, 6) * ~by_rule[:, None]
    return np.column_stack([odds, (mentions.person > 0) & ~by_rule, by_rule])


def _ultimate(source: Array) -> Array:
    """Each mention's source's source, and so on, or itself if it has none or they form a circle."""
    row = np.arange(len(source))
    source = np.where(source >= 0, source, row)
    for _ in range(2):
        source = source[source]
    return np.where(source[source] == source, source, row)


def _antecedents(persons: list[str], chains: list[int]) -> list[int]:
    latest: dict[int, int] = {}
    antecedents = []
    for n, (person, chain) in enumerate(zip(persons, chains, strict=True)):
        antecedents.append(latest.get(chain, -1))
        if person != "relative" or chain not in latest:
            latest[chain] = n
    return antecedents


def _participants(mentions: Mentions, entities: Entities, chains: list[int]) -> list[str | None]:
    """A turn's label. Failing that, for *I* and *you*, the entity's first name or noun."""
    words = mentions.words
    is_name, is_noun = (mentions.np_type == NP_TYPES[kind] for kind in ("proper", "common"))
    called: dict[int, int] = {}
    for n in (*np.flatnonzero(is_name), *np.flatnonzero(is_noun & ~np.array(entities.describes))):
        called.setdefault(chains[n], n)
    names: list[str | None] = []
    for n, person in enumerate(entities.person):
        party = entities[n].party
        name = entities.participants.name(party) if party else None
        if name is None and person in SPEAKING and (m := called.get(chains[n])) is not None:
            first, last = words.token[[mentions.start[m], mentions.head[m]]].tolist()
            name = words.docs[mentions.doc[n]][first : last + 1].text
        names.append(name)
    return names
