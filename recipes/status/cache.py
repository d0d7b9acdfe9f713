"""A source's parses, vectors and annotations on disk, so that its text is encoded only once."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import numpy as np
import srsly
from spacy.tokens import DocBin
from spacy.vocab import Vocab

from recipes.status.sources import Example
from spacy_lfis.doc.marks import Mark
from spacy_lfis.models.encoder.encoder import Encoder
from spacy_lfis.status.mentions.words import Words
from spacy_lfis.status.model.features.words import Encoded
from spacy_lfis.training.status.targets import Annotation

SUFFIX = ".msgpack"
_FIELDS = "start end label chain antecedents subtype relation entity_type checked".split()


def write(path: Path, examples: Iterable[Example], encoder: Encoder) -> int:
    """Returns the number of tokens. The file appears only when it is whole."""
    docs, tensors, annotations = DocBin(), [np.zeros((0, encoder.width), np.float16)], []
    for doc, annotation in examples:
        words = Words([doc])
        tensors.append(np.zeros((len(doc), encoder.width), np.float16))
        tensors[-1][words.token] = Encoded(encoder, words)[:]
        docs.add(doc)
        annotations.append(
            vars(annotation)
            | {
                "marks": [[getattr(mark, name) for name in _FIELDS] for mark in annotation.marks],
                "nissim": list(annotation.nissim.items()),
                "unbridged": sorted(annotation.unbridged),
                "pleonastic": list(annotation.pleonastic.items()),
            }
        )
    vectors = np.concatenate(tensors)
    np.save(path.with_suffix(".npy"), vectors)
    srsly.write_msgpack(path.with_suffix(".part"), [docs.to_bytes(), annotations])
    path.with_suffix(".part").replace(path)
    return len(vectors)


def read(path: Path, vocab: Vocab, encoder: Encoder) -> list[Example]:
    """The encoder gets each Doc's vectors, as if it had just parsed it."""
    stored, annotations = srsly.read_msgpack(path, use_list=False)
    vectors, done, examples = np.load(path.with_suffix(".npy"), mmap_mode="r"), 0, []
    for doc, fields in zip(DocBin().from_bytes(stored).get_docs(vocab), annotations, strict=True):
        doc.tensor = encoder.tensors[doc] = np.asarray(vectors[done : done + len(doc)])
        done += len(doc)
        annotation = replace(
            Annotation(**fields),
            marks=[Mark(**dict(zip(_FIELDS, row, strict=True))) for row in fields["marks"]],
            nissim=dict(fields["nissim"]),
            unbridged=set(fields["unbridged"]),
            pleonastic=dict(fields["pleonastic"]),
        )
        examples.append((doc, annotation))
    return examples
