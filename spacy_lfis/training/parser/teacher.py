"""Has ``en_core_web_trf`` parse the training text, in shards, so that a stopped run resumes."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language
from spacy.tokens import DocBin
from spacy.util import minibatch

from spacy_lfis.training.parser.texts import SOURCES
from spacy_lfis.training.precision import round_to_int8

TEACHER = "en_core_web_trf"
_SHARD_PASSAGES = 200


def load_teacher() -> Language:
    """Its windows do not overlap, since a passage fits one. It keeps the tags that people gave."""
    config = {"components.transformer.model.with_spans.stride": 144}
    teacher = spacy.load(TEACHER, exclude=["ner", "lemmatizer"], config=config)
    transformer: Any = teacher.get_pipe("transformer")
    for shim in (shim for layer in transformer.model.walk() for shim in layer.shims):
        round_to_int8(shim._model)
    return teacher


def parse_shards(folder: Path, part: int = 0, parts: int = 1) -> Iterator[Path]:
    """Write the shards that are missing. Several processes can each take one ``part``."""
    folder.mkdir(parents=True, exist_ok=True)
    teacher = load_teacher()
    parser: Any = teacher.get_pipe("parser")
    shards = (
        (folder / f"{read.__name__}-{number:02}.spacy", docs)
        for read in SOURCES
        for number, docs in enumerate(minibatch(read(), _SHARD_PASSAGES))
    )
    for path, docs in islice(shards, part, None, parts):
        if path.exists():
            continue
        docs = list(DocBin(docs=docs, store_user_data=True).get_docs(teacher.vocab))
        # Passages of a length share a batch, which saves padding. They are parsed in place.
        list(teacher.pipe(sorted(docs, key=lambda doc: len(doc.text)), batch_size=6))
        for doc in docs:
            hints = parser.model.get_ref("tok2vec").predict([doc])
            doc._.trf_data = None
            doc.user_data = {k: v for k, v in doc.user_data.items() if isinstance(k, str)}
            doc.user_data["hints"] = hints.astype("float16")
        unfinished = path.with_suffix(".partial")
        DocBin(docs=docs, store_user_data=True).to_disk(unfinished)
        yield unfinished.replace(path)
