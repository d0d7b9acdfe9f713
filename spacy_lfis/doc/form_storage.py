"""Forms inside a Doc.

Each sentence has one Span extension of plain values, which survives ``to_bytes``, ``DocBin``,
``Doc.from_docs`` and retokenising. Typed forms are built from it on reading. The values are::

    (format version, the sentence's start when stored, predicates, events, entities,
     alternatives, denied, words)

with one row of fields, in the class's order, for each predicate, event, entity and word. Format 1
has no words.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from operator import attrgetter
from typing import Any

from spacy.tokens import Doc, Span

from spacy_lfis.doc.form import Entity, Event, LogicalForm, Predicate, Word
from spacy_lfis.doc.span_values import SpanValues, offer_extension
from spacy_lfis.doc.versions import require_version
from spacy_lfis.errors import LfisTypeError, LfisValueError

FORMAT_VERSION = 2

_NAME = "_logical_form"
_EVENT_START, _EVENT_END = map(Event.__slots__.index, ("start_char", "end_char"))


def register_extensions(component: str | None = None) -> None:
    offer_extension(Span, "logical_form", _form_of_span, _set_form, component=component)
    offer_extension(Doc, "logical_forms", _forms_of_doc, component=component)


def has_forms(doc: Doc) -> bool:
    return not len(doc) or any(_inside(doc))


def read_forms(doc: Doc) -> list[LogicalForm]:
    """The Doc's forms, in text order."""
    if not has_forms(doc):
        raise LfisValueError(
            "This Doc has no logical forms. Run it through a pipeline with "
            "nlp.add_pipe('logical_form'); to keep them in a DocBin, pass store_user_data=True."
        )
    text = doc.text
    values = SpanValues(doc, _NAME)
    return [_unpack(values.get(start, end), start, text[start:end]) for start, end in _own(doc)]


def write_rows(doc: Doc, sentences: Iterable[tuple[int, int, Sequence[Any]]]) -> None:
    """Replace the Doc's forms. A sentence is its start, its end and what ``convert`` gave."""
    values = SpanValues(doc, _NAME)
    for start, end in list(values):
        values.remove(start, end)
    for start, end, rows in sentences:
        values.put(start, end, (FORMAT_VERSION, start, *rows))


def write_forms(doc: Doc, forms: Iterable[LogicalForm]) -> None:
    write_rows(doc, [(form.start_char, form.end_char, _rows(form)) for form in forms])


def shifted(form: LogicalForm, distance: int) -> LogicalForm:
    """The same form, so many characters further on."""
    stored = (FORMAT_VERSION, form.start_char, *_rows(form))
    return _unpack(stored, form.start_char + distance, form.text)


def _inside(doc: Doc) -> Iterator[tuple[int, int]]:
    """``Span.as_doc`` copies the forms of the whole Doc, at offsets beyond its own text."""
    size = doc[-1].idx + len(doc[-1].text_with_ws) if len(doc) else 0
    return ((start, end) for start, end in SpanValues(doc, _NAME) if start >= 0 and end <= size)


def _own(doc: Doc) -> list[tuple[int, int]]:
    """Joining such cuttings brings the strays inside, where they overlap the true sentences."""
    stretches = sorted(_inside(doc))
    if any(end > start for (_, end), (start, _) in pairwise(stretches)) and doc.has_annotation(
        "SENT_START"
    ):
        sentences = {(sentence.start_char, sentence.end_char) for sentence in doc.sents}
        return [stretch for stretch in stretches if stretch in sentences]
    return stretches


def _form_of_span(span: Span) -> LogicalForm | None:
    stored = SpanValues(span.doc, _NAME).get(span.start_char, span.end_char)
    return None if stored is None else _unpack(stored, span.start_char, span.text)


def _set_form(span: Span, form: LogicalForm) -> None:
    """For gold forms on a reference Doc."""
    if not isinstance(form, LogicalForm):
        raise LfisTypeError(
            "Expected a LogicalForm. spacy_lfis.from_senseval reads one from a string."
        )
    stored = (FORMAT_VERSION, form.start_char, *_rows(form))
    SpanValues(span.doc, _NAME).put(span.start_char, span.end_char, stored)


def _rows(form: LogicalForm) -> tuple[Any, ...]:
    tables = (form.predicates, form.events, form.entities)
    rows = ([attrgetter(*item.__slots__)(item) for item in table] for table in tables)
    return *rows, form.alternatives, form.denied, tuple(map(tuple, form.words))


def _forms_of_doc(doc: Doc) -> list[LogicalForm] | None:
    return read_forms(doc) if has_forms(doc) else None


def _unpack(stored: Sequence[Any], start: int, text: str) -> LogicalForm:
    require_version(stored[0], FORMAT_VERSION, "This Doc's store of logical forms")
    _, origin, predicates, events, entities, alternatives, denied, *words = stored
    shift = start - origin
    return LogicalForm(
        tuple([_predicate(row, shift) for row in predicates]),
        tuple([_event(row, shift) for row in events]),
        tuple([_entity(row, shift) for row in entities]),
        tuple([tuple(map(tuple, choices)) for choices in alternatives]),
        tuple(denied),
        text,
        start,
        tuple(map(Word._make, words[0])) if words else (),
    )


def _predicate(row: Sequence[Any], shift: int) -> Predicate:
    name, pos, args, start, end, rule, obliques, head, *sense = row
    return Predicate(
        name, pos, tuple(args), start + shift, end + shift, rule, obliques, head + shift, *sense
    )


def _entity(row: Sequence[Any], shift: int) -> Entity:
    name, variable, determiner, number, start, end, head = row
    return Entity(name, variable, determiner, number, start + shift, end + shift, head + shift)


def _event(row: Sequence[Any], shift: int) -> Event:
    fields: list[Any] = [tuple(value) if type(value) is list else value for value in row]
    fields[_EVENT_START] += shift
    fields[_EVENT_END] += shift
    return Event(*fields[: len(Event.__slots__)])
