"""spaCy's DocBin. It is one compressed object, so it is held whole in memory."""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import IO

from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from spacy_lfis.formats.documents.parsed import with_usable_trees
from spacy_lfis.formats.reading.files import InputFile
from spacy_lfis.formats.reading.records import Failure, Item, ReadOptions, Record
from spacy_lfis.formats.writing import Annotated, Output


def read(file: InputFile, options: ReadOptions) -> Iterator[Item]:
    """A document's position in the file stands for its line."""
    try:
        docs = DocBin(store_user_data=True).from_bytes(file.data(limited=False)).get_docs(Vocab())
        for number, doc in enumerate(docs, 1):
            identifier = doc.user_data.get("id", f"{file.name}#{number}")
            text = doc.user_data.get("text")
            if not isinstance(text, str) or len(text) != len(doc.text):
                text = doc.text
            fields = doc.user_data.get("fields")
            fields = fields if isinstance(fields, dict) else {}
            alone = DocBin(store_user_data=True, docs=[doc]).to_bytes()
            record = Record(identifier, text, file.name, number, fields, docbin=alone)
            words = [(word.dep_, word.pos_, word.tag_) for word in doc if not word.is_space]
            yield from with_usable_trees(record, words if doc.has_annotation("DEP") else [])
    except (ValueError, KeyError, TypeError, AssertionError, zlib.error):
        yield Failure(
            file.name, "not a DocBin, or a damaged one; DocBin.to_disk writes .spacy files"
        )


def is_ours(file: InputFile) -> bool:
    docs = DocBin(store_user_data=True).from_bytes(file.data(limited=False)).get_docs(Vocab())
    return any(
        {"id", "fields"} <= doc.user_data.keys() and "information_status" in doc.spans
        for doc in islice(docs, 1)
    )


def render(documents: Sequence[Annotated], output: Output) -> bytes:
    return DocBin(store_user_data=True, docs=map(_with_record, documents)).to_bytes()


def assemble(batches: Iterable[bytes], file: IO[bytes], output: Output) -> None:
    docs = DocBin(store_user_data=True)
    for batch in batches:
        docs.merge(DocBin(store_user_data=True).from_bytes(batch))
    file.write(docs.to_bytes())


def _with_record(document: Annotated) -> Doc:
    _, record, doc = document
    doc.user_data.update(id=record.id, fields=record.fields)
    if record.text != doc.text:
        doc.user_data["text"] = record.text
    return doc
