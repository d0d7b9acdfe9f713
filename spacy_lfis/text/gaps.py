"""A parser sees a Doc's words, cleaned, and not the gaps between them.

A gap is a token of whitespace, of invisible characters, or of layout such as a bullet. It gets
spaCy's tag for whitespace, ``_SP``.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray
from spacy.attrs import DEP, HEAD, LEMMA, MORPH, NORM, ORTH, POS, SENT_START, TAG
from spacy.symbols import SPACE
from spacy.tokens import Doc
from spacy.vocab import Vocab

from spacy_lfis.text.cleaning import CleanText

GAP_NORM = " "
"""Marks a token as a gap, whatever its text."""
PARSED = [DEP, TAG, POS, MORPH, LEMMA]

_NOT_SPACE = re.compile(r"\S")
_PLAIN = re.compile(r"[!-Za-z]{1,19}")
"""What cleaning leaves alone: short, and with no space, control character or square bracket."""


def with_gaps(
    vocab: Vocab, text: str, extents: Iterable[Sequence[int]], *, blank: bool
) -> tuple[Doc, NDArray]:
    """A Doc with a token for each word and each gap, and the places of the words.

    With ``blank``, the gaps become whitespace.
    """
    words: list[str] = []
    spaces: list[bool] = []
    places = []
    reached = 0
    for start, end in chain(extents, [(len(text), len(text))]):
        if gap := text[reached:start]:
            words.append(_NOT_SPACE.sub(" ", gap) if blank else gap)
            spaces.append(False)
        if start < end:
            places.append(len(words))
            words.append(text[start:end])
            spaces.append(text[end : end + 1] == " ")
            reached = end + spaces[-1]
    return Doc(vocab, words=words, spaces=spaces), np.array(places, np.int64)


def clean_words(doc: Doc) -> tuple[NDArray, list[str]]:
    """The places of the tokens that are words, and their clean texts."""
    strings = doc.vocab.strings
    orths, norms = doc.to_array([ORTH, NORM]).T
    cleaned = {orth: _cleaned(strings[orth]) for orth in set(orths.tolist())}
    texts = [cleaned[orth] for orth in orths.tolist()]
    is_word = np.array(list(map(bool, texts)), bool) & (norms != np.uint64(strings[GAP_NORM]))
    places = np.flatnonzero(is_word)
    return places, [texts[place] for place in places.tolist()]


def _cleaned(text: str) -> str:
    return text if _PLAIN.fullmatch(text) else CleanText(text).text


def given_starts(starts: NDArray, places: NDArray) -> NDArray:
    """The words' share of a Doc's ``SENT_START``. A start in a gap passes to the next word."""
    starts = starts.astype(np.int64)
    so_far = np.cumsum(starts == 1)[places]
    return np.where(np.diff(so_far, prepend=0) > 0, 1, starts[places])


def write_parse(doc: Doc, places: NDArray, heads: NDArray, attributes: NDArray) -> None:
    """Set the words' ``heads``, counted among the words, and their ``PARSED`` columns."""
    if not len(doc):
        return
    strings = doc.vocab.strings
    table: Any = np.empty((len(doc), 1 + len(PARSED)), np.uint64)
    gap = [strings.add("dep"), strings.add("_SP"), SPACE, doc.vocab.morphology.add("")]
    table[:, 1:-1] = np.array(gap, np.uint64)
    table[:, -1] = doc.to_array(ORTH)
    table[places, 1:] = attributes
    targets = _gap_heads(doc.to_array(SENT_START) == 1, places)
    targets[places] = places[heads]
    distances = targets - np.arange(len(doc))
    table[:, 0] = distances.view(np.uint64)
    table[distances == 0, 1] = strings.add("ROOT")
    doc.from_array([HEAD, *PARSED], table)


def _gap_heads(starts: NDArray, places: NDArray) -> NDArray:
    """A gap hangs on the word before it, unless a given sentence starts between them."""
    tokens = np.arange(len(starts))
    starts[0] = True
    sentence = np.cumsum(starts)
    heads = np.maximum.accumulate(np.where(starts, tokens, 0))
    if len(places):
        following = np.searchsorted(places, tokens)
        for neighbour in (following.clip(max=len(places) - 1), (following - 1).clip(min=0)):
            heads = np.where(sentence[places[neighbour]] == sentence, places[neighbour], heads)
    return heads
