"""The two methods behind one interface: find the NPs of a batch, then label any NPs."""

import numpy as np
from thinc.api import Model

from spacy_lfis.data.labels import Verdict
from spacy_lfis.mentions.descriptions import Mentions, find_heads
from spacy_lfis.mentions.non_referential import covers, find_non_referential
from spacy_lfis.mentions.phrases import Phrases, find_phrases
from spacy_lfis.mentions.words import Words
from spacy_lfis.models.small.features.discourse import Discourse
from spacy_lfis.models.small.features.words import Text
from spacy_lfis.models.small.prediction import Evidence, encode, find_mentions, weigh_mentions
from spacy_lfis.status.baselines import apply_rules
from spacy_lfis.status.schemes.gum import Calibration, decide
from spacy_lfis.status.schemes.nissim import decide_nissim
from spacy_lfis.status.schemes.nissim_cues import nissim_phrases


class RuleLabeller:
    def __init__(self, words: Words) -> None:
        self.words = words

    def find(self) -> tuple[Phrases, Phrases]:
        """The NPs that get a status, and the non-referential ones."""
        words = self.words
        phrases, others = find_phrases(words), find_non_referential(words)
        return phrases[~covers(words, others, find_heads(words, phrases))], others

    def label(self, phrases: Phrases) -> list[Verdict]:
        return apply_rules(Mentions(self.words, phrases))


class ModelLabeller:
    def __init__(self, text: Text, model: Model, calibration: Calibration, scheme: str) -> None:
        self.text, self.model, self.calibration, self.scheme = text, model, calibration, scheme
        self.vectors = encode(model, text)

    def find(self) -> tuple[Phrases, Phrases]:
        words = self.text.words
        others = find_non_referential(words)
        found = find_mentions(self.model, self.text, self.vectors, sure_only=self.scheme == "gum")
        if self.scheme == "gum":
            # GUM gives a status to some expletives and fillers.
            return found, others[~np.isin(others.keys, found.keys)]
        return nissim_phrases(words, found, others), others

    def weigh(self, mentions: Mentions) -> Evidence:
        return weigh_mentions(self.model, Discourse(self.text, mentions), self.vectors)

    def label(self, phrases: Phrases) -> list[Verdict]:
        if not len(phrases):
            return []
        mentions = Mentions(self.text.words, phrases)
        scheme = decide if self.scheme == "gum" else decide_nissim
        return scheme(mentions, self.text.speakers, self.weigh(mentions), self.calibration)
