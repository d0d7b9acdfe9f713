"""WebAnno TSV 3, as INCEpTION exports it and as GUM is distributed.

Mentions are the span layer with an ``infstat`` or ``status`` feature, and links are the relation
layers on it. Other layers are passed over.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise
from pathlib import PurePath
from urllib.parse import unquote

from spacy.tokens import Doc
from spacy.vocab import Vocab

from spacy_lfis.doc.corrections import Corrections, digest
from spacy_lfis.doc.labels import MEDIATED, NEW, OLD
from spacy_lfis.doc.marks import Extent, Groups, Mark, anchors, coreferents
from spacy_lfis.errors import LfisValueError
from spacy_lfis.formats import words
from spacy_lfis.formats.mentions.marked import (
    Marked,
    label_and_subtype,
    relation_of,
    settled,
    yes_or_no,
)
from spacy_lfis.formats.reading.files import InputFile
from spacy_lfis.formats.reading.problems import LineError
from spacy_lfis.formats.reading.records import too_long

OPENING = "#FORMAT=WebAnno TSV 3"

_STATUS_FEATURES = ("infstat", "status")
_ADDRESS = re.compile(r"\d+-\d+(\.\d+)?\t(\d+)-(\d+)\t")
_STACKED = re.compile(r"(?:\\.|[^|\\])+")
_NUMBERED = re.compile(r"((?:\\.|[^\\])*?)(?:\[(\d+)(?:_(\d+))?\])?")
_OUR_SENTENCE = re.compile(r"(.*)@(\d+)(?:~(\w+)\.(\w*)(?:\.(\w+))?)?")
_ESCAPED = {"t": "\t", "n": "\n", "r": "\r", "f": "\f", "b": "\b"}


@dataclass
class _Row:
    line: int
    cells: list[str]
    begin: int
    end: int
    is_part: bool
    """Of the token before it."""
    extent: Extent = (0, 0)


@dataclass
class _Sentence:
    document: str | None = None
    start: int | None = None
    annotation: str | None = None
    revision: str = ""
    labelling: str | None = None
    """These five come from an id that we wrote."""
    text: list[str] = field(default_factory=list)
    rows: list[_Row] = field(default_factory=list)


class _Layers:
    """Which column holds what."""

    def __init__(self) -> None:
        self.width = 3
        self.features: dict[str, int] = {}
        self.links: list[tuple[int, int]] = []
        self.speaker: int | None = None
        self._mentions = ""

    def declare(self, line: str) -> None:
        name, *features = filter(None, line.partition("=")[2].strip().split("|"))
        columns = {feature.lower(): n for n, feature in enumerate(features, self.width)}
        if line.startswith("#T_RL") and features[-1:] == [f"BT_{self._mentions}"]:
            kinds = columns.get("kind", columns.get("type", self.width))
            self.links.append((kinds, self.width + len(features) - 1))
        elif line.startswith("#T_SP") and columns.keys() & _STATUS_FEATURES and not self.features:
            self._mentions, self.features = name, columns
        elif line.startswith("#T_SP") and "speaker" in columns:
            self.speaker = columns["speaker"]
        self.width += max(len(features), 1)


def read_webanno(file: InputFile, vocab: Vocab) -> Iterator[Marked]:
    layers, source, size = _Layers(), file.name, 0
    for name, group in groupby(_sentences(file, layers), lambda one: one.document):
        if not layers.features:
            raise LfisValueError(f"{source} has no span layer with a feature infstat or status.")
        sentences = list(group)
        text = _place_rows(sentences, file)
        # An offset can stand for any number of spaces.
        file.check_inflation(10 * file.line_number, size := size + len(text))
        rows = [row for sentence in sentences for row in sentence.rows]
        marks = _marks(rows, layers, source)
        tokens = [row.extent for row in rows if not row.is_part]
        tokens = words.cut_at(tokens, (mark.extent for mark in marks))
        doc = words.unparsed_doc(vocab, text, tokens, (s.rows[0].extent[0] for s in sentences))
        _set_turns(doc, rows, layers.speaker)
        doc.user_data["id"] = PurePath(source).name.split(".")[0] if name is None else name
        annotation, revision = sentences[0].annotation, sentences[0].revision
        corrections = Corrections(annotation, marks, {}, revision) if annotation else None
        is_unedited = not revision and sentences[0].labelling == labelling(marks)
        yield Marked(
            doc.user_data["id"],
            source,
            marks,
            doc,
            corrections=corrections,
            tells_edits=is_unedited,
        )


def labelling(marks: Sequence[Mark]) -> str:
    """A digest of all that the format says of the mentions, which tells an edited file."""
    same, others = coreferents(marks), anchors(marks)
    links = ((same.get(m.extent), sorted(one.extent for one in others[m.extent])) for m in marks)
    labels = ((m.extent, m.label, m.subtype, m.relation) for m in marks)
    return digest(*map(repr, zip(labels, links, strict=True)))


def _sentences(file: InputFile, layers: _Layers) -> Iterator[_Sentence]:
    sentence, source, size = _Sentence(), file.name, 0
    for number, raw in enumerate(file.checked_lines(), 1):
        line = raw.rstrip("\r\n")
        if sentence.rows and (not line.strip() or line.startswith("#")):
            yield sentence
            sentence = _Sentence(sentence.document)
        if line.startswith("#T_"):
            layers.declare(line)
        elif line.startswith("#Text="):
            sentence.text.append(unescaped(line.removeprefix("#Text=")))
        elif line.startswith("#Sentence.id="):
            if ours := _OUR_SENTENCE.fullmatch(line.partition("=")[2].strip()):
                size = size if unquote(ours[1]) == sentence.document else 0
                sentence = _Sentence(
                    unquote(ours[1]), int(ours[2]), ours[3], ours[4] or "", ours[5], sentence.text
                )
        elif line.strip() and not line.startswith("#"):
            cells, found = line.split("\t"), _ADDRESS.match(line)
            if not found or len(cells) < layers.width:
                problem = f"expected a token's number, its offsets and {layers.width - 2} cells"
                raise LineError(source, number, problem)
            if (size := size + max(len(cells[2]), 1)) > file.options.max_chars:
                raise LineError(source, number, too_long(file.options))
            is_part = bool(found[1] and sentence.rows)
            sentence.rows.append(_Row(number, cells, int(found[2]), int(found[3]), is_part))
    if sentence.rows:
        yield sentence


def _place_rows(sentences: list[_Sentence], file: InputFile) -> str:
    """Give each row its extent in the text. The file's own offsets count UTF-16 units."""
    parts, size, last, source = [], 0, 0, file.name
    for sentence in sentences:
        tokens = [row for row in sentence.rows if not row.is_part]
        start = size + tokens[0].begin - last if sentence.start is None else sentence.start
        if start > file.options.max_chars:
            raise LineError(source, tokens[0].line, too_long(file.options))
        parts.append(" " * (start - size))
        start, text, reached, token = max(start, size), "\n".join(sentence.text), 0, tokens[0]
        for row in sentence.rows:
            if row.is_part:
                first, after = token.extent
                first += min(max(row.begin - token.begin, 0), after - first - 1)
                row.extent = first, min(first + max(row.end - row.begin, 1), after)
                continue
            token, spellings = row, [unescaped(row.cells[2]), row.cells[2]]
            while text[reached : reached + 1].isspace():
                reached += 1
            word = next((one for one in spellings if one and text.startswith(one, reached)), None)
            if word is None:
                raise LineError(source, row.line, f"{spellings[0]!r} is not next in the #Text")
            row.extent = start + reached, start + reached + len(word)
            reached += len(word)
        parts.append(text[:reached])
        size, last = start + reached, tokens[-1].end
    return "".join(parts)


