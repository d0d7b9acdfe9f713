"""CoNLL-U files, as raw rows and as Docs that keep the file's own trees."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from typing import Any

from spacy.attrs import ORTH
from spacy.parts_of_speech import IDS as UNIVERSAL_TAGS
from spacy.tokens import Doc, Span
from spacy.vocab import Vocab

from spacy_lfis.doc.turn_storage import TurnDetails, put_details
from spacy_lfis.formats.reading.files import open_input
from spacy_lfis.formats.reading.problems import LineError
from spacy_lfis.formats.reading.records import ReadOptions

ID, FORM, LEMMA, UPOS, XPOS, FEATS, HEAD, DEPREL, DEPS, MISC = range(10)


@dataclass
class Sentence:
    """``rows`` holds the words only, with any extra columns; ``lines`` has their line numbers."""

    source: str
    comments: dict[str, str] = field(default_factory=dict)
    rows: list[list[str]] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    spaces: list[bool] = field(default_factory=list)
    empty_nodes: list[tuple[int, int, list[str]]] = field(default_factory=list)
    """For each row such as ``8.1``: how many words precede it, its line number, and the row."""
    fused: list[tuple[int, int, str]] = field(default_factory=list)
    """For each row such as ``1-2``: where its words start and end in ``rows``, and its form."""


@dataclass
class Document:
    id: str
    sentences: list[Sentence]


def misc(row: Sequence[str]) -> dict[str, str]:
    """The last standard column's ``key=value`` pairs."""
    pairs = (item.partition("=") for item in row[MISC].split("|") if item != "_")
    return {key: value for key, _, value in pairs}


def read_sentences(path: str | Path) -> Iterator[Sentence]:
    """The sentences of a file, which may be gzipped."""
    with open_input(Path(path), ReadOptions()) as file:
        yield from parse_sentences(file.checked_lines(), str(path))


def read_documents(path: str | Path) -> Iterator[Document]:
    return group_documents(read_sentences(path), Path(path).name.split(".")[0])


def parse_sentences(lines: Iterable[str], source: str, first_line: int = 1) -> Iterator[Sentence]:
    """Sentences from decoded lines. ``source`` names them in errors."""
    sentence = Sentence(source)
    fused_until, space_after_fused = 0, True
    for number, line in enumerate(lines, start=first_line):
        line = line.rstrip(" \r\n").removeprefix("\ufeff")
        if not line.strip():
            if sentence.rows:
                yield sentence
                sentence, fused_until = Sentence(source), 0
        elif line.startswith("#"):
            key, _, value = line[1:].partition("=")
            sentence.comments[key.strip()] = value.strip()
        else:
            row = line.split("\t")
            if len(row) <= MISC:
                problem = f"expected 10 columns separated by tabs, found {len(row)}"
                raise LineError(source, number, problem)
            space = "SpaceAfter=No" not in row[MISC].split("|")
            first, dash, last = row[ID].partition("-")
            expected = len(sentence.rows) + 1
            if dash and first.isdecimal() and last.isdecimal():
                fused_until, space_after_fused = int(last), space
                sentence.fused.append((expected - 1, fused_until, row[FORM]))
            elif "." in row[ID]:
                sentence.empty_nodes.append((len(sentence.rows), number, row))
            elif row[ID] != str(expected):
                raise LineError(source, number, f"expected word {expected}, found {row[ID]!r}")
            elif not row[FORM]:
                raise LineError(source, number, "the word's form is empty")
            else:
                if expected <= fused_until:
                    space = expected == fused_until and space_after_fused
                sentence.rows.append(row)
                sentence.lines.append(number)
                sentence.spaces.append(space)
    if sentence.rows:
        yield sentence


def group_documents(sentences: Iterable[Sentence], default_id: str) -> Iterator[Document]:
    """Cut at each ``# newdoc``. One with no id is named ``default_id``, then ``default_id-2``."""
    document, count = None, 0
    for sentence in sentences:
        if document is None or sentence.comments.keys() & {"newdoc", "newdoc id"}:
            if document is not None:
                yield document
            count += 1
            fallback = default_id if count == 1 else f"{default_id}-{count}"
            document = Document(sentence.comments.get("newdoc id") or fallback, [])
        document.sentences.append(sentence)
    if document is not None:
        yield document


def to_doc(sentences: Sequence[Sentence], vocab: Vocab, *, trees: bool = True) -> Doc:
    """Words, sentence starts and ``# speaker`` turns; with ``trees``, tags and parse as well."""
    rows = [row for sentence in sentences for row in sentence.rows]
    words: list[str] = []
    spaces: list[bool] = []
    for sentence in sentences:
        written = written_words(sentence)
        words += written
        spaces += _spaces(sentence, written)
    if trees and any(row[HEAD] != "_" for row in rows):
        heads: list[int] = []
        for sentence in sentences:
            offset = len(heads)
            heads.extend(offset + head for head in _heads(sentence))
        doc = Doc(
            vocab,
            words,
            spaces,
            heads=heads,
            deps=[_label(row) for row in rows],
            lemmas=[_value(row[LEMMA]) for row in rows],
            tags=[_value(row[XPOS]) for row in rows],
            pos=[row[UPOS] if row[UPOS] in UNIVERSAL_TAGS else "" for row in rows],
            morphs=[row[FEATS] if "=" in row[FEATS] else "" for row in rows],
        )
    else:
        starts: list[bool | int | None] = [row[ID] == "1" for row in rows]
        doc = Doc(vocab, words, spaces, sent_starts=starts)
    for i, (word, row) in enumerate(zip(words, rows, strict=True)):
        if word != row[FORM]:
            doc[i].norm_ = row[FORM].lower()
    if turns := list(_turns(sentences, doc)):
        doc.spans["turns"] = turns
    return doc


