"""The viewer as an output of the command."""

from collections.abc import Sequence

from spacy_lfis.data.annotations import Annotations
from spacy_lfis.formats.viewer import html
from spacy_lfis.formats.writing import Annotated, Output


def header(output: Output) -> str:
    return html.header()


def render(documents: Sequence[Annotated], output: Output) -> str:
    return "".join(html.document_block(Annotations(one.doc), one.name) for one in documents)


def footer(output: Output) -> str:
    return html.footer()
