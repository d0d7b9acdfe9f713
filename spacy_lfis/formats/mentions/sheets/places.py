"""Which words of a text a row of a table means."""

import re
from collections.abc import Iterable
from unicodedata import normalize

from spacy.tokens import Doc

from spacy_lfis.doc.annotations import Annotations
from spacy_lfis.doc.marks import Extent, overlaps
from spacy_lfis.errors import LfisValueError
from spacy_lfis.formats.mentions.marked import without_spaces
from spacy_lfis.formats.mentions.sheets.reading import MISSING, SheetRow
from spacy_lfis.formats.words import english

_UNSTABLE = re.compile(r"""[^!-~]|[?'"]""")
_DATE_WORDS = re.compile(r"(?i)jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|[ap]m|(?<=\d)[et]")


class Places:
    """With no Doc, as for a table that lacks the text, any offsets are taken as they are."""

    def __init__(self, doc: Doc | None, known: Iterable[Extent] = ()) -> None:
        self.has_text = doc is not None
        self._found = Annotations(Doc(english().vocab) if doc is None else doc)
        self.text = self._found.text
        self._starts, self._ends = map(set, self._found.tokens)
        self._known = set(known)
        self._by_edge: dict[int, list[Extent]] = {}
        for extent in self._known:
            for edge in extent:
                self._by_edge.setdefault(edge, []).append(extent)

    def of_row(self, row: SheetRow, claimed: Extent | None) -> Extent:
        """Either the offsets or the text may have been edited. ``claimed`` is where it was."""
        extent, written = row.extent(), row.cells.get("text")
        if not self.has_text:
            if (extent := extent or claimed) and extent[0] < extent[1]:
                return extent
            raise LfisValueError(
                "it needs start_char and a greater end_char; "
                "`spacy-lfis correct` finds them from text"
            )
        if extent is None:
            return self._from_text(row, claimed)
        extent = self._trimmed(extent)
        if not written or self.says(extent, written):
            return self.checked(extent)
        near = [claimed] if claimed else [e for edge in extent for e in self._by_edge.get(edge, ())]
        was_moved = any(
            other != extent and overlaps(other, extent) and self.says(other, written)
            for other in near
        )
        if was_moved and (claimed or extent not in self._known):
            return self.checked(extent)
        if extent in self._known and not was_moved:
            return self._retyped(extent, written)
        if self._known:
            raise self._misfit(extent, written)
        if self.resembles(extent, written):
            return self.checked(extent)
        advice = "`spacy-lfis correct ANNOTATED TABLE` can tell which was edited"
        raise LfisValueError(f"{self._misfit(extent, written)}; {advice}")

    def checked(self, extent: Extent) -> Extent:
        if not self.has_text:
            return extent
        start, end = extent = self._trimmed(extent)
        if start not in self._starts or end not in self._ends:
            raise LfisValueError(
                f"characters {start} to {end} are {self.text[start:end]!r:.60}, "
                "which starts or ends inside a word"
            )
        return extent

    def says(self, extent: Extent, written: str) -> bool:
        return without_spaces(self.text[slice(*extent)]) == without_spaces(written)

    def resembles(self, extent: Extent, written: str) -> bool:
        """Spreadsheets lose quotation marks and rare letters, and reformat numbers and dates."""
        text = self.text[slice(*extent)]
        if len({_UNSTABLE.sub("", normalize("NFC", one)).lower() for one in (text, written)}) == 1:
            return True
        if MISSING.fullmatch(text) and MISSING.fullmatch(written or "NA"):
            return True
        is_value = not any(map(str.isalpha, _DATE_WORDS.sub("", written)))
        return is_value and all(any(map(str.isdigit, one)) for one in (text, written))

    def _trimmed(self, extent: Extent) -> Extent:
        start, end = extent
        words = self.text[start:end]
        if end > len(self.text) or not words.strip():
            raise LfisValueError(
                f"characters {start} to {end} are no stretch of words in a text of {len(self.text)}"
            )
        return end - len(words.lstrip()), start + len(words.rstrip())

    def _retyped(self, extent: Extent, written: str) -> Extent:
        reach = 2 * len(written)
        nearby = self._search(written, max(extent[0] - reach, 0), extent[1] + reach)
        found = [other for other in nearby if overlaps(other, extent)]
        if len(found) == 1:
            return found[0]
        if not found and self.resembles(extent, written):
            return extent
        raise self._misfit(extent, written)

    def _from_text(self, row: SheetRow, claimed: Extent | None) -> Extent:
        written, sentence = row.cells.get("text"), row.number("sentence")
        edges = row.number("start_char"), row.number("end_char")
        if claimed and edges == (None, None) and (not written or self.says(claimed, written)):
            return claimed
        if not written:
            raise LfisValueError("it needs start_char and end_char, or text")
        start, end, where = 0, len(self.text), "the document"
        if sentence is not None:
            if sentence >= len(self._found.sentences):
                raise LfisValueError(f"the document has no sentence {sentence}")
            (start, end, _), where = self._found.sentences[sentence], f"sentence {sentence}"
        found = [
            extent
            for extent in self._search(written, start, end)
            if all(given in (None, edge) for given, edge in zip(edges, extent, strict=True))
        ]
        found = [extent for extent in found if claimed and overlaps(extent, claimed)] or found
        if len(found) != 1:
            places = ", ".join(str(start) for start, _ in found[:5])
            advice = f"is in {where} more than once: give its start_char ({places})"
            raise LfisValueError(f"{written!r:.60} {advice if found else f'is not in {where}'}")
        return found[0]

    def _search(self, written: str, start: int, end: int) -> list[Extent]:
        spellings = dict.fromkeys([written, normalize("NFC", written), normalize("NFD", written)])
        pattern = re.compile("|".join(r"\s+".join(map(re.escape, s.split())) for s in spellings))
        found = (match.span() for match in pattern.finditer(self.text, start, end))
        return [(a, b) for a, b in found if a in self._starts and b in self._ends]

    def _misfit(self, extent: Extent, written: str) -> LfisValueError:
        start, end = extent
        return LfisValueError(
            f"characters {start} to {end} are {self.text[start:end]!r:.60}, not {written!r:.60}"
        )
