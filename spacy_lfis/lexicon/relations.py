"""WordNet 3.0's relations between words, from a table that ships in the package.

Words are lemmas in lower case, joined by ``_``. A part of speech is one of ``n v a r``.

The table is text, and a line is parsed only when it is asked for. After a line with the format's
version come the synsets, one a line and numbered from 0; an empty line; and the sorted words::

    lexicographer file | members | pointers, each a symbol and a synset[.own member.its member]
    word pos synset[:count] ...
"""

import gzip
from array import array
from bisect import bisect_left
from collections.abc import Iterable
from enum import StrEnum
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from spacy_lfis.lexicon.wordnet import LEXICOGRAPHER_FILES

_FILE = Path(__file__).parent / "data" / "relations.txt.gz"
# A sense is common if it is the word's first, or has this share of the word's tagged uses.
_COMMON_SHARE = 0.1


class Relation(StrEnum):
    """The values are the pointer symbols of wninput(5WN)."""

    HYPERNYM = "@"
    ANTONYM = "!"
    ENTAILMENT = "*"
    CAUSE = ">"
    DERIVATION = "+"
    SIMILAR = "&"
    """From a satellite adjective to the head of its cluster: *huge* to *large*."""
    PERTAINYM = "\\"
    """From an adverb to its adjective, and from *dental* to *tooth*."""
    ATTRIBUTE = "="


class Sense(NamedTuple):
    word: str
    pos: str
    synset: int
    uses: int = 0
    """How often the sense is tagged in the texts that WordNet counts."""


class _Synset(NamedTuple):
    category: str
    members: tuple[str, ...]
    pointers: tuple[tuple[str, int, int, int], ...]


@lru_cache(maxsize=1 << 13)
def senses(word: str, pos: str) -> tuple[Sense, ...]:
    """Every sense, the most frequent first.

    >>> [members(sense.synset)[:2] for sense in senses("sofa", "n")]
    [('sofa', 'couch')]
    """
    table = _table()
    word = word.lower().replace(" ", "_")
    for spelling in dict.fromkeys([word, word.replace("-", "_"), word.replace("_", "-")]):
        key = f"{spelling} {pos} "
        line = table.line(bisect_left(range(table.size - 1), key, table.first_word, key=table.line))
        if line.startswith(key):
            fields = (field.partition(":") for field in line[len(key) :].split())
            return tuple(Sense(spelling, pos, int(n), int(uses or 0)) for n, _, uses in fields)
    return ()


def common_senses(word: str, pos: str) -> tuple[Sense, ...]:
    """The first sense, and any other with a tenth of the word's tagged uses."""
    found = senses(word, pos)
    least = max(_COMMON_SHARE * sum(sense.uses for sense in found), 1)
    return (*found[:1], *(sense for sense in found[1:] if sense.uses >= least))


def members(synset: int) -> tuple[str, ...]:
    return tuple(dict.fromkeys(word.lower() for word in _synset(synset).members))


def category(synset: int) -> str:
    """The lexicographer file, such as ``noun.person`` or ``verb.motion``."""
    return _synset(synset).category


def is_proper(sense: Sense) -> bool:
    """Whether WordNet writes the word with a capital in this sense."""
    return sense.word not in _synset(sense.synset).members


def related(sense: Sense, relation: Relation) -> list[Sense]:
    """One step. A pointer between whole synsets gives each member of the other synset."""
    own = _synset(sense.synset)
    found = []
    for symbol, target, source_member, target_member in own.pointers:
        if symbol != relation:
            continue
        other = _synset(target)
        if not source_member:
            found += [Sense(word, _pos(other), target) for word in members(target)]
        elif own.members[source_member - 1].lower() == sense.word:
            found.append(Sense(other.members[target_member - 1].lower(), _pos(other), target))
    return found


def linked(synset: int, *relations: Relation) -> list[int]:
    """The synsets one step away, through any member."""
    return [target for symbol, target, _, _ in _synset(synset).pointers if symbol in relations]


@lru_cache(maxsize=1 << 13)
def ancestors(synset: int) -> frozenset[int]:
    """The synset and its hypernyms at any height. An instance counts as a hyponym."""
    found = [synset]
    for current in found:
        found += [other for other in linked(current, Relation.HYPERNYM) if other not in found]
    return frozenset(found)


def synonyms(word: str, pos: str) -> frozenset[str]:
    """The other words for the word's common senses.

    >>> "large" in synonyms("big", "a")
    True
    """
    return _words(sense.synset for sense in common_senses(word, pos)) - {word.lower()}


def hypernyms(word: str, pos: str) -> frozenset[str]:
    """The words for all that stands above the word's common senses.

    >>> {"dog", "animal"} <= hypernyms("beagle", "n")
    True
    """
    own = common_senses(word, pos)
    return _words(n for sense in own for n in ancestors(sense.synset) - {sense.synset})


def derivations(word: str, pos: str) -> frozenset[tuple[str, str]]:
    """The words, each with its part of speech, that share a stem with any sense of this one.

    >>> ("destroy", "v") in derivations("destruction", "n")
    True
    """
    relations = (Relation.DERIVATION, Relation.PERTAINYM)
    found = (other for s in senses(word, pos) for r in relations for other in related(s, r))
    return frozenset((other.word, other.pos) for other in found)


def _words(synsets: Iterable[int]) -> frozenset[str]:
    return frozenset(word for synset in synsets for word in members(synset))


def _pos(synset: _Synset) -> str:
    return "r" if synset.category.startswith("adv") else synset.category[0]


class _Table:
    """The file's bytes and where its lines end: a string for each would take 30 MB more."""

    def __init__(self) -> None:
        self._data, self._ends = bytearray(), array("I")
        with gzip.open(_FILE) as file:
            # In pieces, which keeps the peak at a third of what one read would take.
            while piece := file.read(1 << 18):
                ends = np.flatnonzero(np.frombuffer(piece, np.uint8) == ord("\n"))
                self._ends.extend((ends + len(self._data)).tolist())
                self._data += piece
        self._ends.append(len(self._data))
        self.size = len(self._ends) - 1
        self.first_word = bisect_left(self._ends, self._data.index(b"\n\n")) + 1

    def line(self, number: int) -> str:
        """From 0, not counting the header."""
        return self._data[self._ends[number] + 1 : self._ends[number + 1]].decode()


_table = cache(_Table)


@lru_cache(maxsize=1 << 14)
def _synset(number: int) -> _Synset:
    file, words, links = _table().line(number).split("|")
    pointers = []
    for link in links.split():
        target, source_member, target_member = map(int, f"{link[1:]}.0.0".split(".")[:3])
        pointers.append((link[0], target, source_member, target_member))
    return _Synset(LEXICOGRAPHER_FILES[int(file)], tuple(words.split()), tuple(pointers))
