"""Parse texts in clean pieces, and put each back together as one Doc at its original offsets."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy
from numpy.typing import NDArray
from spacy.attrs import DEP, HEAD, IDX, LEMMA, LENGTH, MORPH, NORM, POS, TAG
from spacy.symbols import SPACE
from spacy.tokens import Doc
from spacy.vocab import Vocab

from spacy_lfis.text.cleaning import CleanText
from spacy_lfis.text.layout import find_passages
from spacy_lfis.text.turns import Turn, set_turns

_COPIED = [HEAD, DEP, TAG, POS, MORPH, LEMMA, NORM]
_NOT_SPACE = re.compile(r"\S")

Parser = Callable[[Iterable[str]], Iterator[Doc]]


@dataclass(slots=True)
class _Passage:
    start: int
    clean: CleanText
    pieces: list[tuple[int, str]]


def parse_texts(
    texts: Sequence[str], turns: Sequence[Sequence[Turn]], parse: Parser, vocab: Vocab
) -> list[Doc]:
    """One Doc per text. Whatever lies between words, speakers' labels too, becomes whitespace."""
    passages = [list(_passages(text, its)) for text, its in zip(texts, turns, strict=True)]
    parsed = parse(piece for its in passages for passage in its for _, piece in passage.pieces)
    docs = []
    for text, its_passages, its_turns in zip(texts, passages, turns, strict=True):
        if len(its_passages) == 1 and its_passages[0].pieces == [(0, text)]:
            doc = next(parsed)
            doc.tensor = numpy.zeros((0,), "float32")
        else:
            doc = _joined(text, [_tokens(passage, parsed) for passage in its_passages], vocab)
        set_turns(doc, its_turns)
        docs.append(doc)
    return docs


def _passages(text: str, turns: Sequence[Turn]) -> Iterator[_Passage]:
    for turn in turns:
        for start, end in find_passages(text, turn.start, turn.end):
            clean = CleanText(text[start:end])
            if clean.text:
                yield _Passage(start, clean, list(clean.pieces()))


def _tokens(passage: _Passage, parsed: Iterator[Doc]) -> NDArray:
    """A row per token: its start and end in the original text, then the copied attributes."""
    arrays = []
    for offset, _ in passage.pieces:
        array = next(parsed).to_array([IDX, LENGTH, *_COPIED]).view("int64")
        array[:, 0] += offset
        arrays.append(array)
    rows = numpy.concatenate(arrays)
    rows[:, 0], rows[:, 1] = passage.clean.original(rows[:, 0], rows[:, 0] + rows[:, 1])
    rows[:, :2] += passage.start
    return rows


def _joined(text: str, arrays: list[NDArray], vocab: Vocab) -> Doc:
    rows = numpy.concatenate(arrays or [numpy.zeros((0, 2 + len(_COPIED)), "int64")])
    words: list[str] = []
    spaces: list[bool] = []
    positions = []
    reached = 0
    for start, end in rows[:, :2].tolist():
        if start > reached:
            words.append(_NOT_SPACE.sub(" ", text[reached:start]))
            spaces.append(False)
        positions.append(len(words))
        words.append(text[start:end])
        spaces.append(text[end : end + 1] == " ")
        reached = end + spaces[-1]
    if reached < len(text):
        words.append(_NOT_SPACE.sub(" ", text[reached:]))
        spaces.append(False)
    doc = Doc(vocab, words=words, spaces=spaces)
    if not words:
        return doc

    # Whitespace hangs on the word before it, so it never opens a sentence but the first.
    table: Any = numpy.zeros((len(words), len(_COPIED)), "uint64")
    table[:, 1:4] = [vocab.strings.add("dep"), vocab.strings.add("_SP"), SPACE]
    table[:, 4] = vocab.morphology.add("")
    heads = table[:, 0].view("int64")
    heads[:] = -1
    heads[0] = len(words) > 1
    if positions:
        moved = numpy.array(positions)
        table[moved] = rows[:, 2:].view("uint64")
        heads[moved] = moved[numpy.arange(len(rows)) + rows[:, 2]] - moved
    return doc.from_array(_COPIED, table)
