"""Bridging: which first mentions depend on an earlier NP, on which, and how."""

from typing import NamedTuple

import numpy as np

from spacy_lfis.doc.labels import RELATIONS
from spacy_lfis.status.coreference.chains import Links
from spacy_lfis.status.mentions.arrays import Array, mix, repeats, softmax
from spacy_lfis.status.mentions.descriptions import DETERMINERS, NP_TYPES, PERSONS, Mentions
from spacy_lfis.status.mentions.evidence import CLASSES, ENTITY_TYPES, Evidence
from spacy_lfis.status.mentions.kinds import kind_of
from spacy_lfis.status.schemes.nissim_cues import Cues

_COMPARING = """
    other others another same similar different next previous following further additional else
"""
_INFERABLE = CLASSES.index(("mediated", "inf"))
# Chosen on GUMBridge's dev documents. GUM 11.1 marks few anaphors, so its probabilities run low.
_LIKELY_ANAPHOR, _LIKELY_DEFINITE_ANAPHOR = 0.1, 0.05
_LIKELY_ANCHOR = 0.2
# Likewise for a model that has learned from GUMBridge. "Akin" and "unlike" are cosines of nouns.
_SURE_ANAPHOR, _SURE_AKIN_ANAPHOR, _SURE_ANCHOR = 0.2, 0.02, 0.2
_AKIN, _UNLIKE, _FEW_OPTIONS = 0.2, 0.14, 12
_PHYSICAL = ("artifact", "object", "location", "plant", "food")
_HAS_PARTS = [ENTITY_TYPES.index(name) for name in ("object", "place", "animal", "plant")]


class Bridges(NamedTuple):
    """For each mention: its relation or None, and its anchor, or -1 if none is likely."""

    relation: list[str | None]
    anchor: Array


def learned_bridges(mentions: Mentions, evidence: Evidence, links: Links, cues: Cues) -> Bridges:
    """From a model that has learned them. The chances of an entity's mentions are pooled."""
    judgements, row = evidence.judgements, mentions.row
    assert judgements
    chain = np.array(links.antecedent)
    for n, earlier in enumerate(links.antecedent):
        chain[n] = n if earlier < 0 else chain[earlier]
    entity = chain[evidence.anchors]
    chances = evidence.anchor_chances * _is_plausible(mentions, evidence)
    # With few NPs to choose from, the best of them looks likely however little it fits.
    has_few = row - np.searchsorted(mentions.doc, mentions.doc) < _FEW_OPTIONS
    chances[has_few[:, None] & (judgements.likeness < _UNLIKE)] = 0
    is_someone = PERSONS.among(mentions.person, "i we you he she")
    for n in np.flatnonzero(has_few & cues.is_plain_definite).tolist():
        if not _is_body_part(mentions, n):
            chances[n, is_someone[evidence.anchors[n]] & np.isnan(judgements.likeness[n])] = 0
    pooled = ((entity[:, :, None] == entity[:, None]) * chances[:, None]).sum(axis=2)
    best = (pooled * (chances > 0)).argmax(axis=1)
    is_likely = (pooled[row, best] > _SURE_ANCHOR) & (chances[row, best] > 0)
    anchor = np.where(is_likely, evidence.anchors[row, best], cues.sets)

    is_akin = cues.is_plain_definite & is_likely & (judgements.likeness[row, best] > _AKIN)
    is_anaphor = judgements.is_anaphor > np.where(is_akin, _SURE_AKIN_ANAPHOR, _SURE_ANAPHOR)
    is_anaphor |= cues.sets >= 0
    is_anaphor &= _may_be_anaphor(mentions, links) & ~np.array(cues.is_unique)

    relation = np.array(RELATIONS, dtype=object)[judgements.relation]
    for n in np.flatnonzero(is_anaphor & (relation == "part")).tolist():
        its_type, anchors_type = (ENTITY_TYPES[evidence.entity_type[m]] for m in (n, anchor[n]))
        if anchor[n] >= 0 and anchors_type == "person" and not _is_body_part(mentions, n):
            anchor[n] = -1
        if anchor[n] < 0 or its_type in ("person", "animal", "time"):
            relation[n] = "situation"
    relation[(cues.sets >= 0) & ~_compares(mentions)] = "set"
    relation[~is_anaphor] = None
    return Bridges(relation.tolist(), np.where(is_anaphor, anchor, -1))


