"""An annotated file and people's edits to it, joined."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from spacy_lfis.doc.annotations import Annotations
from spacy_lfis.doc.corrections import (
    LABEL_CELLS,
    OWN,
    Change,
    Conflict,
    differences,
)
from spacy_lfis.doc.edits import REMOVALS, find_origins, locate
from spacy_lfis.doc.marks import UNDEFINED, Extent, Mark
from spacy_lfis.errors import LfisValueError
from spacy_lfis.formats.mentions import files
from spacy_lfis.formats.mentions.marked import (
    LineError,
    Marked,
    aligned,
    carried_names,
    pair_documents,
)
from spacy_lfis.formats.mentions.sheet import Sheet, SheetRow, column_key
from spacy_lfis.formats.mentions.sheet_edits import SheetEdits
from spacy_lfis.formats.mentions.sheet_origin import as_saved, rows_by_document
from spacy_lfis.formats.mentions.sheet_places import Places, Problems
from spacy_lfis.formats.reading.records import MAX_CHARS, Record
from spacy_lfis.formats.tables import TABLES
from spacy_lfis.formats.words import english
from spacy_lfis.formats.writing import Annotated

_DERIVED = """
    np_type determiner grammatical_role governing_verb logical_role preposition voice person number
    animacy definiteness
    """.split()
"""The columns that someone may well edit, though they are made anew."""


@dataclass
class Correction:
    """Call ``apply`` for each file of edits, and then ``documents``."""

    annotated: Path
    delete_missing: bool = False
    overrule: bool = False
    max_chars: int = MAX_CHARS
    counts: Counter[str] = field(default_factory=Counter)
    """Of mentions ``changed``, ``added``, ``deleted`` and ``confirmed``."""
    notes: dict[str, str] = field(default_factory=dict)
    """One of each kind."""

    def __post_init__(self) -> None:
        found = files.read_marked(self.annotated, english().vocab, max_chars=self.max_chars)
        self._originals = list(files.with_texts(found))
        self._documents = [document for document, _ in self._originals]
        self._before = [dict(one.corrections_so_far().edits) for one in self._documents]
        self._made_at: dict[tuple[int, Extent, str], str] = {}

    def apply(self, path: Path) -> None:
        """If any edit does not fit or is in conflict, it raises, naming the line of each."""
        source = files.read_marked_or_sheet(path, english().vocab, self.max_chars)
        problems = Problems(str(path))
        if isinstance(source, Sheet):
            changes = dict(self._from_sheet(source, problems))
        elif source:
            changes = dict(self._from_export(source, problems))
        else:
            raise LfisValueError(f"{path} is empty.")
        problems.raise_any()
        conflicts = [one for n, own in changes.items() for one in self._merge(n, own, str(path))]
        if conflicts:
            raise LineError(str(path), conflicts)

    def documents(self) -> list[Annotated]:
        documents = []
        for position, (original, doc) in enumerate(self._originals):
            corrections = original.corrections_so_far()
            self._count(position)
            marks = corrections.marks() if corrections.edits else original.marks
            doc = files.annotated(doc, marks, corrections)
            text, fields = doc.user_data.get("text") or doc.text, doc.user_data.get("fields") or {}
            record = Record(original.id, text, original.source, position + 1, fields)
            documents.append(Annotated(position + 1, record, doc))
        return documents

    def carried_names(self) -> tuple[str, ...]:
        return carried_names(self._documents)

    def _from_sheet(self, sheet: Sheet, problems: Problems) -> Iterator[tuple[int, list[Change]]]:
        rows = rows_by_document(self._documents, sheet, problems)
        problems.raise_any()
        edits = {n: SheetEdits(self._documents[n], own, problems) for n, own in rows.items()}
        # A column that someone has added is blank where they had nothing to say.
        kept = Counter[str]()
        for one in edits.values():
            kept.update(one.kept_less_emptied())
        is_whole = any("reason" in own[0].cells for own in rows.values())
        emptied = {column for column, count in kept.items() if count > 0 or is_whole}
        # By their keys, columns that are known already: the input's are not the user's own.
        known: dict[str, str | None] = {column_key(name): name for name in self.carried_names()}
        for name in carried_names(self._documents, own=False):
            known |= dict.fromkeys(map(column_key, (name, f"input_{name}")))
        for position, one in edits.items():
            changes = list(one.changes(emptied, known))
            self._note_derived(position, rows[position], sheet.source)
            yield position, [*changes, *one.deletions()] if self.delete_missing else changes
        missing = sum(len(one.missing) for one in edits.values())
        if 0 < missing < sum(map(len, rows.values())) and not self.delete_missing:
            self.notes["missing"] = (
                f"mentions that have no row in {sheet.source} stay as they are ({missing:,}); "
                "the status `delete` or --delete-missing deletes one"
            )

    def _note_derived(self, position: int, rows: Sequence[SheetRow], source: str) -> None:
        original, doc = self._originals[position]
        if not (doc.has_annotation("DEP") and rows[0].cells.keys() & _DERIVED):
            return
        # Corrections change these columns too, so either state may be the one that was shown.
        values: dict[tuple[Extent, str], set[object]] = {}
        table, corrections = TABLES["mentions"], original.corrections_so_far()
        for marks in [corrections.predicted, *[original.marks] * bool(self._before[position])]:
            for made in table.rows(Annotations(files.annotated(doc.copy(), marks))):
                cells = dict(zip(table.columns, made, strict=True))
                for column in _DERIVED:
                    at = (cells["start_char"], cells["end_char"]), column
                    values.setdefault(at, set()).add(as_saved(str(cells[column])))
        for row in rows:
            for column in _DERIVED:
                written = row.cells.get(column)
                extent = row.shown.mark.extent if row.shown else _extent_if_any(row)
                if (
                    written
                    and (shown := values.get((extent, column)))
                    and as_saved(written) not in shown
                ):
                    self.notes.setdefault(
                        column,
                        f"{column} is derived, so edits to it ({source}, line {row.line}) are not "
                        "read; a column under a name of your own is kept",
                    )

    def _from_export(
        self, exported: Sequence[Marked], problems: Problems
    ) -> Iterator[tuple[int, list[Change]]]:
        positions = {id(original): n for n, original in enumerate(self._documents)}
        pairs = pair_documents(exported, self._documents)
        paired = {id(export) for export, _ in pairs}
        for export in exported:
            if id(export) not in paired:
                raise LfisValueError(
                    f"{export.source} has a document {export.id!r} whose id and text are those of "
                    "no annotated document."
                )
        for export, original in pairs:
            position = positions[id(original)]
            marks, places = aligned(export, original), Places(self._originals[position][1])
            left_open = {mark.extent for mark in original.marks if mark.label == UNDEFINED}
            for mark in marks:
                with problems.at(mark.line):
                    places.checked(mark.extent)
                    if mark.label == UNDEFINED and mark.extent not in left_open:
                        words = places.text[mark.start : mark.end]
                        raise LfisValueError(
                            f"{words!r:.60} has no status: use old, mediated or new"
                        )
            yield position, _export_changes(original, marks, export.links_mentions)

    def _merge(
        self, position: int, changes: list[Change], source: str
    ) -> Iterator[tuple[int, str]]:
        """Each conflict's line and message."""
        original, doc = self._originals[position]
        corrections, text = original.corrections_so_far(), doc.text
        for key, edit, seen, line in changes:
            stored = corrections.edits.get(key, {})
            ours, theirs = (one.get("status", seen.get("status")) for one in (edit, stored))
            is_confirmed = ("status" in edit) != ("status" in stored) and ours != theirs
            if is_confirmed and stored.get("checked") and (edit.get("checked") or "status" in edit):
                self.notes.setdefault(
                    "confirmed",
                    f"{source}, line {line}: one person confirmed {text[slice(*key)]!r:.60} and "
                    "another changed it; a change counts over a confirmation",
                )
        for conflict in corrections.apply(changes, self.overrule):
            where = self._made_at.get((position, conflict.change.key, conflict.cell))
            yield conflict.change.line, _described(conflict, where or str(self.annotated), text)
        for key, edit, _, line in changes:
            for cell in (*edit, *["antecedents"] * ("status" in edit)):
                self._made_at.setdefault((position, key, cell), f"{source}, line {line},")
        places = locate(corrections.predicted, corrections.edits)
        taken = Counter(filter(None, places.values()))
        for _, edit, _, line in changes:
            if "extent" in edit and taken[edit["extent"]] > 1:
                yield line, "conflict: another correction gave a mention the same words"
        for key, edit in corrections.edits.items():
            if places.get(key) and not all(
                places.get(at, at) for at in edit.get("antecedents", ())
            ):
                words = text[slice(*key)]
                self.notes.setdefault(
                    "unlinked", f"{words!r:.60} was linked to a phrase that is now removed"
                )

    def _count(self, position: int) -> None:
        corrections, before = self._documents[position].corrections_so_far(), self._before[position]
        predicted = {mark.extent for mark in corrections.predicted}

        def is_live(key: Extent, edit: dict[str, Any]) -> bool:
            return edit["status"] not in REMOVALS if "status" in edit else key in predicted

        for key, edit in corrections.edits.items():
            was = before.get(key, {})
            if is_live(key, edit) != is_live(key, was):
                self.counts["added" if is_live(key, edit) else "deleted"] += 1
            elif is_live(key, edit) and any(edit.get(c, 0) != was.get(c, 0) for c in LABEL_CELLS):
                self.counts["changed"] += 1
            elif edit.get("checked") and not was.get("checked"):
                self.counts["confirmed"] += 1


