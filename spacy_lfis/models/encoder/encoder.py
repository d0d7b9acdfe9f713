"""The encoder's two files, and one pass of it over a window of words."""

from collections.abc import Mapping
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary, WeakSet

import numpy as np
import srsly
from numpy.typing import NDArray
from spacy.tokens import Doc
from tokenizers import Regex, Tokenizer, models, normalizers, pre_tokenizers

from spacy_lfis.doc.versions import require_version
from spacy_lfis.errors import LfisValueError
from spacy_lfis.models.encoder.pieces import Inputs, Markers, WordPieces
from spacy_lfis.models.sessions import open_session
from spacy_lfis.models.threads import one_thread

FORMAT_VERSION = 2
FILES = GRAPH_FILE, TABLES_FILE = "encoder.onnx", "tables.msgpack"
_NOTICES = (
    "models/encoder/data/NOTICE",
    "models/encoder/data/DEBERTA_LICENSE",
    "models/senses/data/MINILM_LICENSE",
    "lexicon/data/WORDNET_LICENSE",
)


class Reading(NamedTuple):
    """What one pass says of each word."""

    vectors: NDArray
    """In context. Every other field is a head's reading of these."""
    tags: NDArray
    starts: NDArray
    """The log odds that it starts a sentence."""
    arcs: NDArray
    """A score for each word of the window as its head."""
    distances: NDArray
    """What to add to an arc's score, by how far away the head is."""
    as_dependent: NDArray
    as_head: NDArray


class Encoder:
    """Each window runs alone and on one thread, so nothing else can change its result."""

    def __init__(self, contents: Mapping[str, bytes]) -> None:
        self.contents = contents
        try:
            tables = srsly.msgpack_loads(contents[TABLES_FILE])
            version = tables["format"]
            if version <= FORMAT_VERSION:
                self._session = open_session(contents[GRAPH_FILE])
        except Exception as error:  # ONNX Runtime's errors have no narrower base.
            raise LfisValueError(
                f"lfis_parser's {GRAPH_FILE} or {TABLES_FILE} is missing or damaged."
            ) from error
        require_version(version, FORMAT_VERSION, "This lfis_parser")
        if version == 1:
            tables |= _missing_from_format_1(tables["vocabulary"])
        tokenizer = Tokenizer.from_str(tables["tokenizer"])
        self.pieces = WordPieces(tokenizer, Markers(*tables["markers"]))
        self.width: int = tables["width"]
        self.window: int = tables["window"]
        """How many pieces it usually reads at once."""
        self.tags: list[list[str]] = [tag.split(" ") for tag in tables["tags"]]
        """A Penn tag, a part of speech and a morphology in each."""
        self.labels: list[str] = tables["labels"]
        self._label_weights, self._label_bias = tables["label_weights"], tables["label_bias"]
        self.tensors: WeakKeyDictionary[Doc, NDArray] = WeakKeyDictionary()
        """A vector for each token of the Docs that it has parsed, so that none is read twice."""

    def __reduce__(self) -> tuple[Any, ...]:
        """spaCy sends a pipeline to the processes that it spawns, and a session cannot travel."""
        return open_encoder, (self.contents,)

    def read(self, window: Inputs) -> Reading:
        return Reading(*self._session.run(Reading._fields, window._asdict()))

    def arc_scores(self, reading: Reading, start: int, end: int) -> NDArray:
        """Among the words of one sentence."""
        cells = _distance_cells(end - start, reading.distances.shape[1])
        return reading.arcs[start:end, start:end] + reading.distances[start:end].take(cells)

    def label_scores(self, reading: Reading, heads: NDArray) -> NDArray:
        dependent, head = reading.as_dependent, reading.as_head[heads]
        pairs = np.hstack([dependent, head, dependent * head])
        with one_thread():
            return pairs @ self._label_weights.T + self._label_bias


@lru_cache(maxsize=64)
def _distance_cells(words: int, distances: int) -> NDArray:
    """For each word and head of a sentence, a place in the words' flattened ``distances``."""
    places, farthest = np.arange(words), distances // 2
    apart = (places - places[:, None]).clip(-farthest, farthest) + farthest
    return places[:, None] * distances + apart


_open: WeakSet[Encoder] = WeakSet()


def open_encoder(contents: Mapping[str, bytes]) -> Encoder:
    """Components that hold the same files share one encoder, and so one pass over the text."""
    contents = {name: contents[name] for name in FILES if name in contents}
    encoder = next((one for one in _open if one.contents == contents), None) or Encoder(contents)
    _open.add(encoder)
    return encoder


@cache
def bundled_encoder(size: str) -> Encoder:
    folder = files(__package__) / "data" / size
    return open_encoder({name: (folder / name).read_bytes() for name in FILES})


def notices() -> dict[str, bytes]:
    """The files that go with every copy of the weights, by name."""
    package = files("spacy_lfis")
    return {(package / path).name: (package / path).read_bytes() for path in _NOTICES}


def _missing_from_format_1(vocabulary: list[str]) -> dict[str, Any]:
    """That format held only the pieces of BERT's uncased tokenizer."""
    ids = {piece: number for number, piece in enumerate(vocabulary)}
    tokenizer = Tokenizer(models.WordPiece(ids, unk_token="[UNK]"))
    unmarked = normalizers.Replace(Regex(r"[\p{Mn}\p{Cf}]"), "")
    steps = [normalizers.Lowercase(), normalizers.NFKD(), unmarked]
    tokenizer.normalizer = normalizers.Sequence(steps)
    parts = Regex(r"[\p{L}\p{N}]+|\S")
    tokenizer.pre_tokenizer = pre_tokenizers.Split(parts, "removed", invert=True)
    markers = [ids["[CLS]"], ids["[SEP]"], ids["[UNK]"]]
    return {"tokenizer": tokenizer.to_str(), "markers": markers, "width": 384, "window": 150}
