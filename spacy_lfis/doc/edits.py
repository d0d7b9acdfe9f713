"""Edits to mentions, and what follows from them for subtypes, links and chains.

A mention's key is the extent that it was predicted with, or added with. Its edit holds only the
cells that a person has set:

``status``
    A label, or one of ``REMOVALS``.
``extent``, ``subtype``, ``relation``, ``checked``
    As in ``Mark``.
``antecedents``
    The keys of mentions, or the extent of a clause.
``same``
    The key of an earlier mention of its entity, or None. Without this cell, an old mention is
    the same entity as its single antecedent.
"""

from collections.abc import Container, Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from spacy_lfis.doc.labels import MEDIATED, NEW, NON_REFERENTIAL_KEY, OLD
from spacy_lfis.doc.marks import (
    UNDEFINED,
    Extent,
    Groups,
    Mark,
    coreferents,
    overlaps,
    scheme_of,
    text_order,
    with_chain_numbers,
)

Edit = dict[str, Any]
Links = tuple[Extent, ...]

DELETED = "deleted"
REMOVALS = (DELETED, NON_REFERENTIAL_KEY)
CORRECTED = "Set by a correction."

_GENERIC = ("generic", "ident_generic")


def locate(marks: Sequence[Mark], edits: Mapping[Extent, Edit]) -> dict[Extent, Extent | None]:
    """Where the mention of each key lies after the edits. None if it has been removed."""
    places: dict[Extent, Extent | None] = {mark.extent: mark.extent for mark in marks}
    for key, edit in edits.items():
        if key in places or "status" in edit:
            places[key] = None if edit.get("status") in REMOVALS else edit.get("extent", key)
    return places


def revise(marks: Sequence[Mark], edits: Mapping[Extent, Edit]) -> list[Mark]:
    """The mentions after the edits, in text order.

    >>> ada, she = Mark(0, 3, "new", 0), Mark(10, 13, "old", 0, ((0, 3),))
    >>> [(m.chain, m.antecedents) for m in revise([ada, she], {(10, 13): {"status": "new"}})]
    [(0, ()), (10, ())]
    """
    if not edits:
        return list(marks)
    olds, places = {mark.extent: mark for mark in marks}, locate(marks, edits)
    keys = {extent: key for key, extent in places.items() if extent}
    # Among those that remain, so that a chain closes over a removed mention.
    earlier = coreferents([mark for mark in marks if places[mark.extent]])
    is_nissim, groups = scheme_of(marks) == "nissim", Groups()
    revised: dict[Extent, Mark] = {}
    for extent in sorted(keys, key=text_order):
        key = keys[extent]
        mark = replace(olds.get(key) or Mark(*key, ""))
        same = places[earlier[key]] if key in earlier else None
        were, mark.antecedents = mark.antecedents, _followed(mark.antecedents, places)
        if were and not mark.antecedents:
            corefers = len(were) == 1 and were[0] in olds and olds[were[0]].chain == mark.chain
            mark.antecedents, mark.link_confidence = (same,) if same and corefers else (), None
        if edit := edits.get(key):
            before = mark
            mark, same = _edited(before, same, edit, places)
            is_relinked = "antecedents" in edit and _differ(mark, before, "label antecedents")
            if is_relinked and is_nissim and "subtype" not in edit:
                mark.subtype = _subtype(mark, revised, keys)
            if replace(mark, checked=before.checked) != before:
                mark.corrected = mark.checked = True
        if same:
            groups.join(extent, same)
        revised[extent] = mark
    after = list(revised.values())
    return _with_participants(after, with_chain_numbers(after, list(map(groups.of, revised))))


def _followed(keys: Iterable[Extent], places: Mapping[Extent, Extent | None]) -> Links:
    return tuple(filter(None, (places.get(key, key) for key in keys)))


