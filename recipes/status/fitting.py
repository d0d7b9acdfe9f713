"""The training loops: one for the network, and a quick one for its inferability stage."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from random import Random

import numpy as np
from spacy.training.batchers import minibatch_by_words
from thinc.api import Adam, Model, set_dropout_rate

from recipes.status.config import Config, Inferability, Optimiser
from recipes.status.sources import Example
from spacy_lfis.doc.labels import MEDIATED
from spacy_lfis.status.mentions.arrays import Array
from spacy_lfis.status.mentions.predictions import FIRST_CLASSES
from spacy_lfis.status.mentions.words import Words
from spacy_lfis.status.model.features.discourse import Discourse
from spacy_lfis.status.model.features.inferability import inferability_inputs
from spacy_lfis.status.model.features.words import Text
from spacy_lfis.status.model.layers import Inputs
from spacy_lfis.status.model.lexicon import Lexicon
from spacy_lfis.status.model.network import Network
from spacy_lfis.status.schemes.nissim import SUBTYPE_OF_RELATION
from spacy_lfis.training.status.batches import Batch, make_batch
from spacy_lfis.training.status.learning import Losses, learn, learn_inferability
from spacy_lfis.training.status.starting import random_stage
from spacy_lfis.training.status.targets import Targets, align

Sources = Mapping[str, Sequence[Example]]
REPORT_EVERY = 100
_WARM_UP = 0.05


def fit_network(
    network: Network, sources: Sources, config: Config, steps: int, done: int
) -> Iterator[tuple[int, dict[str, float]]]:
    """Goes on from step ``done``. Now and then it yields the step, and the losses per word."""
    schedule, random = config.network, Random(config.seed + done)
    groups = {
        name: list(
            minibatch_by_words(examples, schedule.batch_words, get_length=lambda x: len(x[0]))
        )
        for name, examples in sources.items()
    }

    if network.encoder:
        means = [doc.tensor.mean(axis=0, dtype=np.float32) for doc, _ in sources["genres"]]
        network.centre = np.mean(means, axis=0).tolist()

    @cache
    def batch(name: str, n: int) -> Batch:
        docs, annotations = zip(*groups[name][n], strict=True)
        words = Words(docs)
        return make_batch(Text(words, network.lexicon), network.encoded(words), annotations)

    def stream(name: str) -> Iterator[Batch]:
        while True:
            order = random.sample(range(len(groups[name])), len(groups[name]))
            yield from (batch(name, n) for n in order)

    streams = [stream(name) for name in sources]
    shares = [config.sources[name].share for name in sources]
    stages = [stage for name, stage in network.stages.items() if name != "inferability"]
    update, losses, words = _Updater(stages, schedule), Losses(), 0
    network.knows_nissim = True
    for step in range(done + 1, steps + 1):
        drawn = next(random.choices(streams, shares)[0])
        # Nissim's labels here are a model's, so they are kept from the links that people gave.
        losses.update(learn(network, drawn, nissim_moves_links=False))
        words += len(drawn.words)
        update(step / steps)
        if step % REPORT_EVERY == 0 or step == steps:
            yield step, {name: loss / words for name, loss in losses.items()}
            losses, words = Losses(), 0


def first_mentions(sources: Sources, name: str, lexicon: Lexicon) -> tuple[Inputs, Array]:
    """The inferability stage's inputs and right classes, for the NPs labelled mediated or new.

    Under the name ``anaphors``, those are the NPs of ``genres`` that people found to be bridging.
    """
    docs, annotations = zip(*sources["genres" if name == "anaphors" else name], strict=True)
    words = Words(docs)
    mentions, marks = align(words, [annotation.marks for annotation in annotations])
    is_right = Targets(mentions, marks, annotations).first
    if name == "anaphors":
        subtypes = [mark.relation and SUBTYPE_OF_RELATION[mark.relation] for mark in marks]
        is_right = np.array([[(MEDIATED, x) == pair for pair in FIRST_CLASSES] for x in subtypes])
    rows = np.flatnonzero(is_right.any(axis=1) & ~is_right.all(axis=1))
    return inferability_inputs(Discourse(Text(words, lexicon), mentions))[rows], is_right[rows]


def fit_inferability(tables: Mapping[str, tuple[Inputs, Array]], settings: Inferability) -> Model:
    """``tables`` has each source's ``first_mentions``."""
    inputs = _joined([table for table, _ in tables.values()])
    is_right = np.concatenate([classes for _, classes in tables.values()])
    shares = np.repeat([settings.sources[x] for x in tables], [len(x) for x, _ in tables.values()])
    stage = random_stage(inputs, 0, settings.width, len(FIRST_CLASSES))
    update = _Updater([stage], settings)
    for epoch in range(settings.epochs):
        rows = np.random.permutation(np.flatnonzero(np.random.random(len(shares)) < shares))
        for start in range(0, len(rows), settings.batch_size):
            drawn = rows[start : start + settings.batch_size]
            learn_inferability(stage, inputs[drawn], is_right[drawn])
            update((epoch + (start + len(drawn)) / len(rows)) / settings.epochs)
    return stage


class _Updater:
    def __init__(self, stages: Sequence[Model], settings: Optimiser) -> None:
        self._stages, self._rate = stages, settings.rate
        self._optimizer = Adam(settings.rate, L2=settings.decay, use_averages=False)
        for stage in stages:
            set_dropout_rate(stage, settings.dropout)

    def __call__(self, progress: float) -> None:
        scale = min(progress / _WARM_UP, (1 - progress) / (1 - _WARM_UP))
        self._optimizer.learn_rate = self._rate * scale
        for stage in self._stages:
            stage.finish_update(self._optimizer)


def _joined(parts: Sequence[Inputs]) -> Inputs:
    categories = [
        (np.concatenate([codes for codes, _ in column]), column[0][1])
        for column in zip(*(part.categories for part in parts), strict=True)
    ]
    numbers = np.concatenate([part.numbers for part in parts])
    return Inputs(np.zeros(len(numbers), int), categories, numbers)
