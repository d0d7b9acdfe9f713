"""Praat's TextGrid text files, long, short or typed by hand.

As Praat's manual defines them, all are one sequence of numbers, strings and flags. Any other word
is a comment, and so is the rest of a line after ``!``.
"""

import re
from collections.abc import Iterator

from spacy_lfis.errors import LfisValueError
from spacy_lfis.formats.reading.files import InputFile
from spacy_lfis.formats.reading.records import Item, ReadOptions
from spacy_lfis.formats.transcripts.cues import Cue
from spacy_lfis.formats.transcripts.tiers import Tier, read_tiers

_TOKEN = re.compile(
    r'"(?P<string>(?:[^"]++|"")*+)"'
    r"|(?P<number>[-+]?(?>\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)(?![^\s!])"
    r"|<(?P<flag>\w+)>"
    r'|![^\r\n]*|\[[^\]\r\n]{0,20}\]|[^\s="]+'
)


def read(file: InputFile, options: ReadOptions) -> Iterator[Item]:
    values = _Values(file.markup())
    kind = values.peek()
    if not (kind.startswith('"ooTextFile') and values.string() and values.string() == "TextGrid"):
        raise LfisValueError("not a TextGrid in text form; in Praat, use 'Save as text file'")
    values.times()
    count = values.count() if values.take("flag") == "exists" else 0
    tiers = [_tier(values) for _ in range(count)]
    if values.peek():
        raise values.error("nothing more, by the sizes that the file states")
    yield from read_tiers(file.name, tiers, options)


def _tier(values: "_Values") -> Tier:
    kind, name, _ = values.string(), values.string(), values.times()
    has_points = kind != "IntervalTier"
    cues = []
    for _ in range(values.count()):
        times = (float(values.take("number")),) * 2 if has_points else values.times()
        cues.append(Cue(None, values.string(), *times))
    return Tier(name, cues, is_coded=has_points)


class _Values:
    def __init__(self, content: str) -> None:
        self._content = content
        self._tokens = (token for token in _TOKEN.finditer(content) if token.lastgroup)
        self._next = next(self._tokens, None)

    def peek(self) -> str:
        return self._next[0] if self._next else ""

    def take(self, kind: str) -> str:
        if self._next is None or self._next.lastgroup != kind:
            raise self.error(f"a {kind}")
        token, self._next = self._next, next(self._tokens, None)
        return token[kind]

    def string(self) -> str:
        return self.take("string").replace('""', '"')

    def count(self) -> int:
        return int(float(self.take("number")))

    def times(self) -> tuple[float, float]:
        return float(self.take("number")), float(self.take("number"))

    def error(self, expected: str) -> LfisValueError:
        line = len(self._content[: self._next.start() + 1 if self._next else None].splitlines())
        found = repr(self.peek()[:40]) if self._next else "the end of the file"
        return LfisValueError(f"line {line} has {found} where Praat expects {expected}")
