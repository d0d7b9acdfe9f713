"""Model-labelled NPs in Nissim's scheme, joined to their text. See ``corpora/nissim/README.md``."""

import re
from collections.abc import Iterable, Iterator, Mapping
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from spacy_lfis.corpora.locations import required_folder
from spacy_lfis.corpora.switchboard import read_dialogue
from spacy_lfis.doc.labels import MEDIATED, NEW, OLD
from spacy_lfis.errors import LfisFileNotFoundError, LfisValueError

NON_APPLICABLE = "non-applicable"
NOT_NP = "not-np"
FORMAT = "# nissim-labels 2"
_HEADER = "document\tstart\tend\tlabel\tsubtype\trelation\tlinks"
_COMMENT = re.compile(r"^# (speaker|text) = (.*\S)", re.MULTILINE)
_EXTENT = re.compile(r"(\d+)-(\d+)")

CODES = {
    "i": (OLD, "general", ""),
    "y": (OLD, "generic", ""),
    "z": (OLD, "ident_generic", ""),
    "r": (OLD, "relative", ""),
    "o": (OLD, "ident", ""),
    "v": (OLD, "event", ""),
    "b": (MEDIATED, "bound", ""),
    "f": (MEDIATED, "func_value", ""),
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
    "-": (NOT_NP, "", ""),
}
"""Each verdict that the guidelines allow, under the letter that a labeller types."""


Extent = tuple[int, int]


class Phrase(NamedTuple):
    """A labelled NP. ``start`` and ``end`` count the characters of its document's text."""

    start: int
    end: int
    label: str
    subtype: str = ""
    relation: str = ""
    links: tuple[Extent, ...] = ()
    """The antecedents of an old or bound NP, or the anchor of another mediated one."""


class Document(NamedTuple):
    name: str
    utterances: list[tuple[str, str]]
    """Each after its speaker, who is "" in writing. In GUM they are the sentences."""
    phrases: list[Phrase]

    @property
    def text(self) -> str:
        return " ".join(text for _, text in self.utterances)

    @property
    def digest(self) -> str:
        return sha256(self.text.encode()).hexdigest()[:8]


def read_documents(folder: Path, split: str, files: str = "part*.tsv") -> Iterator[Document]:
    """The ``train`` or ``dev`` documents that ``files`` in ``folder`` label, with their text.

    A source that is missing, or whose text is not the one that was labelled, is an error.
    """
    if split not in ("train", "dev"):
        raise LfisValueError(f"split must be 'train' or 'dev', not {split!r}.")
    listing = (folder / "documents.tsv").read_text(encoding="utf-8").splitlines()[1:]
    listed = {name: (part, digest) for name, part, digest in map(str.split, listing)}
    for path in sorted(folder.glob(files)):
        for name, phrases in read_phrases(path).items():
            if name not in listed:
                raise LfisValueError(f"{path} labels {name}, which documents.tsv does not list.")
            if listed[name][0] == split:
                document = Document(name, read_utterances(name), phrases)
                if document.digest != listed[name][1]:
                    raise LfisValueError(f"The text of {name} is not the one that {path} labels.")
                yield document


def read_utterances(name: str) -> list[tuple[str, str]]:
    """Of a document of GUM, or of a Switchboard dialogue such as ``sw2005``."""
    is_gum = name.startswith("GUM_")
    folder = required_folder("gum" if is_gum else "switchboard-train")
    path = folder / (f"dep/{name}.conllu" if is_gum else f"{name.removeprefix('sw')}.txt")
    if not path.is_file():
        raise LfisFileNotFoundError(f"{folder} lacks {path.name}.")
    if not is_gum:
        return read_dialogue(path)
    sentences = path.read_text(encoding="utf-8").strip().split("\n\n")
    comments = (dict(_COMMENT.findall(sentence)) for sentence in sentences)
    return [(found.get("speaker", ""), found["text"]) for found in comments]


def read_phrases(path: Path) -> dict[str, list[Phrase]]:
    """The labels alone, by document and in text order, an outer NP before those inside it."""
    lines = path.read_text(encoding="utf-8").splitlines()
    if lines[:2] != [FORMAT, _HEADER]:
        raise LfisValueError(f"{path} does not start with {FORMAT!r} and the columns' names.")
    documents: dict[str, dict[Extent, Phrase]] = {}
    for number, line in enumerate(lines[2:], start=3):
        if not line.strip():
            continue
        name, start, end, label, subtype, relation, links = [*line.split("\t"), *[""] * 6][:7]
        extents = [_EXTENT.fullmatch(text) for text in (f"{start}-{end}", *links.split())]
        if not all(extents) or (label, subtype, relation) not in CODES.values():
            raise LfisValueError(f"{path}, line {number}: {line!r} is no label of the guidelines.")
        own, *others = ((int(found[1]), int(found[2])) for found in extents if found)
        phrases = documents.setdefault(name, {})
        if own in phrases:
            raise LfisValueError(f"{path}, line {number}: this NP has a label already.")
        phrases[own] = Phrase(*own, label, subtype, relation, tuple(others))
    return {
        name: sorted(phrases.values(), key=lambda phrase: (phrase.start, -phrase.end))
        for name, phrases in documents.items()
    }


def write_phrases(documents: Mapping[str, Iterable[Phrase]], path: Path) -> None:
    lines = [FORMAT, _HEADER]
    for name in sorted(documents):
        for phrase in documents[name]:
            links = " ".join(f"{start}-{end}" for start, end in phrase.links)
            lines.append("\t".join(map(str, (name, *phrase[:5], links))).rstrip("\t"))
    path.write_text("\n".join([*lines, ""]), encoding="utf-8", newline="\n")
