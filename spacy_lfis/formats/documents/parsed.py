"""Documents that come parsed: CoNLL-U and spaCy's DocBin."""

import re
import zlib
from collections.abc import Iterator

from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from spacy_lfis.formats.documents import conllu
from spacy_lfis.formats.reading.decoding import Lines
from spacy_lfis.formats.reading.records import Failure, Item, ReadOptions, Record, checked, too_long

_NEWDOC = re.compile(r"#\s*newdoc\b(?:\s+id\s*=(.*))?")


def read_conllu(lines: Lines, options: ReadOptions) -> Iterator[Item]:
    """Cut the file at each ``# newdoc``. Rows are read later, by whoever annotates them."""
    block: list[str] = []
    size, first_line, number = 0, 1, 1
    identifier, has_words = None, False

    def document() -> Iterator[Item]:
        if has_words and size <= options.max_chars:
            name = identifier or f"{lines.source}#{number}"
            record = Record(name, "", lines.source, first_line, conllu="".join(block))
            yield checked(record, options)

    for line in lines.each(options.max_chars):
        if newdoc := _NEWDOC.match(line or ""):
            if has_words:
                yield from document()
                block, size, first_line, number = [], 0, lines.number, number + 1
            identifier, has_words = (newdoc[1] or "").strip(), False
        if size > options.max_chars:
            continue
        size += options.max_chars + 1 if line is None else len(line)
        if line is None or size > options.max_chars:
            has_words = True
            yield Failure(f"{lines.source}:{first_line}", too_long(options))
        else:
            has_words = has_words or not (line.startswith("#") or line.isspace())
            block.append(line.rstrip() + "\n")
    yield from document()


def read_docbin(data: bytes, source: str, options: ReadOptions) -> Iterator[Item]:
    """A document's position in the file stands for its line."""
    try:
        docs = DocBin(store_user_data=True).from_bytes(data).get_docs(Vocab())
        for number, doc in enumerate(docs, 1):
            identifier = doc.user_data.get("id", f"{source}#{number}")
            text = doc.user_data.get("text")
            if not isinstance(text, str) or len(text) != len(doc.text):
                text = doc.text
            fields = doc.user_data.get("fields")
            fields = fields if isinstance(fields, dict) else {}
            alone = DocBin(store_user_data=True, docs=[doc]).to_bytes()
            yield checked(Record(identifier, text, source, number, fields, docbin=alone), options)
    except (ValueError, KeyError, TypeError, AssertionError, zlib.error):
        yield Failure(source, "not a DocBin, or a damaged one; DocBin.to_disk writes .spacy files")


def stored_doc(record: Record, vocab: Vocab) -> Doc | None:
    """The Doc that a record brings with it, if any. It may lack a parse."""
    if record.docbin is not None:
        return next(DocBin(store_user_data=True).from_bytes(record.docbin).get_docs(vocab))
    if record.conllu is not None:
        sentences = conllu.parse_sentences(record.conllu.split("\n"), record.source, record.line)
        return conllu.to_doc(list(sentences), vocab)
    return None
