"""A Doc's words as plain lists, and a Doc at the text's own offsets from such lists."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import pairwise
from typing import Any

import spacy
from spacy.attrs import DEP, HEAD, IDX, IS_SPACE, LEMMA, LENGTH, MORPH, POS, TAG
from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.vocab import Vocab

from spacy_lfis.data.marks import Extent
from spacy_lfis.errors import LfisValueError
from spacy_lfis.text.cleaning import CleanText

_NAMED = {"deps": DEP, "tags": TAG, "pos": POS, "lemmas": LEMMA, "morphs": MORPH}
_OF_WHITESPACE = {"deps": "dep", "tags": "_SP", "pos": "SPACE", "lemmas": "", "morphs": ""}
_NOT_SPACE = re.compile(r"\S")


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
        columns[name] = [strings[key] for key in keys]
    return columns


def parsed_doc(vocab: Vocab, text: str, columns: Mapping[str, Sequence[Any]]) -> Doc:
    """The reverse of ``parse_columns``."""
    extents = list(zip(columns["starts"], columns["ends"], strict=True))
    words, spaces, places = _tokens(text, extents)
    # Whitespace hangs on the word before it, so it never opens a sentence but the first.
    heads = [max(i - 1, 0) for i in range(len(words))]
    heads[:1] = places[:1] or heads[:1]
    lists: dict[str, Any] = {name: [blank] * len(words) for name, blank in _OF_WHITESPACE.items()}
    for place, head in zip(places, columns["heads"], strict=True):
        heads[place] = places[head]
    for name, values in lists.items():
        for place, value in zip(places, columns[name], strict=True):
            values[place] = value
    return Doc(vocab, words, spaces, heads=heads, **lists)


def unparsed_doc(
    vocab: Vocab, text: str, words: Sequence[Extent], sentence_starts: Iterable[int]
) -> Doc:
    tokens, spaces, places = _tokens(text, words)
    starts: list[Any] = [not i for i in range(len(tokens))]
    for start in sentence_starts:
        if 0 < (first := bisect_left(words, (start, start))) < len(words):
            starts[places[first]] = True
    return Doc(vocab, tokens, spaces, sent_starts=starts)


def _tokens(text: str, extents: Sequence[Extent]) -> tuple[list[str], list[bool], list[int]]:
    """What lies between the words, such as a speaker's label, becomes whitespace."""
    words, spaces, places, reached = [], [], [], 0
    for start, end in extents:
        if not reached <= start < end <= len(text):
            raise LfisValueError(f"the word at {start} to {end} does not fit the text")
        if start > reached:
            words.append(_NOT_SPACE.sub(" ", text[reached:start]))
            spaces.append(False)
        places.append(len(words))
        words.append(text[start:end])
        spaces.append(text[end : end + 1] == " ")
        reached = end + spaces[-1]
    if reached < len(text):
        words.append(_NOT_SPACE.sub(" ", text[reached:]))
        spaces.append(False)
    return words, spaces, places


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
