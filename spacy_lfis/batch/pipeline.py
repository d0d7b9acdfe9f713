"""The pipeline that a run annotates with."""

import gc
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from spacy_lfis.batch.outputs import Annotated
from spacy_lfis.batch.settings import NO_PARSER, Settings, SetupError
from spacy_lfis.errors import LfisValueError
from spacy_lfis.formats.documents.parsed import stored_doc
from spacy_lfis.formats.reading.records import Record
from spacy_lfis.text.parsing import parse_texts
from spacy_lfis.text.turns import Turn, find_turns

_COMPONENTS = ("logical_form", "information_status")
_PARSER_BATCH_CHARS = 5_000

Numbered = tuple[int, Record]


@lru_cache(maxsize=1)
def load_pipeline(settings: Settings) -> "Pipeline":
    """Loaded once per process."""
    try:
        pipeline = Pipeline(_load(settings), settings.speakers)
        if settings.model != NO_PARSER:
            pipeline.warm_up()
    except (ValueError, ImportError, LookupError, OSError) as error:
        raise SetupError(str(error)) from error
    gc.freeze()  # Else the collector walks the whole model again and again.
    return pipeline


def _load(settings: Settings) -> Language:
    wanted: dict[str, dict[str, Any]] = {
        "logical_form": {"senses": True} if settings.senses else {},
        "information_status": {"spans_key": "information_status"},
    }
    if settings.scheme:
        wanted["information_status"]["scheme"] = settings.scheme
    try:
        nlp = spacy.load(settings.model, exclude=["ner", "senter"])
    except OSError as error:
        raise SetupError(
            f"cannot load the model {settings.model!r}: give --model an installed pipeline or its "
            "folder. `python -m spacy download en_core_web_sm` installs the default."
        ) from error
    # A saved pipeline keeps its own components, weights and all, under the command's settings.
    own = {nlp.get_pipe_meta(name).factory: name for name in nlp.pipe_names}
    overrides = {
        f"components.{own[factory]}.{key}": value
        for factory in own.keys() & wanted.keys()
        for key, value in wanted[factory].items()
        if nlp.get_pipe_config(own[factory]).get(key) != value
    }
    if overrides:
        nlp = spacy.load(settings.model, exclude=["ner", "senter"], config=overrides)
    for factory in _COMPONENTS:
        if factory not in own:
            nlp.add_pipe(factory, config=wanted[factory])
    return nlp


class Pipeline:
    """A model in two stages: the parser sees pieces, and the components see whole documents."""

    def __init__(self, nlp: Language, speakers: bool) -> None:
        self._nlp = nlp
        self._speakers = speakers
        self._strings_at_start = len(nlp.vocab.strings)
        self._ours = [n for n in nlp.pipe_names if nlp.get_pipe_meta(n).factory in _COMPONENTS]
        self._theirs = [name for name in nlp.pipe_names if name not in self._ours]

    @property
    def new_strings(self) -> int:
        return len(self._nlp.vocab.strings) - self._strings_at_start

    def warm_up(self) -> None:
        """Load what the components load on first use, and fail now if that cannot be done."""
        self.annotate([(0, Record("", "A fox dug a den. It slept.", ""))])

    def annotate(self, records: Sequence[Numbered]) -> list[Annotated]:
        vocab = self._nlp.vocab
        stored = [stored_doc(record, vocab) for _, record in records]
        raw = [record for (_, record), doc in zip(records, stored, strict=True) if doc is None]
        turns = [record.turns or self._typed_turns(record.text) for record in raw]
        parsed = iter(parse_texts([record.text for record in raw], turns, self._parse, vocab))
        docs = [next(parsed) if doc is None else self._with_parse(doc) for doc in stored]
        docs = list(self._nlp.pipe(docs, disable=self._theirs, batch_size=max(len(docs), 1)))
        annotated = []
        for (number, record), doc in zip(records, docs, strict=True):
            if record.conllu is not None:
                record = replace(record, text=doc.text)
            annotated.append(Annotated(number, record, doc))
        return annotated

    def _typed_turns(self, text: str) -> Sequence[Turn]:
        return find_turns(text) if self._speakers else [Turn(None, 0, len(text))]

    def _parse(self, texts: Iterable[str]) -> Iterator[Doc]:
        # Batches are sized in characters: small ones stay in the processor's cache.
        for batch in _by_size(texts, _PARSER_BATCH_CHARS):
            yield from self._nlp.pipe(batch, disable=self._ours, batch_size=len(batch))

    def _with_parse(self, doc: Doc) -> Doc:
        """A stored Doc with no parse keeps its tokens, and gets one."""
        if doc.has_annotation("DEP"):
            return doc
        if not self._theirs:
            raise LfisValueError("it has no parse; name a pipeline with --model to parse it")
        return self._nlp(doc, disable=self._ours)


def _by_size(texts: Iterable[str], chars: int) -> Iterator[list[str]]:
    batch, size = [], 0
    for text in texts:
        batch.append(text)
        size += len(text)
        if size >= chars:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
