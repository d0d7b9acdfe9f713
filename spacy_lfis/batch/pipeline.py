"""The pipeline that a run annotates with."""

import ctypes
import gc
import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from spacy_lfis.batch.batches import Numbered
from spacy_lfis.batch.fingerprint import Fingerprint, fingerprint
from spacy_lfis.batch.settings import DEFAULT_MODEL, Settings, SetupError
from spacy_lfis.doc.labels import SPANS_KEY
from spacy_lfis.errors import LfisError, LfisValueError
from spacy_lfis.formats.mentions.keeping import opened, restore
from spacy_lfis.formats.reading.problems import LineError
from spacy_lfis.formats.reading.records import MAX_NESTING, Failure, Record
from spacy_lfis.formats.writing import Annotated
from spacy_lfis.pipelines import COMPONENTS, load_model
from spacy_lfis.sizes import DEFAULT_SIZE
from spacy_lfis.text.parsing import parse_texts
from spacy_lfis.text.turns import Turn

_NO_PARSER = "blank:en"
"""Enough for inputs that all come parsed."""
_LONG_BATCH_TOKENS = 30_000


@lru_cache(maxsize=1)
def load_pipeline(settings: Settings, expected: Fingerprint | None = None) -> "Pipeline":
    """Loaded once. A Dask worker outlives a run, so a model is also known by its fingerprint."""
    gc.unfreeze()
    # Only someone who names a model, a scheme or a size wants new labels beside their corrections.
    is_named = bool(settings.scheme or settings.size)
    relabel = is_named or settings.model not in (DEFAULT_MODEL, _NO_PARSER)
    try:
        pipeline = Pipeline(load_language(settings), relabel)
        if settings.model != _NO_PARSER:
            pipeline("A fox dug a den. It slept.")  # Whatever loads on first use must fail now.
    except (ValueError, ImportError, LookupError, OSError) as error:
        raise SetupError(str(error)) from error
    if expected and fingerprint(settings.model) != expected:
        raise SetupError(f"spacy_lfis or --model {settings.model} has changed since the run began")
    gc.freeze()  # Else the collector walks the whole model again and again.
    return pipeline


def load_language(settings: Settings) -> Language:
    """The model that the settings name, with both of our components."""
    wanted: dict[str, dict[str, Any]] = {
        "logical_form": {"senses": True} if settings.senses else {},
        "information_status": {"spans_key": "information_status"},
    }
    if settings.scheme:
        wanted["information_status"]["scheme"] = settings.scheme
    size = settings.size or DEFAULT_SIZE
    try:
        nlp = load_model(settings.model, ["ner", "senter"], size)
    except OSError as error:
        raise SetupError(
            f"cannot load the model {settings.model!r}: give --model a pipeline's folder, install "
            "it with `python -m spacy download`, or leave it out to use the bundled parser."
        ) from error
    # A saved pipeline keeps its own components, weights and all, under the command's settings.
    own = {nlp.get_pipe_meta(name).factory: name for name in nlp.pipe_names}
    if "information_status" not in own:
        wanted["information_status"]["size"] = size
    elif settings.size:
        raise SetupError(f"{settings.model} has its own weights: leave out --size, or --model.")
    overrides = {
        f"components.{own[factory]}.{key}": value
        for factory in own.keys() & wanted.keys()
        for key, value in wanted[factory].items()
        if nlp.get_pipe_config(own[factory]).get(key) != value
    }
    if overrides:
        nlp = spacy.load(settings.model, exclude=["ner", "senter"], config=overrides)
    # information_status needs the most memory, so it runs before the forms take up any.
    for factory in reversed(COMPONENTS):
        if factory not in own:
            nlp.add_pipe(factory, config=wanted[factory])
    return nlp


def _return_freed_memory(docs: Sequence[Doc]) -> None:
    """glibc keeps what one stage's arrays took, and the next stage's objects cannot use it."""
    if sum(map(len, docs)) <= _LONG_BATCH_TOKENS:
        return
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


