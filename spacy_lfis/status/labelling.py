"""From a batch of words to marks: find the NPs, link them, and label them in a scheme."""

from collections.abc import Callable

import numpy as np

from spacy_lfis.doc.marks import Mark
from spacy_lfis.status.coreference.linking import link_mentions
from spacy_lfis.status.mentions.descriptions import Mentions, find_heads
from spacy_lfis.status.mentions.edges import fit_to_tree
from spacy_lfis.status.mentions.kinds import with_known_kinds
from spacy_lfis.status.mentions.non_referential import covers, find_non_referential
from spacy_lfis.status.mentions.phrases import Phrases, find_phrases
from spacy_lfis.status.mentions.pleonastic import pleonastic
from spacy_lfis.status.mentions.predictions import ENTITY_TYPES, Predictions
from spacy_lfis.status.mentions.words import Words
from spacy_lfis.status.model.prediction import Reading
from spacy_lfis.status.schemes.anchors import find_bridges
from spacy_lfis.status.schemes.gum import Gum
from spacy_lfis.status.schemes.nissim import Nissim
from spacy_lfis.status.schemes.nissim_cues import nissim_phrases
from spacy_lfis.status.schemes.scheme import Scheme

SCHEMES: dict[str, Callable[[Mentions, Predictions], Scheme]] = {"gum": Gum, "nissim": Nissim}


def find_by_rule(words: Words) -> tuple[Phrases, Phrases]:
    """The NPs that get a status, and the non-referential ones."""
    phrases, others = find_phrases(words), find_non_referential(words, pleonastic(words))
    return phrases[~covers(words, others, find_heads(words, phrases))], others


def find_by_network(reading: Reading, scheme: str) -> tuple[Phrases, Phrases]:
    """The same two lists, as the network finds them and the scheme counts them."""
    words = reading.text.words
    others = find_non_referential(words, reading.pleonastic(pleonastic(words)))
    found = reading.find_mentions(sure_only=scheme == "gum")
    if scheme == "gum":
        # GUM gives a status to some expletives and fillers.
        return found, others[~np.isin(others.keys, found.keys)]
    return nissim_phrases(words, fit_to_tree(words, found), others), others


def label(mentions: Mentions, predictions: Predictions, scheme: str) -> list[Mark]:
    """Chains first, then anchors, then the statuses that agree with both."""
    predictions = with_known_kinds(mentions, predictions)
    labeller = SCHEMES[scheme](mentions, predictions)
    links = link_mentions(mentions, predictions, labeller.expectations)
    marks = labeller.label(links, find_bridges(mentions, predictions, links))
    for n, (mark, code) in enumerate(zip(marks, predictions.entity_type.tolist(), strict=True)):
        mark.entity_type = ENTITY_TYPES[code]
        if mark.label in predictions.own_subtypes:
            mark.subtype = predictions.own_subtypes[mark.label][n]
    return marks
