"""Labelled spans in a reference Doc: what training learns from and scoring compares with.

A span's ``label_`` is its status. Optionally, spans with the same ``id`` mention one entity, and
a ``kb_id`` marks an entity as generally known. A group read from CoNLL-U keeps further details in
its ``attrs``.
"""

from typing import Any, NamedTuple

from spacy.tokens import Doc

from spacy_lfis.doc.labels import LABELS, MEDIATED, NEW, OLD
from spacy_lfis.doc.status_storage import find_record
from spacy_lfis.errors import LfisValueError

UNSCORED = "undefined"
DETAILS = "details"
_GUM_LABELS = {"giv": OLD, "acc": MEDIATED, "new": NEW}


class GoldMention(NamedTuple):
    start_char: int
    end_char: int
    label: str | None
    """None for a mention whose status was left open."""
    subtype: str | None = None
    entity: int | str | None = None
    is_known: bool | None = None
    entity_type: str | None = None
    anchors: tuple[int | str, ...] = ()
    """The entities that this mention is inferred from."""
    relation: str | None = None


def split_label(name: str) -> tuple[str | None, str | None]:
    """A status and its subtype.

    >>> split_label("giv:act"), split_label("mediated"), split_label("undefined")
    (('old', 'act'), ('mediated', None), (None, None))
    """
    label, _, subtype = name.lower().replace("/", ":").partition(":")
    label = _GUM_LABELS.get(label, label)
    if label in LABELS:
        return label, subtype or None
    if label in ("", "_", UNSCORED):
        return None, None
    raise LfisValueError(
        f"{name!r} is not a status: use old, mediated or new (GUM's giv and acc work too)."
    )


def read_gold(doc: Doc, spans_key: str) -> list[GoldMention]:
    """The labelled spans in text order, each once."""
    group = doc.spans.get(spans_key)
    if group is None:
        return []
    details: dict[str, dict[str, Any]] = group.attrs.get(DETAILS, {})
    has_links = any(span.kb_id for span in group)
    mentions: dict[tuple[int, int], GoldMention] = {}
    for span in sorted(group, key=lambda span: (span.start, -span.end)):
        label, subtype = split_label(span.label_)
        entity = span.id or None
        if span.id == doc.vocab.strings[spans_key]:
            # The component's own output, perhaps corrected: its chains are in the records.
            record = find_record(span)
            entity = span.start_char + record.chain if record else None
        detail = details.get(f"{span.start_char}:{span.end_char}", {})
        mention = GoldMention(
            span.start_char,
            span.end_char,
            label,
            detail.get("subtype", subtype),
            entity,
            bool(span.kb_id) if has_links else None,
            detail.get("entity_type"),
            tuple(detail.get("anchors", ())),
            detail.get("relation"),
        )
        mentions.setdefault((span.start_char, span.end_char), mention)
    return list(mentions.values())
