"""Fits a ``Tuning`` to the labels and links that a person has checked, and says what it gained."""

import random
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from spacy_lfis.doc.edits import find_origins
from spacy_lfis.doc.labels import LABELS
from spacy_lfis.doc.marks import Extent, Mark
from spacy_lfis.doc.status_storage import span_of, stored_marks
from spacy_lfis.errors import LfisValueError
from spacy_lfis.pipelines import COMPONENTS
from spacy_lfis.status.mentions.arrays import Array
from spacy_lfis.status.tuning import (
    DETAILS,
    Detail,
    Example,
    Tuning,
    Vectors,
    as_points,
    distances,
    kernel,
)
from spacy_lfis.text.parsing import parse_texts
from spacy_lfis.text.turns import Turn, with_unspoken

FEWEST_LABELS = 10
_HELD_OUT = 0.2
_DECAYS = {9.0: 0, 6.0: 0, 3.5: 3, 2.0: 4}
"""From the narrowest kernel to the widest, each with its handicap in standard errors."""
_RIDGE = 1e-3
_MOST_EXAMPLES, _MOST_REHEARSED, _MOST_TO_CHOOSE_BY = 5000, 1500, 1500
_SAME = 0.01
"""The distance within which a new example replaces one from an earlier tuning."""

Key = tuple[int, Extent]
"""A document's position, and a predicted mention in it."""


class Document(NamedTuple):
    predicted: Sequence[Mark]
    """By the network alone, without any earlier tuning."""
    vectors: Vectors
    gold: Sequence[Mark]
    """Only the ``checked`` ones are learned."""


class Score(NamedTuple):
    """How many of some checked labels the pipeline gives, before and after tuning."""

    labels: int
    before: int
    after: int


class Tuned(NamedTuple):
    tuning: Tuning
    """From all the checked mentions."""
    held_out: Score
    """From a trial run that did not see these labels."""
    given: Score
    corrected: Score
    """Of the labels given, those that the pipeline first got wrong."""
    unfound: int
    """Checked mentions that overlap none of the pipeline's own."""


def tune(nlp: Language, name: str, labelled: Iterable[tuple[Doc, Sequence[Mark]]]) -> Tuned:
    """Teach the status component ``name`` the checked marks, beside any that it was tuned on."""
    component: Any = nlp.get_pipe(name)
    if not (component.tuning and component.tuning.scheme == component.scheme):
        component.tuning = Tuning(component.scheme)
    documents = []
    for reference, gold in labelled:
        doc = _parsed_anew(nlp, reference)
        if component.mentions_key:
            doc.spans[component.mentions_key] = [span_of(doc, mark.extent) for mark in gold]
        found = component.predict([doc])
        found.write([doc], component.spans_key)
        predicted = stored_marks(doc, component.spans_key)
        documents += [Document(predicted, vectors, gold) for vectors in found.vectors]
    tuned = learn(documents, component.tuning)
    component.tuning = tuned.tuning
    return tuned


def _parsed_anew(nlp: Language, doc: Doc) -> Doc:
    """From its text, as ``annotate`` reads one. Given sentence starts would move its vectors."""
    text, spans = doc.user_data.get("text") or doc.text, doc.spans.get("turns", ())
    turns = [with_unspoken(text, Turn(x.label_ or None, x.start_char, x.end_char)) for x in spans]
    # Words before the first turn are nobody's. The first speaker's label is blank in the Doc.
    if before := doc.text[: turns[0].start if turns else None].rstrip():
        turns.insert(0, Turn(None, 0, len(before) if turns else len(text)))
    parsers = [x for x in nlp.pipe_names if nlp.get_pipe_meta(x).factory not in COMPONENTS]
    return parse_texts(nlp, parsers, [text], [turns])[0]


def learn(documents: Sequence[Document], start: Tuning) -> Tuned:
    """Fit the checked mentions twice: without a held-out part, and then with it."""
    checked = {
        (n, extent): example
        for n, document in enumerate(documents)
        for extent, example in _examples(document)
    }
    if len(checked) < FEWEST_LABELS:
        raise LfisValueError(
            f"Only {len(checked)} labels are checked, and tuning needs at least {FEWEST_LABELS}. "
            "It takes about a thousand to gain on other text: see `spacy-lfis sample`."
        )

    def right(tuning: Tuning) -> set[Key]:
        labels = {
            (n, mark.extent): mark.label
            for n, (predicted, vectors, _) in enumerate(documents)
            for mark in tuning.revised(predicted, vectors)
        }
        return {key for key, example in checked.items() if labels[key] == example.label}

    before = right(start)
    # Whoever ticks little but corrections has passed the rest, or the model would learn that it
    # is always wrong.
    others = _confirmations(documents, checked) if 2 * len(before) < len(checked) else []
    held_out = set(random.Random(0).sample(list(checked), round(len(checked) * _HELD_OUT)))
    trial = right(fit(start, [checked[key] for key in checked if key not in held_out], others))
    tuning = fit(start, list(checked.values()), others)
    after, wrong = right(tuning), checked.keys() - before
    total = sum(mark.checked and mark.label in LABELS for one in documents for mark in one.gold)
    return Tuned(
        tuning,
        Score(len(held_out), len(held_out & before), len(held_out & trial)),
        Score(len(checked), len(before), len(after)),
        Score(len(wrong), 0, len(wrong & after)),
        total - len(checked),
    )


