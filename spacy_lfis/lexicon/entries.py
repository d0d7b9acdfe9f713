"""How WordNet spells its entries and sense keys."""

from collections.abc import Iterator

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
