"""Users' words as Prolog atoms, which are only ever data."""

import re

_NEEDS_ESCAPE = re.compile(r"[^ -~]|['\\]")
# Lone surrogates, as in a file name that is not UTF-8, and an unassigned range that SWI-Prolog 9.0
# takes for surrogates.
_ILLEGAL = re.compile("[\ud800-\udfff\U000d8000-\U000dffff]")
_ESCAPES = {"'": r"\'", "\\": r"\\", "\n": r"\n", "\t": r"\t"}


def atom(text: str) -> str:
    r"""A quoted atom in plain ASCII, which loads the same in every locale.

    >>> print(atom("O'Néill"))
    'O\'N\xe9\ill'
    """
    return f"'{_NEEDS_ESCAPE.sub(_escape, text)}'"


def _escape(match: re.Match[str]) -> str:
    code = 0xFFFD if _ILLEGAL.match(match[0]) else ord(match[0])
    return _ESCAPES.get(match[0]) or f"\\x{code:x}\\"
