"""A document's corrections: the mentions as they were predicted, and people's edits to them.

The corrected mentions are always worked out from those two, so the order in which edits arrive
cannot matter. A table, a tool's export and a span group changed in Python all become ``Change``s.
"""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from hashlib import blake2b
from typing import Any, NamedTuple

from spacy_lfis.doc.edits import DELETED, REMOVALS, Edit, find_origins, locate, revise
from spacy_lfis.doc.labels import NEW
from spacy_lfis.doc.marks import Extent, Mark, anchors, coreferents
from spacy_lfis.doc.status_storage import pack, unpack
from spacy_lfis.doc.versions import require_version

FORMAT_VERSION = 1
DRAW = "draw:"
"""With a random sample's name, the cell that holds the mention's place in that sample."""
OWN = "column:"
"""Opens the name of a cell that holds one of the user's own columns."""
LABEL_CELLS = ("status", "extent", "subtype", "relation", "antecedents", "same")

_NEVER_IN_CONFLICT = ("checked", "same")
_DETAILS = ("subtype", "relation", "same")


class Change(NamedTuple):
    """What one person did to one mention. Links in ``edit`` are extents as that person saw them."""

    key: Extent
    edit: Edit
    seen: Mapping[str, Any]
    """The cells as they were shown, which the person may therefore replace."""
    line: int = 0


class Conflict(NamedTuple):
    change: Change
    cell: str
    earlier: Any


@dataclass
class Corrections:
    annotation: str
    """A digest of the text and the predicted mentions, by which a table is known to be theirs."""
    predicted: list[Mark]
    edits: dict[Extent, Edit] = field(default_factory=dict)
    """By key: see ``doc.edits``."""
    stored_revision: str = ""
    """The ``revision`` that its file was written with."""

    @classmethod
    def none(cls, text: str, marks: Sequence[Mark]) -> "Corrections":
        """For mentions that nobody has edited yet."""
        labels = (f"{mark.start} {mark.end} {mark.label} {mark.subtype}" for mark in marks)
        return cls(digest("".join(text.split()), *labels), list(marks))

    def marks(self) -> list[Mark]:
        return revise(self.predicted, self.edits)

    def revision(self) -> str:
        """A digest of the edits, or nothing if there are none."""
        edits = [(key, sorted(edit.items())) for key, edit in sorted(self.edits.items())]
        return digest(repr(edits)) if edits else ""

    def keys(self) -> dict[Extent, Extent]:
        """The key of each mention, by where it is now."""
        return {at: key for key, at in locate(self.predicted, self.edits).items() if at}

    def own_columns(self, key: Extent) -> dict[str, str]:
        cells = sorted(self.edits.get(key, {}).items())
        return {name[len(OWN) :]: value for name, value in cells if name.startswith(OWN) and value}

    def apply(self, changes: Iterable[Change], overrule: bool = False) -> list[Conflict]:
        """Take the changes in, but for those that undo an edit which their maker was not shown."""
        changes, keys, conflicts = list(changes), self.keys(), []
        keys |= {one.seen["extent"]: one.key for one in changes if "extent" in one.seen}
        keys |= {one.edit["extent"]: one.key for one in changes if "extent" in one.edit}
        for change in changes:
            edit, seen = _with_keys(change.edit, keys), _with_keys(change.seen, keys)
            if edit.get("status") in (NEW, *REMOVALS) and not edit.get("relation"):
                edit.setdefault("antecedents", ())
            if any(cell in edit for cell in LABEL_CELLS):
                edit["checked"] = True
            stored = self.edits.get(change.key, {})
            clashes = [
                Conflict(change, cell, stored[cell])
                for cell, value in edit.items()
                if cell not in _NEVER_IN_CONFLICT and stored.get(cell, value) != value
                if cell not in seen or seen[cell] != stored[cell]
            ]
            if clashes and not overrule:
                conflicts.append(clashes[0])
            elif edit:
                self.edits[change.key] = _without_outdated(stored, edit, seen, bool(clashes)) | edit
        return conflicts

    def catch_up(self, marks: Sequence[Mark], links_mentions: bool = True) -> None:
        """Take in what has since been done to the corrected mentions themselves."""
        self.apply(differences(self.marks(), marks, links_mentions, self.keys()), overrule=True)

    def carried_to(self, other: "Corrections") -> "Corrections":
        """Another annotation of the text, in which all that was checked here stays as it is."""
        if other.predicted == self.predicted:
            return self
        marks, keys = self.marks(), self.keys()
        same, known = coreferents(marks), {mark.extent for mark in other.predicted}
        changes = [
            Change(key, edit, {})
            for key, edit in self.edits.items()
            if edit.get("status") in REMOVALS
        ]
        for mark in marks:
            key = keys[mark.extent]
            edit = {c: v for c, v in self.edits.get(key, {}).items() if c.startswith((OWN, DRAW))}
            if mark.checked:
                edit |= cells_of(mark) | {"same": same.get(mark.extent)}
            if mark.extent in known and key != mark.extent:
                changes.append(Change(key, {"status": DELETED}, {}))
                key = mark.extent
            changes.append(Change(key, edit, {}))
        other.apply(changes, overrule=True)
        return other

    def to_json(self) -> dict[str, Any]:
        return {
            "version": FORMAT_VERSION,
            "annotation": self.annotation,
            "predicted": [(*mark.extent, *pack(mark)) for mark in self.predicted],
            "edits": [(*key, dict(sorted(self.edits[key].items()))) for key in sorted(self.edits)],
        }

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Corrections":
        require_version(stored["version"], FORMAT_VERSION, "The record of corrections")
        predicted = [unpack(start, end, values) for start, end, *values in stored["predicted"]]
        edits = {
            (start, end): {cell: _as_tuples(value) for cell, value in edit.items()}
            for start, end, edit in stored["edits"]
        }
        found = cls(stored["annotation"], predicted, edits)
        found.stored_revision = found.revision()
        return found


