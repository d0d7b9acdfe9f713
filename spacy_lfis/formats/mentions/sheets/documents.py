"""A whole edited table: which document each row is of, and what was changed in each."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from spacy_lfis.doc.corrections import Change
from spacy_lfis.errors import LfisValueError
from spacy_lfis.formats.mentions.marked import ForeignEditsError, Marked, other_columns
from spacy_lfis.formats.mentions.sheets.edits import SheetEdits
from spacy_lfis.formats.mentions.sheets.reading import EDIT, Sheet, SheetRow, as_saved, column_key
from spacy_lfis.formats.reading.problems import Problems
from spacy_lfis.formats.reading.records import listed
from spacy_lfis.formats.writing import as_text

_DECIMAL = re.compile(r"0?[.,](\d+)")


def sheet_changes(
    documents: Sequence[Marked],
    sheet: Sheet,
    problems: Problems,
    notes: dict[str, str],
    delete_missing: bool,
) -> Iterator[tuple[int, list[Change]]]:
    """For each document's position. It adds to ``notes``, one of each kind."""
    rows = _rows_by_document(documents, sheet, problems)
    problems.raise_any()
    edits = {n: SheetEdits(documents[n], own, problems) for n, own in rows.items()}
    # A column that someone has added is blank where they had nothing to say.
    kept = Counter[str]()
    for one in edits.values():
        kept.update(one.kept_less_emptied())
    is_whole = any("reason" in own[0].cells for own in rows.values())
    emptied = {column for column, count in kept.items() if count > 0 or is_whole}
    known: dict[str, str | None] = {column_key(name): name for name in other_columns(documents)}
    for name in other_columns(documents, own=False):
        known |= dict.fromkeys(map(column_key, (name, f"input_{name}")))
    for position, one in edits.items():
        removed = sheet.removed(rows[position][0].cells.get("document", ""))
        changes = [Change(key, edit, {}) for key, edit in removed.items()]
        changes += one.changes(emptied, known)
        one.missing = [shown for shown in one.missing if shown.key not in removed]
        yield position, [*changes, *one.deletions()] if delete_missing else changes
        for column, line in one.unread_edits():
            notes.setdefault(
                column,
                f"{column} is derived, so edits to it ({sheet.file.name}, line {line}) are not "
                "read; a column under a name of your own is kept",
            )
    missing = sum(len(one.missing) for one in edits.values())
    every = (row for own in rows.values() for row in own)
    is_part = any(EDIT in row.cells or (row.shown and row.shown.draw) for row in every)
    if missing and not (delete_missing or is_part):
        notes["missing"] = (
            f"mentions that have no row in {sheet.file.name} stay as they are ({missing:,}); "
            "the status `delete` or --delete-missing deletes one"
        )


def _rows_by_document(
    documents: Sequence[Marked], sheet: Sheet, problems: Problems
) -> dict[int, list[SheetRow]]:
    """By position. Where ids recur or a spreadsheet has changed them, the rows' content decides."""
    names = [(as_text(document.id) or "").strip() for document in documents]
    named: dict[object, set[int]] = defaultdict(set)
    digested: dict[str, list[int]] = defaultdict(list)
    for position, (name, document) in enumerate(zip(names, documents, strict=True)):
        for key in {("exact", name), as_saved(name), ""}:
            named[key].add(position)
        digested[document.corrections_so_far().annotation].append(position)
    rows: dict[int, list[SheetRow]] = defaultdict(list)
    phrases: dict[tuple[str | None, ...], list[int]] = {}
    for name, own in sheet.rows.items():
        by_name = named.get(("exact", name)) or named.get(as_saved(name), set())
        found = list(by_name)
        if not by_name and not any(row.shown for row in own):
            phrases = phrases or _by_phrase(documents)
            votes = Counter(n for row in own for n in phrases.get(_phrase(row), ()))
            likely = (n for n, count in votes.items() if count > max(2, 0.8 * len(own)))
            found = [n for n in likely if names[n] not in sheet.rows]
        with problems.at(own[0].line):
            for row in own:
                if row.shown:
                    alike = digested.get(row.shown.annotation, [])
                    if by_name and not alike:
                        raise ForeignEditsError(names[min(by_name)])
                    if len(by_name) != 1:
                        # One odd id among right ones is a slip, and no other name for the document.
                        found = [n for n in alike if n in by_name or names[n] not in sheet.rows]
                rows[_only(found, name, names)].append(row)
    for position, own in rows.items():
        if documents[position].doc and not any(row.shown for row in own):
            with problems.at(own[0].line):
                _check_resemblance(documents[position], own, names[position])
    return rows


def _by_phrase(documents: Sequence[Marked]) -> dict[tuple[str | None, ...], list[int]]:
    positions: dict[tuple[str | None, ...], list[int]] = defaultdict(list)
    for position, document in enumerate(documents):
        text = document.doc.text if document.doc else ""
        for mark in document.corrections_so_far().predicted:
            positions[str(mark.start), text[mark.start : mark.end]].append(position)
    return positions


def _phrase(row: SheetRow) -> tuple[str | None, ...]:
    return row.cells.get("start_char"), row.cells.get("text")


def _only(found: Sequence[int], name: str, names: Sequence[str]) -> int:
    if len(found) > 1:
        raise LfisValueError(
            f"several documents have the id {name!r}: give each its own, and annotate again"
            if name
            else "it names no document, and there are several"
        )
    if not found:
        raise LfisValueError(f"there is no document {name!r}, only {listed(names)}")
    return found[0]


def _check_resemblance(document: Marked, rows: Sequence[SheetRow], name: str) -> None:
    """For a table with no column ``shown``, by the cells that nobody edits."""
    assert document.doc is not None
    text, has_turns = document.doc.text, bool(document.doc.spans.get("turns"))
    marks = {(str(m.start), str(m.end)): m for m in document.corrections_so_far().predicted}
    cells = {(row.cells.get("start_char"), row.cells.get("end_char")): row.cells for row in rows}
    if not has_turns and all(row.cells.get("turn") for row in rows):
        raise ForeignEditsError(name, ", with speakers")
    if any(
        m.corrected and cells.get(at, {}).get("corrected", "").lower() == "false"
        for at, m in marks.items()
    ):
        raise LfisValueError(
            f"this table is older than corrections that release 0.2 saved in {document.source}. "
            "Give `correct` the uncorrected file, and all the tables at once"
        )
    gaps = [
        abs(float(f"0.{written[1]}") - confidence) * 10 ** min(len(written[1]), 2)
        for at, mark in marks.items()
        if (confidence := mark.confidence) is not None
        if (written := _DECIMAL.fullmatch(cells.get(at, {}).get("confidence", "")))
    ]
    if (differing := sum(gap > 1 for gap in gaps)) > max(1, len(gaps) / 5):
        raise ForeignEditsError(name, f": {differing} confidences differ")
    # The viewer used to save every phrase, so one that lacks just the speakers was made with them.
    speakers = {at for at, mark in marks.items() if text[mark.end : mark.end + 1] == ":"}
    shared = marks.keys() & cells.keys()
    if not (has_turns or gaps or speakers & shared) and len(speakers) > 1:
        if 2 * len(shared) > len(marks) - len(speakers):
            raise ForeignEditsError(name, ", with speakers")
