"""Runs a pipeline over untidy texts, however long, and gives one Doc for each.

spaCy's own parsers are misled by untidy text, and their memory grows with what they are given, so
they see clean pieces. Every other component, ``lfis_parser`` too, sees the whole Doc.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray
from spacy.attrs import HEAD, IDX, NORM, SENT_START, SPACY
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training.batchers import minibatch_by_words

from spacy_lfis.syntax.parser_name import pipeline_name, set_parser_name
from spacy_lfis.text.gaps import PARSED, clean_words, given_starts, write_parse
from spacy_lfis.text.tokenizer import LayoutTokenizer, Tokenized, tokenize
from spacy_lfis.text.turns import Turn, set_turns, spoken_text

_EMBEDDERS = frozenset(["tok2vec", "transformer", "curated_transformer"])
_PARSING = _EMBEDDERS.union(
    "tagger morphologizer parser beam_parser attribute_ruler lemmatizer "
    "trainable_lemmatizer".split()
)
_BATCH_WORDS = 1000  # A small batch stays in the processor's cache.


def parse_texts(
    nlp: Language, names: Sequence[str], texts: Sequence[str], turns: Sequence[Sequence[Turn]]
) -> list[Doc]:
    """Tokenise the texts, and run the named components in order."""
    tokenizer = nlp.tokenizer.inner if isinstance(nlp.tokenizer, LayoutTokenizer) else nlp.tokenizer
    tokenized = []
    for text, its_turns in zip(texts, turns, strict=True):
        stretches = [(turn.start, turn.end) for turn in its_turns]
        spoken = spoken_text(text, its_turns)
        tokenized.append(tokenize(spoken, stretches, tokenizer, nlp.vocab, blank_gaps=True))
        set_turns(tokenized[-1].doc, its_turns)
    docs = [one.doc for one in tokenized]
    factories = nlp.pipe_factories
    embedders = [name for name in names if factories[name] in _EMBEDDERS]
    for on_pieces, group in groupby(names, lambda name: factories[name] in _PARSING):
        stage = set(group)
        # What an embedder leaves on the pieces is not on the Doc, so each stage runs its own.
        stage |= {name for name in embedders if stage & _listeners(nlp, name)}
        others = [name for name in nlp.pipe_names if name not in stage]
        if on_pieces:
            current = [one._replace(doc=doc) for one, doc in zip(tokenized, docs, strict=True)]
            _run_on_pieces(nlp, others, current)
        else:
            docs = list(nlp.pipe(docs, disable=others))
    return docs


def _listeners(nlp: Language, embedder: str) -> set[str]:
    return set(getattr(nlp.get_pipe(embedder), "listening_components", ()))


def _run_on_pieces(nlp: Language, skip: list[str], texts: list[Tokenized]) -> None:
    worded = [(text, *clean_words(text.doc)) for text in texts]
    pieces = (piece for arguments in worded for piece in _pieces(*arguments))
    batches = minibatch_by_words(pieces, _BATCH_WORDS)
    done = (
        doc for batch in batches for doc in nlp.pipe(batch, disable=skip, batch_size=len(batch))
    )
    for (doc, _, _), places, _ in worded:
        rows = np.zeros((len(places), 1 + len(PARSED)), np.uint64)
        reached = 0
        while reached < len(places):
            piece = next(done)
            rows[reached : reached + len(piece)] = piece.to_array([HEAD, *PARSED])
            reached += len(piece)
        set_parser_name(doc, pipeline_name(nlp))
        if rows[:, 1].all():
            heads = np.arange(len(places)) + rows[:, 0].view(np.int64)
            write_parse(doc, places, heads, rows[:, 1:])
        else:
            table: Any = doc.to_array(PARSED[1:])
            table[places] = rows[:, 2:]
            doc.from_array(PARSED[1:], table)


def _pieces(text: Tokenized, places: NDArray, words: list[str]) -> Iterator[Doc]:
    doc, cuts, clinging = text
    offsets, spaces = doc.to_array([IDX, SPACY])[places].T.astype(np.int64)
    before_gap = np.diff(places, append=0) > 1
    spaces = spaces | (before_gap & ~np.isin(offsets, clinging))
    attributes = [NORM, *PARSED[1:], SENT_START]
    table = doc.to_array(attributes)[places]
    table[:, -1] = given_starts(doc.to_array(SENT_START), places).view(np.uint64)
    heads = doc.to_array(HEAD).view(np.int64)[places] + places
    tree = np.column_stack(
        [
            (np.searchsorted(places, heads) - np.arange(len(places))).view(np.uint64),
            doc.to_array(PARSED[0])[places],
        ]
    )
    if tree[:, 1].any():
        attributes, table = [*attributes[:-1], HEAD, PARSED[0]], np.hstack([table[:, :-1], tree])
    for start, end in pairwise(sorted({0, *np.searchsorted(offsets, cuts).tolist(), len(words)})):
        piece = Doc(doc.vocab, words[start:end], [*map(bool, spaces[start : end - 1]), False])
        yield piece.from_array(attributes, table[start:end])
