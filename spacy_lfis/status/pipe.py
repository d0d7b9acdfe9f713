"""The ``information_status`` component."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any, Self

import numpy as np
import srsly
from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc, Span
from spacy.training import Example, validate_examples
from spacy.vocab import Vocab
from thinc.api import Model, Optimizer, set_dropout_rate

from spacy_lfis.doc.labels import LABELS, METHODS, NON_REFERENTIAL_KEY, SCHEMES
from spacy_lfis.doc.status_storage import read_spans
from spacy_lfis.errors import LfisValueError
from spacy_lfis.scoring.gold import read_gold
from spacy_lfis.status.annotations import Annotations, Place, locate
from spacy_lfis.status.labellers import EDITION, ModelLabeller, RuleLabeller
from spacy_lfis.status.mentions.evidence import Reading
from spacy_lfis.status.mentions.phrases import from_spans
from spacy_lfis.status.mentions.words import TURNS_KEY, Words
from spacy_lfis.syntax.requirements import require_parse

_BATCH_WORDS = 8000
_SETTINGS_FILE = "cfg"


class InformationStatus(TrainablePipe):
    """Labels noun phrases old, mediated or new, in ``doc.spans`` and ``span._.status``.

    ``method``
        ``"model"`` for the one that ``model`` describes, ``"small"`` for the small model, or
        ``"rules"`` for the hand-crafted rules of Nissim (2006).
    ``scheme``
        ``"nissim"``, or ``"gum"`` for the labels that the model was trained on.
    ``spans_key``
        The span group to write.
    ``mentions_key``
        Label exactly the spans of this group, and look for none.
    ``model``
        Any Thinc model from ``Words`` to a ``Reading``. Its ``attrs`` may hold ``save`` and
        ``load``, functions to and from a dict of files, in place of Thinc's own format; and
        ``trainer``, the name of a module with ``start`` and ``learn``, if it can be trained.
    """

    def __init__(
        self,
        vocab: Vocab,
        model: Model[Words, Reading],
        name: str,
        *,
        method: str,
        scheme: str,
        spans_key: str,
        mentions_key: str | None,
        scorer: Callable[..., dict[str, Any]] | None,
    ) -> None:
        for setting, value, allowed in (("method", method, METHODS), ("scheme", scheme, SCHEMES)):
            if value not in allowed:
                choices = ", ".join(map(repr, allowed[:-1]))
                raise LfisValueError(
                    f"{setting} must be {choices} or {allowed[-1]!r}, not {value!r}."
                )
        if mentions_key == "":
            raise LfisValueError("mentions_key must name a span group, or be None.")
        if spans_key in ("", NON_REFERENTIAL_KEY, TURNS_KEY):
            raise LfisValueError(f"spans_key cannot be {spans_key!r}: choose another name.")
        self.vocab, self.model, self.name, self.scorer = vocab, model, name, scorer
        self.cfg = {"spans_key": spans_key}
        self.method, self.scheme = method, scheme
        self.spans_key, self.mentions_key = spans_key, mentions_key
        self.edition = EDITION
        for string in (*LABELS, NON_REFERENTIAL_KEY, spans_key):
            vocab.strings.add(string)

    @property
    def labels(self) -> tuple[str, ...]:
        return LABELS

    @property
    def label_data(self) -> None:
        """The labels are fixed, so ``spacy init labels`` has nothing to store."""

    @property
    def is_trainable(self) -> bool:
        return self.method != "rules" and "trainer" in self.model.attrs

    def __call__(self, doc: Doc) -> Doc:
        require_parse(doc, self.name)
        self.set_annotations([doc], self.predict([doc]))
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        for batch in _batches(stream, batch_size):
            try:
                for doc in batch:
                    require_parse(doc, self.name)
                self.set_annotations(batch, self.predict(batch))
            except Exception:
                # One at a time, so that the handler gets the Doc at fault and the rest go on.
                yield from self._singly(batch)
            else:
                yield from batch

    def predict(self, docs: Iterable[Doc]) -> list[Annotations]:
        """Each Doc runs alone: a matrix product's rounding depends on how many rows it has."""
        # A span that the user supplied is labelled even if the parser took it for layout.
        return [self._annotate(Words([doc], with_layout=bool(self.mentions_key))) for doc in docs]

    def set_annotations(self, docs: Iterable[Doc], scores: list[Annotations]) -> None:
        for doc, annotations in zip(docs, scores, strict=True):
            annotations.write([doc], self.spans_key)

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        fine_tune: bool = False,
        lexicon: Path | None = None,
    ) -> None:
        """Start from random weights, or with ``fine_tune`` from the current ones.

        Without labelled examples there is nothing to learn from, and the weights stay as they are.
        """
        if fine_tune or not self.is_trainable:
            return
        labelled = (x.reference for x in get_examples() if x.reference.spans.get(self.spans_key))
        if next(labelled, None) is None:
            return
        self.edition = EDITION
        self._trainer.start(self.model, self.vocab, lexicon)

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        examples = list(examples)
        validate_examples(examples, "InformationStatus.update")
        examples = [example for example in examples if example.reference.spans.get(self.spans_key)]
        if not (examples and self.is_trainable):
            return losses
        for example in examples:
            _require_trainable(example)
        words = Words([example.predicted for example in examples])
        gold = [read_gold(example.reference, self.spans_key) for example in examples]
        set_dropout_rate(self.model, drop)
        losses[self.name] += self._trainer.learn(self.model, words, gold, self.scheme)
        if sgd:
            self.finish_update(sgd)
        return losses

    def to_bytes(self, *, exclude: Sequence[str] = ()) -> bytes:
        return srsly.msgpack_dumps(self._files(exclude))

    def from_bytes(self, bytes_data: bytes, *, exclude: Sequence[str] = ()) -> Self:
        return self._load(srsly.msgpack_loads(bytes_data), exclude)

    def to_disk(self, path: str | Path, *, exclude: Sequence[str] = ()) -> None:
        Path(path).mkdir(parents=True, exist_ok=True)
        notices = self.model.attrs.get("notices", dict)() if self.method != "rules" else {}
        for name, content in (self._files(exclude) | notices).items():
            Path(path, name).write_bytes(content)

    def from_disk(self, path: str | Path, *, exclude: Sequence[str] = ()) -> Self:
        files = (file for file in Path(path).glob("*") if file.is_file())
        return self._load({file.name: file.read_bytes() for file in files}, exclude)

    @property
    def _trainer(self) -> ModuleType:
        return import_module(self.model.attrs["trainer"])

    def _singly(self, docs: Iterable[Doc]) -> Iterator[Doc]:
        for doc in docs:
            try:
                self(doc)
            except Exception as error:
                self.get_error_handler()(self.name, self, [doc], error)
            else:
                yield doc

    def _files(self, exclude: Sequence[str]) -> dict[str, bytes]:
        files = {_SETTINGS_FILE: srsly.json_dumps({"edition": self.edition}).encode()}
        if self.method == "rules" or "model" in exclude:
            return files
        if save := self.model.attrs.get("save"):
            return files | save(self.model)
        return files | {"model": self.model.to_bytes()}

    def _load(self, files: dict[str, bytes], exclude: Sequence[str]) -> Self:
        # The first edition saved no settings.
        edition = srsly.json_loads(files.get(_SETTINGS_FILE, b"{}")).get("edition", 1)
        if edition > EDITION:
            raise LfisValueError(
                f"{self.name} was saved by a later release of spacy_lfis. Upgrade spacy_lfis."
            )
        self.edition = edition
        if self.method == "rules" or "model" in exclude:
            return self
        if (earlier := self.model.attrs.get("saved_instead")) and (model := earlier(files)):
            self.model = model
        if load := self.model.attrs.get("load"):
            load(self.model, files)
        else:
            self.model.from_bytes(files["model"])
        return self

    def _annotate(self, words: Words) -> Annotations:
        groups = [self._supplied_mentions(doc) for doc in words.docs] if self.mentions_key else []
        given = from_spans(words, groups)
        if not len(words):
            return Annotations(words, [], [], None if self.mentions_key else [])
        labeller = self._labeller(words)
        if not self.mentions_key:
            phrases, non_referential = labeller.find()
            verdicts = labeller.label(phrases)
            return Annotations(
                words, verdicts, locate(words, phrases), locate(words, non_referential)
            )
        phrases = given.ordered()
        verdicts = labeller.label(phrases)
        places = [
            Place(n, span.start, span.end, span.start_char, span.end_char)
            for n, group in enumerate(groups)
            for span in group
        ]
        rows = np.searchsorted(phrases.keys, given.keys)
        return Annotations(words, [verdicts[row] for row in rows], places, None)

    def _labeller(self, words: Words) -> RuleLabeller | ModelLabeller:
        if self.method == "rules":
            return RuleLabeller(words, self.edition)
        return ModelLabeller(words, self.model.predict(words), self.scheme, self.edition)

    def _supplied_mentions(self, doc: Doc) -> list[Span]:
        if len(doc) and self.mentions_key not in doc.spans:
            raise LfisValueError(
                f"mentions_key is {self.mentions_key!r}, but this Doc has no such span group. "
                f"Set doc.spans[{self.mentions_key!r}] before {self.name} runs."
            )
        group = read_spans(doc, self.mentions_key or "")
        return sorted(group, key=lambda span: (span.start, -span.end))


def _batches(docs: Iterable[Doc], limit: int) -> Iterator[list[Doc]]:
    """Many short Docs share a batch, and long ones do not pile up in it."""
    batch: list[Doc] = []
    size = 0
    for doc in docs:
        batch.append(doc)
        size += len(doc)
        if len(batch) >= limit or size >= _BATCH_WORDS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _require_trainable(example: Example) -> None:
    if not example.predicted.has_annotation("DEP"):
        raise LfisValueError(
            "information_status learns from parsed Docs. List the tagger, the parser and what they "
            "need under annotating_components in [training], or pass annotates= to nlp.update."
        )
    if example.predicted.text != example.reference.text:
        raise LfisValueError("An example's two Docs must have the same text, whitespace included.")
