"""Word documents: the body's paragraphs and tables as Word shows them, changes accepted."""

import io
import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from spacy_lfis.errors import LfisValueError
from spacy_lfis.formats.reading.files import ZIP, InputFile, LimitError
from spacy_lfis.formats.reading.records import Item, Notice, ReadOptions, Record, too_long
from spacy_lfis.formats.transcripts.typed import with_typed_turns
from spacy_lfis.text.stamps import STAMP
from spacy_lfis.text.turns import looks_like_transcript

_NOT_SHOWN = ("del", "moveFrom", "Fallback", "pPr", "rPr", "rt")
_ELSEWHERE = {
    "txbxContent": "text boxes",
    "footnoteReference": "footnotes",
    "endnoteReference": "endnotes",
    "commentReference": "comments",
    "altChunk": "embedded documents",
}
_HIDING = {"vanish": "hidden text", "strike": "struck-out text", "dstrike": "struck-out text"}
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-", "sym": " "}
_SPEAKER_TITLE = re.compile(r"speakers?|participant|name|who", re.IGNORECASE)
_NUMBER = re.compile(r"\d{1,9}\.?")


def read(file: InputFile, options: ReadOptions) -> Iterator[Item]:
    if not file.start.startswith(ZIP):
        raise LfisValueError("not a Word document, or an old or a locked one; save it as .docx")
    archive = ZipFile(io.BytesIO(file.data))
    parts = {re.sub(r"\d", "", name): name for name in archive.namelist()}
    if "word/document.xml" not in parts:
        raise LfisValueError("not a Word document, but another kind of ZIP archive")
    root, styles = (
        _parsed(archive, parts.get(f"word/{name}.xml"), options) for name in ("document", "styles")
    )
    body = _Body(styles)
    text = re.sub(r"\n{3,}", "\n\n", body.text(root)).strip()
    margins = (name for name in archive.namelist() if re.match(r"word/(head|foot)er", name))
    if any(b"</w:t>" in archive.read(name) for name in margins):
        body.left_out.add("headers and footers")
    if body.left_out:
        yield Notice(file.name, f"left out {', '.join(sorted(body.left_out))}")
    record = Record(file.name, text, file.name)
    yield from with_typed_turns(record, lines=False) if looks_like_transcript(text) else [record]


def _parsed(archive: ZipFile, name: str | None, options: ReadOptions) -> Element:
    """Without namespaces, which differ between the two editions of the format."""
    element, size = Element(""), 0
    for _, element in iterparse(archive.open(name)) if name else ():
        element.tag = element.tag.rpartition("}")[2]
        if element.keys():
            element.attrib = {key.rpartition("}")[2]: value for key, value in element.items()}
        size += len(element.text or "") if element.tag == "t" else 0
        if size > options.max_chars:
            raise LimitError(too_long(options))
    return element


class _Body:
    def __init__(self, styles: Element) -> None:
        self.left_out: set[str] = set()
        self._styles = {style.get("styleId"): style for style in styles.iterfind("style")}

    def text(self, parent: Element, paragraph: Element | None = None) -> str:
        """Of all that is inside the element. Each paragraph ends in a blank line."""
        parts = []
        for child in parent:
            if child.tag == "t":
                parts.append(child.text or "")
            elif child.tag in _CHARACTERS:
                is_page_break = child.get("type") in ("page", "column")
                parts.append("\n\n" if is_page_break else _CHARACTERS[child.tag])
            elif child.tag in _ELSEWHERE:
                self.left_out.add(_ELSEWHERE[child.tag])
            elif child.tag == "drawing":
                self.left_out.update(["text boxes"] if child.find(".//t") is not None else [])
            elif child.tag == "sdt" and child.find("sdtPr/showingPlcHdr") is not None:
                self.left_out.add("empty fields' prompts")
            elif child.tag == "p":
                parts.append(self._paragraph(child))
            elif child.tag == "tbl":
                parts.append(self._table(child))
            elif child.tag == "r" and (hidden := self._hiding(child, paragraph)):
                self.left_out.update([hidden] if self.text(child).strip() else [])
            elif child.tag not in _NOT_SHOWN:
                parts.append(self.text(child, paragraph))
        return "".join(parts)

    def _paragraph(self, paragraph: Element) -> str:
        text = self.text(paragraph, paragraph)
        mark = {one.tag for one in paragraph.iterfind("pPr/rPr/*") if _is_on(one)}
        # Where its mark is deleted or hidden, it runs on into the next.
        return text if mark & {"del", "moveFrom", "vanish"} else text.rstrip() + "\n\n"

    def _hiding(self, run: Element, paragraph: Element | None) -> str | None:
        """Why the run is not to be read: by its own format, its style or its paragraph's."""
        formats = [run]
        for owner, path in ((run, "rPr/rStyle"), (paragraph, "pPr/pStyle")):
            link = None if owner is None else owner.find(path)
            while link is not None and (style := self._styles.get(link.get("val"))) is not None:
                link = None if style in formats else style.find("basedOn")
                formats.append(style)
        settings = {
            one.tag: _is_on(one) for owner in reversed(formats) for one in owner.iterfind("rPr/*")
        }
        return next((name for tag, name in _HIDING.items() if settings.get(tag)), None)

    def _table(self, table: Element) -> str:
        rows = []
        for row in _within(table, "tr"):
            marks = {one.tag for one in row.iterfind("trPr/*") if _is_on(one)}
            if "hidden" in marks:
                self.left_out.add("hidden text")
            elif "del" not in marks:
                rows.append([self.text(cell).strip() for cell in _within(row, "tc")])
        rows = [row for row in rows if any(row)]
        turns = _as_turns(rows)
        if turns and any(_NUMBER.fullmatch(cell) for row in rows for cell in row[:-1]):
            self.left_out.add("a table's line numbers")
        return "\n\n".join(turns or [cell for row in rows for cell in row]) + "\n\n"


def _is_on(setting: Element) -> bool:
    return setting.get("val") not in ("0", "false", "off")


def _within(parent: Element, tag: str) -> Iterator[Element]:
    """A table's rows or a row's cells, which content controls may wrap."""
    for child in parent:
        yield from [child] if child.tag == tag else _within(child, tag)


def _as_turns(rows: list[list[str]]) -> list[str] | None:
    """Typed lines, for a table of names and words with nothing else but times or line numbers."""
    titled = bool(rows) and any(map(_SPEAKER_TITLE.fullmatch, rows[0][:-1]))
    rows = rows[titled:]
    if len({len(row) for row in rows}) != 1:
        return None
    *columns, words = zip(*rows, strict=True)
    named = [cells for cells in columns if not _are_times_or_line_numbers(cells)]
    if len(named) != 1 or not all(re.fullmatch(r"[^:\n]{0,80}:?", name) for name in named[0]):
        return None
    names = list(filter(None, named[0]))
    if not titled and len(set(names)) == len(names):
        return None
    lines = []
    for row, name, said in zip(rows, named[0], words, strict=True):
        stamps = [cell for cell in row[:-1] if re.fullmatch(STAMP, cell)]
        label = [*stamps[:1], f"{name.removesuffix(':')}:"] if name else []
        lines.append(" ".join([*label, said]))
    return lines


def _are_times_or_line_numbers(cells: tuple[str, ...]) -> bool:
    others = [cell for cell in cells if cell and not re.fullmatch(STAMP, cell)]
    numbers = [float(cell) for cell in others if _NUMBER.fullmatch(cell)]
    return len(numbers) == len(others) and numbers == sorted(set(numbers))
