"""Bridging: which first mentions depend on an earlier NP, on which, and how."""

from typing import NamedTuple

import numpy as np

from spacy_lfis.doc.labels import MEDIATED, RELATIONS
from spacy_lfis.status.coreference.candidates import Links
from spacy_lfis.status.mentions.arrays import Array, logit
from spacy_lfis.status.mentions.descriptions import Mentions
from spacy_lfis.status.mentions.predictions import FIRST_CLASSES, Predictions, regress

# Chosen on GUMBridge's dev documents.
LIKELY_ANAPHOR, LIKELY_ANCHOR, _WELL_KNOWN = 0.25, 0.3, 0.85
_GENERAL = FIRST_CLASSES.index((MEDIATED, "general"))


class Bridges(NamedTuple):
    """For each mention: its relation or None, its anchor or -1, and the confidence in that."""

    relation: list[str | None]
    anchor: list[int]
    confidence: list[float]


def find_bridges(mentions: Mentions, predictions: Predictions, links: Links) -> Bridges:
    """An anchor is given only if its calibrated probability is at least ``LIKELY_ANCHOR``."""
    anchor, features = best_anchors(mentions, predictions, links)
    confidence = regress(features, predictions.anchor_weights) * (anchor >= 0)
    is_likely = confidence >= LIKELY_ANCHOR
    is_anaphor = (predictions.is_anaphor > LIKELY_ANAPHOR) | is_likely
    is_anaphor &= (np.array(links.antecedent) < 0) & ~np.array(list(map(bool, links.members)))
    # What everyone knows, such as "Thursday", needs no anchor.
    is_anaphor &= predictions.first[:, _GENERAL] < _WELL_KNOWN
    is_anaphor &= mentions.words.doc_starts[mentions.doc] < mentions.start
    relation = np.array(RELATIONS, dtype=object)[predictions.relation]
    relation[(relation == "part") & predictions.of_type("person animal time")] = "situation"
    relation[~is_anaphor] = None
    anchor = np.where(is_anaphor & is_likely, anchor, -1)
    return Bridges(relation.tolist(), anchor.tolist(), confidence.tolist())


def best_anchors(mentions: Mentions, predictions: Predictions, links: Links) -> tuple[Array, Array]:
    """Each mention's likeliest anchor or -1, and the features that say how likely it is.

    An anchor ends before the mention starts. The chances of one entity's mentions are pooled.
    """
    options, row = predictions.anchors, mentions.row
    fits = (options >= 0) & (mentions.end[options] <= mentions.start[:, None])
    chances, entity = predictions.anchor_chances * fits, links.chain[options]
    pooled = ((entity[:, :, None] == entity[:, None]) * chances[:, None]).sum(axis=2) * fits
    best = pooled.argmax(axis=1)
    features = [logit(pooled[row, best]), logit(predictions.is_anaphor)]
    return np.where(fits[row, best], options[row, best], -1), np.column_stack(features)
