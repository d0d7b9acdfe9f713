"""Has ``en_core_web_trf`` parse the training text, in shards, so that a stopped run resumes."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import spacy
from spacy.language import Language
from spacy.tokens import DocBin
from spacy.util import minibatch

from spacy_lfis.training.parser.texts import SOURCES
from spacy_lfis.training.precision import fast_precision

TEACHER = "en_core_web_trf"
_SHARD_PASSAGES = 200


def load_teacher() -> Language:
    """Its windows do not overlap, since a passage fits one. It keeps the tags that people gave."""
    config = {"components.transformer.model.with_spans.stride": 144}
    return spacy.load(TEACHER, exclude=["ner", "lemmatizer"], config=config)


def parse_shards(folder: Path, part: int = 0, parts: int = 1) -> Iterator[Path]:
    """Write the shards that are missing. Several processes can each take one ``part``."""
    folder.mkdir(parents=True, exist_ok=True)
    teacher = load_teacher()
    shards = (
        (folder / f"{name}-{number:02}.spacy", docs)
        for name, (read, most) in SOURCES.items()
        for number, docs in enumerate(minibatch(islice(read(), most), _SHARD_PASSAGES))
    )
    for path, docs in islice(shards, part, None, parts):
        if path.exists():
            continue
        docs = list(DocBin(docs=docs, store_user_data=True).get_docs(teacher.vocab))
        # Passages of a length share a batch, which saves padding. They are parsed in place.
        with fast_precision():
            list(teacher.pipe(sorted(docs, key=lambda doc: len(doc.text)), batch_size=6))
        for doc in docs:
            doc._.trf_data = None
            doc.user_data = {k: v for k, v in doc.user_data.items() if isinstance(k, str)}
        unfinished = path.with_suffix(".partial")
        DocBin(docs=docs, store_user_data=True).to_disk(unfinished)
        yield unfinished.replace(path)
