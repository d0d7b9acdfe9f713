"""Corrections that an input brings with it, kept while its document is annotated again."""

import json
import re
from dataclasses import replace

from spacy.tokens import Doc
from spacy.vocab import Vocab

from spacy_lfis.doc.corrections import Corrections
from spacy_lfis.doc.labels import SPANS_KEY
from spacy_lfis.doc.marks import Mark
from spacy_lfis.doc.revision import read_corrections
from spacy_lfis.doc.status_storage import stored_marks
from spacy_lfis.formats.documents import conllu
from spacy_lfis.formats.documents.parsed import stored_doc
from spacy_lfis.formats.mentions.corefud import read_corefud
from spacy_lfis.formats.mentions.files import annotated
from spacy_lfis.formats.mentions.json_records import read_records
from spacy_lfis.formats.mentions.marked import UNNAMED
from spacy_lfis.formats.reading.records import Record

_OUR_CONLLU = re.compile(r"# lfis_version = |,(checked|corrected):yes")


def opened(record: Record, vocab: Vocab) -> tuple[Doc | None, Corrections | None]:
    """The Doc that a record brings with it, if any, and what people have done to its mentions."""
    found = None
    if record.mentions is not None:
        return stored_doc(record, vocab), Corrections.from_json(json.loads(record.mentions))
    if record.corrected is not None:
        (found,) = read_records([record.corrected], record.source, vocab, record.line)
    elif record.conllu is not None and _OUR_CONLLU.search(record.conllu):
        sentences = conllu.parse_sentences(record.conllu.split("\n"), record.source, record.line)
        (found,) = read_corefud(conllu.group_documents(sentences, record.source), vocab)
    # With no record of what the model said, anything in it may be a person's.
    if found and (not found.corrections or _is_begun(found.corrections) or record.reuse):
        return found.doc, found.corrections_so_far()
    # Our own CoNLL-U keeps its offsets, so that a table made from it fits it.
    doc = found.doc if found and not record.reparse else stored_doc(record, vocab)
    if doc and SPANS_KEY in doc.spans and stored_marks(doc):
        if _is_begun(corrections := read_corrections(doc)) or record.reuse:
            return doc, corrections
    return doc, None


def restore(doc: Doc, record: Record, corrections: Corrections, relabel: bool) -> None:
    """Into a Doc that has been annotated again. With ``relabel``, only what was checked."""
    if relabel and record.tells_edits:
        corrections = corrections.carried_to(read_corrections(doc))
    elif record.mentions is not None:
        corrections = _made_whole(corrections, doc, record.tells_edits)
    annotated(doc, corrections.marks(), corrections)


def _made_whole(stored: Corrections, doc: Doc, tells_edits: bool) -> Corrections:
    """WebAnno and a workbook lack some of what the model said. The same model says it again."""
    fresh, marks = read_corrections(doc), stored.marks()
    known = {mark.extent: mark for mark in fresh.predicted}
    if stored.annotation in (fresh.annotation, UNNAMED):
        if tells_edits:
            fresh = stored.carried_to(fresh)
            # Another model may give the same labels with other links.
            links = {mark.extent: mark.antecedents for mark in fresh.marks()}
            if all(links.get(mark.extent) == mark.antecedents for mark in marks):
                return fresh
        elif stored.annotation != Corrections.none(doc.text, marks).annotation:
            # The file names this annotation, and has since been edited.
            fresh.catch_up(marks)
            return fresh
    return replace(stored, predicted=[_completed(m, known.get(m.extent)) for m in stored.predicted])


def _completed(mark: Mark, fresh: Mark | None) -> Mark:
    """With what depends on its words, and on nobody's label."""
    if fresh is None:
        return mark
    participant = fresh.participant if fresh.subtype == mark.subtype else None
    return replace(mark, entity_type=mark.entity_type or fresh.entity_type, participant=participant)


def _is_begun(corrections: Corrections) -> bool:
    return bool(corrections.edits) or any(mark.checked for mark in corrections.predicted)
