"""A Doc's words as plain lists, and a Doc at the text's own offsets from such lists."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import pairwise
from typing import Any

import numpy as np
import spacy
from numpy.typing import NDArray
from spacy.attrs import DEP, HEAD, IDX, IS_SPACE, LEMMA, LENGTH, MORPH, POS, SENT_START, TAG
from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.vocab import Vocab

from spacy_lfis.doc.marks import Extent
from spacy_lfis.errors import LfisValueError
from spacy_lfis.text.cleaning import CleanText
from spacy_lfis.text.gaps import PARSED, with_gaps, write_parse

_NAMED = {"deps": DEP, "tags": TAG, "pos": POS, "lemmas": LEMMA, "morphs": MORPH}


@cache
def english() -> Language:
    return spacy.blank("en")


def parse_columns(doc: Doc) -> dict[str, list[Any]]:
    """Of the tokens that are not whitespace. ``heads`` are positions in these lists."""
    table = doc.to_array([IS_SPACE, IDX, LENGTH, HEAD, *_NAMED.values()]).reshape(-1, 9)
    is_space, starts, lengths, steps = table[:, :4].astype("int64").T.tolist()
    kept = {i: n for n, i in enumerate(i for i, space in enumerate(is_space) if not space)}
    heads = []
    for i, n in kept.items():
        head = i + steps[i]
        while is_space[head] and steps[head]:
            head += steps[head]
        heads.append(kept.get(head, n))
    columns = {"starts": [starts[i] for i in kept], "ends": [starts[i] + lengths[i] for i in kept]}
    columns["heads"] = heads
    strings = doc.vocab.strings
    for name, keys in zip(_NAMED, table[list(kept), 4:].T.tolist(), strict=True):
        texts = {key: strings[key] for key in set(keys)}
        columns[name] = list(map(texts.__getitem__, keys))
    return columns


def parsed_doc(vocab: Vocab, text: str, columns: Mapping[str, Sequence[Any]]) -> Doc:
    """The reverse of ``parse_columns``."""
    doc, places = _tokens(vocab, text, list(zip(columns["starts"], columns["ends"], strict=True)))
    lists: dict[str, Any] = {name: columns[name] for name in _NAMED}
    words = Doc(vocab, ["_"] * len(places), **lists)  # spaCy checks and encodes the values.
    write_parse(doc, places, np.array(columns["heads"], np.int64), words.to_array(PARSED))
    return doc


def unparsed_doc(
    vocab: Vocab, text: str, words: Sequence[Extent], sentence_starts: Iterable[int]
) -> Doc:
    doc, places = _tokens(vocab, text, words)
    starts: Any = np.full(len(doc), -1, np.int64)
    starts[:1] = 1
    for start in sentence_starts:
        if 0 < (first := bisect_left(words, (start, start))) < len(words):
            starts[places[first]] = 1
    return doc.from_array([SENT_START], starts.view(np.uint64))


def _tokens(vocab: Vocab, text: str, extents: Sequence[Extent]) -> tuple[Doc, NDArray]:
    """What lies between the words, such as a speaker's label, becomes whitespace."""
    reached = 0
    for start, end in extents:
        if not reached <= start < end <= len(text):
            raise LfisValueError(f"the word at {start} to {end} does not fit the text")
        reached = end + (text[end : end + 1] == " ")
    return with_gaps(vocab, text, extents, blank=True)


def find_words(text: str, sentences: Iterable[Extent]) -> list[Extent]:
    """For a file that has no tokens."""
    words: list[Extent] = []
    for start, end in sentences:
        clean = CleanText(text[start:end])
        table = english().make_doc(clean.text).to_array([IDX, LENGTH]).astype("int64")
        firsts, lengths = table.reshape(-1, 2).T
        starts, ends = clean.original(firsts, firsts + lengths)
        words += zip((starts + start).tolist(), (ends + start).tolist(), strict=True)
    return words


def cut_at(words: Iterable[Extent], mentions: Iterable[Extent]) -> list[Extent]:
    """So that no mention starts or ends inside a word."""
    cuts = sorted({edge for extent in mentions for edge in extent})
    return [
        piece
        for start, end in words
        for piece in pairwise(
            [start, *cuts[bisect_right(cuts, start) : bisect_left(cuts, end)], end]
        )
    ]


def span_at(doc: Doc, extent: Extent, label: str = "") -> Span:
    span = doc.char_span(*extent, label=label) if 0 <= extent[0] < extent[1] else None
    if span is None:
        raise LfisValueError(f"characters {extent[0]} to {extent[1]} are not whole words")
    return span
