"""A mention table with no annotated file beside it.

The column ``shown`` gives back the mentions as they were written, and a workbook's second sheet
gives back the text. The rows are then applied to those, just as ``correct`` applies them.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, groupby

from spacy.tokens import Doc
from spacy.vocab import Vocab

from spacy_lfis.doc.corrections import Corrections
from spacy_lfis.doc.edits import REMOVALS, Edit
from spacy_lfis.doc.marks import Extent, in_text_order, with_chain_numbers
from spacy_lfis.doc.turn_storage import TurnDetails, put_details
from spacy_lfis.errors import LfisValueError
from spacy_lfis.formats import words
from spacy_lfis.formats.mentions.marked import Marked
from spacy_lfis.formats.mentions.problems import Problems
from spacy_lfis.formats.mentions.sheets.documents import sheet_changes
from spacy_lfis.formats.mentions.sheets.places import Places
from spacy_lfis.formats.mentions.sheets.reading import Sheet, SheetRow
from spacy_lfis.formats.mentions.sheets.unshown import as_they_stand
from spacy_lfis.formats.reading.records import too_long

_REMOVED = re.compile(rf"({'|'.join(REMOVALS)}):(\d{{1,12}})-(\d{{1,12}})")


def read_tables(sheet: Sheet, vocab: Vocab, note: Callable[[str], None]) -> list[Marked]:
    """Where no row is ticked, no mention counts as checked, so that the whole table counts."""
    problems, has_ticks = Problems(sheet.source), False
    for row in (every := list(chain(*sheet.rows.values()))):
        with problems.at(row.line):
            has_ticks |= bool(row.flag("checked") or row.flag("corrected"))
            _check_offsets(row, sheet, note)
    problems.raise_any()
    has_shown, fields = any(row.shown for row in every), _input_fields(sheet)
    documents = []
    for name in sheet.sentences or sheet.rows:
        rows = sheet.rows.get(name, [])
        doc = _doc(sheet, name, vocab) if sheet.sentences else _stand_in(rows, vocab)
        shared = doc.user_data["fields"] = fields.get(name, {})
        corrections = _as_shown(rows, sheet.sentences.get(name, ()), doc, problems)
        documents.append(Marked(name, sheet.source, [], doc, corrections=corrections))
        if not has_shown:
            places = Places(doc) if sheet.sentences else None
            documents[-1].corrections = as_they_stand(rows, places, shared, problems)
            documents[-1].tells_edits = False
    problems.raise_any()
    if has_shown or not sheet.rows.keys() <= {one.id for one in documents}:
        edited = sheet if sheet.sentences else _without_words(sheet)
        for position, changes in sheet_changes(documents, edited, problems, {}, False):
            documents[position].corrections_so_far().apply(changes, overrule=True)
        problems.raise_any()
    for one in documents:
        one.marks = one.corrections_so_far().marks()
        if not has_ticks:
            one.marks = [replace(mark, corrected=False, checked=False) for mark in one.marks]
        if not sheet.sentences:
            one.doc, one.phrases = None, dict(_phrases(sheet.rows[one.id]))
    return documents


def _check_offsets(row: SheetRow, sheet: Sheet, note: Callable[[str], None]) -> None:
    extent, text = row.extent(), row.cells.get("text")
    if max(chain(*_extents(row)), default=0) > sheet.options.max_chars:
        raise LfisValueError(f"its offsets are {too_long(sheet.options)}")
    if sheet.sentences or (row.shown and not extent):
        return
    if extent is None or extent[0] >= extent[1]:
        raise LfisValueError(
            "it needs start_char and a greater end_char; `spacy-lfis correct` finds them from text"
        )
    if text and len(text) != extent[1] - extent[0]:
        where = f"{sheet.source}, line {row.line}"
        note(f"{where}: its text and offsets differ in length; the offsets count")


def _extents(row: SheetRow) -> list[Extent]:
    """Its own and its antecedents', as they are and as they were shown."""
    shown = (row.shown.mark.extent, *row.shown.mark.antecedents) if row.shown else ()
    return [*filter(None, [row.extent()]), *row.antecedent_extents(), *shown]


def _input_fields(sheet: Sheet) -> dict[str, dict[str, str]]:
    """By document, the other columns that vary within none. The rest are the user's own."""
    fields: dict[str, dict[str, str]] = defaultdict(dict)
    varying, filled = set(), set()
    for name, rows in sheet.rows.items():
        for row in rows:
            is_added = not (row.shown or row.cells.get("chain"))
            for column, cell in row.others.items():
                if (cell or not is_added) and fields[name].setdefault(column, cell) != cell:
                    varying.add(column)
                filled.update([column] if cell else [])
    shared = filled - varying
    return {name: {c: own[c] for c in own if c in shared} for name, own in fields.items()}


