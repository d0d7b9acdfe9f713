"""An annotated file and someone's edits to it, joined."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from unicodedata import normalize

from spacy.tokens import Doc

from spacy_lfis.doc.annotations import Annotations
from spacy_lfis.doc.form_storage import has_forms
from spacy_lfis.doc.labels import NON_REFERENTIAL_KEY
from spacy_lfis.doc.marks import UNDEFINED
from spacy_lfis.doc.revision import Edit, revise
from spacy_lfis.doc.status_storage import write_marks
from spacy_lfis.errors import LfisValueError
from spacy_lfis.formats.mentions import files
from spacy_lfis.formats.mentions.export_edits import export_edits
from spacy_lfis.formats.mentions.marked import Marked, aligned, pair_documents
from spacy_lfis.formats.mentions.sheet import DERIVED, Sheet, SheetRow
from spacy_lfis.formats.mentions.sheet_edits import SheetEdits
from spacy_lfis.formats.mentions.sheet_places import Places, Problems
from spacy_lfis.formats.reading.records import Record, listed
from spacy_lfis.formats.tables import TABLES
from spacy_lfis.formats.words import english, span_at
from spacy_lfis.formats.writing import Annotated, as_text


@dataclass
class Correction:
    documents: list[Annotated] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)
    """Of mentions ``changed``, ``added`` and ``deleted``, and of documents ``untouched``."""
    unread: dict[str, int] = field(default_factory=dict)
    """Derived columns that were edited in vain, each with a line where it was."""


def correct_files(annotated: Path, edited: Path, partial: bool = False) -> Correction:
    """If any edit does not fit, it raises, naming the line of each."""
    vocab = english().vocab
    originals = list(files.with_texts(files.read_marked(annotated, vocab)))
    source = files.read_marked_or_sheet(edited, vocab)
    if not (source.rows if isinstance(source, Sheet) else source):
        raise LfisValueError(f"{edited} holds no mentions.")
    problems = Problems(str(edited))
    rows: dict[int, list[SheetRow]] = {}
    if isinstance(source, Sheet):
        rows = _rows_by_document(originals, source, problems)
        edits = dict(_from_rows(originals, rows, problems, partial))
    else:
        edits = dict(_from_export(originals, source, problems))
    problems.raise_any()

    result = Correction()
    for position, (original, doc) in enumerate(originals):
        marks = original.marks
        if position in rows and doc.has_annotation("DEP") and has_forms(doc):
            write_marks(doc, marks)
            for column, line in _unread_edits(doc, rows[position]):
                result.unread.setdefault(column, line)
        if position in edits:
            kept = [edit for edit in edits[position] if edit.old]
            result.counts.update(
                changed=sum(edit.is_change for edit in kept),
                added=len(edits[position]) - len(kept),
                deleted=len(marks) - len(kept),
            )
            marks = revise(marks, edits[position])
        else:
            result.counts["untouched"] += bool(marks)
        doc = files.annotated(doc, marks)
        text, fields = doc.user_data.get("text") or doc.text, doc.user_data.get("fields") or {}
        record = Record(original.id, text, original.source, position + 1, fields)
        result.documents.append(Annotated(position + 1, record, doc))
    return result


def _rows_by_document(
    originals: Sequence[tuple[Marked, Doc]], sheet: Sheet, problems: Problems
) -> dict[int, list[SheetRow]]:
    positions: dict[str, list[int]] = defaultdict(list)
    alike: dict[object, list[int]] = defaultdict(list)
    for position, (original, _) in enumerate(originals):
        name = (as_text(original.id) or "").strip()
        positions[name].append(position)
        for key in {_as_saved(name), ""}:
            alike[key].append(position)
    rows: dict[int, list[SheetRow]] = defaultdict(list)
    for name, own in sheet.rows.items():
        with problems.at(own[0].line):
            rows[_position(name, positions, alike)] += own
    return rows


def _from_rows(
    originals: Sequence[tuple[Marked, Doc]],
    rows: dict[int, list[SheetRow]],
    problems: Problems,
    partial: bool,
) -> Iterator[tuple[int, list[Edit]]]:
    for position, own in rows.items():
        original, doc = originals[position]
        found = SheetEdits(doc, original.marks, own, problems, partial)
        if found.non_referential:
            spans = doc.spans.get(NON_REFERENTIAL_KEY, ())
            extents = {*found.non_referential, *((s.start_char, s.end_char) for s in spans)}
            spans = [span_at(doc, extent, NON_REFERENTIAL_KEY) for extent in sorted(extents)]
            doc.spans[NON_REFERENTIAL_KEY] = spans
        yield position, found.edits


def _position(name: str, positions: dict[str, list[int]], alike: dict[object, list[int]]) -> int:
    found = positions.get(name) or alike.get(_as_saved(name), [])
    if len(found) > 1:
        raise LfisValueError(
            f"several documents have the id {name!r}: give each its own, and annotate again"
            if name
            else "it names no document, and there are several"
        )
    if not found:
        raise LfisValueError(f"there is no document {name!r}, only {listed(positions)}")
    return found[0]


def _as_saved(name: str) -> object:
    """A spreadsheet makes 7 of ``007``."""
    try:
        return float(name)
    except ValueError:
        return normalize("NFC", name).casefold()


def _unread_edits(doc: Doc, rows: Sequence[SheetRow]) -> Iterator[tuple[str, int]]:
    """The column and line of each derived cell that was changed."""
    table = TABLES["mentions"]
    made = (dict(zip(table.columns, row, strict=True)) for row in table.rows(Annotations(doc)))
    by_extent = {(cells["start_char"], cells["end_char"], cells["text"]): cells for cells in made}
    for row in rows:
        if cells := by_extent.get((*(row.extent() or (0, 0)), row.cells.get("text"))):
            for column in DERIVED:
                written = row.cells.get(column)
                if written and _as_saved(written) != _as_saved(str(cells[column])):
                    yield column, row.line


def _from_export(
    originals: Sequence[tuple[Marked, Doc]], exported: Sequence[Marked], problems: Problems
) -> Iterator[tuple[int, list[Edit]]]:
    positions = {id(original): n for n, (original, _) in enumerate(originals)}
    pairs = pair_documents(exported, [original for original, _ in originals])
    paired = {id(export) for export, _ in pairs}
    for export in exported:
        if id(export) not in paired:
            raise LfisValueError(
                f"{export.source} has a document {export.id!r} whose id and text are those of no "
                "annotated document."
            )
    for export, original in pairs:
        position = positions[id(original)]
        marks, places = aligned(export, original), Places(originals[position][1])
        left_open = {mark.extent for mark in original.marks if mark.label == UNDEFINED}
        for mark in marks:
            with problems.at(mark.line):
                places.checked(mark.extent)
                if mark.label == UNDEFINED and mark.extent not in left_open:
                    words = places.text[mark.start : mark.end]
                    raise LfisValueError(f"{words!r:.60} has no status: use old, mediated or new")
        yield position, list(export_edits(original.marks, marks, export.links_mentions))
