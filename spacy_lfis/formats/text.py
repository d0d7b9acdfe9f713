"""Plain text. It is written as a listing of each sentence, its form and its noun phrases."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from spacy_lfis.doc.annotations import Annotations
from spacy_lfis.doc.marks import Mark
from spacy_lfis.formats.reading.files import InputFile
from spacy_lfis.formats.reading.records import Item, ReadOptions, Record
from spacy_lfis.formats.writing import Annotated, Output

_GAPS = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")
_LISTING = re.compile(r"# .*\n\n(.*\n){1,20}?  \S+\([ex]\d+[,;)]")
_WIDEST_PHRASE = 100


def read(file: InputFile, options: ReadOptions) -> Iterator[Item]:
    yield Record(file.name, file.text(options.max_chars), file.name)


def is_ours(file: InputFile) -> bool:
    return _LISTING.match(file.head) is not None


def render(documents: Sequence[Annotated], output: Output) -> str:
    return "".join(to_listing(Annotations(one.doc), one.name) for one in documents)


def to_listing(found: Annotations, identifier: str) -> str:
    by_sentence = defaultdict(list)
    for mark, (sentence, variable) in zip(found.marks, found.variables, strict=True):
        by_sentence[sentence].append(_mention_line(mark, variable, found.text))
    lines = [f"# {one_line(identifier)}", ""]
    for number, (start, end, form) in enumerate(found.sentences):
        if start == end:
            continue
        _, speaker = found.turn_at(start)
        lines.append(one_line((f"{speaker}: " if speaker else "") + found.text[start:end]))
        if form and form.predicates:
            lines.append(f"  {one_line(str(form))}")
        lines += by_sentence[number]
        lines.append("")
    return "\n".join(lines) + "\n"


def _mention_line(mark: Mark, variable: str | None, text: str) -> str:
    label = f"{mark.label}/{mark.subtype}" if mark.subtype else mark.label
    line = f"    {label:<20} {variable or '':<4} {shortened(text[mark.start : mark.end])}"
    if antecedent := mark.antecedent:
        line += f"  <- {shortened(text[slice(*antecedent)])}"
    return line


def one_line(text: str) -> str:
    """Without line breaks, or control characters that a terminal would obey."""
    return _GAPS.sub(" ", text)


def shortened(phrase: str) -> str:
    phrase = one_line(phrase)
    return phrase if len(phrase) <= _WIDEST_PHRASE else phrase[: _WIDEST_PHRASE - 3] + "..."
