"""The trees of each epoch: people's, and written ones whose slots are filled afresh."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from pathlib import Path
from random import Random

from spacy.tokens import DocBin

from recipes.encoder.config import Config
from recipes.encoder.examples import Batch, Sentence, batches_of, masked, sentences_of, windows_of
from recipes.encoder.pretrained import Base
from recipes.encoder.trees.treebanks import load_ruler
from recipes.encoder.trees.written import written


class TreeData:
    def __init__(self, config: Config, treebanks: Path) -> None:
        self._settings, self._ruler = config.trees, load_ruler(config.treebanks)
        docs = DocBin().from_disk(treebanks).get_docs(self._ruler.vocab)
        self._people = [sentence for doc in docs for sentence in sentences_of(doc)]

    def by_words(self) -> dict[tuple[str, ...], Sentence]:
        return {_words(sentence): sentence for sentence in self._people}

    def leave_out(self, sentences: Iterable[Sequence[str]]) -> None:
        unwanted = set(map(tuple, sentences))
        self._people = [one for one in self._people if _words(one) not in unwanted]

    def epoch(self, number: int) -> list[Sentence]:
        docs = written(self._ruler.vocab, self._settings.written, number)
        drawn = Random(number).sample(docs, round(len(docs) * self._settings.written_share))
        filled = (sentence for doc in self._ruler.pipe(drawn) for sentence in sentences_of(doc))
        return [*self._people, *filled]

    def batches(self, base: Base, words: int, seed: str, first_epoch: int = 0) -> Iterator[Batch]:
        """Without end."""
        for number in count(first_epoch):
            random = Random(f"{seed} {number}")
            windows = list(windows_of(self.epoch(number), base.pieces, random))
            for window in windows:
                masked(window.inputs, base.mask, random)
            yield from batches_of(windows, words, random)


def _words(sentence: Sentence) -> tuple[str, ...]:
    return tuple(token.text for token in sentence)
