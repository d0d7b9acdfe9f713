"""Two whole labellings of the same texts: their documents paired, and the changes between them."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, zip_longest
from typing import Any

from spacy_lfis.doc.corrections import Change, differences
from spacy_lfis.doc.marks import UNDEFINED, Extent, Mark
from spacy_lfis.errors import LfisValueError
from spacy_lfis.formats.mentions.marked import ForeignEditsError, Marked, without_spaces
from spacy_lfis.formats.mentions.sheets.places import Places
from spacy_lfis.formats.reading.problems import Problems


def export_changes(
    documents: Sequence[Marked],
    exported: Sequence[Marked],
    problems: Problems,
    notes: dict[str, str],
) -> Iterator[tuple[int, list[Change]]]:
    """What someone changed in another tool or copy, for each position in ``documents``."""
    positions = {id(original): n for n, original in enumerate(documents)}
    partners = {id(export): original for export, original in pair_documents(exported, documents)}
    for export in exported:
        if not (original := partners.get(id(export))):
            raise LfisValueError(
                f"{export.source} has a document {export.id!r} whose id and text are those of no "
                "annotated document."
            )
        if _speakers(export) not in ([], _speakers(original)):
            notes["speakers"] = (
                f"speakers that were changed in {export.source} are not read; "
                "`spacy-lfis annotate` on that file keeps them, and its mentions"
            )
        yield positions[id(original)], list(_changes(original, export, problems))


def _speakers(document: Marked) -> list[str]:
    turns = document.doc.spans.get("turns", ()) if document.doc else ()
    return [name for name, _ in groupby(without_spaces(turn.label_) for turn in turns) if name]


def _changes(original: Marked, export: Marked, problems: Problems) -> Iterator[Change]:
    """A mention that the export lacks is deleted."""
    assert original.doc is not None
    marks, places = aligned(export, original), Places(original.doc)
    ours, theirs = original.corrections_so_far(), export.corrections
    if theirs.annotation != ours.annotation if theirs else _is_other_models(marks, ours.predicted):
        raise LfisValueError(f"{export.source}: {ForeignEditsError(str(original.id))}")
    left_open = {mark.extent for mark in original.marks if mark.label == UNDEFINED}
    for mark in marks:
        with problems.at(mark.line):
            places.checked(mark.extent)
            if mark.label == UNDEFINED and not mark.checked and mark.extent not in left_open:
                words = places.text[mark.start : mark.end]
                raise LfisValueError(f"{words!r:.60} has no status: use old, mediated or new")
    # Only someone who was shown all the corrections so far may replace them.
    is_current = theirs and theirs.stored_revision == ours.revision()
    if theirs and theirs.edits:
        # The file's own record also has its user's columns, and its places in samples.
        lines = {mark.extent: mark.line for mark in marks}
        for key, edit in theirs.edits.items():
            seen = ours.edits.get(key, {}) if is_current else {}
            yield Change(key, edit, seen, lines.get(key, 0))
    else:
        before, keys = (ours.marks(), ours.keys()) if is_current else (ours.predicted, {})
        yield from differences(before, marks, export.links_mentions, keys)


def _is_other_models(marks: Sequence[Mark], predicted: Sequence[Mark]) -> bool:
    """For a file that does not name its annotation. Nobody edits confidences."""
    ours = {mark.extent: mark.confidence for mark in predicted if mark.confidence}
    differs = [m.confidence != ours[m.extent] for m in marks if m.confidence and m.extent in ours]
    return 5 * sum(differs) > len(differs)


def aligned(document: Marked, other: Marked) -> list[Mark]:
    """The document's mentions at the other's offsets. The two texts may differ in spacing."""
    if document.doc is None or other.doc is None:
        return document.marks
    own, theirs = document.doc.text, other.doc.text
    if own == theirs:
        return document.marks
    if without_spaces(own) != without_spaces(theirs):
        pairs = zip_longest(without_spaces(own), without_spaces(theirs))
        agreed = next(n for n, (ours, other_one) in enumerate(pairs) if ours != other_one)
        here, there = (text[[*_letters(text), len(text)][agreed] :][:30] for text in (own, theirs))
        raise LfisValueError(
            f"{document.source} and {other.source} differ in the text of {document.id!r}: "
            f"one goes on with {here!r}, the other with {there!r}."
        )
    here_at, there_at = _letters(own), _letters(theirs)

    def move(extent: Extent) -> Extent:
        first, after = (bisect_left(here_at, edge) for edge in extent)
        return there_at[min(first, len(there_at) - 1)], there_at[after - 1] + 1

    marks = [replace(m, antecedents=tuple(map(move, m.antecedents))) for m in document.marks]
    for mark in marks:
        mark.start, mark.end = move(mark.extent)
    return marks


def _letters(text: str) -> list[int]:
    return [found.start() for found in re.finditer(r"\S", text)]


def pair_documents(
    first: Sequence[Marked], second: Sequence[Marked]
) -> list[tuple[Marked, Marked]]:
    """By id, or else by text, since annotation tools rename documents. Two lone ones are a pair."""
    if len(first) == len(second) == 1:
        return [(first[0], second[0])]
    partners: dict[int, Marked] = {}
    left = list(second)
    for key in (lambda one: str(one.id), lambda one: one.doc and without_spaces(one.doc.text)):
        waiting: dict[Any, list[Marked]] = {}
        for one in reversed(left):
            waiting.setdefault(key(one), []).append(one)
        for n, one in enumerate(first):
            if n not in partners and (name := key(one)) and waiting.get(name):
                partners[n] = waiting[name].pop()
        left = [one for group in waiting.values() for one in reversed(group)]
    return [(first[n], partners[n]) for n in sorted(partners)]