def _as_shown(
    rows: Sequence[SheetRow], sentences: Sequence[SheetRow], doc: Doc, problems: Problems
) -> Corrections:
    """Of corrections that came before the table, it keeps what was moved and what was removed."""
    edits: dict[Extent, Edit] = {
        (int(start), int(end)): {"status": status, "checked": True}
        for row in sentences
        for status, start, end in _REMOVED.findall(row.others.get("removed", ""))
    }
    written = [(row, row.shown) for row in rows if row.shown]
    keys = {shown.mark.extent: shown.key for _, shown in written}
    marks, places = {}, Places(doc)
    for row, shown in written:
        mark = shown.mark
        if mark.label in REMOVALS:
            edits[shown.key] = {"status": mark.label, "checked": True}
        elif shown.key not in marks:
            with problems.at(row.line):
                places.checked(mark.extent)
            links = tuple(keys.get(link, link) for link in mark.antecedents)
            marks[shown.key] = replace(
                row.with_details(mark), start=shown.key[0], end=shown.key[1], antecedents=links
            )
            if shown.key != mark.extent:
                edits[shown.key] = {"extent": mark.extent, "checked": True}
    predicted = in_text_order(marks.values())
    chains = [mark.extent if mark.chain is None else mark.chain for mark in predicted]
    annotation = written[0][1].annotation if written else ""
    return Corrections(annotation, with_chain_numbers(predicted, chains), edits)


def _stand_in(rows: Sequence[SheetRow], vocab: Vocab) -> Doc:
    """For a table that lacks the text: any offsets that it gives are those of whole words."""
    extents = [extent for row in rows for extent in _extents(row)]
    size = max(chain(*extents), default=1)
    return words.unparsed_doc(vocab, "x" * size, words.cut_at([(0, size)], extents), ())


def _without_words(sheet: Sheet) -> Sheet:
    def bare(row: SheetRow) -> SheetRow:
        cells = {
            c: cell for c, cell in row.cells.items() if c not in ("text", "antecedent", "turn")
        }
        return replace(row, cells=cells)

    return replace(sheet, rows={name: list(map(bare, rows)) for name, rows in sheet.rows.items()})


def _phrases(rows: Sequence[SheetRow]) -> Iterator[tuple[Extent, str]]:
    for row in rows:
        yield from ((at, row.cells.get("antecedent", "")) for at in row.antecedent_extents())
    yield from ((at, row.cells.get("text", "")) for row in rows if (at := row.extent()))


def _doc(sheet: Sheet, name: str, vocab: Vocab) -> Doc:
    """What lies between the sentences, such as a speaker's label, becomes spaces."""
    mentions, problems = sheet.rows.get(name, ()), Problems(f"{sheet.source}[sentences]")
    placed = []
    for row in sheet.sentences[name]:
        with problems.at(row.line):
            start = row.number("start_char") or 0
            placed.append(((start, start + len(row.cells.get("text", ""))), row))
    placed.sort(key=lambda one: one[0])
    parts, size = [], 0
    for (start, end), row in placed:
        with problems.at(row.line):
            if end > sheet.options.max_chars:
                raise LfisValueError(too_long(sheet.options))
            if start < size:
                raise LfisValueError("it overlaps another sentence, or two documents have one id")
            parts += [" " * (start - size), row.cells.get("text", "")]
            size = end
    problems.raise_any()
    text, sentences = "".join(parts), [extent for extent, _ in placed]
    # The parser's tokens may have been others, so a row that fits the text keeps its edges.
    fitting = [at for at, phrase in _phrases(mentions) if text[slice(*at)] == phrase]
    found = words.cut_at(words.find_words(text, sentences), fitting)
    doc = words.unparsed_doc(vocab, text, found, (start for start, _ in sentences))
    timed = {row.cells.get("turn"): row for row in mentions if row.cells.get("turn_start")}
    turns = []
    for (turn, speaker), group in groupby(placed, lambda one: _turn_of(one[1])):
        extents = [extent for extent, _ in group]
        span = doc.char_span(extents[0][0], extents[-1][1], speaker)
        if (turn or speaker) and span is not None:
            turns.append(span)
            if turn in timed:
                put_details(
                    span, TurnDetails(*map(timed[turn].decimal, ("turn_start", "turn_end")))
                )
    if turns:
        doc.spans["turns"] = turns
    return doc


def _turn_of(sentence: SheetRow) -> tuple[str, str]:
    return sentence.cells.get("turn", ""), sentence.cells.get("speaker", "")
