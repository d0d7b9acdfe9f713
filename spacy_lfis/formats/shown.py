"""The column ``shown``: what a row said when it was written, so that an edit is a difference.

Its parts are joined by ``/``, and empty ones at the end are left out::

    v1/annotation/extent/status/subtype/relation/antecedents/chain/antecedent_mention/checked/
    key/own_columns/draw
"""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple
from urllib.parse import quote, unquote

from spacy_lfis.doc.corrections import Corrections, digest
from spacy_lfis.doc.marks import Extent, Mark
from spacy_lfis.doc.versions import require_version
from spacy_lfis.errors import LfisValueError

FORMAT_VERSION = 1

_EXTENT = r"\d{1,12}-\d{1,12}"
_PARTS = re.compile(
    rf"v\d+/(\w+)/({_EXTENT})/(\w+)/([^/]*)/([^/]*)/((?:{_EXTENT}\+?)*)/(-?\d{{1,12}})?/"
    rf"(\d{{1,12}})?/(c?)/({_EXTENT})?/(\w*)/(?:(\w+\.\w+)\.(\d{{1,12}})r)?/*"
)


class Shown(NamedTuple):
    annotation: str
    key: Extent
    mark: Mark
    antecedent_number: int | None = None
    own_columns: str = ""
    """A digest of the user's own."""
    draw: tuple[str, int] | None = None
    """A random sample's name, and the row's place in it."""

    def __str__(self) -> str:
        mark = self.mark
        parts = [
            *(f"v{FORMAT_VERSION}", self.annotation, _written(mark.extent), mark.label),
            *(quote(detail or "", safe="") for detail in (mark.subtype, mark.relation)),
            *(_written(*mark.antecedents), mark.chain, self.antecedent_number, "c" * mark.checked),
            *(_written(self.key) * (self.key != mark.extent), self.own_columns),
            self.draw and "{}.{}r".format(*self.draw),
        ]
        return "/".join("" if part is None else str(part) for part in parts).rstrip("/")

    @classmethod
    def parse(cls, cell: str) -> "Shown":
        """
        >>> str(Shown.parse("v1/3fa9c2d1/23-31/mediated/bridging/part/14-21/27/1"))
        'v1/3fa9c2d1/23-31/mediated/bridging/part/14-21/27/1'
        """
        if version := re.match(r"[vV](\d+)/", cell):
            require_version(version[1], FORMAT_VERSION, "its cell under shown")
        if not (found := _PARTS.fullmatch(cell.lower() + "/" * 12)):
            raise LfisValueError(f"shown is {cell!r:.60}: leave that column as it was written")
        annotation, at, label, subtype, relation, links, chain, number, *rest = found.groups()
        checked, key, own_columns, sample, rank = rest
        mark = Mark(
            *_extents(at)[0],
            label,
            chain and int(chain),
            _extents(links),
            unquote(subtype) or None,
            unquote(relation) or None,
            checked=bool(checked),
        )
        draw = (sample, int(rank)) if sample else None
        position = int(number) if number else None
        return cls(annotation, _extents(key or at)[0], mark, position, own_columns, draw)


def as_shown(marks: Sequence[Mark], corrections: Corrections) -> list[Shown]:
    """For each of a document's corrected mentions."""
    keys, numbers = corrections.keys(), {mark.extent: n for n, mark in enumerate(marks)}
    rows = []
    for mark in marks:
        key = keys.get(mark.extent, mark.extent)
        number = numbers.get(whole) if (whole := mark.antecedent) else None
        own = columns_digest(corrections.own_columns(key))
        rows.append(Shown(corrections.annotation, key, mark, number, own))
    return rows


def columns_digest(columns: Mapping[str, str]) -> str:
    filled = sorted(f"{name}={value}" for name, value in columns.items() if value)
    return digest(*filled) if filled else ""


def _written(*extents: Extent) -> str:
    return "+".join(f"{start}-{end}" for start, end in extents)


def _extents(written: str) -> tuple[Extent, ...]:
    return tuple((int(start), int(end)) for start, end in re.findall(r"(\d+)-(\d+)", written))
