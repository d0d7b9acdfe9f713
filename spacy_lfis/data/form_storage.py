"""Forms inside a Doc.

Each sentence has one Span extension of plain values, which survives ``to_bytes``, ``DocBin``,
``Doc.from_docs`` and retokenising. Typed forms are built from it on reading. The values are::

    (format version, the sentence's start when stored, predicates, events, entities,
     alternatives, denied)

with one row of fields, in the dataclass's order, for each predicate, event and entity.
"""

from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import Any

from spacy.tokens import Doc, Span

from spacy_lfis.data.form import Entity, Event, LogicalForm, Predicate
from spacy_lfis.errors import LfisTypeError, LfisValueError

FORMAT_VERSION = 1

_EXTENSION = "_logical_form"
# How spaCy keys a Span extension in ``user_data``, before the span's two offsets.
_KEY = ("._.", _EXTENSION)


def register_extensions() -> None:
    Span.set_extension(_EXTENSION, default=None, force=True)
    Span.set_extension("logical_form", getter=_form_of_span, setter=_set_form, force=True)
    Doc.set_extension("logical_forms", getter=_forms_of_doc, force=True)


def has_forms(doc: Doc) -> bool:
    return not len(doc) or any(map(_is_ours, doc.user_data))


def read_forms(doc: Doc) -> list[LogicalForm]:
    """The Doc's forms, in text order."""
    if not has_forms(doc):
        raise LfisValueError(
            "This Doc has no logical forms. Run it through a pipeline with "
            "nlp.add_pipe('logical_form'); to keep them in a DocBin, pass store_user_data=True."
        )
    text = doc.text
    keys = sorted(filter(_is_ours, _entries(doc)))
    return [_unpack(_entries(doc)[key], key[2], text[key[2] : key[3]]) for key in keys]


def write_rows(doc: Doc, sentences: Iterable[tuple[int, int, Sequence[Any]]]) -> None:
    """Replace the Doc's forms. A sentence is its start, its end and what ``convert`` gave."""
    for key in list(filter(_is_ours, doc.user_data)):
        del _entries(doc)[key]
    for start, end, rows in sentences:
        _entries(doc)[(*_KEY, start, end)] = (FORMAT_VERSION, start, *rows)


def write_forms(doc: Doc, forms: Iterable[LogicalForm]) -> None:
    write_rows(doc, [(form.start_char, form.end_char, _rows(form)) for form in forms])


def _entries(doc: Doc) -> dict[Any, Any]:
    """spaCy declares the keys as strings, though its own are tuples."""
    return doc.user_data


def _is_ours(key: Any) -> bool:
    return isinstance(key, tuple) and key[:2] == _KEY


def _form_of_span(span: Span) -> LogicalForm | None:
    stored = _entries(span.doc).get((*_KEY, span.start_char, span.end_char))
    return None if stored is None else _unpack(stored, span.start_char, span.text)


def _set_form(span: Span, form: LogicalForm) -> None:
    """For gold forms on a reference Doc."""
    if not isinstance(form, LogicalForm):
        raise LfisTypeError(
            "Expected a LogicalForm. spacy_lfis.from_senseval reads one from a string."
        )
    stored = (FORMAT_VERSION, form.start_char, *_rows(form))
    _entries(span.doc)[(*_KEY, span.start_char, span.end_char)] = stored


def _rows(form: LogicalForm) -> tuple[Any, ...]:
    tables = (form.predicates, form.events, form.entities)
    rows = ([attrgetter(*item.__slots__)(item) for item in table] for table in tables)
    return *rows, form.alternatives, form.denied


def _forms_of_doc(doc: Doc) -> list[LogicalForm] | None:
    return read_forms(doc) if has_forms(doc) else None


def _unpack(stored: Sequence[Any], start: int, text: str) -> LogicalForm:
    if stored[0] > FORMAT_VERSION:
        raise LfisValueError(
            f"This Doc's logical forms have format version {stored[0]}, and this release reads "
            f"up to {FORMAT_VERSION}. Upgrade spacy_lfis."
        )
    _, origin, predicates, events, entities, alternatives, denied = stored
    shift = start - origin
    return LogicalForm(
        tuple([_predicate(row, shift) for row in predicates]),
        tuple([_event(row, shift) for row in events]),
        tuple([_entity(row, shift) for row in entities]),
        tuple([tuple(map(tuple, choices)) for choices in alternatives]),
        tuple(denied),
        text,
        start,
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
    fields = list(row)
    fields[6], fields[15] = tuple(row[6]), tuple(row[15])
    fields[13:15] = row[13] + shift, row[14] + shift
    return Event(*fields)
