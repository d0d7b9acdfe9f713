"""Chains from a model's ranked antecedents, under the constraints that the language sets."""

import numpy as np

from spacy_lfis.status.coreference.binding import Binding
from spacy_lfis.status.coreference.chains import Leanings, Links, SplitAntecedents, agree
from spacy_lfis.status.coreference.entities import SPEAKING, Entities
from spacy_lfis.status.coreference.participants import Participants, Party
from spacy_lfis.status.coreference.salience import Salience
from spacy_lfis.status.mentions.arrays import Array
from spacy_lfis.status.mentions.descriptions import NP_TYPES, PERSONS, Mentions
from spacy_lfis.status.mentions.evidence import ENTITY_TYPES, Evidence


def link_mentions(mentions: Mentions, evidence: Evidence, leanings: Leanings) -> Links:
    """Left to right. A mention that stands for a later one waits, and then shares its chain."""
    participants, binding = Participants(mentions, evidence), Binding(mentions)
    by_grammar = _bound(mentions, evidence, leanings, binding)
    source = _ultimate(
        np.where(np.array(participants.source) >= 0, participants.source, by_grammar)
    )
    entities = Entities(mentions, evidence, participants, source, binding.differs_from)
    salience = Salience(mentions, evidence, leanings, entities)
    splits = SplitAntecedents(mentions, evidence, entities.chain_of, leanings)
    chain_of_party: dict[Party, int] = {}
    members: list[list[int]] = [[] for _ in mentions.row]
    for n, best in enumerate(leanings.candidates[:, 0].tolist()):
        if entities.source[n] != n:
            chain = entities.chain(n)
        elif party := participants.party[n]:
            chain = chain_of_party.setdefault(party, n)
        elif entities.person[n] == "relative":
            chain = entities.chain(best)
        elif parts := splits.members(n, best):
            members[n], chain = parts, n
        else:
            allowed = (other for other in salience.options(n) if entities.may_join(n, other))
            chain = entities.chain(next(allowed, -1))
        entities.join(n, n if chain < 0 else chain)
    return Links(_antecedents(entities), members, _participants(mentions, entities))


def _bound(mentions: Mentions, evidence: Evidence, leanings: Leanings, binding: Binding) -> Array:
    """A reflexive's subject, or the subject that a pronoun looks ahead to, or -1."""
    ahead = binding.looks_ahead_to
    is_someone = evidence.entity_type == ENTITY_TYPES.index("person")
    is_someone |= mentions.np_type == NP_TYPES["proper"]
    is_sure = (PERSONS.among(mentions.person, "he she") & is_someone[ahead]) | ~leanings.seems_old
    is_sure &= agree(mentions, evidence, ahead[:, None])[:, 0]
    return np.where(is_sure, ahead, binding.bound_by)


def _ultimate(source: Array) -> Array:
    """Each mention's source's source, and so on, or itself if it has none or they form a circle."""
    row = np.arange(len(source))
    source = np.where(source >= 0, source, row)
    for _ in range(2):
        source = source[source]
    return np.where(source[source] == source, source, row)


def _antecedents(entities: Entities) -> list[int]:
    latest: dict[int, int] = {}
    antecedents = []
    for n, person in enumerate(entities.person):
        chain = entities.chain(n)
        antecedents.append(latest.get(chain, -1))
        if person != "relative" or chain not in latest:
            latest[chain] = n
    return antecedents


def _participants(mentions: Mentions, entities: Entities) -> list[str | None]:
    """A turn's label. Failing that, for *I* and *you*, the entity's first name or noun."""
    words = mentions.words
    is_name, is_noun = (mentions.np_type == NP_TYPES[kind] for kind in ("proper", "common"))
    called: dict[int, int] = {}
    for n in (*np.flatnonzero(is_name), *np.flatnonzero(is_noun & ~np.array(entities.describes))):
        called.setdefault(entities.chain(n), n)
    names: list[str | None] = []
    for n, person in enumerate(entities.person):
        party = entities[n].party
        name = entities.participants.name(party) if party else None
        if name is None and person in SPEAKING and (m := called.get(entities.chain(n))) is not None:
            first, last = words.token[[mentions.start[m], mentions.head[m]]].tolist()
            name = words.docs[mentions.doc[n]][first : last + 1].text
        names.append(name)
    return names
