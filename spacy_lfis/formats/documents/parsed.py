"""Documents that come parsed: CoNLL-U and spaCy's DocBin."""

import re
from collections.abc import Iterator

from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from spacy_lfis.formats.documents import conllu
from spacy_lfis.formats.reading.files import InputFile
from spacy_lfis.formats.reading.records import Failure, Item, ReadOptions, Record, too_long

_NEWDOC = re.compile(r"#\s*newdoc\b(?:\s+id\s*=(.*))?")


def read(file: InputFile, options: ReadOptions) -> Iterator[Item]:
    """Cut the file at each ``# newdoc``. Rows are read later, by whoever annotates them."""
    block: list[str] = []
    size, first_line, number = 0, 1, 1
    identifier, has_words = None, False

    def document() -> Iterator[Item]:
        if has_words and size <= options.max_chars:
            name = identifier or f"{file.name}#{number}"
            yield Record(name, "", file.name, first_line, conllu="".join(block))

    for line in file.lines(options.max_chars):
        if newdoc := _NEWDOC.match(line or ""):
            if has_words:
                yield from document()
                block, size, first_line, number = [], 0, file.line_number, number + 1
            identifier, has_words = (newdoc[1] or "").strip(), False
        if size > options.max_chars:
            continue
        size += options.max_chars + 1 if line is None else len(line)
        if line is None or size > options.max_chars:
            has_words = True
            yield Failure(f"{file.name}:{first_line}", too_long(options))
        else:
            has_words = has_words or not (line.startswith("#") or line.isspace())
            block.append(line.rstrip() + "\n")
    yield from document()


def stored_doc(record: Record, vocab: Vocab) -> Doc | None:
    """The Doc that a record brings with it, if any. It may lack a parse."""
    if record.docbin is not None:
        return next(DocBin(store_user_data=True).from_bytes(record.docbin).get_docs(vocab))
    if record.conllu is not None:
        sentences = conllu.parse_sentences(record.conllu.split("\n"), record.source, record.line)
        return conllu.to_doc(list(sentences), vocab)
    return None
