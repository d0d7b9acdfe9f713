"""What ``spacy-lfis tune`` adds to a network: a kernel regression of people's corrections.

Each checked NP is a point, with the shift that takes the component's answer to the person's. Any
NP gets a weighted sum of those shifts, which fades with its distance from them. The shifts act on
finished mentions, as a person's edits do, so they reach what rules and chains decided too.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np
import srsly

from spacy_lfis.doc.edits import Edit, revise
from spacy_lfis.doc.labels import LABELS
from spacy_lfis.doc.marks import Extent, Mark, rounded
from spacy_lfis.doc.versions import require_version
from spacy_lfis.errors import LfisValueError
from spacy_lfis.models.threads import one_thread
from spacy_lfis.status.mentions.arrays import Array
from spacy_lfis.status.mentions.descriptions import Mentions
from spacy_lfis.status.model.features.discourse import Discourse
from spacy_lfis.status.model.prediction import Reading, run

FORMAT_VERSION = 1
FILE = "tuning.msgpack"
DETAILS = ("subtype", "relation")
REASON = "like the NPs that this pipeline was tuned on"

Vectors = Mapping[Extent, Array]
"""Of one Doc's mentions."""
Detail = tuple[str, str, str | None]
"""One of ``DETAILS``, a label, and the value that it has under that label."""

# With these lengths of a point's three parts, two random NPs lie about 1 apart.
_MENTION, _NOUN, _PROBABILITIES = 0.67, 0.42, 0.37
_ALIKE = 0.25
"""The distance within which an NP takes over another's link."""
_FLAT = 0.1
"""About as far as an NP moves when the text around it is edited."""
_BLOCK = 1024


class Example(NamedTuple):
    point: Array
    label: str
    shift: Array
    """To the probability of each label."""
    details: Mapping[Detail, float]
    """To the score of each detail. The component's own starts at 1, and any other at 0."""
    links: Array | None = None
    """The points of its antecedents, where the component had others."""


@dataclass(frozen=True)
class Tuning:
    """With no examples, it changes nothing."""

    scheme: str
    examples: Sequence[Example] = ()
    decay: float = 0.0
    """Of the ``kernel``."""
    weights: Array = field(default_factory=lambda: np.zeros((0, len(LABELS))))
    """A row for each example, and a column for each label and then each of ``details``."""

    @cached_property
    def points(self) -> Array:
        return np.array([example.point for example in self.examples])

    @cached_property
    def details(self) -> list[Detail]:
        return list(dict.fromkeys(one for example in self.examples for one in example.details))

    def revised(self, marks: Sequence[Mark], vectors: Vectors) -> list[Mark]:
        """One Doc's mentions in text order, as the person would probably have left them."""
        known = [mark for mark in marks if mark.extent in vectors]
        if not (known and self.examples):
            return list(marks)
        points = as_points(known, vectors)
        edits: dict[Extent, Edit] = {}
        chances = {}
        for mark, (shift, twin) in zip(known, self._predict(points), strict=True):
            scores = (shift[: len(LABELS)] + mark.probabilities).clip(0)
            label = LABELS[scores.argmax()]
            chances[mark.extent] = rounded(scores / scores.sum(), label)
            edit = {"status": label} if label != mark.label else {}
            edit |= self._detail_edit(mark, label, shift[len(LABELS) :])
            if twin and twin.links is not None and twin.label == label:
                edit |= _link_edit(mark, twin.links, known, points)
            edits |= {mark.extent: edit} if edit else {}
        return [_as_predicted(mark, chances.get(mark.extent)) for mark in revise(marks, edits)]

    def _predict(self, points: Array) -> Iterator[tuple[Array, Example | None]]:
        """Each point's shift, and the nearest example if the two are alike."""
        for start in range(0, len(points), _BLOCK):
            with one_thread():
                apart = distances(points[start : start + _BLOCK], self.points)
                shifts = kernel(apart, self.decay) @ self.weights
            for shift, row in zip(shifts, apart, strict=True):
                yield shift, self.examples[row.argmin()] if row.min() < _ALIKE else None

    def _detail_edit(self, mark: Mark, label: str, shift: Array) -> Edit:
        edit = {}
        for name in DETAILS:
            own = getattr(mark, name)
            scores: dict[str | None, float] = {own: 1.0} if label == mark.label else {None: 0.0}
            for (*kind, value), score in zip(self.details, shift.tolist(), strict=True):
                if kind == [name, label]:
                    scores[value] = scores.get(value, 0.0) + score
            best = max(scores, key=scores.__getitem__)
            if best != own or label != mark.label:
                edit[name] = best
        return edit

    def to_bytes(self) -> bytes:
        examples = [(*one[:3], list(one.details.items()), one.links) for one in self.examples]
        content = {"scheme": self.scheme, "decay": self.decay, "weights": self.weights}
        return srsly.msgpack_dumps({"format": FORMAT_VERSION, "examples": examples, **content})

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        try:
            content: Any = srsly.msgpack_loads(data, use_list=False)
            version = content["format"]
        except (ValueError, KeyError, TypeError) as error:
            raise LfisValueError(f"The information_status file {FILE} is damaged.") from error
        require_version(version, FORMAT_VERSION, f"The information_status file {FILE}")
        stored = map(Example._make, content["examples"])
        examples = [one._replace(details=dict(one.details)) for one in stored]
        return cls(content["scheme"], examples, content["decay"], content["weights"])


