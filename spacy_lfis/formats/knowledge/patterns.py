"""A pattern as a user types it."""

import re
from collections.abc import Iterable
from typing import NoReturn

from spacy_lfis.doc.marks import Groups
from spacy_lfis.errors import LfisTypeError, LfisValueError
from spacy_lfis.formats.forms.senseval import NotationError, from_senseval
from spacy_lfis.knowledge.search import Search
from spacy_lfis.lexicon.operators import CONJUNCTIONS

FACTUALITIES = ("fact", "denied", "open")
_EXAMPLE = "buy:v_(e1, x1, x2)"
_PREDICATE_END = re.compile(r"\d\s*\)(?:\s+|\Z)")


def read_pattern(pattern: str, factuality: str | Iterable[str] = "fact") -> Search:
    """Raises a ``ValueError`` with the line and column of what cannot be searched for."""
    if not isinstance(pattern, str):
        raise LfisTypeError(f"A pattern is a string, such as {_EXAMPLE!r}.")
    wanted = {factuality} if isinstance(factuality, str) else set(factuality)
    if not wanted or wanted - {"any", *FACTUALITIES}:
        raise LfisValueError(f"factuality is fact, denied, open or any, not {factuality!r}.")
    form = from_senseval(pattern)
    if not form.predicates:
        _fail(pattern, 0, f"expected a predicate such as {_EXAMPLE}")
    starts = [len(pattern) - len(pattern.lstrip())]
    starts += (end.end() for end in _PREDICATE_END.finditer(pattern))
    groups = Groups()
    for predicate in form.predicates:
        for variable in predicate.args:
            groups.join(variable, predicate.args[0])
    for start, predicate in zip(starts, form.predicates, strict=False):
        name, first = predicate.name, predicate.args[0]
        is_list = name == "nn" or name in CONJUNCTIONS
        if predicate.pos == "v" and not first.startswith("e"):
            _fail(pattern, start, f"a verb's first argument is its event, as in {_EXAMPLE}")
        elif not predicate.pos and len(predicate.args) > 2 and not is_list:
            _fail(pattern, start, f"a verb needs its suffix, as in {name}:v_")
        elif predicate.sense_number:
            _fail(
                pattern, start, f"words match in any sense, so leave out #{predicate.sense_number}"
            )
        elif groups.of(first) != groups.of(form.predicates[0].args[0]):
            _fail(pattern, start, f"no variable ties {name!r} to the start of the pattern")
    return Search(form, FACTUALITIES if "any" in wanted else wanted)


def _fail(pattern: str, at: int, problem: str) -> NoReturn:
    raise NotationError(problem, pattern.count("\n", 0, at) + 1, at - pattern.rfind("\n", 0, at))
