"""Common idioms, from a model-written list in which ``*`` stands for one to three words."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

_FILE = Path(__file__).parent / "data" / "idioms.txt"
_LONGEST_GAP = 3


def find_idioms(words: Sequence[str]) -> Iterator[tuple[str, list[int]]]:
    """Each idiom, with the places of its own words. They are in lower case, and verbs are lemmas.

    >>> list(find_idioms("she pull his leg".split()))
    [('pull_leg', [1, 3])]
    """
    for start, word in enumerate(words):
        for pattern in _patterns().get(word, ()):
            if places := _match(pattern, words, start):
                yield "_".join(part for part in pattern if part != "*"), places


def _match(pattern: Sequence[str], words: Sequence[str], start: int) -> list[int] | None:
    if not pattern:
        return []
    if pattern[0] == "*":
        tries = (_match(pattern[1:], words, start + gap + 1) for gap in range(_LONGEST_GAP))
        return next(filter(None, tries), None)
    is_here = start < len(words) and words[start] == pattern[0]
    rest = _match(pattern[1:], words, start + 1) if is_here else None
    return None if rest is None else [start, *rest]


@cache
def _patterns() -> dict[str, list[list[str]]]:
    found = defaultdict(list)
    for line in _FILE.read_text("utf-8").splitlines():
        found[line.split()[0]].append(line.split())
    return found
