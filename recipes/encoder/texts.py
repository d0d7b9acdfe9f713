"""Training text: what may be used, and Docs from words that a corpus has already split."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

import spacy
from spacy.language import Language
from spacy.tokens import Doc
from spacy.vocab import Vocab

from recipes import chains
from spacy_lfis.corpora import gum
from spacy_lfis.corpora.locations import required_folder
from spacy_lfis.formats.documents import conllu

_OVERLAP_WORDS = 10

Words = Sequence[str]


def unquoted(stories: Iterable[chains.Story]) -> Iterator[chains.Story]:
    """Those that share no run of words with a dev or test set."""
    held_out = {run for words in _held_out_news() for run in _runs(words)}
    return (story for story in stories if held_out.isdisjoint(_runs(_words(story.text))))


@cache
def _english() -> Language:
    return spacy.blank("en")


def _words(text: str) -> list[str]:
    return [word.text for word in _english().make_doc(text) if not word.is_space]


def _held_out_news() -> Iterator[Words]:
    for path in required_folder("qasrl").glob("*.full.csv"):
        with path.open(encoding="utf-8", newline="") as file:
            yield from (row["tokens"].split() for row in csv.DictReader(file))
    for split in ("dev", "eval"):
        for path in gum.split_files(required_folder("gum"), split):
            for sentence in conllu.read_sentences(path):
                yield [row[conllu.FORM] for row in sentence.rows]


def _runs(words: Words) -> Iterator[tuple[str, ...]]:
    return (tuple(words[i : i + _OVERLAP_WORDS]) for i in range(len(words) - _OVERLAP_WORDS + 1))


def passages(sentences: Iterable[Sequence], size: int) -> Iterator[list[Sequence]]:
    """Runs of whole sentences, with at most ``size`` words unless one sentence has more."""
    passage: list[Sequence] = []
    for sentence in filter(None, sentences):
        if passage and sum(map(len, passage)) + len(sentence) > size:
            yield passage
            passage = []
        passage.append(sentence)
    if passage:
        yield passage


def doc_of(sentences: Sequence[Words], vocab: Vocab | None = None) -> Doc:
    words = [word for sentence in sentences for word in sentence if word.strip()]
    starts: list[bool | int | None] = [
        i == 0 for sentence in sentences for i, _ in enumerate(filter(str.strip, sentence))
    ]
    spaces = [not _clings(left, right) for left, right in zip(words, [*words[1:], ""], strict=True)]
    return Doc(_english().vocab if vocab is None else vocab, words, spaces, sent_starts=starts)


def _clings(left: str, right: str) -> bool:
    clitic = re.fullmatch(r"[.,;:!?)\]%”-]|n['’]t|['’](s|d|ll|m|re|ve)", right, re.IGNORECASE)
    return bool(clitic) or left in ("(", "[", "$", "“", "-")
