"""Puts the encoder's parse on a Doc, and saves and loads its weights."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Self

import numpy as np
import srsly
from spacy.attrs import SENT_START, SPACY
from spacy.parts_of_speech import IDS as PARTS_OF_SPEECH
from spacy.pipeline import Pipe
from spacy.tokens import Doc
from spacy.vocab import Vocab

from spacy_lfis.errors import LfisTypeError
from spacy_lfis.models.encoder.encoder import (
    FILES,
    Encoder,
    bundled_encoder,
    notices,
    open_encoder,
)
from spacy_lfis.models.encoder.spacing import find_sides
from spacy_lfis.models.encoder.windows import Parse, parse
from spacy_lfis.parser.lemmas import lemmas
from spacy_lfis.sizes import require_size
from spacy_lfis.text.gaps import clean_words, given_starts, write_parse


class Parser(Pipe):
    """Sets sentence starts, tags, morphology, lemmas and trees, in spaCy's English labels.

    It keeps the Doc's tokens, and any sentence starts that are set. ``size`` names the bundled
    encoder, ``"accurate"`` or ``"fast"``. The files of a saved pipeline override it.
    """

    def __init__(
        self, vocab: Vocab, name: str, size: str, scorer: Callable[..., Any] | None
    ) -> None:
        require_size(size)
        self.vocab, self.name, self.size, self.scorer = vocab, name, size, scorer
        self._loaded: Encoder | None = None

    @property
    def encoder(self) -> Encoder:
        return self._loaded or bundled_encoder(self.size)

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(self.encoder.labels)

    def __call__(self, doc: Doc) -> Doc:
        if not isinstance(doc, Doc):
            raise LfisTypeError(f"{self.name} needs a Doc, not a {type(doc).__name__}.")
        places, words = clean_words(doc)
        given = given_starts(doc.to_array(SENT_START), places)
        tensor: Any = np.zeros((len(doc), self.encoder.width), np.float16)
        joined = (np.diff(places, append=0) == 1) & (doc.to_array(SPACY)[places] == 0)
        sides = find_sides(words, joined.tolist())
        found = parse(self.encoder, words, given, sides, tensor, places)
        write_parse(doc, places, found.heads, self._attributes(doc.vocab, words, found))
        doc.tensor = self.encoder.tensors[doc] = tensor
        return doc

    def _attributes(self, vocab: Vocab, words: list[str], found: Parse) -> np.ndarray:
        encoder, add = self.encoder, vocab.strings.add
        used, tags = np.unique(found.tags, return_inverse=True)
        tag_rows = [
            (add(tag), PARTS_OF_SPEECH[pos], vocab.morphology.add(morph))
            for tag, pos, morph in map(encoder.tags.__getitem__, used)
        ]
        return np.column_stack(
            [
                np.array(list(map(add, encoder.labels)), np.uint64)[found.labels],
                np.array(tag_rows, np.uint64).reshape(-1, 3)[tags],
                np.array(list(map(add, self._lemmas(words, found))), np.uint64),
            ]
        )

    def _lemmas(self, words: list[str], found: Parse) -> list[str]:
        encoder = self.encoder
        tags = [encoder.tags[tag][0] for tag in found.tags.tolist()]
        auxiliaries = np.flatnonzero(found.labels == encoder.labels.index("aux"))
        return lemmas(words, tags, zip(auxiliaries, found.heads[auxiliaries], strict=True))

    def to_bytes(self, *, exclude: Sequence[str] = ()) -> bytes:
        return srsly.msgpack_dumps(self.encoder.contents)

    def from_bytes(self, bytes_data: bytes, *, exclude: Sequence[str] = ()) -> Self:
        self._loaded = open_encoder(srsly.msgpack_loads(bytes_data))
        return self

    def to_disk(self, path: str | Path, *, exclude: Sequence[str] = ()) -> None:
        """Bundled weights are saved too, so that a later release cannot change a saved pipeline."""
        Path(path).mkdir(parents=True, exist_ok=True)
        for name, content in {**self.encoder.contents, **notices()}.items():
            Path(path, name).write_bytes(content)

    def from_disk(self, path: str | Path, *, exclude: Sequence[str] = ()) -> Self:
        found = (file for file in Path(path).glob("*") if file.name in FILES)
        self._loaded = open_encoder({file.name: file.read_bytes() for file in found})
        return self