def _export_changes(original: Marked, marks: Sequence[Mark], links_mentions: bool) -> list[Change]:
    """An export that has every tick of the corrected mentions was made from those."""
    corrections = original.corrections_so_far()
    current, ticks = corrections.marks(), {mark.extent for mark in marks if mark.checked}
    checked = [mark for mark in current if mark.checked]
    origins = find_origins(checked, ticks)
    if checked and len(origins) == len(checked):
        return list(differences(current, marks, links_mentions, corrections.keys()))
    return list(differences(corrections.predicted, marks, links_mentions, {}))


def _extent_if_any(row: SheetRow) -> Extent:
    start, end = (row.cells.get(column, "") for column in ("start_char", "end_char"))
    return (int(start), int(end)) if start.isdecimal() and end.isdecimal() else (0, 0)


def _described(conflict: Conflict, where: str, text: str) -> str:
    (key, edit, _, _), cell, earlier = conflict

    def shown(value: Any) -> str:
        if isinstance(value, tuple):
            extents = [value] if cell == "extent" else value
            return " + ".join(f"{text[slice(*at)]!r:.60}" for at in extents) or "none"
        return f"{value!r:.60}" if value else "none"

    name = {"extent": "text", "antecedents": "antecedent"}.get(cell, cell.removeprefix(OWN))
    return (
        f"conflict: the {name} of {text[slice(*key)]!r:.60} is {shown(edit.get(cell, ()))} here, "
        f"but {where} has {shown(earlier)}; --overrule lets the later edit win"
    )