def fit(start: Tuning, examples: Sequence[Example], rehearsed: Sequence[Example] = ()) -> Tuning:
    """Kernel ridge regression. Of two examples of one NP, the checked and later one counts."""
    for others in (start.examples, rehearsed):
        examples = [*examples, *_apart_from(examples[:_MOST_EXAMPLES], others)]
    if len(examples) > _MOST_EXAMPLES:
        # What the network is already sure of has the least to teach.
        examples = sorted(examples, key=_surprise, reverse=True)[:_MOST_EXAMPLES]
    some = random.Random(0).sample(examples, min(len(examples), _MOST_TO_CHOOSE_BY))
    tuning = Tuning(start.scheme, examples, _best_decay(some))
    shifts = [[*x.shift, *(x.details.get(one, 0) for one in tuning.details)] for x in examples]
    gram = _ridged(distances(tuning.points, tuning.points), tuning.decay)
    return replace(tuning, weights=np.linalg.solve(gram, np.array(shifts, dtype=np.float32)))


def _best_decay(examples: Sequence[Example]) -> float:
    """That of the kernel with the fewest leave-one-out errors, after its handicap.

    A wide one learns a convention from few examples, but changes more labels in other text.
    """
    points, shifts = np.array([x.point for x in examples]), np.array([x.shift for x in examples])
    apart, labels = distances(points, points), np.array([LABELS.index(x.label) for x in examples])
    errors = {}
    for decay in _DECAYS:
        inverse = np.linalg.inv(_ridged(apart, decay))
        left_out = np.eye(len(LABELS))[labels] - inverse @ shifts / inverse.diagonal()[:, None]
        errors[decay] = int((left_out.argmax(axis=1) != labels).sum())
    return min(_DECAYS, key=lambda x: errors[x] + _DECAYS[x] * (errors[x] + 1) ** 0.5)


def _ridged(apart: Array, decay: float) -> Array:
    return kernel(apart, decay) + _RIDGE * np.eye(len(apart), dtype=np.float32)


def _surprise(example: Example) -> float:
    is_edited = example.links is not None or any(example.details.values())
    return float(example.shift.max()) + is_edited


def _apart_from(examples: Sequence[Example], others: Sequence[Example]) -> list[Example]:
    if not others:
        return []
    apart = distances(*(np.array([x.point for x in some]) for some in (others, examples)))
    return [other for other, least in zip(others, apart.min(axis=1), strict=True) if least > _SAME]


def _examples(document: Document) -> Iterator[tuple[Extent, Example]]:
    """A phrase that was resized teaches the one that the pipeline finds in its place."""
    predicted, vectors, gold = document
    found = find_origins([m for m in predicted if m.extent in vectors], (m.extent for m in gold))
    # A corpus that has no subtypes, relations or links at all says nothing of them.
    names = [name for name in DETAILS if any(getattr(mark, name) for mark in gold)]
    has_links = any(mark.antecedents for mark in gold)
    for mark in gold:
        if not (mark.checked and mark.label in LABELS and (ours := found.get(mark.extent))):
            continue
        example = _example(ours, mark, vectors, names)
        links = [found[extent] for extent in mark.antecedents if extent in found]
        is_changed = mark.label != ours.label or tuple(x.extent for x in links) != ours.antecedents
        if has_links and is_changed and len(links) == len(mark.antecedents):
            points = as_points([ours, *links], vectors)
            example = example._replace(links=points[1:])
        yield ours.extent, example


def _example(ours: Mark, gold: Mark, vectors: Vectors, names: Collection[str]) -> Example:
    details = Counter[Detail]()
    for name in names:
        details[name, ours.label, getattr(ours, name)] -= 1
        details[name, gold.label, getattr(gold, name)] += 1
    shift = np.eye(len(LABELS))[LABELS.index(gold.label)] - ours.probabilities
    return Example(as_points([ours], vectors)[0], gold.label, shift, dict(details))


def _confirmations(documents: Sequence[Document], checked: Collection[Key]) -> list[Example]:
    """Some unchecked mentions, each as an example to leave as it is."""
    unchecked = [
        (mark, vectors)
        for n, (predicted, vectors, _) in enumerate(documents)
        for mark in predicted
        if (n, mark.extent) not in checked and mark.extent in vectors
    ]
    some = random.Random(0).sample(unchecked, min(len(unchecked), _MOST_REHEARSED))
    return [
        Example(as_points([mark], vectors)[0], mark.label, np.zeros(len(LABELS)), {})
        for mark, vectors in some
    ]
