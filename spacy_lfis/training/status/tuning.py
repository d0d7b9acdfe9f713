"""Teaches a status network the labels and links that a person has checked.

The stages that read words and mentions stay as they are, so the text is read once. The later stages
learn the checked mentions, and meanwhile rehearse their own scores for the unchecked ones, which
keeps them from forgetting what they knew.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc
from thinc.api import Adam, fix_random_seed

from spacy_lfis.doc.labels import LABELS
from spacy_lfis.doc.marks import Mark
from spacy_lfis.errors import LfisValueError
from spacy_lfis.models.threads import one_thread
from spacy_lfis.status.labelling import label
from spacy_lfis.status.mentions.arrays import Array
from spacy_lfis.status.mentions.words import Words
from spacy_lfis.status.model.features.discourse import Discourse
from spacy_lfis.status.model.layers import Inputs, Stage, parameters_of
from spacy_lfis.status.model.network import Network
from spacy_lfis.status.model.prediction import Reading, run
from spacy_lfis.training.status.batches import Statuses, make_statuses
from spacy_lfis.training.status.learning import Losses, choices, class_loss, learn_statuses
from spacy_lfis.training.status.targets import Targets, align
from spacy_lfis.training.status.updates import annotate

FEWEST_LABELS = 10
_HELD_OUT = 0.2
_EPOCHS, _FEWEST_STEPS, _BATCH = 30, 500, 32
_RATE = 1e-3
_MOST_REHEARSED, _REHEARSAL_BATCH, _REHEARSAL_WEIGHT = 4000, 128, 0.2


class Score(NamedTuple):
    """How many of some checked labels the network gives, before and after tuning."""

    labels: int
    before: int
    after: int


@dataclass(frozen=True)
class Tuned:
    network: Network
    """It has learned all the checked mentions."""
    held_out: Score
    """From a trial run that did not see these labels."""
    given: Score
    corrected: Score
    """Of the labels given, those that the network first got wrong."""


def tune(
    network: Network,
    docs: Sequence[Doc],
    gold: Sequence[Sequence[Mark]],
    scheme: str,
    progress: Callable[[range], Iterable[int]] = iter,
) -> Tuned:
    """Learn from parsed ``docs`` and their marks, as ``read_gold`` gives them. ``network`` is kept.

    ``progress`` wraps the steps of each of the two runs, as ``tqdm`` does.
    """
    fix_random_seed(0)
    with one_thread():
        tuner = _Tuner(network, Words(docs), gold, scheme)
        rows = np.random.permutation(tuner.checked)
        if len(rows) < FEWEST_LABELS:
            raise LfisValueError(
                f"Only {len(rows)} labels are checked, and tuning needs at least {FEWEST_LABELS}. "
                "It takes about a thousand to gain on other text: see `spacy-lfis sample`."
            )
        held_out, kept = np.split(rows, [round(len(rows) * _HELD_OUT)])
        before = tuner.is_right(network)
        trial = tuner.is_right(tuner.fit(kept, progress))
        tuned = tuner.fit(rows, progress)
        after = tuner.is_right(tuned)

    def score(among: Array, is_right: Array) -> Score:
        return Score(len(among), int(before[among].sum()), int(is_right[among].sum()))

    return Tuned(
        tuned, score(held_out, trial), score(rows, after), score(rows[~before[rows]], after)
    )


class _Tuner:
    def __init__(
        self, network: Network, words: Words, gold: Sequence[Sequence[Mark]], scheme: str
    ) -> None:
        self._network = replace(network, own_subtypes=list(network.own_subtypes))
        self._scheme, self._reading = scheme, Reading(network, words)
        annotations = annotate(self._network, gold, scheme)
        self._mentions, self._gold = align(words, gold)
        _, marks = align(words, [annotation.marks for annotation in annotations])
        self._targets = Targets(self._mentions, marks, annotations)
        self._discourse = Discourse(self._reading.text, self._mentions)
        inputs = self._discourse.inputs().reading(self._reading.vectors)
        self._vectors = run(network.stages["mention"], inputs)
        self.checked = np.flatnonzero([m.checked and m.label in LABELS for m in self._gold])

    def is_right(self, network: Network) -> Array:
        """For each mention, whether the component would give it the file's label."""
        self._reading.network = network
        verdicts = label(self._mentions, self._reading.predict(self._mentions), self._scheme)
        return np.array([a.label == b.label for a, b in zip(verdicts, self._gold, strict=True)])

    def fit(self, rows: Array, progress: Callable[[range], Iterable[int]]) -> Network:
        stages = {name: Stage(parameters_of(x)) for name, x in self._network.stages.items()}
        network = replace(self._network, stages=stages)
        others = np.random.permutation(np.setdiff1d(self._mentions.row, rows))[:_MOST_REHEARSED]
        batch = make_statuses(self._discourse, self._targets, np.sort(rows))
        rehearsal = self._rehearsal(np.sort(others))
        optimizer = Adam(_RATE, L2=0, use_averages=False)
        steps = max(_EPOCHS * len(rows) // _BATCH, _FEWEST_STEPS)
        for step in progress(range(steps)):
            drawn = batch[np.sort(np.random.permutation(len(rows))[:_BATCH])]
            if len(drawn.owner):
                learn_statuses(network, *self._compact(drawn), Losses())
            if self._scheme == "nissim" and "inferability" in stages:
                scores, backprop = stages["inferability"].begin_update(drawn.inferability)
                backprop(class_loss(scores, drawn.targets.first)[0])
            for name, (inputs, wanted) in rehearsal.items():
                some = np.random.randint(len(inputs), size=_REHEARSAL_BATCH)
                scores, backprop = stages[name].begin_update(_compacted(inputs[some]))
                backprop(_REHEARSAL_WEIGHT * (scores - wanted[some]))
            optimizer.learn_rate = _RATE * (1 - step / steps)
            for stage in stages.values():
                stage.finish_update(optimizer)
        return network

    def _rehearsal(self, rows: Array) -> dict[str, tuple[Inputs, Array]]:
        """For each stage that learns, its inputs for these mentions and its first outputs."""
        network, batch = self._network, make_statuses(self._discourse, self._targets, rows)
        if not len(batch.owner):
            return {}
        pairs = batch.pairs.reading(self._vectors)
        scored = run(network.stages["pair"], pairs)
        doc, vectors = batch.inferability.doc, self._vectors[rows]
        inputs = {
            "pair": pairs,
            "status": network.status_inputs(doc, vectors, *choices(batch, scored), scored),
            "inferability": batch.inferability,
        }
        return {
            name: (inputs[name], run(network.stages[name], inputs[name]))
            for name in inputs
            if name in network.stages
        }

    def _compact(self, batch: Statuses) -> tuple[Statuses, Array]:
        """With only the vectors that it reads, so that a step's cost is not the corpus's."""
        used = np.unique(np.concatenate([batch.rows, *batch.pairs.slots]))
        pairs = replace(batch.pairs, slots=[np.searchsorted(used, x) for x in batch.pairs.slots])
        return replace(batch, rows=np.searchsorted(used, batch.rows), pairs=pairs), self._vectors[
            used
        ]


def _compacted(inputs: Inputs) -> Inputs:
    if not inputs.slots:
        return inputs
    used, places = np.unique(np.concatenate(inputs.slots), return_inverse=True)
    return replace(inputs, slots=np.split(places, len(inputs.slots)), source=inputs.source[used])
