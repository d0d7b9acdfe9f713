"""People's treebanks, as Docs in spaCy's labels with the UD tree aside in ``user_data``."""

import random
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import spacy
from spacy.language import Language
from spacy.tokens import Doc
from spacy.vocab import Vocab

from recipes.encoder.config import Treebanks
from recipes.encoder.trees.conversion import convert
from spacy_lfis.corpora import gum
from spacy_lfis.corpora.locations import required_folder
from spacy_lfis.formats.documents import conllu
from spacy_lfis.pipelines import load_model

_PASSAGE_WORDS = 100
_PARENTS_SENTENCES = 4000


def web() -> Iterator[conllu.Sentence]:
    return conllu.read_sentences(_train_file("ewt"))


def genres() -> Iterator[conllu.Sentence]:
    for path in gum.split_files(required_folder("gum"), "train"):
        yield from conllu.read_sentences(path)


def learners() -> Iterator[conllu.Sentence]:
    return conllu.read_sentences(_train_file("eslspok"))


def parents() -> Iterator[conllu.Sentence]:
    """Adults' questions and orders in CHILDES. People checked its trees, but not its tags."""
    sentences = [
        sentence
        for path in sorted(required_folder("treebanks").glob("childes/*.conllu*"))
        for sentence in conllu.read_sentences(path)
        if sentence.comments.get("speaker_role") in ("Mother", "Father", "Investigator")
        and sentence.comments.get("type", "").startswith(("question", "imperative"))
        and len(sentence.rows) > 4
    ]
    yield from random.Random(0).sample(sentences, _PARENTS_SENTENCES)


_SOURCES = {read.__name__: read for read in (web, genres, learners, parents)}


def converted(settings: Treebanks) -> list[Doc]:
    guide, docs = load_model(settings.guide, size="fast"), []
    for name in settings.sources:
        for passage in _passages(_SOURCES[name]()):
            doc = guide(_unparsed(guide.vocab, passage))
            rows = [row for sentence in passage for row in sentence.rows]
            for word, row in zip(doc, rows, strict=True) if name != "parents" else ():
                word.tag_ = row[conllu.XPOS]
            doc.user_data = {
                "ud_labels": [row[conllu.DEPREL] for row in rows],
                "ud_heads": [i + _distance(row) for i, row in enumerate(rows)],
            }
            docs.append(doc)
    convert(docs)
    return list(with_morphology(docs, load_ruler(settings)))


def load_ruler(settings: Treebanks) -> Language:
    return spacy.load(settings.ruler, enable=["attribute_ruler"])


def with_morphology(docs: Iterable[Doc], ruler: Language) -> Iterator[Doc]:
    """Copies whose parts of speech and morphology follow from their tags and trees."""
    for doc in docs:
        copy = Doc(
            ruler.vocab,
            [word.text for word in doc],
            tags=[word.tag_ for word in doc],
            heads=[word.head.i for word in doc],
            deps=[word.dep_ for word in doc],
            user_data=doc.user_data,
        )
        yield ruler(copy)


def _train_file(name: str) -> Path:
    path = required_folder("treebanks") / f"en_{name}-ud-train.conllu"
    return path if path.exists() else path.with_suffix(".conllu.gz")


def _passages(sentences: Iterable[conllu.Sentence]) -> Iterator[list[conllu.Sentence]]:
    passage: list[conllu.Sentence] = []
    for sentence in sentences:
        passage.append(sentence)
        if sum(len(one.rows) for one in passage) >= _PASSAGE_WORDS:
            yield passage
            passage = []
    if passage:
        yield passage


def _unparsed(vocab: Vocab, passage: Sequence[conllu.Sentence]) -> Doc:
    rows = [row for sentence in passage for row in sentence.rows]
    spaces = [space for sentence in passage for space in sentence.spaces]
    starts: list[bool | int | None] = [row[conllu.ID] == "1" for row in rows]
    return Doc(vocab, [row[conllu.FORM] for row in rows], spaces, sent_starts=starts)


def _distance(row: Sequence[str]) -> int:
    return 0 if row[conllu.HEAD] == "0" else int(row[conllu.HEAD]) - int(row[conllu.ID])
