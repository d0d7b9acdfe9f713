"""The two methods behind one interface: find the NPs of a batch, then label any NPs."""

from dataclasses import replace

import numpy as np

from spacy_lfis.doc.labels import OLD, Verdict
from spacy_lfis.status import first_edition
from spacy_lfis.status.baselines import apply_rules
from spacy_lfis.status.coreference.chains import Leanings, Links
from spacy_lfis.status.coreference.linking import link_mentions
from spacy_lfis.status.mentions.arrays import Array
from spacy_lfis.status.mentions.descriptions import Mentions, find_heads
from spacy_lfis.status.mentions.dummy_it import placeholders
from spacy_lfis.status.mentions.edges import fit_to_tree
from spacy_lfis.status.mentions.evidence import ENTITY_TYPES, IS_OLD, Evidence, Reading
from spacy_lfis.status.mentions.kinds import with_known_kinds
from spacy_lfis.status.mentions.non_referential import covers, expletives, find_non_referential
from spacy_lfis.status.mentions.phrases import Phrases, find_phrases
from spacy_lfis.status.mentions.words import Words
from spacy_lfis.status.schemes.anchors import guessed_bridges, learned_bridges
from spacy_lfis.status.schemes.gum import decide
from spacy_lfis.status.schemes.nissim_cues import Cues, nissim_phrases
from spacy_lfis.status.schemes.nissim_learned import LearnedLayer, in_nissims_terms
from spacy_lfis.status.schemes.nissim_wide import WideLayer, doubting_repeats, introduce

EDITION = 2
"""Of the rules around a model. A saved pipeline keeps its own."""
_OVERRULED_ODDS = 2.0
"""How much likelier a constraint is to be right than the model that it overrules."""


class RuleLabeller:
    def __init__(self, words: Words, edition: int) -> None:
        self.words, self.edition = words, edition

    def find(self) -> tuple[Phrases, Phrases]:
        """The NPs that get a status, and the non-referential ones."""
        words = self.words
        phrases, others = (
            find_phrases(words),
            find_non_referential(words, _placeholders(words, self.edition)),
        )
        return phrases[~covers(words, others, find_heads(words, phrases))], others

    def label(self, phrases: Phrases) -> list[Verdict]:
        return apply_rules(Mentions(self.words, phrases))


class ModelLabeller:
    def __init__(self, words: Words, reading: Reading, scheme: str, edition: int) -> None:
        self.words, self.reading, self.scheme, self.edition = words, reading, scheme, edition

    def find(self) -> tuple[Phrases, Phrases]:
        words = self.words
        dummies = self.reading.placeholders(_placeholders(words, self.edition))
        others = find_non_referential(words, dummies)
        found = self.reading.find_mentions(sure_only=self.scheme == "gum")
        if self.scheme == "gum":
            # GUM gives a status to some expletives and fillers.
            return found, others[~np.isin(others.keys, found.keys)]
        if self.edition > 1:
            found = fit_to_tree(words, found)
        return nissim_phrases(words, found, others), others

    def label(self, phrases: Phrases) -> list[Verdict]:
        if not len(phrases):
            return []
        mentions = Mentions(self.words, phrases)
        rules = first_edition.label if self.edition == 1 else label
        evidence = self.reading.weigh(mentions)
        del self.reading  # Its vectors would still be held at the peak of memory, in linking.
        return rules(mentions, evidence, self.scheme)


def label(mentions: Mentions, evidence: Evidence, scheme: str) -> list[Verdict]:
    """Chains first, then anchors, then the statuses that agree with both."""
    evidence = with_known_kinds(mentions, evidence)
    judgements = evidence.judgements
    if scheme == "nissim" and judgements:
        evidence = in_nissims_terms(evidence, judgements)
    elif scheme == "nissim":
        evidence = doubting_repeats(mentions, evidence)
    cues = Cues(mentions, evidence)
    starts_chain = mentions.words.lower.among("another")[mentions.start]
    if scheme == "nissim":
        starts_chain |= cues.starts_chain | introduce(mentions)
    leanings = Leanings(mentions, evidence, starts_chain)
    links = link_mentions(mentions, evidence, leanings)
    evidence = _in_line_with(links, evidence)
    bridges = (learned_bridges if judgements else guessed_bridges)(mentions, evidence, links, cues)
    probabilities = evidence.calibration.probabilities(evidence.status)
    verdicts = decide(mentions, leanings, links, bridges.anchor, probabilities)
    if scheme == "nissim" and judgements:
        LearnedLayer(mentions, verdicts, cues, evidence, bridges, judgements).apply()
    elif scheme == "nissim":
        WideLayer(mentions, verdicts, cues, evidence, bridges).apply()
    columns = (bridges.relation, bridges.anchor.tolist(), evidence.entity_type.tolist())
    for verdict, relation, anchor, code in zip(verdicts, *columns, strict=True):
        if relation and verdict.label != OLD:
            verdict.relation = relation
            if anchor >= 0:
                verdict.antecedents = (verdicts[anchor],)
        verdict.entity_type = ENTITY_TYPES[code] if code >= 0 else None
    for label, subtypes in judgements.own_subtypes.items() if judgements else ():
        for verdict, subtype in zip(verdicts, subtypes, strict=True):
            if verdict.label == label:
                verdict.subtype = subtype
    return verdicts


def _placeholders(words: Words, edition: int) -> Array:
    return expletives(words) | (edition > 1 and placeholders(words))


def _in_line_with(links: Links, evidence: Evidence) -> Evidence:
    """Where a constraint overruled the model, its odds of being old move to the other side."""
    temperature = evidence.calibration.temperature
    scores: Array = evidence.status / temperature
    old, first = (np.logaddexp.reduce(scores[:, side], axis=1) for side in (IS_OLD, ~IS_OLD))
    sign = np.where(np.array(links.antecedent) >= 0, 1, -1)
    shift = np.where(sign * (old - first) < -0.5, sign * np.log(_OVERRULED_ODDS) - old + first, 0)
    return replace(evidence, status=(scores + np.outer(shift, IS_OLD)) * temperature)
