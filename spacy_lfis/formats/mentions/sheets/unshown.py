"""A lone table with no column ``shown``, so that nothing says which of its cells were edited."""

from bisect import bisect_left
from collections.abc import Collection, Hashable, Sequence
from dataclasses import replace

from spacy_lfis.doc.corrections import OWN, Corrections
from spacy_lfis.doc.edits import REMOVALS, Edit, Links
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
from spacy_lfis.formats.mentions.sheets.places import Places
from spacy_lfis.formats.mentions.sheets.reading import NONE, SheetRow
from spacy_lfis.formats.reading.problems import Problems

_SUBTYPES_OF_GROUPS = ("ident", "aggr")


def as_they_stand(
    rows: Sequence[SheetRow], places: Places, problems: Problems, shared: Collection[str]
) -> Corrections:
    """One document's mentions. Its only edits are removals, and columns that are not ``shared``."""
    marks: dict[Extent, Mark] = {}
    edits: dict[Extent, Edit] = {}
    by_extent: dict[Extent, SheetRow] = {}
    for row in rows:
        with problems.at(row.line):
            label, subtype = row.status()
            extent = places.of_row(row, None)
            if extent in marks:
                raise LfisValueError(f"it has the same words as line {marks[extent].line}")
            if label in REMOVALS:
                edits[extent] = {"status": label, "checked": True}
                continue
            mark = Mark(*extent, label, row.cells.get("chain") or extent, (), subtype)
            mark.relation, mark.checked = row.relation(), bool(row.flag("checked"))
            marks[extent], by_extent[extent] = row.with_details(mark), row
            if own := {OWN + c: cell for c, cell in row.others.items() if cell and c not in shared}:
                edits[extent] = own
    linked = _linked(in_text_order(marks.values()), by_extent, places, problems)
    return replace(Corrections.none(places.text, linked), edits=edits)


def _linked(
    marks: Sequence[Mark], rows: dict[Extent, SheetRow], places: Places, problems: Problems
) -> list[Mark]:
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
            links = _antecedents(row, mark, numbered, chains, places)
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
    row: SheetRow,
    mark: Mark,
    numbered: dict[int | None, Extent],
    chains: dict[Extent, Hashable],
    places: Places,
) -> Links | None:
    """None if the table has no column for them."""
    options: list[Links] = []
    if "antecedent_mention" in row.cells:
        options.append(
            tuple(numbered[n] for n in row.numbers("antecedent_mention") if n in numbered)
        )
    if "antecedent_start_char" in row.cells:
        options.append(row.antecedent_extents())
    written = row.cells.get("antecedent")
    if places.has_text and written is not None:
        if not any(places.resembles(hull(links), written) for links in options if links):
            earlier = (at for at in chains if at < mark.extent) if written else ()
            named = [at for at in earlier if places.resembles(at, written)]
            is_only_edit = len(set(filter(None, options))) < 2
            if is_only_edit and not named and written.lower() not in ("", NONE):
                raise LfisValueError(f"the antecedent {written!r:.60} is no earlier row's text")
            options.insert(0 if is_only_edit else len(options), tuple(named[-1:]))
    # Offsets that are no mention's are a clause's, or those of a mention that was moved.
    if any(extent not in chains for links in options for extent in links):
        return next(filter(None, options))
    # Where the columns disagree, the one that leaves the row's chain is the edit.
    edited = [links for links in options if [chains[extent] for extent in links] != [mark.chain]]
    return max(edited or options, key=bool, default=None)
