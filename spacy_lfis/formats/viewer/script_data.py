"""A document's mentions and corrections as JSON, for the page's script.

The script works out the mentions from the predicted ones and the edits, as ``correct`` does. A
place is written ``4-9``.
"""

from collections.abc import Iterator
from typing import Any

from spacy_lfis.doc.annotations import Annotations
from spacy_lfis.doc.corrections import LABEL_CELLS
from spacy_lfis.doc.edits import DELETED, Edit
from spacy_lfis.doc.labels import NON_REFERENTIAL_KEY
from spacy_lfis.doc.marks import Extent, Mark, scheme_of
from spacy_lfis.formats.shown import Shown, as_shown


def script_data(found: Annotations) -> dict[str, Any]:
    """``rows`` has, by key, each phrase's cell ``shown`` and its variable."""
    corrections = found.corrections
    variables = {m.extent: name for m, (_, name) in zip(found.marks, found.variables, strict=True)}
    rows = [*as_shown(found.marks, corrections), *_others(found)]
    edits = {place(key): _edit(edit) for key, edit in corrections.edits.items()}
    predicted = [_mark(mark) for mark in corrections.predicted]
    return {
        "annotation": corrections.annotation,
        "scheme": scheme_of(corrections.predicted),
        "fields": list(predicted[0]) if predicted else [],
        "predicted": [list(mark.values()) for mark in predicted],
        "edits": {key: edit for key, edit in edits.items() if edit},
        "rows": {place(row.key): (str(row), variables.get(row.mark.extent)) for row in rows},
    }


def _others(found: Annotations) -> Iterator[Shown]:
    """The phrases that have no status: non-referential ones, and those that were deleted."""
    annotation, edits = found.corrections.annotation, found.corrections.edits
    keys = {edit.get("extent", key): key for key, edit in edits.items()}
    labels = {at: DELETED for at, key in keys.items() if edits[key].get("status") == DELETED}
    labels |= dict.fromkeys(found.non_referential, NON_REFERENTIAL_KEY)
    for at in sorted(labels.keys() - {mark.extent for mark in found.marks}):
        key = keys.get(at, at)
        is_checked = edits.get(key, {}).get("checked", False)
        yield Shown(annotation, key, Mark(at[0], at[1], labels[at], checked=is_checked))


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
        "confidence": mark.confidence,
        "linkConfidence": mark.link_confidence,
        "probabilities": mark.probabilities,
        "corrected": mark.corrected,
        "checked": mark.checked,
    }


def _edit(edit: Edit) -> Edit:
    """Without the user's own columns, which a page that is passed on should not carry."""
    cells = {cell: edit[cell] for cell in (*LABEL_CELLS, "checked") if cell in edit}
    cells |= {cell: place(cells[cell]) for cell in ("extent", "same") if cells.get(cell)}
    if "antecedents" in cells:
        cells["antecedents"] = [place(link) for link in cells["antecedents"]]
    if cells.get("status") == NON_REFERENTIAL_KEY:
        cells["status"] = "non-referential"
    return cells