def mention_vectors(reading: Reading, mentions: Mentions) -> list[Vectors]:
    """For each Doc: the network's vector of each mention in its context, and its head word's."""
    words, discourse = mentions.words, Discourse(reading.text, mentions)
    own = run(reading.network.stages["mention"], discourse.inputs().reading(reading.vectors))
    rows = np.hstack([_scaled(own, _MENTION), _scaled(discourse.head_vector, _NOUN)])
    starts, ends = words.start_char[mentions.start], words.end_char[mentions.end - 1]
    found: list[dict[Extent, Array]] = [{} for _ in words.docs]
    for doc, start, end, row in zip(mentions.doc, starts, ends, rows, strict=True):
        found[doc][int(start), int(end)] = row
    return list(found)


def as_points(marks: Sequence[Mark], vectors: Vectors) -> Array:
    """A row for each mark: its vector, and what the component made of it."""
    chances = np.array([mark.probabilities for mark in marks], dtype=np.float32)
    return np.hstack([np.array([vectors[mark.extent] for mark in marks]), _PROBABILITIES * chances])


def distances(some: Array, others: Array) -> Array:
    """Euclidean, from each row of ``some`` to each of ``others``.

    >>> distances(np.array([[0.0, 0.0]]), np.array([[3.0, 4.0], [0.0, 1.0]]))
    array([[5., 1.]])
    """
    squares = (some**2).sum(axis=1)[:, None] + (others**2).sum(axis=1) - 2 * some @ others.T
    return np.sqrt(squares.clip(0))


def kernel(apart: Array, decay: float) -> Array:
    """1 at no distance, almost flat within ``_FLAT``, and then falling exponentially."""
    return np.exp(-decay * (np.hypot(apart, _FLAT) - _FLAT))


def _scaled(rows: Array, length: float) -> Array:
    return rows * (length / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-6))


def _link_edit(mark: Mark, links: Array, marks: Sequence[Mark], points: Array) -> Edit:
    """To the earlier mentions that are like these antecedents, if each has one."""
    apart = distances(links, points)
    apart[:, [other.start >= mark.end or other is mark for other in marks]] = np.inf
    if (apart.min(axis=1) >= _ALIKE).any():
        return {}
    return {"antecedents": tuple(marks[n].extent for n in np.unique(apart.argmin(axis=1)))}


def _as_predicted(mark: Mark, chances: tuple[float, ...] | None) -> Mark:
    """An edit that was only predicted is nobody's correction."""
    if mark.corrected:
        mark = replace(mark, corrected=False, checked=False, reason=REASON)
    return replace(mark, probabilities=chances, confidence=max(chances)) if chances else mark
