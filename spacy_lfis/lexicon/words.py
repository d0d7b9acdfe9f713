"""What WordNet 3.0 knows about single words that helps to read a parse."""

import gzip
import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

_FILE = Path(__file__).parent / "data" / "lexicon.json.gz"


def words(text: str) -> frozenset[str]:
    """A word class, written with spaces between its words and ``_`` inside one."""
    return frozenset(text.split())


def classes(table: dict[str, str]) -> dict[str, str]:
    """From each word to the key that lists it."""
    return {word: key for key, text in table.items() for word in text.split()}


@dataclass(frozen=True)
class Lexicon:
    """Shares are percentages, with each sense weighted by its WordNet count."""

    verb_share: dict[str, int]
    """Per lemma with a verb sense: how often the lemma is a verb."""
    object_share: dict[str, int]
    """Per verb: how often it has an object, of its uses with one or with none."""
    clause_verbs: frozenset[str]
    """Verbs that can take a finite clause."""
    infinitive_verbs: frozenset[str]
    """Verbs that can take an infinitive: *try to go*."""
    object_control_verbs: frozenset[str]
    """Verbs that can take an object and an infinitive: *induce him to go*."""
    persons: frozenset[str]
    """Nouns for a kind of person: in their first sense, or in most of their senses."""
    common_nouns: frozenset[str]
    """Nouns that are never written with a capital."""
    plural_nouns: frozenset[str]
    """Nouns in *-s* that are their own lemma, such as *clothes* and *ethics*."""


@cache
def lexicon() -> Lexicon:
    tables = json.loads(gzip.decompress(_FILE.read_bytes()))
    tables |= {name: frozenset(table) for name, table in tables.items() if isinstance(table, list)}
    return Lexicon(**tables)
