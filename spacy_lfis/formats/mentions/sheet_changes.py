"""What someone changed in a whole table, and what they should be told of it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from spacy_lfis.doc.annotations import Annotations
from spacy_lfis.doc.corrections import Change
from spacy_lfis.formats.mentions.files import annotated
from spacy_lfis.formats.mentions.marked import Marked, carried_names
from spacy_lfis.formats.mentions.sheet import EDIT, Sheet, SheetRow, column_key
from spacy_lfis.formats.mentions.sheet_edits import SheetEdits
from spacy_lfis.formats.mentions.sheet_origin import as_saved, rows_by_document
from spacy_lfis.formats.mentions.sheet_places import Problems
from spacy_lfis.formats.tables import TABLES

_DERIVED = """
    np_type determiner grammatical_role governing_verb logical_role preposition voice person number
    animacy definiteness
    """.split()
"""The columns that someone may well edit, though they are made anew."""


def sheet_changes(
    documents: Sequence[Marked],
    sheet: Sheet,
    problems: Problems,
    notes: dict[str, str],
    delete_missing: bool,
) -> Iterator[tuple[int, list[Change]]]:
    """For each document's position. It adds to ``notes``, one of each kind."""
    rows = rows_by_document(documents, sheet, problems)
    problems.raise_any()
    edits = {n: SheetEdits(documents[n], own, problems) for n, own in rows.items()}
    # A column that someone has added is blank where they had nothing to say.
    kept = Counter[str]()
    for one in edits.values():
        kept.update(one.kept_less_emptied())
    is_whole = any("reason" in own[0].cells for own in rows.values())
    emptied = {column for column, count in kept.items() if count > 0 or is_whole}
    known: dict[str, str | None] = {column_key(name): name for name in carried_names(documents)}
    for name in carried_names(documents, own=False):
        known |= dict.fromkeys(map(column_key, (name, f"input_{name}")))
    for position, one in edits.items():
        changes = list(one.changes(emptied, known))
        yield position, [*changes, *one.deletions()] if delete_missing else changes
        for column, line in _unread_edits(documents[position], rows[position]):
            notes.setdefault(
                column,
                f"{column} is derived, so edits to it ({sheet.source}, line {line}) are not read; "
                "a column under a name of your own is kept",
            )
    missing = sum(len(one.missing) for one in edits.values())
    every = (row for own in rows.values() for row in own)
    is_part = any(EDIT in row.cells or (row.shown and row.shown.draw) for row in every)
    if missing and not (delete_missing or is_part):
        notes["missing"] = (
            f"mentions that have no row in {sheet.source} stay as they are ({missing:,}); "
            "the status `delete` or --delete-missing deletes one"
        )


def _unread_edits(document: Marked, rows: Sequence[SheetRow]) -> Iterator[tuple[str, int]]:
    """The column and line of each derived cell that was changed."""
    doc, table, corrections = document.doc, TABLES["mentions"], document.corrections_so_far()
    if not (doc and doc.has_annotation("DEP") and rows[0].cells.keys() & _DERIVED):
        return
    # Corrections change these columns too, so either state may be the one that was shown.
    states = [corrections.predicted, *([corrections.marks()] if corrections.edits else [])]
    shown: dict[tuple[str | None, ...], set[object]] = defaultdict(set)
    for marks in states:
        for made in table.rows(Annotations(annotated(doc.copy(), marks))):
            cells = dict(zip(table.columns, map(str, made), strict=True))
            for column in _DERIVED:
                shown[cells["start_char"], cells["text"], column].add(as_saved(cells[column]))
    for row in rows:
        for column in _DERIVED:
            values = shown.get((row.cells.get("start_char"), row.cells.get("text"), column))
            if values and (written := row.cells.get(column)) and as_saved(written) not in values:
                yield column, row.line
