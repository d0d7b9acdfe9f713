"""spaCy's DocBin. It is one compressed object, so it is held whole in memory."""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import IO

from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from spacy_lfis.doc.corrections import own_column_names
from spacy_lfis.doc.revision import stored_corrections
from spacy_lfis.errors import LfisValueError
from spacy_lfis.formats.documents.parsed import with_usable_trees
from spacy_lfis.formats.reading.files import InputFile, LimitError
from spacy_lfis.formats.reading.records import Item, ReadOptions, Record
from spacy_lfis.formats.writing import Annotated, Output


def read_docs(file: InputFile, vocab: Vocab) -> Iterator[Doc]:
    """The Docs of a DocBin, with their user data. Anything else is an ``LfisValueError``."""
    try:
        yield from DocBin(store_user_data=True).from_bytes(file.zlib_data()).get_docs(vocab)
    except LimitError:
        raise
    except (ValueError, KeyError, TypeError, AssertionError, zlib.error):
        raise LfisValueError(
            f"{file.name} is not a DocBin, or a damaged one; DocBin.to_disk writes .spacy files"
        ) from None


def read(file: InputFile, options: ReadOptions) -> Iterator[Item]:
    """A document's position in the file stands for its line."""
    for number, doc in enumerate(read_docs(file, Vocab()), 1):
        identifier = doc.user_data.get("id", f"{file.name}#{number}")
        text = doc.user_data.get("text")
        if not isinstance(text, str) or len(text) != len(doc.text):
            text = doc.text
        fields = doc.user_data.get("fields")
        fields = fields if isinstance(fields, dict) else {}
        alone = DocBin(store_user_data=True, docs=[doc]).to_bytes()
        record = Record(
            identifier,
            text,
            file.name,
            number,
            fields,
            docbin=alone,
            own_columns=own_column_names(stored_corrections(doc)),
        )
        words = [(word.dep_, word.pos_, word.tag_) for word in doc if not word.is_space]
        yield from with_usable_trees(record, words if doc.has_annotation("DEP") else [])


def is_ours(file: InputFile) -> bool:
    return any(
        {"id", "fields"} <= doc.user_data.keys() and "information_status" in doc.spans
        for doc in islice(read_docs(file, Vocab()), 1)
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
