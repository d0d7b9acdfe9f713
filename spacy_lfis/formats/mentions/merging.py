"""An annotated file and people's edits to it, joined."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from spacy_lfis.doc.corrections import LABEL_CELLS, OWN, Change, Conflict
from spacy_lfis.doc.edits import REMOVALS, Edit, locate
from spacy_lfis.doc.marks import Extent
from spacy_lfis.errors import LfisValueError
from spacy_lfis.formats.documents.docbin import record_of
from spacy_lfis.formats.mentions import files
from spacy_lfis.formats.mentions.exports import export_changes
from spacy_lfis.formats.mentions.marked import other_columns
from spacy_lfis.formats.mentions.sheets.documents import sheet_changes
from spacy_lfis.formats.mentions.sheets.reading import Sheet
from spacy_lfis.formats.reading.problems import Problems
from spacy_lfis.formats.reading.records import MAX_CHARS
from spacy_lfis.formats.words import english
from spacy_lfis.formats.writing import Annotated


@dataclass
class Merger:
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
        self._documents = [document for document, _ in files.with_texts(found)]
        self._before = [dict(one.corrections_so_far().edits) for one in self._documents]
        self._made_at: dict[tuple[int, Extent, str], str] = {}

    def apply(self, path: Path) -> None:
        """If any edit does not fit or is in conflict, it raises, naming the line of each."""
        source = files.read_marked_or_sheet(path, english().vocab, self.max_chars)
        problems = Problems(str(path))
        if isinstance(source, Sheet):
            found = sheet_changes(
                self._documents, source, problems, self.notes, self.delete_missing
            )
        elif source:
            found = export_changes(self._documents, source, problems, self.notes)
        else:
            raise LfisValueError(f"{path} is empty.")
        changes = dict(found)
        problems.raise_any()
        for position, own in changes.items():
            problems += self._merge(position, own, str(path))
        problems.raise_any()

    def documents(self) -> list[Annotated]:
        documents = []
        for position, original in enumerate(self._documents):
            self._count(position)
            doc = files.corrected(original)
            record = replace(record_of(doc, original.source, position + 1), id=original.id)
            documents.append(Annotated(position + 1, record, doc))
        return documents

    def other_columns(self) -> tuple[str, ...]:
        return other_columns(self._documents)

    def _merge(
        self, position: int, changes: list[Change], source: str
    ) -> Iterator[tuple[int, str]]:
        """Each conflict's line and message."""
        original = self._documents[position]
        assert original.doc is not None
        corrections, text = original.corrections_so_far(), original.doc.text
        for change in changes:
            if _is_overridden(change, corrections.edits.get(change.key, {})):
                self.notes.setdefault(
                    "confirmed",
                    f"{source}, line {change.line}: one person confirmed "
                    f"{text[slice(*change.key)]!r:.60} and another changed it; the change counts",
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
            is_unlinked = not all(places.get(at, at) for at in edit.get("antecedents", ()))
            if is_unlinked and places.get(key):
                words = text[slice(*key)]
                self.notes.setdefault(
                    "unlinked", f"{words!r:.60} was linked to a phrase that is now removed"
                )

    def _count(self, position: int) -> None:
        corrections, before = self._documents[position].corrections_so_far(), self._before[position]
        predicted = {mark.extent for mark in corrections.predicted}

        def is_live(key: Extent, edit: Edit) -> bool:
            return edit["status"] not in REMOVALS if "status" in edit else key in predicted

        for key, edit in corrections.edits.items():
            was = before.get(key, {})
            if is_live(key, edit) != is_live(key, was):
                self.counts["added" if is_live(key, edit) else "deleted"] += 1
            elif is_live(key, edit) and any(edit.get(c, 0) != was.get(c, 0) for c in LABEL_CELLS):
                self.counts["changed"] += 1
            elif edit.get("checked") and not was.get("checked"):
                self.counts["confirmed"] += 1


def _is_overridden(change: Change, stored: Edit) -> bool:
    """Whether one of the two edits confirms the label that the other changes."""
    edits = (change.edit, stored)
    labels = {edit.get("status", change.seen.get("status")) for edit in edits}
    are_checked = all(edit.get("checked") or "status" in edit for edit in edits)
    return are_checked and len(labels) == 2 and sum("status" in edit for edit in edits) == 1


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
