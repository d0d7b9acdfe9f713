"""The two methods behind one interface: find the NPs of a batch, then label any NPs."""

import numpy as np

from spacy_lfis.data.labels import Verdict
from spacy_lfis.mentions.descriptions import Mentions, find_heads
from spacy_lfis.mentions.evidence import ENTITY_TYPES, Reading
from spacy_lfis.mentions.non_referential import covers, find_non_referential
from spacy_lfis.mentions.phrases import Phrases, find_phrases
from spacy_lfis.mentions.speakers import Speakers
from spacy_lfis.mentions.words import Words
from spacy_lfis.status.baselines import apply_rules
from spacy_lfis.status.schemes.gum import decide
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
    def __init__(self, words: Words, reading: Reading, scheme: str) -> None:
        self.words, self.reading, self.scheme = words, reading, scheme

    def find(self) -> tuple[Phrases, Phrases]:
        words = self.words
        others = find_non_referential(words)
        found = self.reading.find_mentions(sure_only=self.scheme == "gum")
        if self.scheme == "gum":
            # GUM gives a status to some expletives and fillers.
            return found, others[~np.isin(others.keys, found.keys)]
        return nissim_phrases(words, found, others), others

    def label(self, phrases: Phrases) -> list[Verdict]:
        if not len(phrases):
            return []
        mentions = Mentions(self.words, phrases)
        scheme = decide if self.scheme == "gum" else decide_nissim
        evidence = self.reading.weigh(mentions)
        verdicts = scheme(mentions, Speakers(self.words), evidence)
        for verdict, code in zip(verdicts, evidence.entity_type.tolist(), strict=True):
            verdict.entity_type = ENTITY_TYPES[code] if code >= 0 else None
        return verdicts
