"""Switchboard's disfluency markup, as in Treebank-3 and the Dialog Act Corpus.

The words are what the speaker meant to say: less fillers, editing terms and whatever a repair
replaced.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from spacy_lfis.errors import LfisValueError
from spacy_lfis.formats.reading.files import InputFile
from spacy_lfis.formats.reading.records import Item, ReadOptions
from spacy_lfis.formats.transcripts.cues import Cue, to_record

_LABEL = re.compile(
    r"^[ \t]*+(?:(?P<act>\S{1,20})[ \t]++)??@*(?P<speaker>[A-Z])"
    r"(?P<number>\.\d+(?:[ \t]+utt\d+)?)?[ \t]*:",
    re.MULTILINE,
)
_HEADER_END = re.compile(r"^={20,}[ \t]*$", re.MULTILINE)
_SIGN = re.compile(r"\{[ACDEF] [^{}]{1,80}\}|\[ [^\[\]+]{1,80} \+ ")
_DROPPED = re.compile(
    r"(?:, ?)?\{[FE] [^{}]*\}"  # Fillers and editing terms.
    r"|\*\[\[[^\[\]]*\]\]|\{(?![ACDEF] )[^{}]*\}"  # Comments.
    r"|<<[^<>]*>>|<[^<>]*>"  # Noises.
    r"|\{[ACD] |\}|\(\(|\)\)|#|(?<!\S)--(?!\S)"
)
_UNIT_END = re.compile(r"(?<!\S)(?:- ?)?/(?!\S)")


def read(file: InputFile, options: ReadOptions) -> Iterator[Item]:
    lines = (" ".join(line.split()) for line in file.markup().splitlines())
    content = _HEADER_END.split("\n".join(lines), maxsplit=1)[-1]
    labels = list(_LABEL.finditer(content))
    if not labels:
        raise LfisValueError("no line opens with a label such as `A.1 utt1:` or `A.1:`")
    ends = [label.start() for label in labels[1:]] + [len(content)]
    cues = [Cue(None, content[: labels[0].start()])]
    for label, end in zip(labels, ends, strict=True):
        metadata = {"act": label["act"]} if label["act"] else {}
        if label["number"]:
            metadata["utterance"] = " ".join((label["speaker"] + label["number"]).split())
        cues.append(Cue(label["speaker"], content[label.end() : end], metadata=metadata))
    yield to_record(file.name, without_markup(cues))


def has_markup(text: str) -> bool:
    return _SIGN.search(text) is not None


def without_markup(cues: list[Cue]) -> Iterator[Cue]:
    """A cue for each unit that a slash closes."""
    for cue in cues:
        for unit in _UNIT_END.split(_repaired(_DROPPED.sub(" ", " ".join(cue.text.split())))):
            words = re.sub(r" (?=[,.!?])", "", " ".join(unit.split())).lstrip(",.!? ")
            yield replace(cue, text=words)


def _repaired(text: str) -> str:
    """Of each ``[ first try + second ]``, the second. A repair may open in an earlier turn.

    >>> _repaired("[ [ a, + an ] old, + a new ] bike").split()
    ['a', 'new', 'bike']
    """
    kept: list[str] = []
    opened: list[int] = []
    for part in re.split(r"([\[\]+])", text):
        if part == "[":
            opened.append(len(kept))
        elif part == "+":
            del kept[opened[-1] if opened else len(kept) :]
        elif part == "]":
            del opened[-1:]
        else:
            kept.append(part)
    return " ".join(kept)