def written_words(sentence: Sentence) -> list[str]:
    """The words as the text spells them: *wo* and *n't* for a *won't* that is *will* + *not*."""
    words = [row[FORM] for row in sentence.rows]
    for start, end, whole in sentence.fused:
        parts = words[start:end]
        if 1 < len(parts) <= len(whole) and "".join(parts) != whole:
            words[start:end] = _shared_out(whole, parts)
    return words


def _shared_out(whole: str, parts: Sequence[str]) -> list[str]:
    """Cut where English is cut, or else leave each word its own length, from the last back."""
    from spacy.lang.en.tokenizer_exceptions import TOKENIZER_EXCEPTIONS

    usual = [piece[ORTH] for piece in TOKENIZER_EXCEPTIONS.get(whole.lower(), ())]
    if len(usual) != len(parts):
        stem, mark, ending = whole.replace("’", "'").rpartition("'")
        is_contracted = stem and len(parts) == 2 and parts[1].lower() != "not"
        usual = [stem, mark + ending] if is_contracted else list(parts)
    pieces: list[str] = []
    for before in range(len(parts) - 1, 0, -1):
        cut = max(len(whole) - len(usual[before]), before)
        whole, pieces = whole[:cut], [whole[cut:], *pieces]
    return [whole, *pieces]


def _spaces(sentence: Sentence, words: Sequence[str]) -> list[bool]:
    """Those of ``# text``, if it has these words: many files leave ``SpaceAfter=No`` out."""
    text = " ".join(sentence.comments.get("text", "").split())
    spaces, position = [], 0
    for word in words:
        if not text.startswith(word, position):
            return sentence.spaces
        spaces.append(text.startswith(" ", position + len(word)))
        position += len(word) + spaces[-1]
    return [*spaces[:-1], sentence.spaces[-1]]


def _value(cell: str) -> str:
    return "" if cell == "_" else cell


def _label(row: Sequence[str]) -> str:
    return "ROOT" if row[HEAD] == "0" else _value(row[DEPREL]) or "dep"


def _heads(sentence: Sentence) -> list[int]:
    """Each word's head, counted from 0 in the sentence. A root heads itself, as in spaCy."""
    heads = []
    for i, (row, line) in enumerate(zip(sentence.rows, sentence.lines, strict=True)):
        if not row[HEAD].isdecimal() or int(row[HEAD]) > len(sentence.rows):
            problem = f"the head {row[HEAD]!r} is not a word of this sentence"
            raise LineError(sentence.source, line, problem)
        heads.append(int(row[HEAD]) - 1 if row[HEAD] != "0" else i)
    rooted = {i for i, row in enumerate(sentence.rows) if row[HEAD] == "0"}
    for word in range(len(heads)):
        path: set[int] = set()
        while word not in rooted:
            if word in path:
                raise LineError(sentence.source, sentence.lines[word], "the heads form a cycle")
            path.add(word)
            word = heads[word]
        rooted |= path
    return heads


def _turn_of(sentence: Sentence) -> tuple[str, str | None]:
    """A sentence that has a time of its own is a turn of its own."""
    comments = sentence.comments
    speaker = comments.get("speaker") or comments.get("speaker_id", "")
    return speaker, comments.get("turn") or comments.get("start")


def _turns(sentences: Sequence[Sentence], doc: Doc) -> Iterator[Span]:
    start = 0
    for (speaker, mark), group in groupby(sentences, _turn_of):
        turn = list(group)
        end = start + sum(len(sentence.rows) for sentence in turn)
        if speaker or mark:
            span = Span(doc, start, end, label=speaker)
            times = _seconds(turn[0], "start"), _seconds(turn[-1], "end")
            put_details(span, TurnDetails(*times, _metadata(turn[0])))
            yield span
        start = end


def _seconds(sentence: Sentence, edge: str) -> float | None:
    written = sentence.comments.get(f"turn_{edge}") or sentence.comments.get(edge, "")
    return float(written) if re.fullmatch(r"\d+(\.\d+)?(e-\d+)?", written) else None


def _metadata(sentence: Sentence) -> dict[str, Any]:
    try:
        return dict(json.loads(sentence.comments.get("turn_metadata", "{}")))
    except (ValueError, TypeError):
        problem = "# turn_metadata is not a JSON object"
        raise LineError(sentence.source, sentence.lines[0], problem) from None
