"""Parsed sentences, cut afresh each epoch into windows as varied as the text that users bring."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from spacy.tokens import Doc
from spacy.training.batchers import minibatch_by_words
from spacy.util import minibatch

from spacy_lfis.models.encoder.pieces import MOST_PIECES, Inputs, WordPieces

_LONGEST_SENTENCE = 500 // MOST_PIECES
_MASKED = 0.03
_POOL = 600


class Token(NamedTuple):
    """Heads are distances. What is unknown is None, and is not learned from."""

    text: str
    starts_sentence: bool
    tag: str | None = None
    """With the part of speech and the morphology, as ``NNS NOUN Number=Plur``."""
    head: int | None = None
    label: str | None = None
    ud_head: int | None = None
    ud_label: str | None = None


Sentence = Sequence[Token]


class Window(NamedTuple):
    tokens: list[Token]
    inputs: Inputs


@dataclass
class Batch:
    windows: list[Window]

    @property
    def has_trees(self) -> bool:
        return any(token.tag for window in self.windows for token in window.tokens)

    def __len__(self) -> int:
        return sum(len(window.tokens) for window in self.windows)


def sentences_of(doc: Doc) -> Iterator[Sentence]:
    heads, labels = [word.head.i for word in doc], [word.dep_ for word in doc]
    ud_heads, ud_labels = doc.user_data.get("ud_heads"), doc.user_data.get("ud_labels")
    for sentence in doc.sents:
        if len(sentence) <= _LONGEST_SENTENCE:
            yield [
                Token(
                    word.text,
                    word.i == sentence.start,
                    f"{word.tag_} {word.pos_} {word.morph}",
                    heads[word.i] - word.i,
                    labels[word.i],
                    ud_heads[word.i] - word.i if ud_heads else None,
                    ud_labels[word.i] if ud_labels else None,
                )
                for word in sentence
            ]


def windows_of(
    sentences: Sequence[Sentence], pieces: WordPieces, random: Random
) -> Iterator[Window]:
    """Windows of one sentence or of many in a row, with their starts marked or left to be found."""
    reached = 0
    while reached < len(sentences):
        is_alone = random.random() < (0.8 if len(sentences[reached]) < 12 else 0.5)
        room = 0 if is_alone else random.randint(20, 140)
        tokens = list(sentences[reached])
        reached += 1
        while reached < len(sentences) and len(tokens) + len(sentences[reached]) <= room:
            tokens += sentences[reached]
            reached += 1
        if room and reached < len(sentences) and random.random() < 0.1:
            cut_short = sentences[reached][: random.randint(1, 8)]
            tokens += [Token(token.text, token.starts_sentence) for token in cut_short]
        window = _window(_roughened(tokens, random), pieces, random)
        if len(window.inputs.pieces) <= 512:
            yield window


def _roughened(tokens: list[Token], random: Random) -> list[Token]:
    """Now and then as people type or transcribe: without capitals, a last stop or punctuation."""
    chance = random.random()
    if chance < 0.04:
        tokens = [token._replace(text=token.text.lower()) for token in tokens]
    if chance < 0.02:
        return _without(tokens, (i for i, token in enumerate(tokens) if token.text in ".,?!;"))
    if chance > 0.94 and tokens[-1].text in ".?!":
        return _without(tokens, [len(tokens) - 1])
    return tokens


def _without(tokens: list[Token], places: Iterable[int]) -> list[Token]:
    dropped = {place for place in places if not tokens[place].starts_sentence}
    moved = {old: new for new, old in enumerate(sorted(set(range(len(tokens))) - dropped))}

    def distance(old: int, head: int | None) -> int | None:
        return None if head is None or old + head in dropped else moved[old + head] - moved[old]

    return [
        token._replace(head=distance(old, token.head), ud_head=distance(old, token.ud_head))
        for old, token in enumerate(tokens)
        if old in moved
    ]


def _window(tokens: list[Token], pieces: WordPieces, random: Random) -> Window:
    share = 1.0 if random.random() < 0.2 else 0.1
    marked = [token.starts_sentence and random.random() < share for token in tokens]
    inputs = pieces.inputs([pieces.word(token.text) for token in tokens], marked)
    return Window(tokens, inputs)


def masked(inputs: Inputs, mask: int, random: Random) -> Inputs:
    inputs.pieces[[first for first in inputs.firsts if random.random() < _MASKED]] = mask
    return inputs


def batches_of(windows: list[Window], words: int, random: Random) -> list[Batch]:
    """In random order. Windows of about one length share a batch, which saves padding."""
    batches: list[Batch] = []
    for pool in minibatch(random.sample(windows, len(windows)), _POOL):
        pool.sort(key=lambda window: len(window.inputs.pieces))
        batches += map(Batch, minibatch_by_words(pool, words, get_length=lambda x: len(x.tokens)))
    return random.sample(batches, len(batches))
