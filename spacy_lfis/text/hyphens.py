"""Whether a hyphen at the end of a line is part of the word, or only the typesetter's."""

import re

from spacy_lfis.text.english import is_word

_BROKEN = re.compile(
    r"(?<![^\W\d])([^\W\d]{2,40})([-\u2010][ \t]*+[\r\n]\s*+)(?=([a-z]{2,40})(?![^\W\d]))"
)
_NOT_A_WORD_END = frozenset(["and", "or", "nor", "to"])  # "pre- and post-war"
_PREFIXES = frozenset("anti co ex mid multi neo non post pre pro pseudo quasi semi".split())


def with_soft_hyphens(text: str) -> str:
    """The text at the same offsets, with soft hyphens wherever a line's end merely cuts a word.

    >>> with_soft_hyphens("well-\\nknown presen-\\ntation")
    'well-\\nknown presen\\xad\\xadtation'
    """

    def rewritten(found: re.Match[str]) -> str:
        first, cut, second = found.groups()
        return first + "\xad" * len(cut) if _is_one_word(first.lower(), second) else found[0]

    return _BROKEN.sub(rewritten, text) if "\n" in text or "\r" in text else text


def _is_one_word(first: str, second: str) -> bool:
    if is_word(first + second):
        return True
    if second in _NOT_A_WORD_END:
        return False
    return not (is_word(second) and (first in _PREFIXES or is_word(first)))
