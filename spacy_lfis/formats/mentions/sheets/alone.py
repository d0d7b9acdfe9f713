"""A mention table with no annotated file beside it.

The column ``shown`` gives back the mentions as they were written, and a workbook's second sheet
gives back the text. The rows are then applied to those, just as ``correct`` applies them.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, groupby

from spacy.tokens import Doc
from spacy.vocab import Vocab

from spacy_lfis.doc.corrections import Corrections
from spacy_lfis.doc.edits import REMOVALS, Edit
from spacy_lfis.doc.marks import Extent, in_text_order, with_chain_numbers
from spacy_lfis.doc.status_storage import text_size
from spacy_lfis.doc.turn_storage import TurnDetails, put_details
from spacy_lfis.errors import LfisValueError
from spacy_lfis.formats import words
from spacy_lfis.formats.mentions.marked import UNNAMED, Marked
from spacy_lfis.formats.mentions.sheets.documents import sheet_changes
from spacy_lfis.formats.mentions.sheets.places import Places
from spacy_lfis.formats.mentions.sheets.reading import Sheet, SheetRow
from spacy_lfis.formats.mentions.sheets.unshown import as_they_stand
from spacy_lfis.formats.reading.problems import Problems
from spacy_lfis.formats.reading.records import too_long


def read_tables(sheet: Sheet, vocab: Vocab, note: Callable[[str], None]) -> list[Marked]:
    """Where no row is ticked, no mention counts as checked, so that the whole table counts."""
    source, has_ticks = sheet.file.name, False
    problems = Problems(source)
    for row in (every := list(chain(*sheet.rows.values()))):
        with problems.at(row.line):
            has_ticks |= bool(row.flag("checked") or row.flag("corrected"))
            row.antecedent_extents()
            if (extent := row.extent()) and not sheet.sentences:
                if len(row.cells.get("text", "")) not in (0, extent[1] - extent[0]):
                    note(
                        f"{source}, line {row.line}: its text and offsets differ; the offsets count"
                    )
    problems.raise_any()
    are_all_added = all("shown" in row.cells and _is_added(row) for row in every)
    has_shown = are_all_added or any(row.shown for row in every)
    documents, size, fields = [], 0, _input_fields(sheet)
    for name in sheet.sentences or sheet.rows:
        rows, shared = sheet.rows.get(name, []), fields.get(name, {})
        one = Marked(name, source, [], phrases=dict(_phrases(rows)), tells_edits=has_shown)
        if sheet.sentences:
            one.doc = _doc(sheet, name, vocab)
            one.doc.user_data["fields"] = shared
            sheet.file.check_inflation(len(sheet.file.data), size := size + text_size(one.doc))
        read = _as_shown if has_shown else partial(as_they_stand, shared=shared)
        one.corrections = read(rows, Places(one.doc), problems)
        one.corrections.edits |= sheet.removed(name)
        documents.append(one)
    problems.raise_any()
    if has_shown or not sheet.rows.keys() <= {one.id for one in documents}:
        for position, changes in sheet_changes(documents, sheet, problems, {}, False):
            documents[position].corrections_so_far().apply(changes, overrule=True)
        problems.raise_any()
    for one in documents:
        one.marks = one.corrections_so_far().marks()
        if not has_ticks:
            one.marks = [replace(mark, corrected=False, checked=False) for mark in one.marks]
    return documents


def _is_added(row: SheetRow) -> bool:
    return not (row.shown or row.cells.get("chain"))


def _input_fields(sheet: Sheet) -> dict[str, dict[str, str]]:
    """By document, the other columns that vary within none. The rest are the user's own."""
    fields: dict[str, dict[str, str]] = defaultdict(dict)
    varying, filled = set(), set()
    for name, rows in sheet.rows.items():
        for row in rows:
            for column, cell in row.others.items():
                if (cell or not _is_added(row)) and fields[name].setdefault(column, cell) != cell:
                    varying.add(column)
                filled.update([column] if cell else [])
    shared = filled - varying
    return {name: {c: own[c] for c in own if c in shared} for name, own in fields.items()}


def _as_shown(rows: Sequence[SheetRow], places: Places, problems: Problems) -> Corrections:
    """Of corrections that came before the table, it keeps what was moved and what was removed."""
    edits: dict[Extent, Edit] = {}
    written = [(row, row.shown) for row in rows if row.shown]
    keys = {shown.mark.extent: shown.key for _, shown in written}
    marks = {}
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
    annotation = written[0][1].annotation if written else UNNAMED
    return Corrections(annotation, with_chain_numbers(predicted, chains), edits)


def _phrases(rows: Sequence[SheetRow]) -> Iterator[tuple[Extent, str]]:
    for row in rows:
        yield from ((at, row.cells.get("antecedent", "")) for at in row.antecedent_extents())
    yield from ((at, row.cells.get("text", "")) for row in rows if (at := row.extent()))


def _doc(sheet: Sheet, name: str, vocab: Vocab) -> Doc:
    """What lies between the sentences, such as a speaker's label, becomes spaces."""
    mentions, problems = sheet.rows.get(name, ()), Problems(f"{sheet.file.name}[sentences]")
    placed = []
    for row in sheet.sentences[name]:
        with problems.at(row.line):
            start = row.number("start_char") or 0
            placed.append(((start, start + len(row.cells.get("text", ""))), row))
    placed.sort(key=lambda one: one[0])
    parts, size = [], 0
    for (start, end), row in placed:
        with problems.at(row.line):
            if end > sheet.file.options.max_chars:
                raise LfisValueError(too_long(sheet.file.options))
            if start < size:
                raise LfisValueError(
                    "it overlaps another sentence, or two documents have one id; "
                    "`spacy-lfis correct ANNOTATED TABLE` can tell them apart"
                )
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
                row = timed[turn]
                put_details(span, TurnDetails(row.decimal("turn_start"), row.decimal("turn_end")))
    if turns:
        doc.spans["turns"] = turns
    return doc


def _turn_of(sentence: SheetRow) -> tuple[str, str]:
    return sentence.cells.get("turn", ""), sentence.cells.get("speaker", "")
