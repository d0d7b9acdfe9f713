"""What someone changed in a mention table, found by comparing its rows with the original."""

from collections.abc import Sequence
from typing import NamedTuple

from spacy.tokens import Doc

from spacy_lfis.doc.labels import NEW, NON_REFERENTIAL_KEY, OLD
from spacy_lfis.doc.marks import Extent, Mark, coreferents, hull, text_order
from spacy_lfis.doc.revision import Edit, find_origins
from spacy_lfis.errors import LfisValueError
from spacy_lfis.formats.mentions.sheet import SheetRow
from spacy_lfis.formats.mentions.sheet_places import Places, Problems, overlaps

Links = tuple[Extent, ...]


class _Placed(NamedTuple):
    row: SheetRow
    label: str
    subtype: str | None
    number: int | None
    chain: int | None


class SheetEdits:
    """One document's rows. With ``partial``, a mention that has no row stays as it is."""

    def __init__(
        self,
        doc: Doc,
        marks: Sequence[Mark],
        rows: Sequence[SheetRow],
        problems: Problems,
        partial: bool,
    ) -> None:
        self._marks, self._places = marks, Places(doc, marks)
        self._known = {mark.extent for mark in marks}
        self._earlier = coreferents(marks)
        self._rows: dict[Extent, _Placed] = {}
        for row in rows:
            with problems.at(row.line):
                self._place(row)
        all_fit = len(self._rows) == len(rows)
        self._rows = {extent: self._rows[extent] for extent in sorted(self._rows, key=text_order)}
        self._origins = self._find_origins(partial)
        self._moved = {old.extent: extent for extent, old in self._origins.items()}
        kept = [mark for mark in marks if partial and mark.extent not in self._moved]
        self.non_referential = [e for e, r in self._rows.items() if r.label == NON_REFERENTIAL_KEY]
        for extent in self.non_referential:
            del self._rows[extent]
        self._live = {*self._rows, *(mark.extent for mark in kept)}
        self._numbered = self._number_rows()
        self._chains = {mark.extent: mark.chain for mark in kept}
        self._chains |= {extent: placed.chain for extent, placed in self._rows.items()}
        self._previous = coreferents(
            [Mark(*at, "", self._chains[at]) for at in sorted(self._live, key=text_order)]
        )
        self.edits = [Edit(mark.extent, mark.label, mark) for mark in kept]
        # A row that did not fit would look deleted, and the rows that point to it wrong.
        for extent, placed in self._rows.items() if all_fit else ():
            with problems.at(placed.row.line):
                self.edits.append(self._edit(extent, placed))

    def _place(self, row: SheetRow) -> None:
        placed = _Placed(row, *row.status(), row.number("mention"), row.number("chain"))
        claimed = self._claimed(placed)
        extent = self._places.of_row(row, claimed.extent if claimed else None)
        if extent in self._rows:
            raise LfisValueError(f"it has the same words as line {self._rows[extent].row.line}")
        self._rows[extent] = placed

    def _claimed(self, placed: _Placed) -> Mark | None:
        number = placed.number
        return self._marks[number] if number is not None and number < len(self._marks) else None

    def _find_origins(self, partial: bool) -> dict[Extent, Mark]:
        """By the same words, then by the row's number, and last by overlap."""
        missing = {mark.extent: mark for mark in self._marks}
        origins = {extent: missing.pop(extent) for extent in self._rows if extent in missing}
        for extent, placed in self._rows.items():
            old = self._claimed(placed)
            if extent not in origins and old and old.extent in missing:
                if overlaps(old.extent, extent):
                    origins[extent] = missing.pop(old.extent)
        others = [] if partial else [extent for extent in self._rows if extent not in origins]
        return origins | find_origins(list(missing.values()), others)

    def _number_rows(self) -> dict[int | None, Extent]:
        """A row that was copied to add a mention does not take the number from its model."""
        numbered: dict[int | None, Extent] = {
            n: self._moved.get(mark.extent, mark.extent) for n, mark in enumerate(self._marks)
        }
        for extent, placed in self._rows.items():
            model = self._rows.get(numbered.get(placed.number, extent))
            if model is placed or (
                model.number != placed.number if model else extent in self._origins
            ):
                numbered[placed.number] = extent
        return numbered

    def _edit(self, extent: Extent, placed: _Placed) -> Edit:
        row, label, old = placed.row, placed.label, self._origins.get(extent)
        stated = {"subtype": placed.subtype} if placed.subtype or "subtype" in row.cells else {}
        if "relation" in row.cells:
            stated["relation"] = row.relation()
        changes = {name: new for name, new in stated.items() if new != getattr(old, name, None)}
        if old is None and (model := self._claimed(placed)) and model.label != label:
            # A row that was copied and given another status still has its model's details.
            changes = {name: new for name, new in changes.items() if new != getattr(model, name)}
            links: Links | None = self._links(extent, row, model) or ()
        else:
            links = self._links(extent, row, old)
        by_chain = links is None and self._chain_was_edited(placed, old)
        if by_chain:
            links = (self._previous[extent],) if extent in self._previous else ()
        if links is None and old and label == OLD != old.label:
            links = self._anchor_as_antecedent(extent, row, old)
        for link in links or ():
            self._check(link, extent)
        if links and label == NEW and not stated.get("relation"):
            raise LfisValueError("a new NP has no antecedent: make its status old or mediated")
        is_same = links and len(links) == 1 and (label == OLD or by_chain)
        if is_same and old and old.relation and label == OLD:
            changes.setdefault("relation", None)
        return Edit(extent, label, old, links, links[0] if links and is_same else None, changes)

    def _links(self, extent: Extent, row: SheetRow, old: Mark | None) -> Links | None:
        """From whichever of the columns was edited. None if all are as they were."""
        was = hull(old.antecedents) if old and old.antecedents else None
        now: Links = (self._moved.get(was, was),) if was else ()
        edited: list[Links] = []
        if "antecedent_mention" in row.cells:
            named = tuple(map(self._by_number, row.numbers("antecedent_mention")))
            if named != (now if was in self._known else ()):
                edited.append(named)
        if row.cells.keys() & {"antecedent_start_char", "antecedent_end_char"}:
            given = row.extent("antecedent_")
            if given != was and (given,) != now:
                edited.append((self._moved.get(given, given),) if given else ())
        choices = {links for links in edited if links}
        if len(choices) > 1:
            raise LfisValueError("antecedent_mention and the antecedent's offsets disagree")
        written = row.cells.get("antecedent")
        shown = [one for one in (was, *now) if one]
        if written and not any(self._places.resembles(one, written) for one in shown):
            if not choices:
                return (self._by_text(written, extent),)
            if not self._places.resembles(hull(*choices), written):
                raise LfisValueError(f"the antecedent {written!r:.60} is not the one numbered")
        if choices:
            return tuple(sorted(choices.pop()))
        return () if edited or (was and written == "") else None

    def _anchor_as_antecedent(self, extent: Extent, row: SheetRow, old: Mark) -> Links | None:
        """A row that is made old, and still shows an antecedent, is taken at its word."""
        if len(old.antecedents) != 1 or not any(
            name.startswith("antecedent") for name in row.cells
        ):
            return None
        anchor = self._moved.get(old.antecedents[0], old.antecedents[0])
        return (anchor,) if anchor in self._live and not overlaps(anchor, extent) else None

    def _by_number(self, number: int) -> Extent:
        if number not in self._numbered:
            raise LfisValueError(f"antecedent_mention is {number}, and no row has that number")
        return self._numbered[number]

    def _by_text(self, written: str, anaphor: Extent) -> Extent:
        earlier = [one for one in self._live if one[0] < anaphor[1] and one != anaphor]
        for extent in sorted(earlier, reverse=True):
            if " ".join(self._places.text[slice(*extent)].lower().split()) == " ".join(
                written.lower().split()
            ):
                return extent
        raise LfisValueError(f"the antecedent {written!r:.60} is the text of no earlier row")

    def _chain_was_edited(self, placed: _Placed, old: Mark | None) -> bool:
        """Its own cell, or that of the mention before it, from which it is then parted."""
        if placed.chain is None or old is None:
            return placed.chain is not None and placed.label == OLD
        before = self._earlier.get(old.extent, old.extent)
        theirs = self._chains.get(self._moved.get(before, before))
        return placed.chain != old.chain or theirs not in (None, old.chain)

    def _check(self, link: Extent, anaphor: Extent) -> None:
        if link == anaphor:
            raise LfisValueError("it is its own antecedent")
        if link in self._known and link not in self._live:
            raise LfisValueError("its new antecedent is a row that was deleted")
        if self._places.checked(link) != link:
            raise LfisValueError("its antecedent starts or ends with a space")
        if link[0] >= anaphor[1]:
            raise LfisValueError("its antecedent comes after it: link the later one to the earlier")
