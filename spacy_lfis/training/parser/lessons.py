"""Parsed sentences, dealt afresh each epoch into windows as varied as the text that users bring."""

from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from numpy.typing import NDArray
from spacy.tokens import Doc

from spacy_lfis.models.encoder.pieces import MOST_PIECES, Inputs, WordPieces
from spacy_lfis.training.parser.corrections import correct

_LONGEST_SENTENCE = 500 // MOST_PIECES
_MASKED = 0.04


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
    hint: NDArray | None = None
    """All that the teacher's parser reads of the word, which says more than its choice does."""


Sentence = Sequence[Token]


class Lesson(NamedTuple):
    tokens: list[Token]
    inputs: Inputs


def sentences_of(doc: Doc) -> Iterator[Sentence]:
    heads, labels = [word.head.i for word in doc], [word.dep_ for word in doc]
    ud_heads, ud_labels = doc.user_data.get("ud_heads"), doc.user_data.get("ud_labels")
    hints = doc.user_data.get("hints", [None] * len(doc))
    if ud_heads and ud_labels:
        correct(heads, labels, ud_heads, ud_labels)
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
                    hints[word.i],
                )
                for word in sentence
            ]


def deal(sentences: Sequence[Sentence], pieces: WordPieces, random: Random) -> Iterator[Lesson]:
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
        lesson = _lesson(_roughened(tokens, random), pieces, random)
        if len(lesson.inputs.pieces) <= 512:
            yield lesson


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


def _lesson(tokens: list[Token], pieces: WordPieces, random: Random) -> Lesson:
    share = 1.0 if random.random() < 0.2 else 0.1
    marked = [token.starts_sentence and random.random() < share for token in tokens]
    inputs = pieces.inputs([pieces.word(token.text) for token in tokens], marked)
    return Lesson(tokens, masked(inputs, pieces, random))


def masked(inputs: Inputs, pieces: WordPieces, random: Random) -> Inputs:
    hidden = [first for first in inputs.firsts if random.random() < _MASKED]
    inputs.pieces[hidden] = pieces.ids["[MASK]"]
    return inputs
