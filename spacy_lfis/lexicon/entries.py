"""How WordNet spells its entries and sense keys, and how often it saw each sense."""

import re
from collections.abc import Iterator
from typing import Any

_POSITION_MARK = re.compile(r"\((a|p|ip)\)")
_POS_OF_DIGIT = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}

Entry = tuple[str, str]
"""A lemma as WordNet's index spells it, and ``n``, ``v``, ``a`` or ``r``."""


def entry_of(key: str) -> Entry:
    """
    >>> entry_of("recent%5:00:00:past:00")
    ('recent', 'a')
    """
    lemma, _, rest = key.partition("%")
    return lemma, _POS_OF_DIGIT[rest[0]]


def spellings(name: str) -> Iterator[str]:
    """The ways in which WordNet may list a predicate's name, likeliest first.

    >>> list(dict.fromkeys(spellings("E-mail")))
    ['e-mail', 'e_mail', 'email']
    """
    name = "_".join(name.lower().replace("’", "'").split())
    yield name
    yield name.replace("-", "_")
    yield name.replace("_", "-")
    yield name.replace("-", "")
    yield name.replace("._", ".")
    yield name.replace(".", "")


def tag_counts(wordnet: Any) -> dict[str, int]:
    """By sense key. NLTK's ``count`` misses the keys that this file writes as ``some(a):00``."""
    with wordnet.open("cntlist.rev") as file:
        rows = map(str.split, _POSITION_MARK.sub("", file.read()).splitlines())
    return {key: int(count) for key, _, count in rows}
