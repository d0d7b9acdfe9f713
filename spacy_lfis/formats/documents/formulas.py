"""First-order formulas as an output of the command."""

from collections.abc import Sequence

from spacy_lfis.formats.forms import fol
from spacy_lfis.formats.writing import Annotated, Output


def render(documents: Sequence[Annotated], output: Output) -> str:
    return "".join(fol.document_block(one.doc, one.number, one.name) for one in documents)
