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
from thinc.api import Model, Optimizer

from spacy_lfis.doc.labels import LABELS, METHODS, NON_REFERENTIAL_KEY, SCHEMES
from spacy_lfis.doc.marks import Mark
from spacy_lfis.doc.status_storage import read_spans, stored_marks, write_marks
from spacy_lfis.errors import LfisValueError
from spacy_lfis.models.threads import one_thread
from spacy_lfis.scoring.gold import read_gold
from spacy_lfis.sizes import require_size
from spacy_lfis.status import tuning
from spacy_lfis.status.annotations import Annotations, by_doc, token_places, with_edges_of
from spacy_lfis.status.baselines import apply_rules
from spacy_lfis.status.labelling import find_by_network, find_by_rule, label
from spacy_lfis.status.mentions.descriptions import Mentions
from spacy_lfis.status.mentions.phrases import Phrases, from_spans
from spacy_lfis.status.mentions.words import TURNS_KEY, Words
from spacy_lfis.status.model import weights
from spacy_lfis.status.model.network import Network
from spacy_lfis.status.model.prediction import Reading
from spacy_lfis.syntax.requirements import require_parse

_BATCH_WORDS = 8000


class InformationStatus(TrainablePipe):
    """Labels noun phrases old, mediated or new, in ``doc.spans`` and ``span._.status``.

    ``method``
        ``"model"`` for the network that ``model`` describes, ``"small"`` for the network without
        an encoder, or ``"rules"`` for the hand-crafted rules of Nissim (2006).
    ``size``
        The bundled encoder that ``"model"`` reads, ``"accurate"`` or ``"fast"``. Behind an
        ``lfis_parser`` of the same size, the text is encoded only once.
    ``scheme``
        ``"nissim"`` for the paper's labels, or ``"gum"`` for those of GUM 11.1.
    ``spans_key``
        The span group to write.
    ``mentions_key``
        Label exactly the spans of this group, and look for none.
    ``model``
        The network's architecture. The files of a saved pipeline override it.
    """

    def __init__(
        self,
        vocab: Vocab,
        model: Model,
        name: str,
        *,
        method: str,
        size: str,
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
        require_size(size)
        if mentions_key == "":
            raise LfisValueError("mentions_key must name a span group, or be None.")
        if spans_key in ("", NON_REFERENTIAL_KEY, TURNS_KEY):
            raise LfisValueError(f"spans_key cannot be {spans_key!r}: choose another name.")
        self.vocab, self.model, self.name, self.scorer = vocab, model, name, scorer
        self.cfg = {"spans_key": spans_key}
        self.method, self.size, self.scheme = method, size, scheme
        self.spans_key, self.mentions_key = spans_key, mentions_key
        self._network: Network | None = None
        self.tuning: tuning.Tuning | None = None
        """What ``spacy-lfis tune`` has added. It fits only these weights, so training drops it."""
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
        return self.method != "rules"

    @property
    def network(self) -> Network:
        """Asking loads the bundled weights, unless others were loaded or started first."""
        if self._network is None:
            bundled, sizes = weights.bundled_network(self._bundled_name), self.model.attrs["sizes"]
            if not sizes.items() <= bundled.sizes.items():
                raise LfisValueError(
                    f"The bundled information_status weights are for a model with {bundled.sizes}, "
                    f"but the config asks for {sizes}. Restore those settings, or train the model."
                )
            self.network = bundled
        assert self._network
        return self._network

    @network.setter
    def network(self, network: Network) -> None:
        self._network = network
        self.model.layers[:] = network.stages.values()

    @property
    def _bundled_name(self) -> str:
        has_encoder = self.method == "model" and self.model.attrs["has_encoder"]
        return self.size if has_encoder else weights.SMALL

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

    def predict(self, docs: Iterable[Doc]) -> Annotations:
        # A span that the user supplied is labelled even if the parser took it for layout.
        words = Words(list(docs), with_layout=bool(self.mentions_key))
        if not self.mentions_key:
            phrases, others, marks, vectors = self._label(words, None)
            return Annotations(by_doc(words, phrases, marks), token_places(words, others), vectors)
        groups = [self._supplied_mentions(doc) for doc in words.docs]
        given = from_spans(words, groups)
        phrases, _, marks, vectors = self._label(words, given.ordered())
        found = by_doc(words, given, (marks[n] for n in np.searchsorted(phrases.keys, given.keys)))
        return Annotations(list(map(with_edges_of, groups, found)), vectors=vectors)

    def set_annotations(self, docs: Iterable[Doc], scores: Annotations) -> None:
        docs, key = list(docs), self.spans_key
        scores.write(docs, key)
        if self.tuning and self.tuning.scheme == self.scheme:
            for doc, vectors in zip(docs, scores.vectors, strict=False):
                write_marks(doc, self.tuning.revised(stored_marks(doc, key), vectors), key)

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        fine_tune: bool = False,
        lexicon: Path | None = None,
    ) -> None:
        """Start afresh, or with ``fine_tune`` from the current weights.

        Afresh means from random weights, but with an encoder and no sizes, from the bundled ones.
        Without labelled examples there is nothing to learn from, and the weights stay as they are.
        """
        if fine_tune or not self.is_trainable:
            return
        labelled = (x.reference for x in get_examples() if x.reference.spans.get(self.spans_key))
        if next(labelled, None) is None:
            return
        self.tuning = None
        self.network = _training().start(self._bundled_name, self.model.attrs["sizes"], lexicon)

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
        self.tuning = None
        words = Words([example.predicted for example in examples])
        gold = [read_gold(example.reference, self.spans_key) for example in examples]
        losses[self.name] += _training().update(self.network, words, gold, self.scheme, drop)
        if sgd:
            self.finish_update(sgd)
        return losses

    def to_bytes(self, *, exclude: Sequence[str] = ()) -> bytes:
        return srsly.msgpack_dumps(self._files(exclude))

    def from_bytes(self, bytes_data: bytes, *, exclude: Sequence[str] = ()) -> Self:
        return self._load(srsly.msgpack_loads(bytes_data), exclude)

    def to_disk(self, path: str | Path, *, exclude: Sequence[str] = ()) -> None:
        Path(path).mkdir(parents=True, exist_ok=True)
        Path(path, tuning.FILE).unlink(missing_ok=True)  # Of a pipeline that the folder held.
        notices = weights.notices() if self.method != "rules" else {}
        for name, content in (self._files(exclude) | notices).items():
            Path(path, name).write_bytes(content)

    def from_disk(self, path: str | Path, *, exclude: Sequence[str] = ()) -> Self:
        files = (file for file in Path(path).glob("*") if file.is_file())
        return self._load({file.name: file.read_bytes() for file in files}, exclude)

    def _singly(self, docs: Iterable[Doc]) -> Iterator[Doc]:
        for doc in docs:
            try:
                self(doc)
            except Exception as error:
                self.get_error_handler()(self.name, self, [doc], error)
            else:
                yield doc

    def _files(self, exclude: Sequence[str]) -> dict[str, bytes]:
        if self.method == "rules" or "model" in exclude:
            return {}
        tuned = {tuning.FILE: self.tuning.to_bytes()} if self.tuning else {}
        return weights.save(self.network) | tuned

    def _load(self, files: dict[str, bytes], exclude: Sequence[str]) -> Self:
        if self.method != "rules" and "model" not in exclude:
            self.network = weights.load(files)
            tuned = files.get(tuning.FILE)
            self.tuning = tuning.Tuning.from_bytes(tuned) if tuned else None
        return self

    def _label(
        self, words: Words, phrases: Phrases | None
    ) -> tuple[Phrases, Phrases, list[Mark], list[tuning.Vectors]]:
        """The NPs, the non-referential ones unless NPs were given, their marks, and vectors."""
        others = Phrases(words.row[:0], words.row[:0])
        if not len(words):
            return others, others, [], []
        if self.method == "rules":
            if phrases is None:
                phrases, others = find_by_rule(words)
            return phrases, others, apply_rules(Mentions(words, phrases)), []
        with one_thread():
            reading = Reading(self.network, words)
            if phrases is None:
                phrases, others = find_by_network(reading, self.scheme)
            if not len(phrases):
                return phrases, others, [], []
            mentions = Mentions(words, phrases)
            predictions = reading.predict(mentions)
            vectors = tuning.mention_vectors(reading, mentions) if self.tuning else []
        del reading  # Its vectors would still be held at the peak of memory, in linking.
        return phrases, others, label(mentions, predictions, self.scheme), vectors

    def _supplied_mentions(self, doc: Doc) -> list[Span]:
        if len(doc) and self.mentions_key not in doc.spans:
            raise LfisValueError(
                f"mentions_key is {self.mentions_key!r}, but this Doc has no such span group. "
                f"Set doc.spans[{self.mentions_key!r}] before {self.name} runs."
            )
        group = read_spans(doc, self.mentions_key or "")
        return sorted(group, key=lambda span: (span.start, -span.end))


def _training() -> ModuleType:
    """Imported only to train, since it lies above this module."""
    return import_module("spacy_lfis.training.status.updates")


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