class Pipeline:
    """A model in two stages: what parses, which a stored Doc skips, and then our two components."""

    def __init__(self, nlp: Language, relabel: bool = False) -> None:
        self._nlp, self._relabel = nlp, relabel
        self._strings_at_start = len(nlp.vocab.strings)
        self._ours = [n for n in nlp.pipe_names if nlp.get_pipe_meta(n).factory in COMPONENTS]
        self._theirs = [name for name in nlp.pipe_names if name not in self._ours]

    @property
    def new_strings(self) -> int:
        return len(self._nlp.vocab.strings) - self._strings_at_start

    def __call__(self, text: str) -> Doc:
        """A text that comes from no file, such as a question, annotated."""
        return self.annotate([(0, Record("", text, ""))])[0].doc

    def annotate(self, records: Sequence[Numbered]) -> list[Annotated]:
        """All the records, or an error if one of them fails."""
        vocab = self._nlp.vocab
        brought = [opened(record, vocab) for _, record in records]
        stored = [doc for doc, _ in brought]
        raw = [record for (_, record), doc in zip(records, stored, strict=True) if doc is None]
        turns = [record.turns or [Turn(None, 0, len(record.text))] for record in raw]
        parsed = iter(parse_texts(self._nlp, self._theirs, [record.text for record in raw], turns))
        docs = [next(parsed) if doc is None else self._with_parse(doc) for doc in stored]
        for doc in docs:
            # The parser's vectors can then be freed once read.
            doc.tensor = doc.tensor[:0].copy()
        kept = (r.reuse and found for (_, r), (_, found) in zip(records, brought, strict=True))
        fresh = [doc for doc, is_kept in zip(docs, kept, strict=True) if not is_kept]
        _return_freed_memory(docs)
        for name in self._ours:
            others = [other for other in self._nlp.pipe_names if other != name]
            list(self._nlp.pipe(fresh, disable=others, batch_size=max(len(fresh), 1)))
            _return_freed_memory(docs)
        annotated = []
        for (number, record), doc, (_, corrections) in zip(records, docs, brought, strict=True):
            if corrections:
                restore(doc, record, corrections, self._relabel)
            _check_nesting(doc)
            if record.conllu is not None:
                record = replace(record, text=doc.user_data.get("text") or doc.text)
            annotated.append(Annotated(number, record, doc))
        return annotated

    def annotate_each(self, records: Sequence[Numbered]) -> tuple[list[Annotated], list[Failure]]:
        """The records that can be annotated, and why each of the others cannot."""
        try:
            return self.annotate(records), []
        except Exception:
            return self.one_by_one(records)

    def one_by_one(
        self, records: Sequence[Numbered], check: Callable[[list[Annotated]], object] = len
    ) -> tuple[list[Annotated], list[Failure]]:
        """As ``annotate_each``, but slower. A record also fails if ``check`` raises for it."""
        done, failures = [], []
        for number, record in records:
            try:
                check(annotated := self.annotate([(number, record)]))
                done += annotated
            except LineError as error:
                line, problem = error.problems[0]
                failures.append(Failure(f"{record.source}:{line}", problem))
            except LfisError as error:
                failures.append(Failure(record.where, str(error)))
            except Exception as error:
                failures.append(Failure(record.where, f"{type(error).__name__}: {error}"))
        return done, failures

    def _with_parse(self, doc: Doc) -> Doc:
        """A stored Doc with no parse keeps its tokens, and gets one."""
        if doc.has_annotation("DEP"):
            return doc
        if not self._theirs:
            raise LfisValueError("it has no parse; name a pipeline with --model to parse it")
        return self._nlp(doc, disable=self._ours)


def _check_nesting(doc: Doc) -> None:
    """Each phrase is written with its words, so output grows as the square of the depth."""
    ends: list[int] = []
    for span in sorted(doc.spans.get(SPANS_KEY, ()), key=lambda span: (span.start, -span.end)):
        ends = [end for end in ends if end > span.start] + [span.end]
        if len(ends) > MAX_NESTING:
            raise LfisValueError(
                f"its noun phrases are nested over the limit of {MAX_NESTING} deep, at character "
                f"{span.start_char:,}; cut that sentence into several"
            )
