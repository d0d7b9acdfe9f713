"""What someone changed in a mention table: the difference between each row and what it showed."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from spacy_lfis.doc.annotations import Annotations
from spacy_lfis.doc.corrections import DRAW, OWN, Change, Corrections, cells_of
from spacy_lfis.doc.edits import DELETED, REMOVALS, Edit, Links, find_origins
from spacy_lfis.doc.form_storage import has_forms
from spacy_lfis.doc.labels import NEW, OLD
from spacy_lfis.doc.marks import Extent, Mark, coreferents, hull, overlaps, text_order
from spacy_lfis.errors import LfisValueError
from spacy_lfis.formats.mentions.marked import Marked
from spacy_lfis.formats.mentions.sheets.places import Places
from spacy_lfis.formats.mentions.sheets.reading import (
    EDIT,
    MISSING,
    NONE,
    SheetRow,
    as_saved,
    column_key,
)
from spacy_lfis.formats.reading.problems import Problems
from spacy_lfis.formats.shown import Shown, as_shown, columns_digest
from spacy_lfis.formats.tables import TABLES

_OFFSETS = ("antecedent_start_char", "antecedent_end_char")
_LINK_COLUMNS = ("antecedent", "antecedent_mention", *_OFFSETS)
_DERIVED = """
    np_type determiner grammatical_role governing_verb logical_role preposition voice person number
    animacy definiteness speaker
    """.split()
"""The columns that someone may well edit, though they are made anew."""


@dataclass(slots=True)
class _Placed:
    row: SheetRow
    extent: Extent
    label: str
    subtype: str | None
    number: int | None
    chain: int | None
    model: Shown | None
    """The row that it is, or that it was copied from."""
    shown: Shown | None = None
    """None for a row that adds a mention."""


class SheetEdits:
    """One document's rows."""

    def __init__(self, document: Marked, rows: Sequence[SheetRow], problems: Problems) -> None:
        self._corrections, self._problems = document.corrections_so_far(), problems
        self._doc = document.doc
        self._predicted = {mark.extent: mark for mark in self._corrections.predicted}
        first = Corrections(self._corrections.annotation, self._corrections.predicted)
        tables = [as_shown(one.marks(), one) for one in (first, self._corrections)]
        self._table = max(tables, key=lambda table: _fit(table, rows))
        """The whole table as it was written, before or after the corrections so far."""
        self._is_current = self._table is tables[1]
        self._known = {shown.mark.extent: shown for shown in self._table}
        own = [row.shown.mark.extent for row in rows if row.shown]
        self._places = Places(document.doc, [*self._known, *own])
        self._rows: dict[Extent, _Placed] = {}
        for row in rows:
            with problems.at(row.line):
                self._place(row)
        self._all_fit = len(self._rows) == len(rows)
        self._identify()
        self._moved = {p.shown.mark.extent: at for at, p in self._rows.items() if p.shown}
        keys = {placed.shown.key for placed in self._rows.values() if placed.shown}
        self.missing = [one for one in self._table if one.key not in keys]
        """The mentions that have no row."""
        chains = {shown.mark.extent: shown.mark.chain for shown in self.missing}
        chains |= {at: p.chain for at, p in self._rows.items() if p.label not in REMOVALS}
        self._live = chains
        self._earlier = coreferents([shown.mark for shown in self._table])
        self._previous = coreferents(
            [Mark(*at, "", chains[at]) for at in sorted(chains, key=text_order)]
        )
        numbered = [(p.number, p) for p in self._rows.values() if p.number is not None]
        self._numbered = {n: shown.mark.extent for n, shown in enumerate(self._table)}
        if any(p.shown and p.shown.mark.extent != self._numbered.get(n) for n, p in numbered):
            self._numbered = {}  # The table was numbered otherwise, so only its own rows tell.
        # A row that was copied to add a mention does not take the number from its model.
        self._numbered = {n: p.extent for n, p in numbered} | self._numbered
        self._numbered |= {n: p.extent for n, p in numbered if p.shown}

    def kept_less_emptied(self) -> Counter[str]:
        """By column, above 0 if at least as many cells are as shown as have become blank."""
        counts = Counter[str]()
        for placed in self._rows.values():
            for column, value in self._shown_cells(placed.shown).items():
                if column in placed.row.cells:
                    cell = placed.row.cells[column]
                    counts[column] += 2 * (cell.lower().removesuffix(".0") == value) - (not cell)
        return counts

    def changes(
        self, emptied: Collection[str], known: Mapping[str, str | None]
    ) -> Iterator[Change]:
        """A blank is an edit only in the columns ``emptied``.

        ``known`` has, by ``column_key``, the name of each own column, and None for the input's.
        """
        # A row that did not fit would make those that point to it look wrong.
        for placed in self._rows.values() if self._all_fit else ():
            with self._problems.at(placed.row.line):
                blanks = () if EDIT in placed.row.cells else emptied
                cells = {c for c, cell in placed.row.cells.items() if cell or c in blanks}
                key, edit, seen = self._change(placed, cells)
                self._add_own_columns(placed, key, edit, seen, known)
                yield Change(key, edit, seen, placed.row.line)

    def deletions(self) -> Iterator[Change]:
        for shown in self.missing:
            yield Change(shown.key, {"status": DELETED}, cells_of(shown.mark))

    def unread_edits(self) -> Iterator[tuple[str, int]]:
        """The column and line of each derived cell that was changed."""
        rows = {p.shown.mark.extent: p.row for p in self._rows.values() if p.shown}
        has_any = any(row.cells.keys() & _DERIVED for row in rows.values())
        if not (has_any and self._doc and self._doc.has_annotation("DEP") and has_forms(self._doc)):
            return
        checked = {shown.key for shown in self._table if shown.mark.checked}
        if any(
            row.shown and row.shown.mark.checked != (row.shown.key in checked)
            for row in rows.values()
        ):
            return  # Its cells were derived from other corrections.
        table = TABLES["mentions"]
        found = Annotations(self._doc, marks=[shown.mark for shown in self._table])
        for mark, made in zip(found.marks, table.rows(found), strict=True):
            cells = dict(zip(table.columns, map(str, made), strict=True))
            if (row := rows.get(mark.extent)) and row.cells.get("text") == cells["text"]:
                for column in _DERIVED:
                    if as_saved(row.cells.get(column) or cells[column]) != as_saved(cells[column]):
                        yield column, row.line

    def _place(self, row: SheetRow) -> None:
        number, model = row.number("mention"), row.shown
        if not model or model.annotation != self._corrections.annotation:
            model = (
                self._table[number] if number is not None and number < len(self._table) else None
            )
        label, subtype = row.status()
        extent = self._places.checked(self._places.of_row(row, model and model.mark.extent))
        if extent in self._rows:
            raise LfisValueError(f"it has the same words as line {self._rows[extent].row.line}")
        self._rows[extent] = _Placed(
            row, extent, label, subtype, number, row.number("chain"), model
        )

    def _identify(self) -> None:
        """By the same words, then by the row's model, and last by overlap."""
        for extent, placed in self._rows.items():
            is_same = placed.model and placed.model.mark.extent == extent
            placed.shown = placed.model if is_same else self._known.get(extent)
        taken = {placed.shown.key for placed in self._rows.values() if placed.shown}
        for extent, placed in self._rows.items():
            if (model := placed.model) and not placed.shown and model.key not in taken:
                if overlaps(model.mark.extent, extent):
                    placed.shown = model
                    taken.add(model.key)
        # In a few typed rows, a phrase inside another is an addition, and no moved boundary.
        if 2 * len(taken) > len(self._table) and not any(p.model for p in self._rows.values()):
            missing = [shown.mark for shown in self._table if shown.key not in taken]
            unknown = [extent for extent, placed in self._rows.items() if not placed.shown]
            for extent, old in find_origins(missing, unknown).items():
                self._rows[extent].shown = self._known[old.extent]

    def _change(self, placed: _Placed, cells: Collection[str]) -> tuple[Extent, Edit, Edit]:
        row, shown = placed.row, placed.shown
        key = shown.key if shown else placed.extent
        stored = self._corrections.edits.get(key, {})
        seen = cells_of(shown.mark) if shown else dict(stored) if self._is_current else {}
        edit: Edit = {"status": placed.label, "extent": placed.extent}
        # A row that was copied and given another status still has its model's details.
        was = shown or (
            placed.model if placed.model and placed.model.mark.label != placed.label else None
        )
        if shown:
            edit = {cell: value for cell, value in edit.items() if value != seen[cell]}
        if placed.label not in REMOVALS:
            for name, value in (("subtype", placed.subtype), ("relation", row.relation())):
                before = getattr(was.mark, name) if was else None
                is_edited = EDIT in row.cells or value != (before and before.lower())
                if (value or name in cells) and is_edited:
                    edit[name] = value
            edit |= self._link_edit(placed, was, cells)
        tick = row.flag("checked")
        if tick is not None and tick != bool(shown and shown.mark.checked):
            edit["checked"] = tick
        if shown and shown.draw:
            edit[DRAW + shown.draw[0]] = shown.draw[1]
        predicted = self._predicted.get(key)
        if shown and shown.mark.checked and not stored and not (predicted and predicted.checked):
            # The table was written after corrections that the annotated file lacks.
            first = cells_of(predicted) if predicted else {}
            edit = {c: v for c, v in seen.items() if v != first.get(c)} | {"checked": True} | edit
        elif shown and not predicted and not stored and edit.get("checked", "extent" in edit):
            edit.setdefault("status", placed.label)
        return key, edit, seen

    def _add_own_columns(
        self, placed: _Placed, key: Extent, edit: Edit, seen: Edit, known: Mapping[str, str | None]
    ) -> None:
        named = ((known.get(column_key(c), c), cell) for c, cell in placed.row.others.items())
        own = {name: cell for name, cell in named if name}
        were = placed.shown.own_columns if placed.shown else ""
        stored = self._corrections.own_columns(key)
        if stored and columns_digest(own) == were:
            return
        if columns_digest(stored) == were:
            seen |= {OWN + name: stored.get(name, "") for name in own}
        edit |= {OWN + name: cell for name, cell in own.items() if cell or seen.get(OWN + name)}

    def _link_edit(self, placed: _Placed, was: Shown | None, cells: Collection[str]) -> Edit:
        links = self._links(placed, was, cells)
        by_chain = links is None and self._chain_was_edited(placed)
        if by_chain:
            links = (self._previous[placed.extent],) if placed.extent in self._previous else ()
        if links is None and placed.shown and placed.label == OLD != placed.shown.mark.label:
            # A row that is made old, and still shows an antecedent, is taken at its word.
            anchors = [self._moved.get(at, at) for at in placed.shown.mark.antecedents]
            if len(anchors) == 1 and anchors[0] in self._live and set(cells) & {*_LINK_COLUMNS}:
                links = None if overlaps(anchors[0], placed.extent) else (anchors[0],)
        if links is None:
            return {}
        for link in links:
            self._check(link, placed.extent)
        if links and placed.label == NEW and not placed.row.relation():
            raise LfisValueError("a new NP has no antecedent: make its status old or mediated")
        return {"antecedents": links} | ({"same": links[0]} if by_chain and links else {})

    def _links(self, placed: _Placed, was: Shown | None, cells: Collection[str]) -> Links | None:
        """From whichever of the columns was edited. None if all are as they were."""
        row, parts = placed.row, was.mark.antecedents if was else ()
        whole = (hull(parts),) if parts else ()
        now = tuple(self._moved.get(at, at) for at in whole)
        edited: list[Links] = []
        if "antecedent_mention" in cells:
            numbers, number = row.numbers("antecedent_mention"), was and was.antecedent_number
            if numbers != ([] if number is None else [number]):
                edited.append(tuple(map(self._by_number, numbers)))
        if any(column in cells for column in _OFFSETS):
            if (given := row.antecedent_extents()) not in (parts, whole, now) or EDIT in row.cells:
                edited.append(tuple(self._moved.get(at, at) for at in given))
        choices = {tuple(sorted(links)) for links in edited if links}
        if len(choices) > 1:
            raise LfisValueError("antecedent_mention and the antecedent's offsets disagree")
        written = row.cells.get("antecedent", "")
        is_read = "antecedent" in cells and self._places.has_text
        if is_read and not self._shows([*whole, *now], written):
            if MISSING.fullmatch(written or "NA") or written == NONE:
                edited += [()] * bool(parts)
            elif not choices:
                return (self._by_text(written, placed.extent),)
            elif not self._shows([hull(*choices)], written):
                raise LfisValueError(f"the antecedent {written!r:.60} is not the one numbered")
        return choices.pop() if choices else () if edited else None

    def _shows(self, extents: Iterable[Extent], written: str) -> bool:
        return any(self._places.resembles(extent, written) for extent in extents)

    def _shown_cells(self, shown: Shown | None) -> dict[str, str]:
        """Those that were not empty, in lower case."""
        if not shown:
            return {}
        cells = {"subtype": shown.mark.subtype, "relation": shown.mark.relation}
        values: dict[str, object] = {**cells, "antecedent_mention": shown.antecedent_number}
        if whole := shown.mark.antecedent:
            values["antecedent"] = self._places.text[slice(*whole)]
            values.update(zip(_OFFSETS, whole, strict=True))
        return {name: str(value).lower() for name, value in values.items() if value is not None}

    def _by_number(self, number: int) -> Extent:
        if number not in self._numbered:
            raise LfisValueError(f"antecedent_mention is {number}, and no row has that number")
        return self._numbered[number]

    def _by_text(self, written: str, anaphor: Extent) -> Extent:
        alike = self._by_words.get(tuple(written.lower().split()), ())
        if earlier := [one for one in alike if one[0] < anaphor[1] and one != anaphor]:
            return max(earlier)
        raise LfisValueError(f"the antecedent {written!r:.60} is the text of no earlier row")

    @cached_property
    def _by_words(self) -> dict[tuple[str, ...], list[Extent]]:
        found = defaultdict(list)
        for start, end in self._live:
            found[tuple(self._places.text[start:end].lower().split())].append((start, end))
        return found

    def _chain_was_edited(self, placed: _Placed) -> bool:
        """Its own cell, or that of the mention before it, from which it is then parted."""
        if placed.chain is None or placed.shown is None:
            return placed.chain is not None and placed.label == OLD
        was = placed.shown.mark
        earlier = self._earlier.get(was.extent, was.extent)
        before = self._rows.get(self._moved.get(earlier, earlier))
        is_parted = before and before.shown and before.chain not in (None, before.shown.mark.chain)
        return placed.chain != was.chain or bool(is_parted)

    def _check(self, link: Extent, anaphor: Extent) -> None:
        if link == anaphor:
            raise LfisValueError("it is its own antecedent")
        if link in self._rows and link not in self._live:
            raise LfisValueError("its new antecedent is a row that was deleted")
        if self._places.checked(link) != link:
            raise LfisValueError("its antecedent starts or ends with a space")
        if link[0] >= anaphor[1]:
            raise LfisValueError("its antecedent comes after it: link the later one to the earlier")


def _fit(table: Sequence[Shown], rows: Iterable[SheetRow]) -> int:
    """How many rows have the place, the number and the flag that they would have in the table."""
    known = {shown.mark.extent: (number, shown.mark) for number, shown in enumerate(table)}
    count = 0
    for row in rows:
        with suppress(LfisValueError):
            if found := known.get(row.shown.mark.extent if row.shown else row.extent() or (0, 0)):
                number, mark = found
                is_alike = bool(row.flag("corrected")) == mark.corrected
                if row.shown:
                    is_alike = row.shown.mark.checked == mark.checked
                count += is_alike and row.number("mention") in (None, number)
    return count
