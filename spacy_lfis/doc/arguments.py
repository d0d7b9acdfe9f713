"""The ``docs`` and ``form`` arguments that the exports share."""

from collections.abc import Iterable, Iterator

from spacy.tokens import Doc, Span

from spacy_lfis.doc.form import LogicalForm
from spacy_lfis.errors import LfisTypeError

_ADVICE = (
    "Get one with nlp = spacy_lfis.load(); doc = nlp(text). Your own pipeline needs "
    "nlp.add_pipe('logical_form') and nlp.add_pipe('information_status')."
)


def as_docs(docs: Doc | Iterable[Doc]) -> Iterator[Doc]:
    """Each Doc of ``docs``, which is one Doc or several. A stream is read as it is used."""
    if isinstance(docs, str | bytes | Span) or not isinstance(docs, Doc | Iterable):
        return iter([_checked(docs)])
    return iter([docs]) if isinstance(docs, Doc) else map(_checked, docs)


def _checked(doc: object) -> Doc:
    if isinstance(doc, Doc):
        return doc
    advice = "Pass the whole Doc, span.doc." if isinstance(doc, Span) else _ADVICE
    raise LfisTypeError(f"A parsed Doc is needed, or several, not a {type(doc).__name__}. {advice}")


def require_form(form: object, function: str) -> LogicalForm:
    if isinstance(form, LogicalForm):
        return form
    raise LfisTypeError(
        f"{function} needs a LogicalForm, not a {type(form).__name__}: take sent._.logical_form, "
        f"or one of doc._.logical_forms, from a parsed Doc. {_ADVICE}"
    )
