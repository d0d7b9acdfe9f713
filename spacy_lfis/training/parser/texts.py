"""The text that the parser learns from, as tokenised passages with whatever people labelled."""

import csv
import random
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path

import spacy
from spacy.language import Language
from spacy.tokens import Doc
from spacy.vocab import Vocab

from spacy_lfis.corpora import chains, gum, semcor
from spacy_lfis.corpora.locations import required_folder
from spacy_lfis.formats.documents import conllu
from spacy_lfis.lexicon.wordnet import open_wordnet

# A passage this long fits one of the teacher's windows, so that no word is encoded twice.
PASSAGE_WORDS = 100
_DATELINE = re.compile(r" ((?:[A-Z][a-z]+day, )?[A-Z][a-z]+ \d\d?, \d{4}) ")
_OVERLAP_WORDS = 10

Words = Sequence[str]


def web() -> Iterator[Doc]:
    for document in conllu.read_documents(_treebank("ewt")):
        yield from _treebank_passages(document.sentences)


def genres() -> Iterator[Doc]:
    for path in gum.split_files(required_folder("gum"), "train"):
        yield from _treebank_passages(conllu.read_sentences(path))


def learners() -> Iterator[Doc]:
    yield from _treebank_passages(conllu.read_sentences(_treebank("eslspok")))


def parents() -> Iterator[Doc]:
    """Adults' questions and orders in CHILDES. People checked its trees, but not its tags."""
    sentences = [
        sentence
        for path in sorted(required_folder("treebanks").glob("childes/*.conllu*"))
        for sentence in conllu.read_sentences(path)
        if sentence.comments.get("speaker_role") in ("Mother", "Father", "Investigator")
        and sentence.comments.get("type", "").startswith(("question", "imperative"))
        and len(sentence.rows) > 4
    ]
    yield from _treebank_passages(random.Random(0).sample(sentences, 4000), tagged=False)


def news() -> Iterator[Doc]:
    """TNE's Wikinews stories. A headline opens each."""
    stories = list(chains.read_tne(required_folder("tne")))
    random.Random(0).shuffle(stories)
    for story in unquoted(stories):
        parts = _DATELINE.split(story.text, maxsplit=1)
        if len(parts) < 3 or len(parts[0]) > 150:
            continue
        body = [[word.text for word in sent] for sent in _english()(parts[2]).sents]
        for i, sentences in enumerate(passages([_words(parts[0]), *body])):
            doc = doc_of(sentences)
            # Only the headline's end is certain: the teacher finds the other sentences.
            for word in doc[len(sentences[0]) + 1 if i == 0 else 1 :]:
                word.is_sent_start = None
            yield doc


def fiction() -> Iterator[Doc]:
    for excerpt in chains.read_litbank(required_folder("litbank")):
        yield from map(doc_of, passages(excerpt.sentences))


def prose() -> Iterator[Doc]:
    for path in semcor.split_files(required_folder("semcor"), "train"):
        sentences = [_words(sentence.text) for sentence in semcor.read_document(path)]
        yield from map(doc_of, passages(sentences))


def examples() -> Iterator[Doc]:
    """WordNet's examples of verbs: short, and with every verb that can also be a noun."""
    texts = [text for synset in open_wordnet().all_synsets("v") for text in synset.examples()]
    random.Random(0).shuffle(texts)
    sentences = (
        _words(text[0].upper() + text[1:] + ("" if text[-1] in ".?!" else "."))
        for text in map(str.strip, texts)
        if text.count(" ") > 1
    )
    yield from map(doc_of, passages(sentences))


SOURCES = (web, genres, parents, learners, examples, news, fiction, prose)


def unquoted(stories: Iterable[chains.Story]) -> Iterator[chains.Story]:
    """Those that share no run of words with a dev or test set."""
    held_out = {run for words in _held_out_news() for run in _runs(words)}
    return (story for story in stories if held_out.isdisjoint(_runs(_words(story.text))))


def _treebank(name: str) -> Path:
    path = required_folder("treebanks") / f"en_{name}-ud-train.conllu"
    return path if path.exists() else path.with_suffix(".conllu.gz")


@cache
def _english() -> Language:
    nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer")
    return nlp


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


def passages(sentences: Iterable[Sequence], size: int = PASSAGE_WORDS) -> Iterator[list[Sequence]]:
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
    # The teacher reads the spaces, and it expects none before a clitic or a comma.
    spaces = [not _clings(left, right) for left, right in zip(words, [*words[1:], ""], strict=True)]
    return Doc(_english().vocab if vocab is None else vocab, words, spaces, sent_starts=starts)


def _clings(left: str, right: str) -> bool:
    clitic = re.fullmatch(r"[.,;:!?)\]%”-]|n['’]t|['’](s|d|ll|m|re|ve)", right, re.IGNORECASE)
    return bool(clitic) or left in ("(", "[", "$", "“", "-")


def _treebank_passages(sentences: Iterable[conllu.Sentence], tagged: bool = True) -> Iterator[Doc]:
    """Tags stand on the words, and the UD tree aside, in ``user_data``."""
    pairs = (list(zip(sentence.rows, sentence.spaces, strict=True)) for sentence in sentences)
    for passage in passages(pairs):
        rows = [row for sentence in passage for row, _ in sentence]
        doc = Doc(
            _english().vocab,
            [row[conllu.FORM] for row in rows],
            [space for sentence in passage for _, space in sentence],
            sent_starts=[row[conllu.ID] == "1" for row in rows],
            tags=[row[conllu.XPOS] for row in rows] if tagged else None,
        )
        doc.user_data["ud_labels"] = [row[conllu.DEPREL] for row in rows]
        doc.user_data["ud_heads"] = [
            i if row[conllu.HEAD] == "0" else i + int(row[conllu.HEAD]) - int(row[conllu.ID])
            for i, row in enumerate(rows)
        ]
        yield doc
