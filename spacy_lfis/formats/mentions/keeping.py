"""Corrections that an input brings with it, kept while its document is annotated again."""

from spacy.tokens import Doc
from spacy.vocab import Vocab

from spacy_lfis.doc.corrections import Corrections
from spacy_lfis.doc.labels import SPANS_KEY
from spacy_lfis.doc.revision import read_corrections
from spacy_lfis.doc.status_storage import stored_marks
from spacy_lfis.errors import LfisValueError
from spacy_lfis.formats.documents import conllu
from spacy_lfis.formats.documents.parsed import stored_doc
from spacy_lfis.formats.mentions.corefud import read_corefud
from spacy_lfis.formats.mentions.files import annotated
from spacy_lfis.formats.mentions.json_records import read_records
from spacy_lfis.formats.mentions.problems import LineError
from spacy_lfis.formats.reading.records import Record


def opened(record: Record, vocab: Vocab) -> tuple[Doc | None, Corrections | None]:
    """The Doc that a record brings with it, if any, and what people have done to its mentions."""
    found = None
    if record.corrected is not None:
        try:
            (found,) = read_records([record.corrected], record.source, vocab)
        except LineError as error:
            raise LfisValueError(
                f"its corrections cannot be kept: {error.problems[0][1]}"
            ) from None
    elif record.conllu is not None and "# lfis_version = " in record.conllu:
        sentences = conllu.parse_sentences(record.conllu.split("\n"), record.source, record.line)
        (found,) = read_corefud(conllu.group_documents(sentences, record.source), vocab)
    if found and (_is_begun(corrections := found.corrections_so_far()) or record.reuse):
        return found.doc, corrections
    # Our own CoNLL-U keeps its offsets, so that a table made from it fits it.
    doc = found.doc if found and not record.reparse else stored_doc(record, vocab)
    if doc and SPANS_KEY in doc.spans and stored_marks(doc):
        if _is_begun(corrections := read_corrections(doc)) or record.reuse:
            return doc, corrections
    return doc, None


def restore(doc: Doc, corrections: Corrections, relabel: bool) -> None:
    """Into a Doc that has been annotated again. With ``relabel``, only what was checked."""
    if relabel:
        corrections = corrections.carried_to(read_corrections(doc))
    annotated(doc, corrections.marks(), corrections)


def _is_begun(corrections: Corrections) -> bool:
    return bool(corrections.edits) or any(mark.checked for mark in corrections.predicted)