def _edited(
    old: Mark, was_same: Extent | None, edit: Edit, places: Mapping[Extent, Extent | None]
) -> tuple[Mark, Extent | None]:
    """A copy with the edit made, and the earlier mention of its entity."""
    label, same = edit.get("status", old.label), was_same
    mark = replace(old) if label == old.label else old.relabelled(label)
    if label != old.label and label != UNDEFINED:
        # An earlier mention can become an anchor, but an anchor is not taken for the same entity.
        if label == OLD and (same or len(old.antecedents) < 2):
            mark.antecedents = (same,) if same else ()
        elif label == NEW and not edit.get("relation"):
            mark.antecedents = ()
        mark.relation = old.relation if label == MEDIATED else None
        same = same if label == OLD else None
    if "antecedents" in edit:
        links = mark.antecedents = _followed(edit["antecedents"], places)
        same = links[0] if label == OLD and len(links) == 1 else None
        if "same" in edit:
            same = places.get(edit["same"])
        if links in ((), (same,)) and _differ(mark, old, "label antecedents"):
            mark.relation = None
    for name in edit.keys() & {"subtype", "relation", "checked"}:
        setattr(mark, name, edit[name])
    is_rechained = "same" in edit and same != was_same
    if is_rechained or _differ(mark, old, "label antecedents subtype relation"):
        mark.reason = CORRECTED
    if _differ(mark, old, "label antecedents"):
        mark.link_confidence = None
    if (extent := edit.get("extent", old.extent)) != old.extent:
        mark = replace(mark, start=extent[0], end=extent[1], np_type="", determiner="", role="")
    return mark, same


def _differ(one: Mark, other: Mark, fields: str) -> bool:
    return any(getattr(one, name) != getattr(other, name) for name in fields.split())


def _subtype(mark: Mark, earlier: Mapping[Extent, Mark], mentions: Container[Extent]) -> str | None:
    """The one of Nissim's that the mention's new links call for."""
    links = mark.antecedents
    if mark.label == MEDIATED:
        is_outside = any(not overlaps(link, mark.extent) for link in links)
        needs_none = mark.subtype in (None, "general", "poss", "aggregation")
        return "bridging" if is_outside and needs_none else mark.subtype
    if mark.label != OLD or not links:
        return None if mark.subtype in ("ident", "ident_generic", "event") else mark.subtype
    if links[0] not in mentions:
        return "event"
    if links[0] in earlier and earlier[links[0]].subtype in _GENERIC:
        return "ident_generic"
    return mark.subtype if mark.subtype in ("general", "relative") else "ident"


def _with_participants(before: Sequence[Mark], after: Sequence[Mark]) -> list[Mark]:
    """A mention that joins another chain means whomever that chain does."""
    meant: dict[Hashable, str | None] = {}
    marks = []
    for old, mark in zip(before, after, strict=True):
        participant = meant.setdefault(mark.chain, mark.participant)
        marks.append(mark if old.chain == mark.chain else replace(mark, participant=participant))
    return marks


def find_origins(marks: Sequence[Mark], extents: Iterable[Extent]) -> dict[Extent, Mark]:
    """The mention that each extent was: the same one, or the best overlap of those now missing."""
    missing = {mark.extent: mark for mark in marks}
    wanted = dict.fromkeys(extents)
    origins = {extent: missing.pop(extent) for extent in wanted if extent in missing}
    shares = []
    still_open: list[Extent] = []
    for extent in sorted([*missing, *(extent for extent in wanted if extent not in origins)]):
        start, end = extent
        still_open = [other for other in still_open if other[1] > start]
        for other in still_open:
            if (other in missing) != (extent in missing):
                share = (min(end, other[1]) - start) / (max(end, other[1]) - other[0])
                shares.append((share, *((other, extent) if other in missing else (extent, other))))
        still_open.append(extent)
    for _, old, new in sorted(shares, reverse=True):
        if old in missing and new not in origins:
            origins[new] = missing.pop(old)
    return origins
