"""What a corpus says of a Doc, lined up with the Doc's words as arrays to learn from."""

from collections.abc import Collection, Hashable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from typing import Self

import numpy as np

from spacy_lfis.doc.labels import OLD, RELATIONS
from spacy_lfis.doc.marks import Extent, Mark
from spacy_lfis.status.mentions.arrays import Array
from spacy_lfis.status.mentions.descriptions import Mentions
from spacy_lfis.status.mentions.phrases import Phrases
from spacy_lfis.status.mentions.predictions import ENTITY_TYPES, FIRST_CLASSES, GUM_CLASSES, Class
from spacy_lfis.status.mentions.words import Words
from spacy_lfis.status.model.network import NISSIM_CLASSES

UNKNOWN = -1
_IS_GENERIC = {"generic": 1, "ident_generic": 1, "general": 0, "ident": 0}
_IS_EVENT = {"event": 1, "ident": 0}


@dataclass(frozen=True)
class Annotation:
    """Each corpus tells only a part of this. Places are characters of the Doc."""

    marks: Sequence[Mark]
    """The mentions, with any labels in GUM's scheme, and with only anchors as ``antecedents``.

    Those that are not ``checked`` are just candidates for the others' links.
    """
    has_all_mentions: bool = True
    """Whether a span that is not among them is no mention."""
    has_all_links: bool = True
    """Whether one with no earlier mention in its chain has no antecedent."""
    nissim: Mapping[Extent, Collection[Class]] = field(default_factory=dict)
    """The statuses that a mention may have in that scheme."""
    unbridged: Collection[Extent] = ()
    """Mentions that are known to be no bridging anaphor, unless they have a relation."""
    pleonastic: Mapping[int, bool] = field(default_factory=dict)
    """For each *it*, whether it refers to nothing."""
    own: Mapping[Extent, int] = field(default_factory=dict)
    """A position among the user's subtypes."""


def align(words: Words, marks: Sequence[Sequence[Mark]]) -> tuple[Mentions, list[Mark]]:
    """The words that each Doc's marks touch, so that tokenisation may differ."""
    starts, ends = [], []
    for n, its_marks in enumerate(marks):
        first, last = words.doc_starts[n : n + 2]
        start_chars, end_chars = [m.start for m in its_marks], [m.end for m in its_marks]
        starts.append(first + np.searchsorted(words.end_char[first:last], start_chars, "right"))
        ends.append(first + np.searchsorted(words.start_char[first:last], end_chars))
    phrases = Phrases(np.concatenate(starts), np.concatenate(ends))
    kept = np.unique(phrases.keys, return_index=True)[1]
    kept = kept[(phrases.start < phrases.end)[kept]]
    flat = [mark for its_marks in marks for mark in its_marks]
    return Mentions(words, phrases[kept]), [flat[n] for n in kept]


class Targets:
    """One row per mention. Whatever the corpus does not say is ``UNKNOWN``, and teaches nothing.

    A table of classes marks those that are right, and none where it is not known.
    """

    def __init__(
        self, mentions: Mentions, marks: Sequence[Mark], annotations: Sequence[Annotation]
    ) -> None:
        docs = mentions.doc.tolist()
        numbers: dict[tuple[int, Hashable], int] = {}
        entities = [
            UNKNOWN if mark.chain is None else numbers.setdefault((doc, mark.chain), len(numbers))
            for doc, mark in zip(docs, marks, strict=True)
        ]
        self.entity = np.array(entities)
        entity_at = {(d, m.extent): e for d, m, e in zip(docs, marks, entities, strict=True)}
        self.anchors = np.full((len(marks), max(len(m.antecedents) for m in marks) + 1), -2)
        """The entities that it is inferred from, padded with a number that no entity has."""
        for n, mark in enumerate(marks):
            found = [entity_at.get((docs[n], extent), UNKNOWN) for extent in mark.antecedents]
            self.anchors[n, : len(found)] = [-2 if e == UNKNOWN else e for e in found]
        rows = [(annotations[doc], mark) for doc, mark in zip(docs, marks, strict=True)]
        statuses = [annotation.nissim.get(mark.extent, ()) for annotation, mark in rows]
        self.is_checked = np.array([mark.checked for mark in marks])
        self.gum = np.array([_allowed([(m.label, m.subtype)], GUM_CLASSES) for m in marks])
        self.nissim = np.array([_allowed(options, NISSIM_CLASSES) for options in statuses])
        self.first = np.array([_allowed(options, FIRST_CLASSES) for options in statuses])
        self.entity_type = np.array([[m.entity_type == x for x in ENTITY_TYPES] for m in marks])
        self.relation = np.array([[m.relation == x for x in RELATIONS] for m in marks])
        is_unbridged = [mark.extent in annotation.unbridged for annotation, mark in rows]
        self.is_anaphor = np.select([self.relation.any(axis=1), is_unbridged], [1, 0], UNKNOWN)
        self.own = np.array([annotation.own.get(mark.extent, UNKNOWN) for annotation, mark in rows])

        kinds = [next((sub for label, sub in x if label == OLD), None) or "" for x in statuses]
        self.is_generic = np.array([_IS_GENERIC.get(kind, UNKNOWN) for kind in kinds])
        self.is_generic[mentions.person == 0] = UNKNOWN
        self.is_event = np.array([_IS_EVENT.get(kind, UNKNOWN) for kind in kinds])
        latest: dict[int, int] = {}
        for n, entity in enumerate(entities):
            if entity in latest and self.is_event[n] == UNKNOWN and self.gum[n].any():
                self.is_event[n] = mentions.is_clause[latest[entity]]
            latest |= {} if entity == UNKNOWN else {entity: n}

    def __getitem__(self, rows: Array) -> Self:
        selected = copy(self)
        vars(selected).update({name: column[rows] for name, column in vars(self).items()})
        return selected


def _allowed(statuses: Collection[Class], classes: Sequence[Class]) -> list[bool]:
    """A status whose subtype is not among the classes allows every class of its label."""
    labels = {label for label, subtype in statuses if (label, subtype) not in classes}
    return [pair in statuses or pair[0] in labels for pair in classes]
