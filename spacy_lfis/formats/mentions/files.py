"""Any file that holds labelled mentions, told by its content, and ``spacy_lfis.read``."""

import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from os import PathLike
from pathlib import Path

from spacy.tokens import Doc
from spacy.vocab import Vocab

from spacy_lfis.doc.corrections import Corrections
from spacy_lfis.doc.form_storage import has_forms, register_extensions
from spacy_lfis.doc.labels import SPANS_KEY
from spacy_lfis.doc.marks import Mark
from spacy_lfis.doc.revision import current_marks, read_corrections, write_corrected
from spacy_lfis.doc.status_storage import register_extension, stored_marks, text_size
from spacy_lfis.errors import LfisValueError
from spacy_lfis.formats.catalogue import READABLE
from spacy_lfis.formats.documents import conllu
from spacy_lfis.formats.documents.docbin import read_docs
from spacy_lfis.formats.documents.grids import NoTextError
from spacy_lfis.formats.mentions import webanno
from spacy_lfis.formats.mentions.corefud import read_corefud
from spacy_lfis.formats.mentions.json_records import read_records
from spacy_lfis.formats.mentions.marked import Marked, label_and_subtype, settled
from spacy_lfis.formats.mentions.sheets.alone import read_tables
from spacy_lfis.formats.mentions.sheets.reading import Sheet, read_sheet
from spacy_lfis.formats.reading.files import (
    OLD_OFFICE,
    PARQUET,
    ZIP,
    InputFile,
    LimitError,
    is_docbin,
    open_input,
)
from spacy_lfis.formats.reading.records import MAX_CHARS, ReadOptions, too_long
from spacy_lfis.formats.tables import described
from spacy_lfis.formats.words import english


def read(path: str | PathLike[str], *, max_chars: int = MAX_CHARS) -> list[Doc]:
    """The annotated Docs of a JSON Lines, CoNLL-U or DocBin file that ``annotate`` wrote.

    A Doc's ``user_data`` has its ``id``, and the input's other columns as ``fields``. WebAnno TSV,
    our Excel workbook and corpora in CorefUD's format are read too. Where a file has no trees or
    no logical forms, they are made here. ``max_chars`` is the limit of ``--max-chars``.

    For example, ``mention_table(read("corrected.jsonl"))`` gives a table of a corrected file.
    """
    documents = with_texts(read_marked(Path(path), english().vocab, max_chars=max_chars))
    return [corrected(document) for document, _ in documents]


def read_marked(
    path: Path,
    vocab: Vocab,
    note: Callable[[str], None] = warnings.warn,
    max_chars: int = MAX_CHARS,
) -> list[Marked]:
    found = read_marked_or_sheet(path, vocab, max_chars)
    return read_tables(found, vocab, note) if isinstance(found, Sheet) else found


def read_marked_or_sheet(path: Path, vocab: Vocab, max_chars: int) -> list[Marked] | Sheet:
    with open_input(path, ReadOptions(max_chars=max_chars)) as file:
        if (found := _documents(file, path, vocab)) is None:
            return read_sheet(file)
        documents = []
        for one in found:
            if one.doc and text_size(one.doc) > max_chars:
                raise LimitError(f"the document {one.id!r:.80} is {too_long(file.options)}")
            documents.append(one)
        return documents


def _documents(file: InputFile, path: Path, vocab: Vocab) -> Iterable[Marked] | None:
    """None for a table."""
    if ".spacy" in path.suffixes or is_docbin(file.start):
        return (_from_doc(doc, n, file.name) for n, doc in enumerate(read_docs(file, vocab)))
    if file.start.startswith((ZIP, OLD_OFFICE, PARQUET)):
        return None
    head, lines = file.head.lstrip(), file.checked_lines()
    if not head and not any(map(str.strip, lines)):
        return []
    if head.startswith("{"):
        return read_records(lines, file.name, vocab)
    if head.startswith(webanno.OPENING):
        return webanno.read_webanno(file, vocab)
    if ".conllu" in path.suffixes or re.match(READABLE["conllu"].opening or "", head):
        sentences = conllu.parse_sentences(lines, file.name)
        return read_corefud(conllu.group_documents(sentences, path.name.split(".")[0]), vocab)
    return None


def read_docbin(path: Path, vocab: Vocab) -> list[Doc]:
    with open_input(path, ReadOptions()) as file:
        return list(read_docs(file, vocab))


def _from_doc(doc: Doc, position: int, source: str) -> Marked:
    if SPANS_KEY not in doc.spans:
        raise LfisValueError(
            f"{source} has no doc.spans[{SPANS_KEY!r}]: run `spacy-lfis annotate` on it first."
        )
    identifier = doc.user_data.get("id", position)
    if stored_marks(doc):
        corrections = read_corrections(doc)
        return Marked(identifier, source, current_marks(doc), doc, corrections=corrections)
    # Spans that someone made for training, whose ids name entities, or a DocBin that was saved
    # without its user data.
    marks = []
    for span in doc.spans[SPANS_KEY]:
        label, subtype = label_and_subtype(span.label_)
        extent = span.start_char, span.end_char
        entity = extent if span.id in (0, doc.vocab.strings[SPANS_KEY]) else str(span.id)
        marks.append(Mark(*extent, label, entity, (), subtype))
    return Marked(identifier, source, settled(marks), doc)


def with_texts(documents: Iterable[Marked]) -> Iterator[tuple[Marked, Doc]]:
    for document in documents:
        if document.doc is None:
            raise NoTextError(document.source)
        if isinstance(document.id, str):
            document.doc.user_data.setdefault("id", document.id)
        yield document, document.doc


def corrected(document: Marked) -> Doc:
    """The document's Doc, with its mentions as all its corrections leave them."""
    assert document.doc is not None
    done = document.corrections_so_far()
    return annotated(document.doc, done.marks() if done.edits else document.marks, done)


def annotated(doc: Doc, marks: list[Mark], corrections: Corrections | None = None) -> Doc:
    """The Doc with these mentions, and with whatever else its file lacked."""
    register_extension()
    register_extensions()
    if not doc.has_annotation("DEP"):
        doc = _component("lfis_parser")(doc)
    if not has_forms(doc):
        doc = _component("logical_form")(doc)
    write_corrected(doc, described(doc, marks), corrections)
    return doc


@cache
def _component(factory: str) -> Callable[[Doc], Doc]:
    return english().create_pipe(factory)
