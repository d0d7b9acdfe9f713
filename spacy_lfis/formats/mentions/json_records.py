"""The JSON Lines of ``annotate``, read back with their annotations."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from spacy.tokens import Doc
from spacy.vocab import Vocab

from spacy_lfis.doc.corrections import Corrections
from spacy_lfis.doc.form_storage import write_forms
from spacy_lfis.doc.labels import LABELS, NON_REFERENTIAL_KEY
from spacy_lfis.doc.marks import Extent, Mark, in_text_order, with_chain_numbers
from spacy_lfis.doc.turn_storage import TurnDetails, put_details
from spacy_lfis.doc.versions import require_version
from spacy_lfis.errors import LfisValueError
from spacy_lfis.formats import jsonl, words
from spacy_lfis.formats.documents.docbin import set_origin
from spacy_lfis.formats.forms.json import from_json
from spacy_lfis.formats.mentions.marked import Marked, label_and_subtype
from spacy_lfis.formats.reading.problems import LineError


def read_records(
    lines: Iterable[str], source: str, vocab: Vocab, first_line: int = 1
) -> Iterator[Marked]:
    for number, line in enumerate(lines, first_line):
        try:
            if line.strip():
                yield _document(json.loads(line), source, vocab)
        except LfisValueError as error:
            raise LineError(source, number, str(error)) from None
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
            raise LineError(source, number, jsonl.not_ours(error)) from None


def _document(record: Mapping[str, Any], source: str, vocab: Vocab) -> Marked:
    require_version(record.get(jsonl.VERSION_KEY, 1), jsonl.FORMAT_VERSION, "it")
    if "mentions" not in record:
        raise LfisValueError("it has no mentions: run `spacy-lfis annotate` on the file first")
    text, marks = record["text"], read_marks(record["mentions"])
    turns, others = record.get("turns", ()), record.get("non_referential", ())
    if "lfis_parse" in record:
        doc = words.parsed_doc(vocab, text, record["lfis_parse"])
    else:
        sentences = list(map(_extent, record["sentences"]))
        edges = [extent for mark in marks for extent in (mark.extent, *mark.antecedents)]
        edges += map(_extent, (*turns, *others))
        found = words.cut_at(words.find_words(text, sentences), edges)
        doc = words.unparsed_doc(vocab, text, found, (start for start, _ in sentences))
    for mark in marks:
        for extent in (mark.extent, *mark.antecedents):
            words.span_at(doc, extent)
    if turns:
        doc.spans["turns"] = [words.span_at(doc, _extent(t), t["speaker"] or "") for t in turns]
        for span, turn in zip(doc.spans["turns"], turns, strict=True):
            times = turn.get("start_time"), turn.get("end_time")
            put_details(span, TurnDetails(*times, turn.get("metadata") or {}))
    set_non_referential(doc, others)
    if all(forms := [sentence.get("form") for sentence in record["sentences"]]):
        write_forms(doc, map(from_json, forms))
    fields = {k: v for k, v in record.items() if k not in ("id", "text", *jsonl.ANNOTATION_KEYS)}
    set_origin(doc, record["id"], text, fields)
    corrections = read_stored_corrections(record.get(jsonl.CORRECTIONS_KEY), marks)
    return Marked(record["id"], source, marks, doc, corrections=corrections)


def read_stored_corrections(stored: Any, marks: Sequence[Mark]) -> Corrections | None:
    """``marks`` are the file's mentions, which someone may have edited since."""
    if not stored:
        return None
    corrections = Corrections.from_json(stored)
    corrections.catch_up(marks)
    return corrections


def read_marks(mentions: Sequence[Mapping[str, Any]]) -> list[Mark]:
    marks = in_text_order(map(_mark, mentions))
    return with_chain_numbers(marks, [mark.chain for mark in marks])


def _mark(mention: Mapping[str, Any]) -> Mark:
    names = ("subtype", "confidence", "link_confidence", *jsonl.MARK_KEYS)
    fields = {key: mention[key] for key in names if key in mention}
    fields.setdefault("chain", _extent(mention))
    label, subtype = label_and_subtype(mention["status"])
    mark = Mark(*_extent(mention), label, **fields)
    links = mention.get("antecedents") or filter(None, [mention.get("antecedent")])
    mark.antecedents = tuple(map(_extent, links))
    mark.subtype, mark.checked = subtype or mark.subtype, bool(mark.checked or mark.corrected)
    if shares := mention.get("probabilities"):
        mark.probabilities = tuple(shares[name] for name in LABELS)
    return mark


def set_non_referential(doc: Doc, places: Sequence[Mapping[str, Any]]) -> None:
    spans = [words.span_at(doc, _extent(place), NON_REFERENTIAL_KEY) for place in places]
    doc.spans[NON_REFERENTIAL_KEY] = spans


def _extent(place: Mapping[str, Any]) -> Extent:
    return int(place["start_char"]), int(place["end_char"])
