"""Documents, cut afresh each epoch into excerpts that make one batch."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from random import Random

from recipes.encoder.discourse.documents import Document, Entity, Mention
from recipes.encoder.examples import Batch, Sentence, Token, Window, masked
from recipes.encoder.pretrained import Base

_WINDOW_PIECES = (130, 300)
_LONGEST_WINDOW = 500


@dataclass
class Excerpt(Batch):
    layers: list[list[Mention]]
    earlier: list[set[Entity | None]]
    """For each layer, the entities that were mentioned before the excerpt."""
    speakers: list[int]
    """A number for each word."""


def excerpts(
    documents: Sequence[Document],
    trees: Mapping[tuple[str, ...], Sentence],
    base: Base,
    size: int,
    random: Random,
) -> Iterator[Batch]:
    """Without end, each of about ``size`` words. A sentence that ``trees`` has teaches its tree."""
    usable = [document for document in documents if document.layers]
    while usable:
        pending = sorted(usable, key=lambda one: sum(map(len, one.sentences)) + 9 * random.random())
        made: list[Excerpt] = []
        while pending:
            document = pending.pop()
            # Short documents of about one length share a batch.
            joined = excerpt(document, range(len(document.sentences)), trees, base, random)
            if len(joined) > size:
                made += (
                    excerpt(document, part, trees, base, random) for part in _parts(document, size)
                )
                continue
            while pending and len(joined) + sum(map(len, pending[-1].sentences)) <= size:
                other = pending.pop()
                _extend(joined, excerpt(other, range(len(other.sentences)), trees, base, random))
            made.append(joined)
        yield from (one for one in random.sample(made, len(made)) if one.windows)


def excerpt(
    document: Document,
    part: range,
    trees: Mapping[tuple[str, ...], Sentence],
    base: Base,
    random: Random,
) -> Excerpt:
    """Of the sentences in ``part``. It is empty if one of them is too long for a window."""
    sentences = [document.sentences[n] for n in part]
    speakers = [document.speakers[n] for n in part]
    has_trees = 2 * sum(tuple(words) in trees for words in sentences) > len(sentences)
    tokens = [(has_trees and trees.get(tuple(words))) or _unparsed(words) for words in sentences]
    # A turn's start is always given to the parser, and other starts only in some inputs.
    share = random.choice([0.0, 0.1, 1.0])
    marks = [a != b or random.random() < share for a, b in pairwise([None, *speakers])]
    sizes = [sum(len(w.pieces) for w in base.pieces.words(words)) + 1 for words in sentences]
    windows = []
    for run in _even_runs(sizes, random.randint(*_WINDOW_PIECES)):
        inside = [token for n in run for token in tokens[n]]
        marked = [token.starts_sentence and marks[n] for n in run for token in tokens[n]]
        inputs = base.pieces.inputs(base.pieces.words([token.text for token in inside]), marked)
        if len(inputs.pieces) > _LONGEST_WINDOW:
            return Excerpt([], [], [], [])
        windows.append(Window(inside, masked(inputs, base.mask, random)))
    start = sum(map(len, document.sentences[: part.start]))
    end = start + sum(map(len, sentences))
    return Excerpt(
        windows,
        [
            _moved([m for m in layer if start <= m.start and m.end <= end], -start)
            for layer in document.layers
        ],
        [{m.entity for m in layer if m.start < start} for layer in document.layers],
        [
            speakers.index(name)
            for name, words in zip(speakers, sentences, strict=True)
            for _ in words
        ],
    )


def _parts(document: Document, size: int) -> list[range]:
    return _even_runs(list(map(len, document.sentences)), size)


def _even_runs(sizes: Sequence[int], usual: int) -> list[range]:
    """Runs of items whose sizes add up to about the same, which saves padding."""
    offsets = list(accumulate(sizes, initial=0))
    runs = max(round(offsets[-1] / usual), 1)
    cuts = {
        min(range(len(offsets)), key=lambda n: abs(offsets[n] - offsets[-1] * run / runs))
        for run in range(runs + 1)
    }
    return [range(*bounds) for bounds in pairwise(sorted(cuts))]


def _unparsed(words: Sequence[str]) -> Sentence:
    return [Token(word, i == 0) for i, word in enumerate(words)]


def _moved(layer: Sequence[Mention], by: int) -> list[Mention]:
    return [m._replace(start=m.start + by, end=m.end + by, head=m.head + by) for m in layer]


def _extend(first: Excerpt, second: Excerpt) -> None:
    first.layers += [_moved(layer, len(first)) for layer in second.layers]
    first.earlier += second.earlier
    first.speakers += second.speakers
    first.windows += second.windows
