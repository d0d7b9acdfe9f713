"""WebAnno TSV 3.3 as an output, for INCEpTION. The layers are named as GUM names its own.

The format has no documents, so they follow one another, and each sentence's id holds its
document's id, its own offset there, and digests of its predictions, corrections and mentions.
"""

import json
import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from typing import IO, Any
from urllib.parse import quote

from spacy_lfis.doc.annotations import Annotations
from spacy_lfis.doc.marks import anchors, coreferents
from spacy_lfis.formats.mentions.webanno import labelling
from spacy_lfis.formats.writing import Annotated, Output

_FORMAT = "#FORMAT=WebAnno TSV 3.3"
_MENTIONS = "#T_SP=webanno.custom.Referent|infstat|subtype|relation|checked"
_TURNS = "#T_SP=webanno.custom.Turn|speaker"
_LINKS = "#T_RL=webanno.custom.Coref|kind|BT_webanno.custom.Referent"
_RESERVED = re.compile(r"[\\\[\]|_;*]|->")
_BREAKS = re.compile(r"[^\S ]")


def render(documents: Sequence[Annotated], output: Output) -> bytes:
    """JSON, because the numbers in a file run on from one batch to the next."""
    return json.dumps(list(map(_document, documents))).encode()


def _document(document: Annotated) -> dict[str, Any]:
    found = Annotations(document.doc)
    marks, corrections = found.marks, found.corrections
    starts, ends = found.tokens
    numbers = {mark.extent: n for n, mark in enumerate(marks)}
    same, others = coreferents(marks), anchors(marks)
    links = [(numbers[later], numbers[earlier], "coref") for later, earlier in same.items()]
    links += [
        (numbers[later], numbers[other.extent], "split" if len(targets) > 1 else "bridge")
        for later, targets in others.items()
        for other in targets
    ]
    return {
        "name": document.name,
        "state": f"{corrections.annotation}.{corrections.revision()}.{labelling(marks)}",
        "text": _BREAKS.sub(" ", found.text),
        "words": list(zip(starts, ends, strict=True)),
        "sentences": [
            (bisect_left(starts, start), bisect_left(starts, end))
            for start, end, _ in found.sentences
            if start < end
        ],
        "mentions": [
            (
                bisect_left(starts, m.start),
                bisect_left(starts, m.end),
                m.label,
                m.subtype,
                m.relation,
                str(m.checked).lower(),
            )
            for m in marks
        ],
        "links": links,
        "turns": [(bisect_left(starts, turn.start_char), turn.label_) for turn in found.turns],
    }


def assemble(batches: Iterable[bytes], file: IO[bytes], output: Output) -> None:
    # A project needs a layer for each that is declared, so the turns' is left out if it can be.
    batches = list(batches)
    with_turns = any(one["turns"] for batch in batches for one in json.loads(batch))
    layers = [_MENTIONS, _TURNS, _LINKS] if with_turns else [_MENTIONS, _LINKS]
    file.write("\n".join([_FORMAT, *layers, "", ""]).encode())
    writer = _Writer(with_turns)
    for batch in batches:
        for document in json.loads(batch):
            file.write("".join(f"{line}\n" for line in writer.lines(document)).encode())


class _Writer:
    def __init__(self, with_turns: bool) -> None:
        self._with_turns = with_turns
        self._sentences = self._mentions = self._offset = 0

    def lines(self, document: dict[str, Any]) -> Iterator[str]:
        text, words = document["text"], document["words"]
        addresses = {
            word: f"{sentence}-{word - first + 1}"
            for sentence, (first, after) in enumerate(document["sentences"], self._sentences + 1)
            for word in range(first, after)
        }
        cells = self._cells(document, addresses)
        reached = 0
        for first, after in document["sentences"]:
            opening = words[first][0]
            yield ""
            yield f"#Sentence.id={quote(document['name'], safe='/')}@{opening}~{document['state']}"
            yield "#Text=" + text[opening : words[after - 1][1]].replace("\\", "\\\\")
            for word in range(first, after):
                start, end = words[word]
                begin = self._offset + _utf16_length(text[reached:start])
                self._offset, reached = begin + _utf16_length(text[start:end]), end
                place = [addresses[word], f"{begin}-{self._offset}", _escaped(text[start:end])]
                yield "\t".join([*place, *("|".join(cell) or "_" for cell in cells[word]), ""])
        self._offset += 2 * bool(words)
        self._sentences += len(document["sentences"])
        self._mentions += len(document["mentions"])

    def _cells(self, document: dict[str, Any], addresses: dict[int, str]) -> list[list[list[str]]]:
        """For each word and column, the annotations that are stacked there."""
        width = 7 if self._with_turns else 6
        cells: list[list[list[str]]] = [[[] for _ in range(width)] for _ in document["words"]]
        mentions, base = document["mentions"], self._mentions + 1
        for number, (first, after, *values) in enumerate(mentions, base):
            for word in range(first, after):
                for cell, value in zip(cells[word], values, strict=False):
                    cell.append(f"{_escaped(value)}[{number}]")
        for first, speaker in dict(document["turns"]).items():
            if first < len(cells):
                cells[first][4].append(_escaped(speaker))
        # A relation stands on the row of its target, and runs from the later mention.
        for later, earlier, kind in document["links"]:
            *_, kinds, sources = cells[mentions[earlier][0]]
            kinds.append(kind)
            sources.append(f"{addresses[mentions[later][0]]}[{later + base}_{earlier + base}]")
        return cells


def _escaped(value: str | None) -> str:
    return _RESERVED.sub(r"\\\g<0>", _BREAKS.sub(" ", value)) if value else "*"


def _utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2
