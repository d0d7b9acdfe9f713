"""spaCy's DocBin. It is one compressed object, so it is held whole in memory."""

import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import IO, Any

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
        record = replace(record_of(doc, file.name, number), docbin=packed([doc]))
        words = [(word.dep_, word.pos_, word.tag_) for word in doc if not word.is_space]
        yield from with_usable_trees(record, words if doc.has_annotation("DEP") else [])


def record_of(doc: Doc, source: str, number: int) -> Record:
    """With the id, the typed text and the columns that ``set_origin`` has left in the Doc."""
    text, fields = doc.user_data.get("text"), doc.user_data.get("fields")
    return Record(
        doc.user_data.get("id", f"{source}#{number}"),
        text if isinstance(text, str) and len(text) == len(doc.text) else doc.text,
        source,
        number,
        fields if isinstance(fields, dict) else {},
        own_columns=own_column_names(stored_corrections(doc)),
    )


def set_origin(doc: Doc, identifier: Any, text: str, fields: Mapping[str, Any]) -> Doc:
    doc.user_data.update(id=identifier, fields=dict(fields))
    if text != doc.text:
        doc.user_data["text"] = text
    return doc


def packed(docs: Iterable[Doc]) -> bytes:
    return DocBin(store_user_data=True, docs=docs).to_bytes()


def is_ours(file: InputFile) -> bool:
    return any(
        {"id", "fields"} <= doc.user_data.keys() and "information_status" in doc.spans
        for doc in islice(read_docs(file, Vocab()), 1)
    )


def render(documents: Sequence[Annotated], output: Output) -> bytes:
    return packed(set_origin(doc, one.id, one.text, one.fields) for _, one, doc in documents)


def assemble(batches: Iterable[bytes], file: IO[bytes], output: Output) -> None:
    docs = DocBin(store_user_data=True)
    for batch in batches:
        docs.merge(DocBin(store_user_data=True).from_bytes(batch))
    file.write(docs.to_bytes())
