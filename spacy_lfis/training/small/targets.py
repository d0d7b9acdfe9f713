"""Gold mentions lined up with the words of a parsed Doc, as arrays to learn from."""

from collections.abc import Sequence

import numpy as np

from spacy_lfis.scoring.gold import GoldMention
from spacy_lfis.status.mentions.arrays import Array
from spacy_lfis.status.mentions.descriptions import Mentions
from spacy_lfis.status.mentions.evidence import CLASSES, ENTITY_TYPES, Evidence
from spacy_lfis.status.mentions.phrases import Phrases
from spacy_lfis.status.mentions.words import Words

UNKNOWN = -1
_RANKS = 5


def align(
    words: Words, gold: Sequence[Sequence[GoldMention]]
) -> tuple[Mentions, list[GoldMention]]:
    """The words that each Doc's gold mentions touch, so that tokenisation may differ."""
    starts, ends = [], []
    for n, mentions in enumerate(gold):
        first, last = words.doc_starts[n : n + 2]
        start_chars = [mention.start_char for mention in mentions]
        end_chars = [mention.end_char for mention in mentions]
        starts.append(first + np.searchsorted(words.end_char[first:last], start_chars, "right"))
        ends.append(first + np.searchsorted(words.start_char[first:last], end_chars))
    phrases = Phrases(np.concatenate(starts), np.concatenate(ends))
    kept = np.unique(phrases.keys, return_index=True)[1]
    kept = kept[(phrases.start < phrases.end)[kept]]
    flat = [mention for mentions in gold for mention in mentions]
    return Mentions(words, phrases[kept]), [flat[n] for n in kept]


class Targets:
    """One row per mention. Whatever the corpus does not say is ``UNKNOWN``, and teaches nothing."""

    def __init__(self, mentions: Mentions, gold: Sequence[GoldMention]) -> None:
        numbers: dict[tuple[int, object], int] = {}

        def number(doc: int, entity: object) -> int:
            return UNKNOWN if entity is None else numbers.setdefault((doc, entity), len(numbers))

        rows = list(zip(mentions.doc.tolist(), gold, strict=True))
        self.classes = np.array([_classes(mention) for mention in gold])
        self.entity = np.array([number(doc, mention.entity) for doc, mention in rows])
        self.anchors = np.full((len(gold), max(len(m.anchors) for m in gold) + 1), UNKNOWN - 1)
        for n, (doc, mention) in enumerate(rows):
            self.anchors[n, : len(mention.anchors)] = [number(doc, e) for e in mention.anchors]
        self.is_known = np.array([UNKNOWN if m.is_known is None else m.is_known for m in gold])
        types = {name: n for n, name in enumerate(ENTITY_TYPES)}
        self.entity_type = np.array([types.get(m.entity_type or "", UNKNOWN) for m in gold])

        latest: dict[int, int] = {}
        self.previous = np.full(len(gold), -1)
        """The entity's last mention before this one."""
        for n, entity in enumerate(self.entity.tolist()):
            if entity != UNKNOWN:
                self.previous[n], latest[entity] = latest.get(entity, -1), n
        self.is_event = np.where(self.previous >= 0, mentions.is_clause[self.previous], UNKNOWN)

    def as_evidence(self) -> Evidence:
        """What a model that knew every answer would believe."""
        antecedents, anchors = np.full((2, len(self.entity), _RANKS), -1)
        antecedents[:, 0] = self.previous
        latest: dict[int, int] = {}
        for n, entity in enumerate(self.entity.tolist()):
            found = [latest[anchor] for anchor in self.anchors[n] if anchor in latest][:_RANKS]
            anchors[n, : len(found)] = found
            latest[entity] = n
        is_known, zeros = (self.is_known == 1).astype(float), np.zeros(len(self.entity))
        status = 30.0 * self.classes
        links = antecedents, 1.0 * (antecedents >= 0), anchors, 1.0 * (anchors >= 0)
        return Evidence(status, is_known, zeros, self.entity_type, *links, zeros)

    def select(self, kept: Array) -> None:
        for name, column in vars(self).items():
            setattr(self, name, column[kept])


def _classes(mention: GoldMention) -> list[bool]:
    """The classes that agree with a label: several, if it has none of GUM's subtypes."""
    exact = [(mention.label, mention.subtype) == pair for pair in CLASSES]
    return exact if any(exact) else [mention.label == label for label, _ in CLASSES]
