"""The viewer: one page that needs no other file, and that Jupyter shows in place."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from spacy.tokens import Doc

from spacy_lfis.doc.annotations import SPANS_KEY, Annotations, document_id, missing_component
from spacy_lfis.doc.arguments import as_docs
from spacy_lfis.doc.form_storage import has_forms
from spacy_lfis.formats.viewer import wording
from spacy_lfis.formats.viewer.colours import STATUS_COLOURS
from spacy_lfis.formats.viewer.passages import paragraphs
from spacy_lfis.formats.writing import Annotated, Output, as_text


class Page(str):
    """A whole HTML page. Jupyter shows its body."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        body = self.partition("<body>\n")[2].rpartition("</body>")[0]
        return body.replace('<div class="lfis"', '<div class="lfis embedded"', 1)


def to_html(docs: Doc | Iterable[Doc], *, spans_key: str = SPANS_KEY) -> str:
    """A page with each sentence's noun phrases coloured by status, and its form below it."""
    articles = []
    for position, doc in enumerate(as_docs(docs)):
        if spans_key not in doc.spans and not has_forms(doc):
            raise missing_component("to_html", "information_status")
        name = as_text(document_id(doc, position)) or ""
        title = name if "id" in doc.user_data else f"Document {position + 1}"
        typed = doc.user_data.get("text")
        articles.append(_article(Annotations(doc, spans_key), typed, position + 1, name, title))
    return Page(header() + "".join(articles) + footer())


def header(output: Output | None = None) -> str:
    return str(_macros("page").header())


def render(documents: Sequence[Annotated], output: Output) -> str:
    return "".join(
        _article(Annotations(one.doc), one.record.text, one.number, one.name, one.name)
        for one in documents
    )


def footer(output: Output | None = None) -> str:
    return str(_macros("page").footer())


def _article(found: Annotations, typed: object, number: int, name: str, title: str) -> str:
    """``name`` is the document's in the tables."""
    text = typed if isinstance(typed, str) and len(typed) == len(found.text) else found.text
    scheme = found.mentions and wording.scheme_of(one.status for one in found.mentions)
    return str(_macros("document").article(paragraphs(found, text), number, name, title, scheme))


@cache
def _macros(name: str) -> Any:
    environment = Environment(
        loader=PackageLoader(__package__, "data"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    shared = {"wording": wording, "colours": STATUS_COLOURS}
    return environment.get_template(f"{name}.html.jinja", globals=shared).module