def own_column_names(stored: Mapping[str, Any] | None) -> tuple[str, ...]:
    """Of corrections as ``to_json`` gives them."""
    cells = (cell for *_, edit in (stored["edits"] if stored else ()) for cell in edit)
    return tuple(sorted({cell[len(OWN) :] for cell in cells if cell.startswith(OWN)}))


def digest(*parts: str) -> str:
    """Eight hexadecimal digits."""
    return blake2b("\n".join(parts).encode(errors="replace"), digest_size=4).hexdigest()


def cells_of(mark: Mark) -> Edit:
    cells = {name: getattr(mark, name) for name in ("extent", "subtype", "relation", "antecedents")}
    return {"status": mark.label, **cells}


def differences(
    before: Sequence[Mark],
    after: Sequence[Mark],
    links_mentions: bool,
    keys: Mapping[Extent, Extent],
) -> Iterator[Change]:
    """Between two whole lists of mentions. ``keys`` has those of ``before`` that have moved.

    Only what annotation tools' formats can say is compared: they have no link to a clause, for
    one. Without ``links_mentions``, a link names only an entity.
    """
    origins = find_origins(before, (mark.extent for mark in after))
    moved = {old.extent: extent for extent, old in origins.items()}
    entities = {mark.extent: mark.chain for mark in after}
    old_same = coreferents([mark for mark in before if mark.extent in moved])
    old_anchors, new_same, new_anchors = anchors(before), coreferents(after), anchors(after)
    names = ["status", "extent", "relation", *["subtype"] * any(mark.subtype for mark in after)]

    def target(extent: Extent | None) -> Hashable:
        return extent if links_mentions or extent is None else entities[extent]

    for gone in before:
        if gone.extent not in moved:
            yield Change(keys.get(gone.extent, gone.extent), {"status": DELETED}, cells_of(gone))
    for mark in after:
        old, same = origins.get(mark.extent), new_same.get(mark.extent)
        seen, cells = cells_of(old) if old else {}, cells_of(mark)
        edit = {name: cells[name] for name in names if cells[name] != seen.get(name)}
        others = tuple(other.extent for other in new_anchors[mark.extent])
        was_same, were = None, set()
        if old:
            was_same = moved[old_same[old.extent]] if old.extent in old_same else None
            were = {moved[one.extent] for one in old_anchors[old.extent] if one.extent in moved}
        if target(was_same) != target(same) or {*map(target, were)} != {*map(target, others)}:
            edit |= {"antecedents": others or ((same,) if same else ()), "same": same}
        if mark.checked and not (old and old.checked):
            edit["checked"] = True
        key = keys.get(old.extent, old.extent) if old else mark.extent
        yield Change(key, edit, seen, mark.line)


def _with_keys(cells: Mapping[str, Any], keys: Mapping[Extent, Extent]) -> Edit:
    edit = dict(cells)
    if "antecedents" in edit:
        edit["antecedents"] = tuple(keys.get(link, link) for link in edit["antecedents"])
    if edit.get("same"):
        edit["same"] = keys.get(edit["same"], edit["same"])
    return edit


def _without_outdated(stored: Edit, edit: Edit, seen: Edit, is_overruled: bool) -> Edit:
    """Details that were set for a label or a link go when someone who saw them replaces it."""
    outdated = set()
    if edit.get("antecedents", stored.get("antecedents")) != stored.get("antecedents"):
        outdated.add("same")
    if "status" in edit and edit["status"] != stored.get("status"):
        was_seen = (c for c in _DETAILS if seen.get(c, stored.get(c)) == stored.get(c))
        outdated.update(_DETAILS if is_overruled else was_seen)
    return {cell: value for cell, value in stored.items() if cell not in outdated}


def _as_tuples(value: Any) -> Any:
    return tuple(map(_as_tuples, value)) if isinstance(value, list | tuple) else value
