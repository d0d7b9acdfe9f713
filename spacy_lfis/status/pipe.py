"""The ``information_status`` component."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, Self

import numpy as np
import srsly
from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc, Span
from spacy.training import Example, validate_examples
from spacy.vocab import Vocab
from thinc.api import Model, Optimizer, set_dropout_rate

from spacy_lfis.data.labels import LABELS, METHODS, NON_REFERENTIAL_KEY, SCHEMES
from spacy_lfis.errors import LfisValueError
from spacy_lfis.mentions.phrases import from_spans
from spacy_lfis.mentions.words import TURNS_KEY, Words
from spacy_lfis.models.small import weights
from spacy_lfis.models.small.features.words import Text
from spacy_lfis.models.small.layers import one_thread
from spacy_lfis.models.small.lexicon import Lexicon
from spacy_lfis.scoring.gold import read_gold
from spacy_lfis.status.annotations import Annotations, Place, locate
from spacy_lfis.status.labellers import ModelLabeller, RuleLabeller
from spacy_lfis.status.schemes.gum import Calibration
from spacy_lfis.syntax.requirements import require_parse
from spacy_lfis.training.small.learning import initialize_stages, learn

_BATCH_WORDS = 8000


class InformationStatus(TrainablePipe):
    """Labels noun phrases old, mediated or new, in ``doc.spans`` and ``span._.status``.

    ``method``
        ``"model"``, or ``"rules"`` for the hand-crafted rules of Nissim (2006).
    ``scheme``
        ``"nissim"``, or ``"gum"`` for the labels that the model was trained on.
    ``spans_key``
        The span group to write.
    ``mentions_key``
        Label exactly the spans of this group, and look for none.
    """

    def __init__(
        self,
        vocab: Vocab,
        model: Model,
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
                raise LfisValueError(
                    f"{setting} must be {allowed[0]!r} or {allowed[1]!r}, not {value!r}."
                )
        if spans_key in ("", NON_REFERENTIAL_KEY, TURNS_KEY):
            raise LfisValueError(f"spans_key cannot be {spans_key!r}: choose another name.")
        self.vocab, self.model, self.name, self.scorer = vocab, model, name, scorer
        self.cfg = {"spans_key": spans_key}
        self.method, self.scheme = method, scheme
        self.spans_key, self.mentions_key = spans_key, mentions_key
        self.calibration = Calibration()
        self._lexicon: Lexicon | None = None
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
        return self.method == "model"

    @property
    def lexicon(self) -> Lexicon:
        """Reading this loads the bundled weights, unless others were loaded or started first."""
        if self._lexicon is None:
            self.calibration = weights.load_weights(
                self.model, weights.bundled(weights.WEIGHTS_FILE)
            )
            self._lexicon = weights.bundled_lexicon()
        return self._lexicon

    def __call__(self, doc: Doc) -> Doc:
        require_parse(doc, self.name)
        return super().__call__(doc)

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        """Many short Docs share a batch, and long ones do not pile up in it."""
        batch: list[Doc] = []
        size = 0
        for doc in stream:
            require_parse(doc, self.name)
            batch.append(doc)
            size += len(doc)
            if len(batch) >= batch_size or size >= _BATCH_WORDS:
                yield from super().pipe(batch, batch_size=len(batch))
                batch, size = [], 0
        yield from super().pipe(batch, batch_size=batch_size)

    def predict(self, docs: Iterable[Doc]) -> Annotations:
        with one_thread():
            return self._annotate(Words(list(docs)))

    def set_annotations(self, docs: Iterable[Doc], scores: Annotations) -> None:
        scores.write(list(docs), self.spans_key)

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
        self._lexicon = (
            weights.load_lexicon(Path(lexicon).read_bytes())
            if lexicon
            else weights.bundled_lexicon()
        )
        self.calibration = Calibration()
        initialize_stages(self.model, self.vocab, self._lexicon)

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
        text = Text(Words([example.predicted for example in examples]), self.lexicon)
        gold = [read_gold(example.reference, self.spans_key) for example in examples]
        set_dropout_rate(self.model, drop)
        with one_thread():
            losses[self.name] += learn(self.model, text, gold)
        if sgd:
            self.finish_update(sgd)
        return losses

    def to_bytes(self, *, exclude: Sequence[str] = ()) -> bytes:
        return srsly.msgpack_dumps(self._files(exclude))

    def from_bytes(self, bytes_data: bytes, *, exclude: Sequence[str] = ()) -> Self:
        return self._load(srsly.msgpack_loads(bytes_data), exclude)

    def to_disk(self, path: str | Path, *, exclude: Sequence[str] = ()) -> None:
        Path(path).mkdir(parents=True, exist_ok=True)
        for name, content in self._files(exclude).items():
            Path(path, name).write_bytes(content)

    def from_disk(self, path: str | Path, *, exclude: Sequence[str] = ()) -> Self:
        return self._load({f.name: f.read_bytes() for f in Path(path).glob("*.msgpack")}, exclude)

    def _files(self, exclude: Sequence[str]) -> dict[str, bytes]:
        """Bundled weights are saved too, so that a later release cannot change a saved pipeline."""
        if self.method == "rules" or "model" in exclude:
            return {}
        return {
            weights.LEXICON_FILE: weights.dump_lexicon(self.lexicon),
            weights.WEIGHTS_FILE: weights.dump_weights(self.model, self.calibration),
        }

    def _load(self, files: dict[str, bytes], exclude: Sequence[str]) -> Self:
        if self.method == "rules" or "model" in exclude:
            return self
        for name in {weights.LEXICON_FILE, weights.WEIGHTS_FILE} - files.keys():
            raise LfisValueError(f"The saved component {self.name!r} has no {name}: save it again.")
        self.calibration = weights.load_weights(self.model, files[weights.WEIGHTS_FILE])
        self._lexicon = weights.load_lexicon(files[weights.LEXICON_FILE])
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
            return RuleLabeller(words)
        text = Text(words, self.lexicon)
        return ModelLabeller(text, self.model, self.calibration, self.scheme)

    def _supplied_mentions(self, doc: Doc) -> list[Span]:
        if len(doc) and self.mentions_key not in doc.spans:
            raise LfisValueError(
                f"mentions_key is {self.mentions_key!r}, but this Doc has no such span group. "
                f"Set doc.spans[{self.mentions_key!r}] before {self.name} runs."
            )
        group = doc.spans.get(self.mentions_key, ())
        return sorted(group, key=lambda span: (span.start, -span.end))


def _require_trainable(example: Example) -> None:
    if not example.predicted.has_annotation("DEP"):
        raise LfisValueError(
            "information_status learns from parsed Docs. List the tagger, the parser and what they "
            "need under annotating_components in [training], or pass annotates= to nlp.update."
        )
    if example.predicted.text != example.reference.text:
        raise LfisValueError("An example's two Docs must have the same text, whitespace included.")
