"""A document's mentions and corrections as JSON, for the page's script.

The script works out the mentions from the predicted ones and the edits, as ``correct`` does. A
place is written ``4-9``.
"""

from typing import Any

from spacy_lfis.doc.annotations import Annotations
from spacy_lfis.doc.corrections import LABEL_CELLS
from spacy_lfis.doc.edits import DELETED, Edit
from spacy_lfis.doc.labels import NON_REFERENTIAL_KEY
from spacy_lfis.doc.marks import Extent, Mark
from spacy_lfis.formats.shown import Shown, as_shown, non_referential_as_shown


def script_data(found: Annotations) -> dict[str, Any]:
    """``rows`` has, by key, each phrase's cell ``shown`` and its variable."""
    corrections = found.corrections
    others = [(span.start_char, span.end_char) for span in found.non_referential]
    variables = {(m.span.start_char, m.span.end_char): m.variable for m in found.mentions}
    rows = [*as_shown(found.marks, corrections), *non_referential_as_shown(others, corrections)]
    taken = {row.mark.extent for row in rows}
    for key, edit in corrections.edits.items():
        start, end = edit.get("extent", key)
        if edit.get("status") == DELETED and (start, end) not in taken:
            mark = Mark(start, end, DELETED, checked=True)
            rows.append(Shown(corrections.annotation, key, mark))
    edits = {place(key): _edit(edit) for key, edit in corrections.edits.items()}
    predicted = [_mark(mark) for mark in corrections.predicted]
    return {
        "annotation": corrections.annotation,
        "fields": list(predicted[0]) if predicted else [],
        "predicted": [list(mark.values()) for mark in predicted],
        "edits": {key: edit for key, edit in edits.items() if edit},
        "rows": {place(row.key): (str(row), variables.get(row.mark.extent)) for row in rows},
    }


def place(extent: Extent) -> str:
    return f"{extent[0]}-{extent[1]}"


def _mark(mark: Mark) -> dict[str, Any]:
    return {
        "at": place(mark.extent),
        "label": mark.label,
        "subtype": mark.subtype,
        "relation": mark.relation,
        "antecedents": [place(link) for link in mark.antecedents],
        "chain": mark.chain,
        "participant": mark.participant,
        "reason": mark.reason,
        "confidence": _rounded(mark.confidence),
        "linkConfidence": _rounded(mark.link_confidence),
        "probabilities": mark.probabilities and [_rounded(p) for p in mark.probabilities],
        "corrected": mark.corrected,
        "checked": mark.checked,
    }


def _rounded(probability: float | None) -> float | None:
    return None if probability is None else round(probability, 3)


def _edit(edit: Edit) -> Edit:
    """Without the user's own columns, which a page that is passed on should not carry."""
    cells = {cell: edit[cell] for cell in (*LABEL_CELLS, "checked") if cell in edit}
    cells |= {cell: place(cells[cell]) for cell in ("extent", "same") if cells.get(cell)}
    if "antecedents" in cells:
        cells["antecedents"] = [place(link) for link in cells["antecedents"]]
    if cells.get("status") == NON_REFERENTIAL_KEY:
        cells["status"] = "non-referential"
    return cells
