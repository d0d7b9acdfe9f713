"""SemCor 3.0: Brown Corpus texts whose words people tagged with WordNet senses."""

import re
from dataclasses import dataclass
from pathlib import Path

from spacy_lfis.errors import LfisFileNotFoundError, LfisValueError

SPLITS = ("train", "dev", "eval")

_ELEMENT = re.compile(r"<(wf|punc)\b([^>]*)>([^<]*)</\1>")
_QUOTES = {"``": '"', "''": '"', "`": "'"}
_CLINGS_LEFT = re.compile(r"[.,;:!?)\]%]|''|n't|'(s|d|ll|m|re|ve)?", re.IGNORECASE)
_CLINGS_RIGHT = frozenset({"``", "`", "(", "[", "$"})


@dataclass(frozen=True, slots=True)
class SenseTag:
    """Characters of a sentence, and the sense keys that its annotator accepted for them."""

    start_char: int
    end_char: int
    keys: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class TaggedSentence:
    text: str
    tags: tuple[SenseTag, ...]

    @property
    def first_keys(self) -> list[tuple[int, int, str]]:
        """The tags with one key each, to train on. Few have a second."""
        return [(tag.start_char, tag.end_char, tag.keys[0]) for tag in self.tags]


def split_files(folder: Path, split: str) -> list[Path]:
    """One in ten of the fully tagged documents is dev, and one in ten eval.

    ``brownv`` tags verbs alone and would skew a score, so all of it is train.
    """
    if split not in SPLITS:
        raise LfisValueError(f"There is no split {split!r}: choose from {', '.join(SPLITS)}.")
    files = sorted(folder.glob("brown[12]/tagfiles/br-*"), key=lambda path: path.name)
    if not files:
        raise LfisFileNotFoundError(
            f"{folder} is not SemCor: it has no brown1/tagfiles/br-* files."
        )
    held_out = {3: "dev", 8: "eval"}
    chosen = [path for i, path in enumerate(files) if held_out.get(i % 10, "train") == split]
    return chosen + sorted(folder.glob("brownv/tagfiles/br-*")) if split == "train" else chosen


def is_fully_tagged(path: Path) -> bool:
    return path.parents[1].name != "brownv"


def read_document(path: Path) -> list[TaggedSentence]:
    """A document's sentences as running text.

    Names, which SemCor tags only as a person, group or location, and senses that WordNet 3.0
    dropped are left untagged.
    """
    sentences = []
    words: list[tuple[str, tuple[str, ...]]] = []
    for number, line in enumerate(path.read_text(encoding="latin-1").splitlines(), 1):
        if line.startswith("</s>"):
            sentences.append(_sentence(words))
            words = []
        elif line.startswith(("<wf", "<punc")):
            if not (element := _ELEMENT.match(line)):
                raise LfisValueError(f"{path}, line {number}: expected one whole element: {line}")
            words.append((element[3], _sense_keys(element[2])))
    if words:
        raise LfisValueError(f"{path} ends inside a sentence.")
    return sentences


def _sense_keys(attributes: str) -> tuple[str, ...]:
    values = dict(item.split("=", 1) for item in attributes.split() if "=" in item)
    if "pn" in values or not values.keys() >= {"lemma", "lexsn", "wnsn"}:
        return ()
    senses = zip(values["lexsn"].split(";"), values["wnsn"].split(";"), strict=False)
    # A few satellite keys carry their head adjective's position marker, which no real key has.
    return tuple(
        f"{values['lemma']}%{re.sub(r'[(][a-z]+[)]', '', sense)}".lower()
        for sense, number in senses
        if number != "0"
    )


def _sentence(words: list[tuple[str, tuple[str, ...]]]) -> TaggedSentence:
    text, previous, tags = "", "(", []
    for word, keys in words:
        if previous not in _CLINGS_RIGHT and not _CLINGS_LEFT.fullmatch(word):
            text += " "
        start = len(text)
        text += _QUOTES.get(word) or word.replace("_'", "'").replace("_", " ")
        if keys:
            tags.append(SenseTag(start, len(text), keys))
        previous = word
    return TaggedSentence(text, tuple(tags))