def _marks(rows: list[_Row], layers: _Layers, source: str) -> list[Mark]:
    # A mention is known by its number or, where it has none, by its row's address.
    extents: dict[str, Extent] = {}
    details: dict[str, tuple[int, dict[str, str]]] = {}
    on_row: dict[str, str] = {}
    status = next(layers.features[name] for name in _STATUS_FEATURES if name in layers.features)
    for row in rows:
        for level, (_, number, _) in enumerate(_stack(row.cells[status])):
            key = number or row.cells[0]
            on_row.setdefault(row.cells[0], key)
            extents[key] = extents.get(key, row.extent)[0], row.extent[1]
            if key not in details:
                details[key] = row.line, _features(row, layers, level, number)
    links: dict[Extent, list[tuple[Extent, str]]] = {extent: [] for extent in extents.values()}
    for row in rows:
        for kinds, sources in layers.links:
            names = [name for name, _, _ in _stack(row.cells[kinds])] if kinds != sources else []
            for level, (address, *numbers) in enumerate(_stack(row.cells[sources])):
                ends = zip(numbers, (address, row.cells[0]), strict=True)
                keys = [n if n not in ("", "0") else on_row.get(at, "") for n, at in ends]
                if not all(key in extents for key in keys):
                    problem = f"the link from {address} does not join two mentions of one document"
                    raise LineError(source, row.line, problem)
                later, earlier = (extents[key] for key in keys)
                if later[1] <= earlier[0]:
                    later, earlier = earlier, later
                links[later].append((earlier, names[level].lower() if names[level:] else ""))
    groups = Groups()
    marks: dict[Extent, Mark] = {}
    for key, extent in extents.items():
        line, features = details[key]
        for earlier, kind in links[extent]:
            if not _is_anchor(kind):
                groups.join(extent, earlier)
        try:
            marks.setdefault(extent, _mark(extent, line, features, links[extent]))
        except LfisValueError as error:
            raise LineError(source, line, str(error)) from None
    return settled([replace(mark, chain=groups.of(at)) for at, mark in marks.items()])


