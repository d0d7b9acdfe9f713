"""Tokenises text as if it were tidy, and keeps every token at its place in the text as given."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from spacy.attrs import HEAD, IDX, LENGTH, NORM, SENT_START, SPACY
from spacy.language import Language
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc
from spacy.util import compile_infix_regex, compile_prefix_regex, compile_suffix_regex
from spacy.vocab import Vocab

from spacy_lfis.text.abbreviations import is_abbreviation
from spacy_lfis.text.cleaning import CleanText
from spacy_lfis.text.gaps import GAP_NORM, PARSED, with_gaps, write_parse
from spacy_lfis.text.layout import find_passages

# What spaCy leaves joined: contractions that it does not list, such as "DON'T" and "Ann'll", a dash
# at a word's edge or beside a quote mark, and punctuation typed with no space after it.
_CLITIC = r"(?<=[A-Za-z])(?i:n't|'(?:ll|ve|re|m|d|em|im))"
_PREFIXES = [r'--(?=[A-Za-z"])']
_SUFFIXES = [_CLITIC, r"(?<=[A-Za-z.,!?])--"]
_INFIXES = [
    _CLITIC + r"(?![\w']|-\w)",
    r'[,.!?](?="--|"—)',
    r'"(?=--|—)',
    r'(?<=")(?:--|—)',
    r'(?:--|—)(?=")',
    r'(?:(?<=--)|(?<=—))"',
    r"(?<=[a-z]{2})(?:[?!]+|;)(?=[A-Za-z])",
    r"(?<=[a-z]{2})\((?=[A-Za-z]{3})",
]
_WHOLE = ("id", "wed", "Wed")
"""Words that spaCy takes for contractions without their apostrophe."""
_STOP_IN_SENTENCE = re.compile(r"(?<![\w.'])[A-Za-z]{1,6}\.(?= ?([a-z\d,;:(\[]))")


def _any_of(affixes: Iterable[str]) -> str:
    """Only "n't" starts between two letters, so the hundreds of rules need not be tried there."""
    return rf"(?!(?<=[A-Za-z])[A-Za-z](?!'))(?:{'|'.join(filter(str.strip, affixes))})"


class Tokenized(NamedTuple):
    doc: Doc
    cuts: list[int]
    """The offsets where its pieces start. A long passage is several pieces."""
    clinging: NDArray
    """The offsets of the words that have no space after them in the clean text."""


class LayoutTokenizer:
    """spaCy's tokenizer, blind to line wraps and invisible characters.

    Paragraphs, headings and list items each start a sentence. ``inner`` is spaCy's own.
    """

    def __init__(self, inner: Tokenizer) -> None:
        self.inner = inner

    @classmethod
    def around_default(cls, nlp: Language) -> Self:
        defaults: Any = nlp.Defaults
        inner = Tokenizer(
            nlp.vocab,
            {x: parts for x, parts in defaults.tokenizer_exceptions.items() if x not in _WHOLE},
            compile_prefix_regex([*defaults.prefixes, *_PREFIXES]).search,
            compile_suffix_regex([_any_of([*defaults.suffixes, *_SUFFIXES])]).search,
            compile_infix_regex([_any_of([*defaults.infixes, *_INFIXES])]).finditer,
            url_match=defaults.url_match,
        )
        return cls(inner)

    def __call__(self, text: str) -> Doc:
        return tokenize(text, [(0, len(text))], self.inner, self.inner.vocab).doc

    def pipe(self, texts: Iterable[str], **_: Any) -> Iterator[Doc]:
        return map(self, texts)

    def __getattr__(self, name: str) -> Any:
        """``add_special_case``, ``explain`` and the rest are the inner tokenizer's."""
        if name == "inner" or name.startswith("__"):
            raise AttributeError(name)
        return getattr(self.inner, name)

    def __setattr__(self, name: str, value: Any) -> None:
        """And so are its settings, such as ``infix_finditer``."""
        if name == "inner":
            super().__setattr__(name, value)
        else:
            setattr(self.inner, name, value)

    def from_bytes(self, data: bytes, **options: Any) -> Self:
        self.inner.from_bytes(data, **options)
        return self

    def from_disk(self, path: str | Path, **options: Any) -> Self:
        self.inner.from_disk(path, **options)
        return self


def tokenize(
    text: str,
    stretches: Sequence[tuple[int, int]],
    tokenizer: Callable[[str], Doc],
    vocab: Vocab,
    *,
    blank_gaps: bool = False,
) -> Tokenized:
    """The words in these stretches of the text. No sentence crosses a stretch or a passage.

    With ``blank_gaps``, whatever lies between words, speakers' labels too, becomes whitespace.
    """
    arrays, passage_starts, piece_starts = [], [], []
    size, is_parsed = 0, False
    for start, end in (passage for part in stretches for passage in find_passages(text, *part)):
        clean = CleanText(text[start:end])
        for offset, piece in clean.pieces():
            tokens = tokenizer(piece)
            is_parsed = tokens.has_annotation("DEP")  # Stanza and UDPipe parse as they tokenise.
            rows = tokens.to_array([IDX, LENGTH, SPACY, NORM, HEAD, *PARSED]).view(np.int64)
            if not is_parsed and isinstance(tokenizer, Tokenizer):
                rows = _with_abbreviations(rows, piece, vocab)
            starts, ends = clean.original(offset + rows[:, 0], offset + rows[:, :2].sum(axis=1))
            rows[:, 0], rows[:, 1] = start + starts, start + ends
            rows[-1, 2] = True
            arrays.append(rows)
            piece_starts.append(int(rows[0, 0]))
            passage_starts += [size] * (offset == 0)
            size += len(rows)
    rows = np.concatenate(arrays or [np.zeros((0, 5 + len(PARSED)), np.int64)])
    arrays.clear()
    extents = zip(map(int, rows[:, 0]), map(int, rows[:, 1]), strict=True)
    doc, places = with_gaps(vocab, text, extents, blank=blank_gaps)
    if len(doc):
        table: Any = np.zeros((len(doc), 2), np.uint64)
        table[:, 0] = vocab.strings.add(GAP_NORM)
        table[places, 0] = rows[:, 3].view(np.uint64)
        table[[0, *places[passage_starts[1:]]], 1] = 1
        doc.from_array([NORM, SENT_START], table)
    if is_parsed:
        write_parse(doc, places, np.arange(size) + rows[:, 4], rows[:, 5:].view(np.uint64))
    return Tokenized(doc, piece_starts, rows[rows[:, 2] == 0, 0])


def _with_abbreviations(rows: NDArray, piece: str, vocab: Vocab) -> NDArray:
    """Give back the full stop that spaCy cuts off *Dept.* or *et al.*, where no sentence ends."""
    stops = []
    for found in _STOP_IN_SENTENCE.finditer(piece):
        n = int(np.searchsorted(rows[:, 0], found.start()))
        is_cut = rows[n : n + 2, 1].tolist() == [len(found[0]) - 1, 1]
        if is_cut and rows[n, 0] == found.start() and is_abbreviation(found[0], found[1]):
            norm = np.uint64(vocab.strings.add(found[0].lower())).view(np.int64)
            rows[n, 1:4] = len(found[0]), rows[n + 1, 2], norm
            stops.append(n + 1)
    return np.delete(rows, stops, axis=0)
