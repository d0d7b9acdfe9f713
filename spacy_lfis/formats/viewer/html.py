"""The viewer: one page that needs no other file, and that Jupyter shows in place."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from importlib.resources import files
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from spacy.tokens import Doc

from spacy_lfis.doc.annotations import SPANS_KEY, Annotations, document_id, missing_component
from spacy_lfis.doc.arguments import as_docs
from spacy_lfis.doc.form_storage import has_forms
from spacy_lfis.doc.marks import scheme_of
from spacy_lfis.formats.viewer import wording
from spacy_lfis.formats.viewer.colours import STATUS_COLOURS
from spacy_lfis.formats.viewer.passages import paragraphs
from spacy_lfis.formats.viewer.script_data import script_data
from spacy_lfis.formats.writing import Annotated, Output, as_text

_MODULE_SYNTAX = re.compile(r"^import [^;]*;\n|^export ", re.MULTILINE)


class Page(str):
    """A whole HTML page. Jupyter shows its body."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        body = self.partition("<body>\n")[2].rpartition("</body>")[0]
        return body.replace('<div class="lfis"', '<div class="lfis embedded"', 1)


def to_html(docs: Doc | Iterable[Doc], *, spans_key: str = SPANS_KEY) -> str:
    """A page on which to read and correct annotated Docs. It loads no other file.

    Noun phrases are coloured by status, and each sentence has its logical form below it::

        Path("story.html").write_text(to_html(nlp("I bought a house.")), encoding="utf-8")
    """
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
    return str(_macros("page").footer(_script()))


def _article(found: Annotations, typed: object, number: int, name: str, title: str) -> str:
    """``name`` is the document's in the tables."""
    text = typed if isinstance(typed, str) and len(typed) == len(found.text) else found.text
    scheme = (scheme_of(found.corrections.predicted) or "labels") if found.marks else None
    article = _macros("document").article
    return str(article(paragraphs(found, text), script_data(found), number, name, title, scheme))


@cache
def _script() -> str:
    """The modules of ``data/script`` in one scope, since a page of one file cannot import."""
    modules = (files(__package__) / "data" / "script").iterdir()
    sources = [
        one.read_text("utf-8") for one in sorted(modules, key=str) if str(one).endswith(".js")
    ]
    return _MODULE_SYNTAX.sub("", "\n".join(sources))


def templates(package: str) -> Environment:
    """Those in a package's ``data`` folder. Every value is escaped, so text stays text."""
    return Environment(
        loader=PackageLoader(package, "data"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )


@cache
def _macros(name: str) -> Any:
    environment = templates(__package__)
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    shared = {"wording": wording, "colours": STATUS_COLOURS}
    return environment.get_template(f"{name}.html.jinja", globals=shared).module
