"""Read the Senseval notation. Writing it is ``str(form)``."""

import re
from typing import NoReturn

from spacy_lfis.doc.form import LogicalForm, Predicate
from spacy_lfis.errors import LfisTypeError, LfisValueError

_VARIABLE = r"[xe][0-9]+"
_VARIABLES = rf"\s*{_VARIABLE}(?:\s*,\s*{_VARIABLE})*\s*"
_SUFFIX = r":(?P<pos>[nvar])_(?:#(?P<sense>[1-9][0-9]{0,8}))?"
# A name may hold anything but whitespace, brackets included, so only an argument list that is
# followed by whitespace can end a predicate.
_PREDICATE = re.compile(
    rf"(?P<name>\S+?)(?:{_SUFFIX})?[ ]?"
    rf"\((?P<slots>{_VARIABLES})(?:;(?P<obliques>{_VARIABLES}))?\)(?=\s|\Z)"
)
_MISTYPED_SUFFIX = re.compile(r"(?:(?<=\w):[nvar]|:[A-Za-z]_(?:#\w*)?)\Z")
_SPACE = re.compile(r"\s*")
_TOKEN = re.compile(r"\w+|\S|\Z")


class NotationError(LfisValueError):
    """Text that is not a form. ``line`` and ``column`` count from 1."""

    def __init__(self, problem: str, line: int, column: int) -> None:
        super().__init__(problem, line, column)
        self.problem = problem
        self.line = line
        self.column = column

    def __str__(self) -> str:
        return f"line {self.line}, column {self.column}: {self.problem}"


def from_senseval(text: str) -> LogicalForm:
    """Read one form. It has predicates only: the notation holds no offsets, negation or tense.

    >>> from_senseval("Kim:n_(x1) sleep:v_(e1, x1)").predicates[1].args
    ('e1', 'x1')

    Anything else raises a ``ValueError`` that gives the line and column.
    """
    if not isinstance(text, str):
        raise LfisTypeError(f"from_senseval reads a string, not a {type(text).__name__}.")
    predicates = []
    position = _skip_space(text, 0)
    while position < len(text):
        match = _PREDICATE.match(text, position) or _explain(text, position)
        if not match["pos"] and (suffix := _MISTYPED_SUFFIX.search(match["name"])):
            _fail(
                text,
                position + suffix.start(),
                "a name and one of the suffixes :n_ :v_ :a_ :r_",
                suffix[0],
            )
        obliques = re.findall(_VARIABLE, match["obliques"] or "")
        predicates.append(
            Predicate(
                match["name"],
                match["pos"],
                (*re.findall(_VARIABLE, match["slots"]), *obliques),
                oblique_count=len(obliques),
                sense_number=int(match["sense"]) if match["sense"] else None,
            )
        )
        position = _skip_space(text, match.end())
    return LogicalForm(tuple(predicates))


def _explain(text: str, start: int) -> NoReturn:
    """Walk through a predicate that did not match, and fail at its first wrong character."""
    word = text[start:].split(maxsplit=1)[0]
    if "(" in word[1:]:
        position = start + word.rindex("(")
    elif word.startswith("(") or not any(map(str.isalnum, word)):
        _fail(text, start, "a predicate such as dog:n_(x1)")
    else:
        position = start + len(word)
        if not text.startswith(" (", position):
            _fail(text, _skip_space(text, position), f"'(' after {word[:40]!r}")
        position += 1
    separators = [",", ";", ")"]
    while text[position] != ")":
        position, token = _next_token(text, position + 1)
        if not re.fullmatch(_VARIABLE, token):
            _fail(text, position, "a variable such as x1 or e1")
        position, token = _next_token(text, position + len(token))
        if token not in separators:
            _fail(text, position, " or ".join(map(repr, separators)))
        if token == ";":
            separators.remove(token)
    _fail(text, position + 1, "a space before the next predicate")


def _skip_space(text: str, position: int) -> int:
    match = _SPACE.match(text, position)
    return match.end() if match else position


def _next_token(text: str, position: int) -> tuple[int, str]:
    match = _TOKEN.search(text, position)
    return (match.start(), match[0]) if match else (position, "")


def _fail(text: str, position: int, expected: str, found: str = "") -> NoReturn:
    found = found or _next_token(text, position)[1]
    position = min(position, len(text.rstrip()))
    raise NotationError(
        f"expected {expected}, found {repr(found[:40]) if found else 'the end of the form'}",
        line=text.count("\n", 0, position) + 1,
        column=position - text.rfind("\n", 0, position),
    )