def _features(row: _Row, layers: _Layers, level: int, number: str) -> dict[str, str]:
    """GUM leaves out a stacked annotation that has no value, so the number decides."""
    features = {}
    for name, column in layers.features.items():
        stack = _stack(row.cells[column])
        own = [one for one in stack if one[1] == number] if number else stack[level:]
        features[name] = own[0][0] if own else ""
    return features


def _mark(
    extent: Extent, line: int, features: dict[str, str], links: list[tuple[Extent, str]]
) -> Mark:
    written = features.get("infstat") or features.get("status", "")
    kinds = [kind for _, kind in links]
    if written == "auto":  # GUM's word for a status that follows from the links.
        written = NEW if not kinds else MEDIATED if all(map(_is_anchor, kinds)) else OLD
    label, subtype = label_and_subtype("acc:aggr" if written == "split" else written)
    types = [features.get("relation", ""), *(kind.partition(":")[2] for kind in kinds)]
    return Mark(
        *extent,
        label,
        antecedents=tuple(earlier for earlier, _ in links),
        subtype=subtype or features.get("subtype") or None,
        relation=next(filter(None, map(relation_of, types)), None),
        entity_type=features.get("entity") or None,
        checked=bool(yes_or_no(features.get("checked", ""), "checked")),
        identity=features.get("identity", ""),
        line=line,
    )


def _is_anchor(kind: str) -> bool:
    return kind.startswith(("bridg", "split"))


def _set_turns(doc: Doc, rows: list[_Row], column: int | None) -> None:
    """The layer marks each turn's first word."""
    if column is None:
        return
    tokens = [row for row in rows if not row.is_part]
    speakers = {
        n: stack[0][0] for n, row in enumerate(tokens) if (stack := _stack(row.cells[column]))
    }
    if speakers:
        doc.spans["turns"] = [
            words.span_at(doc, (tokens[n].extent[0], tokens[after - 1].extent[1]), speakers[n])
            for n, after in pairwise([*speakers, len(tokens)])
        ]


def _stack(cell: str) -> list[tuple[str, str, str]]:
    """Each annotation's value, and the one or two numbers in brackets after it.

    >>> _stack(r"a\\|b[3]|*[4]"), _stack("2-1[5_0]"), _stack("_")
    ([('a|b', '3', ''), ('', '4', '')], [('2-1', '5', '0')], [])
    """
    parts = (_NUMBERED.fullmatch(part) for part in _STACKED.findall("" if cell == "_" else cell))
    return [
        ("" if part[1] == "*" else unescaped(part[1]), part[2] or "", part[3] or "")
        for part in parts
        if part
    ]


def unescaped(text: str) -> str:
    return re.sub(r"\\([^a-zA-Z0-9]|[tnrfb])", lambda found: _ESCAPED.get(found[1], found[1]), text)
