"""Bridging: which first mentions depend on an earlier NP, on which, and how."""

import numpy as np

from spacy_lfis.mentions.arrays import Array, mix, repeats, softmax
from spacy_lfis.mentions.coreference.chains import Links
from spacy_lfis.mentions.descriptions import DETERMINERS, NP_TYPES, PERSONS, Mentions
from spacy_lfis.mentions.evidence import CLASSES, ENTITY_TYPES, Evidence
from spacy_lfis.mentions.kinds import kind_of
from spacy_lfis.status.schemes.nissim_cues import Cues

_COMPARING = """
    other others another same similar different next previous following further additional else
"""
_INFERABLE = CLASSES.index(("mediated", "inf"))
# Chosen on GUMBridge's dev documents. GUM 11.1 marks few anaphors, so its probabilities run low.
_LIKELY_ANAPHOR, _LIKELY_DEFINITE_ANAPHOR = 0.1, 0.05
_LIKELY_ANCHOR = 0.2
_PHYSICAL = ("artifact", "object", "location", "plant", "food")
_HAS_PARTS = [ENTITY_TYPES.index(name) for name in ("object", "place", "animal", "plant")]


class Bridges:
    """For each mention: its ``relation`` or None, and its ``anchor``, or -1 if none is likely."""

    def __init__(self, mentions: Mentions, evidence: Evidence, links: Links, cues: Cues) -> None:
        self._mentions, self._types, self._cues = mentions, evidence.entity_type, cues
        words = mentions.words
        may_anchor = _may_anchor(mentions, evidence)
        # An amount, such as "twenty miles", has no parts or props.
        is_amount = mentions.has_child(words.labelled("nummod"))
        for n in np.flatnonzero(is_amount).tolist():
            is_amount[n] = kind_of(words.lemma[mentions.head[n]]).category in ("quantity", "time")
        is_absurd = is_amount[evidence.anchors] & ~is_amount[:, None]
        chances = np.where(may_anchor & ~is_absurd, evidence.anchor_chances, 0)
        likeliest = evidence.anchors[mentions.row, chances.argmax(axis=1)]
        anchor = np.where(chances.max(axis=1) > _LIKELY_ANCHOR, likeliest, -1)

        is_first = (np.array(links.antecedent) < 0) & ~np.array(list(map(bool, links.members)))
        is_first &= (mentions.person == 0) & ~mentions.is_clause & ~mentions.is_group
        is_first &= words.doc_starts[mentions.doc] < mentions.start
        is_comparing = words.lower.among(_COMPARING)
        compares = is_comparing[mentions.head] | mentions.has_child(is_comparing)
        compares &= ~mentions.has_child(words.lower.among("than as from"))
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
        is_anaphor = is_first & (is_anaphor | compares | (cues.sets >= 0))

        self.anchor: Array = np.where(is_anaphor, anchor, -1)
        self.relation: list[str | None] = [None] * len(mentions)
        for n in np.flatnonzero(is_anaphor).tolist():
            self.relation[n] = "comparison" if compares[n] else self._relation(n, self.anchor[n])

    def _relation(self, n: int, anchor: int) -> str:
        mentions = self._mentions
        if self._cues.sets[n] >= 0 or (anchor >= 0 and self._cues.picks_from_set(n, anchor)):
            return "set"
        category = kind_of(mentions.words.lemma[mentions.head[n]]).category
        if category == "body":
            return "part"
        if anchor < 0 or category not in _PHYSICAL:
            return "situation"
        if mentions.is_clause[anchor] or self._types[anchor] == ENTITY_TYPES.index("event"):
            return "event"
        return "part" if self._types[anchor] in _HAS_PARTS and category != "food" else "situation"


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
