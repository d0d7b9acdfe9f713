"""What the heads are to learn from a Doc. Each corpus tells only a part of it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from spacy_lfis.doc.labels import RELATIONS
from spacy_lfis.scoring.gold import GoldMention
from spacy_lfis.status.mentions.descriptions import Mentions
from spacy_lfis.status.mentions.evidence import NISSIM_CLASSES
from spacy_lfis.training.small.targets import UNKNOWN, Targets

Extent = tuple[int, int]
Class = tuple[str, str | None]
"""A label and a subtype."""


@dataclass(frozen=True)
class Lesson:
    """Places are characters of the Doc."""

    mentions: Sequence[GoldMention]
    """With labels in GUM's scheme, or none."""
    is_whole: bool = True
    """Whether these are all its mentions, so that one with no earlier coreferent is a first."""
    nissim: Mapping[Extent, Collection[Class]] = field(default_factory=dict)
    """The statuses that a mention may have."""
    checked_for_bridging: Collection[Extent] = ()
    """Mentions that are known to be no anaphor, unless they have a relation."""
    placeholders: Mapping[int, bool] = field(default_factory=dict)
    """For each *it*, whether it refers to nothing."""
    own: Mapping[Extent, int] = field(default_factory=dict)
    """A position among the user's subtypes."""


class Goals(Targets):
    def __init__(
        self, mentions: Mentions, gold: Sequence[GoldMention], lessons: Sequence[Lesson]
    ) -> None:
        super().__init__(mentions, gold)
        rows = [
            (lessons[doc], m, m[:2]) for doc, m in zip(mentions.doc.tolist(), gold, strict=True)
        ]
        self.is_whole = np.array([lesson.is_whole for lesson, _, _ in rows])
        self.nissim = np.array([_allowed(lesson.nissim.get(at, ())) for lesson, _, at in rows])
        self.relation = np.array(
            [[m.relation == relation for relation in RELATIONS] for m in gold], dtype=bool
        )
        is_checked = np.array([at in lesson.checked_for_bridging for lesson, _, at in rows])
        self.is_anaphor = np.where(self.relation.any(axis=1), 1, np.where(is_checked, 0, UNKNOWN))
        self.own = np.array([lesson.own.get(at, UNKNOWN) for lesson, _, at in rows])
        self.is_known[~self.is_whole] = self.is_event[~self.is_whole] = UNKNOWN


def _allowed(statuses: Collection[Class]) -> list[bool]:
    """A subtype that is not one of Nissim's allows every class of its label."""
    labels = {label for label, subtype in statuses if (label, subtype) not in NISSIM_CLASSES}
    return [pair in statuses or pair[0] in labels for pair in NISSIM_CLASSES]
