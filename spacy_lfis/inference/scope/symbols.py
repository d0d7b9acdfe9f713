"""Words as symbols that NLTK's logic parser reads as meant.

It takes ``and``, ``all`` and ``not`` for operators, ``I`` or ``B12`` for variables, and rejects
hyphens and dots. A suffix keeps every predicate clear of the first two.
"""

import re

from spacy_lfis.data.form import Predicate

# A passive and its active must name the same people.
NOMINATIVES = {"me": "I", "him": "he", "her": "she", "us": "we", "them": "they", "whom": "who"}


def predicate_symbol(predicate: Predicate) -> str:
    """
    >>> predicate_symbol(Predicate("3.5", "a", ("x1",)))
    '3_2e_5_a'
    """
    name = predicate.name
    if predicate.rule == "genitive":
        return "owned_by"
    if predicate.rule == "pronoun":
        name = NOMINATIVES.get(name, name)
    default = {"pronoun": "pron", "possessive": "poss"}.get(predicate.rule, "p")
    return f"{escape(name)}_{predicate.pos or default}{predicate.sense_number or ''}"


def constant(name: str) -> str:
    """
    >>> constant("Dr._Lee"), constant("B12")
    ('Dr_2e__Lee', 'B12_')
    """
    symbol = escape(name)
    return f"{symbol}_" if re.fullmatch(r"\w\d*", symbol) else symbol


def escape(word: str) -> str:
    """Letters and digits stay, a hyphen between letters is ``_``, and the rest is hexadecimal."""
    word = re.sub(r"(?<=[^\W\d])-(?=[^\W\d])", "_", word)
    return re.sub(r"\W", lambda match: f"_{ord(match[0]):x}_", word)
