"""The mentions of a table that stands alone, with no original to say which cells were edited."""

from bisect import bisect_left
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, groupby

from spacy.tokens import Doc
from spacy.vocab import Vocab

from spacy_lfis.doc.corrections import Corrections
from spacy_lfis.doc.edits import REMOVALS, Edit
from spacy_lfis.doc.labels import NEW, OLD
from spacy_lfis.doc.marks import (
    Extent,
    Groups,
    Mark,
    hull,
    in_text_order,
    overlaps,
    with_chain_numbers,
)
from spacy_lfis.errors import LfisValueError
from spacy_lfis.formats import words
from spacy_lfis.formats.mentions.marked import Marked
from spacy_lfis.formats.mentions.problems import LineError, Problems
from spacy_lfis.formats.mentions.sheets.places import Places
from spacy_lfis.formats.mentions.sheets.reading import Sheet, SheetRow
from spacy_lfis.formats.reading.records import MAX_CHARS

_SUBTYPES_OF_GROUPS = ("ident", "aggr")


def read_tables(sheet: Sheet, vocab: Vocab, note: Callable[[str], None]) -> Iterator[Marked]:
    problems, has_ticks = Problems(sheet.source), False
    for row in chain(*sheet.rows.values()):
        with problems.at(row.line):
            has_ticks |= bool(row.flag("checked") or row.flag("corrected"))
    problems.raise_any()
    for name, rows in sheet.rows.items():
        doc = _doc(sheet.sentences[name], rows, vocab) if name in sheet.sentences else None
        places = doc and Places(doc)
        marks: dict[Extent, Mark] = {}
        removed: dict[Extent, Edit] = {}
        by_extent: dict[Extent, SheetRow] = {}
        for row in rows:
            with problems.at(row.line):
                label, subtype = row.status()
                extent = places.of_lone_row(row) if places else _offsets(row, sheet.source, note)
                if extent in marks:
                    raise LfisValueError(f"it has the same words as line {marks[extent].line}")
                if label in REMOVALS:
                    removed[extent] = {"status": label, "checked": True}
                else:
                    by_extent[extent] = row
                    mark = Mark(*extent, label, row.cells.get("chain") or extent, (), subtype)
                    mark = replace(mark, relation=row.relation(), line=row.line)
                    marks[extent] = _with_flags(mark, row) if has_ticks else mark
        linked = _linked(in_text_order(marks.values()), by_extent, problems)
        problems.raise_any()
        links = ((mark.antecedent, by_extent[mark.extent].cells) for mark in linked)
        phrases = {whole: cells.get("antecedent", "") for whole, cells in links if whole}
        phrases |= {extent: row.cells.get("text", "") for extent, row in by_extent.items()}
        corrections = Corrections.none(doc.text if doc else "", linked)
        annotation = next((row.shown.annotation for row in rows if row.shown), None)
        corrections = Corrections(annotation or corrections.annotation, linked, removed)
        yield Marked(name, sheet.source, linked, doc, phrases=phrases, corrections=corrections)


def _with_flags(mark: Mark, row: SheetRow) -> Mark:
    was = row.shown.mark if row.shown else None if "shown" in row.cells else mark
    is_changed = was is None or any(
        getattr(was, name) != getattr(mark, name)
        for name in ("extent", "label", *(row.cells.keys() & {"subtype", "relation"}))
    )
    if row.shown and "antecedent_mention" in row.cells:
        is_changed |= row.numbers("antecedent_mention") not in ([], [row.shown.antecedent_number])
    if row.shown and row.shown.mark.antecedents and (links := row.antecedent_extents()):
        is_changed |= hull(links) != hull(row.shown.mark.antecedents)
    corrected = is_changed or bool(row.flag("corrected"))
    return replace(mark, corrected=corrected, checked=corrected or bool(row.flag("checked")))


def _offsets(row: SheetRow, source: str, note: Callable[[str], None]) -> Extent:
    extent, text = row.extent(), row.cells.get("text")
    if extent is None or extent[0] >= extent[1]:
        raise LfisValueError(
            "it needs start_char and a greater end_char; `spacy-lfis correct` finds them from text"
        )
    if text and len(text) != extent[1] - extent[0]:
        note(f"{source}, line {row.line}: its text and offsets differ in length; the offsets count")
    return extent