def guessed_bridges(mentions: Mentions, evidence: Evidence, links: Links, cues: Cues) -> Bridges:
    """By rule, for a model that knows only GUM's few inferable mentions."""
    words, may_anchor = mentions.words, _may_anchor(mentions, evidence)
    chances = evidence.anchor_chances * (may_anchor & _is_plausible(mentions, evidence))
    likeliest = evidence.anchors[mentions.row, chances.argmax(axis=1)]
    anchor = np.where(chances.max(axis=1) > _LIKELY_ANCHOR, likeliest, -1)

    compares = _compares(mentions)
    namesake = repeats(mix(mentions.doc, words.lemma.index[mentions.head]))[0]
    is_near = words.sentence[mentions.head] - words.sentence[mentions.head[namesake]] <= 3
    is_near &= (namesake >= 0) & (mentions.end[namesake] <= mentions.start)
    anchor = np.where(cues.sets >= 0, cues.sets, np.where(compares & is_near, namesake, anchor))

    chance = softmax(evidence.status / evidence.calibration.temperature)[:, _INFERABLE]
    is_definite = mentions.determiner == DETERMINERS["definite"]
    is_anaphor = chance > np.where(is_definite, _LIKELY_DEFINITE_ANAPHOR, _LIKELY_ANAPHOR)
    is_anaphor &= ~cues.is_restricted & (mentions.possessor < 0) & may_anchor.any(axis=1)
    is_anaphor &= is_definite | (mentions.np_type != NP_TYPES["proper"])
    is_anaphor &= ~np.array(cues.is_unique)
    is_anaphor |= compares | (cues.sets >= 0)
    is_anaphor &= _may_be_anaphor(mentions, links) & (mentions.person == 0)
    is_anaphor &= ~mentions.is_clause & ~mentions.is_group

    relation: list[str | None] = [None] * len(mentions)
    for n in np.flatnonzero(is_anaphor).tolist():
        relation[n] = (
            "comparison" if compares[n] else _relation(mentions, evidence, cues, n, anchor[n])
        )
    return Bridges(relation, np.where(is_anaphor, anchor, -1))


def _relation(mentions: Mentions, evidence: Evidence, cues: Cues, n: int, anchor: int) -> str:
    if cues.sets[n] >= 0 or (anchor >= 0 and cues.picks_from_set(n, anchor)):
        return "set"
    category = kind_of(mentions.words.lemma[mentions.head[n]]).category
    if category == "body":
        return "part"
    if anchor < 0 or category not in _PHYSICAL:
        return "situation"
    its_type = evidence.entity_type[anchor]
    if mentions.is_clause[anchor] or its_type == ENTITY_TYPES.index("event"):
        return "event"
    return "part" if its_type in _HAS_PARTS and category != "food" else "situation"


def _is_body_part(mentions: Mentions, n: int) -> bool:
    return "body" in kind_of(mentions.words.lemma[mentions.head[n]]).categories


def _compares(mentions: Mentions) -> Array:
    """*Another cup*, *the next day*, but not *the same cup as yours*."""
    lower = mentions.words.lower
    is_comparing = lower.among(_COMPARING)
    compares = is_comparing[mentions.head] | mentions.has_child(is_comparing)
    return compares & ~mentions.has_child(lower.among("than as from"))


def _may_be_anaphor(mentions: Mentions, links: Links) -> Array:
    """A first mention, with some text before it."""
    is_first = (np.array(links.antecedent) < 0) & ~np.array(list(map(bool, links.members)))
    return is_first & (mentions.words.doc_starts[mentions.doc] < mentions.start)


def _is_plausible(mentions: Mentions, evidence: Evidence) -> Array:
    """An anchor ends before the mention starts. An amount, as *twenty miles*, has no props."""
    words, options = mentions.words, evidence.anchors
    is_amount = mentions.has_child(words.labelled("nummod"))
    for n in np.flatnonzero(is_amount).tolist():
        is_amount[n] = kind_of(words.lemma[mentions.head[n]]).category in ("quantity", "time")
    is_earlier = (options >= 0) & (mentions.end[options] <= mentions.start[:, None])
    return is_earlier & ~(is_amount[options] & ~is_amount[:, None])


def best_anchors(mentions: Mentions, evidence: Evidence) -> Array:
    """The likeliest anchor of each mention, however unlikely, or -1."""
    fits = _may_anchor(mentions, evidence)
    return np.where(fits.any(axis=1), evidence.anchors[mentions.row, fits.argmax(axis=1)], -1)


def _may_anchor(mentions: Mentions, evidence: Evidence) -> Array:
    """An anchor ends before the mention starts, and is no participant."""
    options = evidence.anchors
    fits = (options >= 0) & (mentions.end[options] <= mentions.start[:, None])
    fits &= ~PERSONS.among(mentions.person[options], "i we you")
    # "The winter" may follow from a year or a journey, but not from a thing.
    is_time = evidence.entity_type == ENTITY_TYPES.index("time")
    is_event = evidence.entity_type == ENTITY_TYPES.index("event")
    return fits & (~is_time[:, None] | (is_time | is_event)[options])
