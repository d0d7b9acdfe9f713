"""Labelled spans in a reference Doc: what training learns from and scoring compares with.

A span's ``label_`` is its status. Optionally, spans with the same ``id`` mention one entity.
A group that was read from a file keeps further details in its ``attrs``.
"""

from collections.abc import Hashable
from typing import Any

from spacy.tokens import Doc

from spacy_lfis.doc.labels import LABELS, MEDIATED, NEW, OLD
from spacy_lfis.doc.marks import UNDEFINED, Extent, Mark
from spacy_lfis.doc.status_storage import find_mark
from spacy_lfis.errors import LfisValueError

DETAILS = "details"
_GUM_LABELS = {"giv": OLD, "acc": MEDIATED, "new": NEW}


def split_label(name: str) -> tuple[str | None, str | None]:
    """A status and its subtype.

    >>> split_label("giv:act"), split_label("mediated"), split_label("undefined")
    (('old', 'act'), ('mediated', None), (None, None))
    """
    label, _, subtype = name.lower().replace("/", ":").partition(":")
    label = _GUM_LABELS.get(label, label)
    if label in LABELS:
        return label, subtype or None
    if label in ("", "_", UNDEFINED):
        return None, None
    raise LfisValueError(
        f"{name!r} is not a status: use old, mediated or new (GUM's giv and acc work too)."
    )


def read_gold(doc: Doc, spans_key: str) -> list[Mark]:
    """The labelled spans in text order, each once.

    ``chain`` is None where the entity is not known, and ``antecedents`` has only anchors. A mention
    that is not ``checked`` is context for the others: neither its label nor its link is gold.
    """
    group = doc.spans.get(spans_key)
    if group is None:
        return []
    details: dict[str, dict[str, Any]] = group.attrs.get(DETAILS, {})
    marks: dict[Extent, Mark] = {}
    latest: dict[Hashable, Extent] = {}
    for span in sorted(group, key=lambda span: (span.start, -span.end)):
        label, subtype = split_label(span.label_)
        entity: Hashable = span.id or None
        if span.id == doc.vocab.strings[spans_key]:
            # The component's own output, perhaps corrected: its chains are in the stored marks.
            stored = find_mark(span)
            entity = stored.chain if stored else None
        detail = details.get(f"{span.start_char}:{span.end_char}", {})
        mark = Mark(
            span.start_char,
            span.end_char,
            label or UNDEFINED,
            entity,
            tuple(latest[other] for other in detail.get("anchors", ()) if other in latest),
            detail.get("subtype", subtype),
            detail.get("relation"),
            entity_type=detail.get("entity_type"),
            checked=detail.get("checked", True),
        )
        latest[entity] = marks.setdefault(mark.extent, mark).extent
    return list(marks.values())
