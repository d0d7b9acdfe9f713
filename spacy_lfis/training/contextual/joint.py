"""Trains the status heads and the parser's encoder together, so that one pass serves both.

The heads learn in Thinc, as they do when a user fine-tunes them, and hand their gradient on to
PyTorch. Meanwhile a second core learns from two batches of trees, which take about as long.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
import srsly
import torch
from spacy.training.batchers import minibatch_by_words
from thinc.api import Adam, Model, fix_random_seed, set_dropout_rate

from spacy_lfis.mentions.words import Words
from spacy_lfis.models.contextual import weights
from spacy_lfis.models.encoder.encoder import bundled_encoder
from spacy_lfis.models.encoder.pieces import Inputs, WordPieces
from spacy_lfis.models.small.weights import bundled_lexicon
from spacy_lfis.training.contextual.learning import learn
from spacy_lfis.training.contextual.sources import Sample, Source
from spacy_lfis.training.parser.fitting import BATCH_WORDS, Run, rate_scale
from spacy_lfis.training.parser.lessons import Sentence, masked

STATE_FILE, CHECKPOINT_FILE = "heads.msgpack", "checkpoint.safetensors"
_HEAD_RATE, _HEAD_DECAY, _DROPOUT = 2e-3, 0.3, 0.2
_ENCODER_SCALE = 0.7
"""Of the rate at which the parser alone was trained."""
_SAVE_EVERY, _KEEP_EVERY = 100, 700
_LONGEST_WINDOW = 500


def train(
    run: Run,
    model: Model,
    sources: Mapping[str, Source],
    trees: Callable[[int], Sequence[Sentence]],
    steps: int,
    folder: Path,
    earlier: Path | None,
) -> Iterator[Mapping[str, float]]:
    """Resumes from ``folder``, and yields the mean losses at each checkpoint it saves there.

    The heads start as those of the run in the folder ``earlier``, or else at random. Some
    checkpoints are kept for averaging, in folders named for their steps.
    """
    state = folder / STATE_FILE
    saved: Any = {"step": 0}
    if state.exists():
        saved = srsly.read_msgpack(state)
    elif earlier:
        saved["heads"] = srsly.read_msgpack(earlier / STATE_FILE)["heads"]
    model.attrs["parts"] = weights.Parts(bundled_encoder(), bundled_lexicon())
    if "heads" in saved:
        weights.load_heads(model, saved["heads"], bundled_encoder(), bundled_lexicon())
    fix_random_seed(saved["step"])
    set_dropout_rate(model, _DROPOUT)
    optimizer = Adam(_HEAD_RATE, L2=_HEAD_DECAY, use_averages=False)
    random, pieces = Random(saved["step"]), WordPieces(run.vocabulary)
    streams = [_batches(source.samples, random) for source in sources.values()]
    tree_batches, second_core = run.batches(trees), ThreadPoolExecutor(1)
    totals, words_seen = Counter[str](), Counter[str]()
    for step in range(saved["step"], steps):
        if step % _KEEP_EVERY == 0:
            save(run, model, step, folder / str(step))
        parsing = second_core.submit(run.backward, next(tree_batches) + next(tree_batches))
        done = step / steps
        shares = [(1 - done) * source.early + done * source.late for source in sources.values()]
        ((name, stream),) = random.choices(list(zip(sources, streams, strict=True)), shares)
        docs, lessons = zip(*next(stream), strict=True)
        words = Words(docs)
        vectors = run.student.drop(run.encode(list(_windows(words, pieces, random))))
        gradient, losses = learn(model, words, vectors.detach().numpy(), lessons)
        vectors.backward(torch.from_numpy(gradient) / BATCH_WORDS)
        for prefix, found, size in ((name, losses, len(words)), ("parser", parsing.result(), 2)):
            totals.update({f"{prefix} {kind}": loss for kind, loss in found.items()})
            words_seen.update({f"{prefix} {kind}": size for kind in found})
        run.update(_ENCODER_SCALE * rate_scale(done))
        optimizer.learn_rate = _HEAD_RATE * rate_scale(done)
        model.finish_update(optimizer)
        optimizer.step_schedules()
        if (step + 1) % _SAVE_EVERY == 0 or step + 1 == steps:
            save(run, model, step + 1, folder)
            yield {"step": step + 1} | {kind: totals[kind] / words_seen[kind] for kind in totals}
            totals, words_seen = Counter(), Counter()


def save(run: Run, model: Model, step: int, folder: Path) -> None:
    run.save(folder / CHECKPOINT_FILE)
    srsly.write_msgpack(folder / STATE_FILE, {"step": step, "heads": weights.dump_heads(model)})


def _batches(samples: Sequence[Sample], random: Random) -> Iterator[list[Sample]]:
    while True:
        shuffled = random.sample(samples, len(samples))
        yield from minibatch_by_words(shuffled, BATCH_WORDS, get_length=lambda x: len(x[0]))


def _windows(words: Words, pieces: WordPieces, random: Random) -> Iterator[Inputs]:
    """Whole sentences, with all their starts marked or few, as in the text that users bring."""
    split = [pieces.word(words.text[row]) for row in range(len(words))]
    offsets = np.cumsum([0, *(len(word.pieces) for word in split)])
    opens = words.sentence_start == words.row
    starts = np.append(np.flatnonzero(opens), len(words))
    for start, last in pairwise(words.doc_starts.tolist()):
        share = random.choice([1.0, 0.3, 0.0])
        while start < last:
            fitting = np.searchsorted(offsets, offsets[start] + random.randint(110, 170)) - 1
            at = np.searchsorted(starts, [fitting, start], "right")
            furthest = np.searchsorted(offsets, offsets[start] + _LONGEST_WINDOW - 50) - 1
            end = min(starts[max(at[0] - 1, at[1])], furthest, last)
            marked = [is_start and random.random() < share for is_start in opens[start:end]]
            yield masked(pieces.inputs(split[start:end], marked), pieces, random)
            start = end