def _linked(marks: Sequence[Mark], rows: dict[Extent, SheetRow], problems: Problems) -> list[Mark]:
    """A mark's ``chain`` is still its cell, which is stale if a link was edited."""
    chains = {mark.extent: mark.chain for mark in marks}
    numbered: dict[int | None, Extent] = {}
    for mark in marks:
        with problems.at(mark.line):
            numbered.setdefault(rows[mark.extent].number("mention"), mark.extent)
    groups, linked = Groups(), []
    latest: dict[Hashable, Extent] = {}
    for mark in marks:
        row = rows[mark.extent]
        with problems.at(mark.line):
            links = _antecedents(row, numbered, chains, mark.chain)
            if mark.label == OLD and links is not None and len(links) == 1 and links[0] in chains:
                if not overlaps(links[0], mark.extent) or chains[links[0]] == mark.chain:
                    groups.join(mark.extent, links[0])
            elif mark.label == OLD and links != () and mark.chain in latest:
                groups.join(mark.extent, latest[mark.chain])
            if links and links[0] not in chains and mark.subtype in _SUBTYPES_OF_GROUPS:
                links = _members(links[0], marks) or links
            is_linked = links and (mark.label != NEW or mark.relation)
            linked.append(replace(mark, antecedents=links if links and is_linked else ()))
        latest[mark.chain] = mark.extent
    return with_chain_numbers(linked, [groups.of(mark.extent) for mark in linked])


def _members(stretch: Extent, marks: Sequence[Mark]) -> tuple[Extent, ...]:
    """A table has only the stretch that holds split antecedents. They are at its two ends."""
    first, after = (bisect_left(marks, edge, key=lambda mark: mark.start) for edge in stretch)
    inside = [mark.extent for mark in marks[first:after] if mark.end <= stretch[1]]
    last = [extent for extent in inside if extent[1] == stretch[1]]
    return (inside[0], last[0]) if last and inside[0][0] == stretch[0] else ()


def _antecedents(
    row: SheetRow, numbered: dict[int | None, Extent], chains: dict[Extent, Hashable], own: Hashable
) -> tuple[Extent, ...] | None:
    """None if the table has no column for them."""
    options = []
    if "antecedent_mention" in row.cells:
        options.append(
            tuple(numbered[n] for n in row.numbers("antecedent_mention") if n in numbered)
        )
    if "antecedent_start_char" in row.cells:
        extents = row.antecedent_extents()
        # Offsets that are no mention's are a clause's, or those of a mention that was moved.
        if any(extent not in chains for extent in extents):
            return options[0] if options and options[0] else extents
        options.append(extents)
    # Where the two disagree, the one that leaves the row's chain is the edit.
    edited = [links for links in options if [chains[extent] for extent in links] != [own]]
    return max(edited or options, key=bool, default=None)


def _doc(sentences: Sequence[SheetRow], mentions: Sequence[SheetRow], vocab: Vocab) -> Doc:
    parts, extents, size = [], [], 0
    for row in sentences:
        start, text = row.number("start_char") or 0, row.cells.get("text", "")
        if not size <= start <= MAX_CHARS:
            raise LineError(
                "the sheet of sentences",
                [(row.line, "it is out of order, or two documents have one id")],
            )
        parts += [" " * (start - size), text]
        size = start + len(text)
        extents.append((start, size))
    text = "".join(parts)
    # The parser's tokens may have been others, so a row that fits the text keeps its edges.
    fitting = []
    for row in mentions:
        with suppress(LfisValueError):
            if (extent := row.extent()) and text[slice(*extent)] == row.cells.get("text"):
                fitting.append(extent)
    found = words.cut_at(words.find_words(text, extents), fitting)
    doc = words.unparsed_doc(vocab, text, found, (start for start, _ in extents))
    turns = []
    for turn, group in groupby(
        zip(sentences, extents, strict=True), lambda s: s[0].cells.get("turn")
    ):
        own = list(group)
        span = doc.char_span(own[0][1][0], own[-1][1][1], own[0][0].cells.get("speaker", ""))
        if turn and span is not None:
            turns.append(span)
    if turns:
        doc.spans["turns"] = turns
    return doc
