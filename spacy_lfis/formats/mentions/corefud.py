"""CoNLL-U with mentions: a corpus such as GUM, or our own output with its offsets and forms."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from spacy.tokens import Doc, Span
from spacy.vocab import Vocab

from spacy_lfis.doc.corrections import Corrections
from spacy_lfis.doc.form_storage import write_forms
from spacy_lfis.doc.marks import Extent
from spacy_lfis.doc.turn_storage import get_details, put_details
from spacy_lfis.doc.versions import require_version
from spacy_lfis.formats.documents import conllu
from spacy_lfis.formats.documents.docbin import set_origin
from spacy_lfis.formats.forms.json import from_json
from spacy_lfis.formats.mentions import json_records
from spacy_lfis.formats.mentions.entities import GUM_FIELDS, read_entities
from spacy_lfis.formats.mentions.marked import Marked
from spacy_lfis.formats.reading.problems import LineError
from spacy_lfis.formats.words import parse_columns, parsed_doc, span_at

FORMAT_VERSION = 1
ESCAPES = {" ": r"\s", "\t": r"\t", "\r": r"\r", "\n": r"\n", "|": r"\p", "\\": "\\\\"}
"""Those of UDPipe's ``SpacesAfter``. Any other character may be written as ``\\u2028``."""

_UNESCAPES = {escaped: plain for plain, escaped in ESCAPES.items()}
_ESCAPED = re.compile(r"\\(?:u([0-9a-fA-F]{4})|.)")


def read_corefud(documents: Iterable[conllu.Document], vocab: Vocab) -> Iterator[Marked]:
    header = GUM_FIELDS
    for document in documents:
        sentences = document.sentences
        first = sentences[0]
        header = first.comments.get("global.Entity", header)
        doc = conllu.to_doc(sentences, vocab)
        doc.user_data["id"] = document.id
        extents = [(token.idx, token.idx + len(token)) for token in doc]
        stored: Corrections | None = None
        if "lfis_version" in first.comments:
            try:
                doc, extents, stored = _restored(document, doc)
            except (ValueError, LookupError, TypeError) as error:
                problem = f"the lfis_ comments of this document cannot be used: {error}"
                raise LineError(first.source, first.lines[0], problem) from None
        marks = read_entities(sentences, header, extents)
        if stored is not None:
            # The Entity attributes have the last word, so that edits to them count.
            lines = {mark.extent: mark.line for mark in marks}
            stored.catch_up(marks, links_mentions=False)
            marks = [replace(mark, line=lines.get(mark.extent, 0)) for mark in stored.marks()]
        identifier = doc.user_data["id"]
        yield Marked(identifier, first.source, marks, doc, links_mentions=False, corrections=stored)


def _restored(
    document: conllu.Document, plain: Doc
) -> tuple[Doc, list[Extent], Corrections | None]:
    """The Doc at the input's offsets, its words' extents, and the statuses that were stored."""
    comments = document.sentences[0].comments
    require_version(comments["lfis_version"], FORMAT_VERSION, "it")
    text, extents = _text(document.sentences)
    columns = parse_columns(plain)
    columns["starts"], columns["ends"] = map(list, zip(*extents, strict=True))
    doc = parsed_doc(plain.vocab, text, columns)
    if turns := plain.spans.get("turns"):
        doc.spans["turns"] = [_moved(turn, doc, extents) for turn in turns]
    about = json.loads(comments.get("lfis_document", "{}"))
    identifier = about["id"] if str(about.get("id")) == document.id else document.id
    set_origin(doc, identifier, text, about.get("fields", {}))

    stored = [json.loads(one.comments.get("lfis_sentence", "{}")) for one in document.sentences]
    forms = [from_json(form) for form in _all(stored, "forms")]
    spoken = doc.text
    if not all(stored) or any(spoken[f.start_char : f.end_char] != f.text for f in forms):
        return doc, extents, None  # Someone has changed the words since.
    write_forms(doc, forms)
    json_records.set_non_referential(doc, _all(stored, "non_referential"))
    marks = json_records.read_marks(_all(stored, "mentions"))
    corrections = json_records.read_stored_corrections(about.get("corrections"), marks)
    return doc, extents, corrections or Corrections.none(spoken, marks)


def _all(stored: Sequence[dict[str, Any]], key: str) -> list[Any]:
    return [item for sentence in stored for item in sentence.get(key, ())]


def _moved(turn: Span, doc: Doc, extents: Sequence[Extent]) -> Span:
    span = span_at(doc, (extents[turn.start][0], extents[turn.end - 1][1]), turn.label_)
    put_details(span, get_details(turn))
    return span


def _text(sentences: Sequence[conllu.Sentence]) -> tuple[str, list[Extent]]:
    parts, extents, reached = [], [], 0
    for sentence in sentences:
        written = conllu.written_words(sentence)
        for row, word, space in zip(sentence.rows, written, sentence.spaces, strict=True):
            misc = {key: _unescaped(value) for key, value in conllu.misc(row).items()}
            before = misc.get("TextBefore") or misc.get("SpacesBefore", "")
            word = misc.get("SpacesInToken", word)
            after = misc.get("TextAfter") or misc.get("SpacesAfter", " " * space)
            start = reached + len(before)
            extents.append((start, start + len(word)))
            parts += [before, word, after]
            reached = start + len(word) + len(after)
    return "".join(parts), extents


def _unescaped(value: str) -> str:
    def plain(found: re.Match[str]) -> str:
        return chr(int(found[1], 16)) if found[1] else _UNESCAPES.get(found[0], found[0])

    return _ESCAPED.sub(plain, value)
