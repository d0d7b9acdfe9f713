"""Model-made labels in Nissim's scheme, joined to GUM's text. See ``corpora/nissim/README.md``."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from spacy.tokens import Doc, Span, SpanGroup
from spacy.vocab import Vocab

from spacy_lfis.corpora.labelled import read_labelled
from spacy_lfis.doc.labels import MEDIATED, NEW, OLD, SPANS_KEY
from spacy_lfis.errors import LfisFileNotFoundError, LfisValueError

NISSIM_KEY = "nissim"
NON_APPLICABLE = "non-applicable"
VERSION = "# nissim-labels 1"
_COLUMNS = "document\tstart\tend\tlabel\tsubtype\trelation"

CODES = {
    "o": (OLD, "ident", ""),
    "v": (OLD, "event", ""),
    "m": (MEDIATED, "poss", ""),
    "a": (MEDIATED, "aggregation", ""),
    "g": (MEDIATED, "general", ""),
    "p": (MEDIATED, "bridging", "part"),
    "t": (MEDIATED, "bridging", "situation"),
    "e": (MEDIATED, "bridging", "event"),
    "c": (MEDIATED, "set", "comparison"),
    "s": (MEDIATED, "set", "set"),
    "n": (NEW, "", ""),
    "x": (NON_APPLICABLE, "", ""),
}
"""Each verdict that the guidelines allow, under the letter that a labeller types."""


class Label(NamedTuple):
    """``start`` and ``end`` count the syntactic words of GUM's document, from 0."""

    document: str
    start: int
    end: int
    label: str
    subtype: str
    relation: str


def read_nissim(path: Path, gum_folder: Path, vocab: Vocab) -> Iterator[Doc]:
    """GUM's documents as ``read_labelled`` gives them, with these labels in ``spans["nissim"]``.

    The group's ``attrs`` hold ``subtypes`` and ``relations``, one for each span, empty for none.
    """
    for name, rows in groupby(read_labels(path), key=lambda row: row.document):
        labels = list(rows)
        doc = read_document(gum_folder, name, vocab)
        mentions = {(span.start, span.end): span for span in doc.spans[SPANS_KEY]}
        spans = []
        for row in labels:
            if (mention := mentions.get((row.start, row.end))) is None:
                raise LfisValueError(
                    f"{name} has no mention at words {row.start}-{row.end}: {path} needs GUM 11.1."
                )
            spans.append(Span(doc, row.start, row.end, row.label, span_id=mention.id))
        attrs = {
            "subtypes": [row.subtype for row in labels],
            "relations": [row.relation for row in labels],
        }
        doc.spans[NISSIM_KEY] = SpanGroup(doc, name=NISSIM_KEY, spans=spans, attrs=attrs)
        yield doc


def read_document(gum_folder: Path, name: str, vocab: Vocab) -> Doc:
    path = gum_folder / "dep" / f"{name}.conllu"
    if not path.is_file():
        raise LfisFileNotFoundError(f"{gum_folder} is not a whole copy of GUM: it lacks {name}.")
    return read_labelled(path, vocab)[0]


def read_labels(path: Path) -> list[Label]:
    """The labels alone, by document and in text order."""
    lines = path.read_text(encoding="utf-8").splitlines()
    if lines[:2] != [VERSION, _COLUMNS]:
        raise LfisValueError(f"{path} does not start with {VERSION!r} and the columns' names.")
    labels: dict[tuple[str, int, int], Label] = {}
    for number, line in enumerate(lines[2:], start=3):
        if not line.strip():
            continue
        document, start, end, *verdict = [*line.split("\t"), *[""] * 5][:6]
        if not (start.isdecimal() and end.isdecimal() and tuple(verdict) in CODES.values()):
            raise LfisValueError(f"{path}, line {number}: {line!r} is no label of the guidelines.")
        place = (document, int(start), int(end))
        if place in labels:
            raise LfisValueError(f"{path}, line {number}: this NP has a label already.")
        labels[place] = Label(*place, *verdict)
    return sorted(labels.values(), key=_text_order)


def write_labels(labels: Iterable[Label], path: Path) -> None:
    rows = ("\t".join(map(str, label)).rstrip("\t") for label in sorted(labels, key=_text_order))
    path.write_text("\n".join([VERSION, _COLUMNS, *rows, ""]), encoding="utf-8", newline="\n")


def _text_order(label: Label) -> tuple[str, int, int]:
    return label.document, label.start, -label.end
