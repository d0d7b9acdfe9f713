"""A form as JSON, with every field of the data model and a format version."""

import json
from collections.abc import Mapping
from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError

from spacy_lfis.doc.arguments import require_form
from spacy_lfis.doc.form import LogicalForm
from spacy_lfis.doc.versions import require_version
from spacy_lfis.errors import LfisValueError

VERSION = 1


def to_json(form: LogicalForm) -> str:
    """One line of JSON that ``from_json`` turns back into an equal form."""
    return json.dumps(to_dict(require_form(form, "to_json")))


def to_dict(form: LogicalForm) -> dict[str, Any]:
    return {"version": VERSION, **_adapter().dump_python(form, warnings=False)}


def to_bytes(form: LogicalForm) -> bytes:
    """``to_dict``'s object as compact UTF-8, five times as fast."""
    return b'{"version":%d,%b' % (VERSION, _adapter().dump_json(form, warnings=False)[1:])


def from_json(data: str | bytes | Mapping[str, Any]) -> LogicalForm:
    """Read what ``to_json`` wrote, as text or already parsed.

    Anything else raises a ``ValueError`` that names the field at fault.
    """
    if isinstance(data, str | bytes):
        try:
            data = json.loads(data.removeprefix("\ufeff") if isinstance(data, str) else data)
        except (ValueError, RecursionError) as error:
            raise LfisValueError(f"This is not JSON: {error}") from None
    if not isinstance(data, Mapping) or "version" not in data or "predicates" not in data:
        raise LfisValueError(
            'A form is a JSON object with "version" and "predicates", as to_json writes it. '
            'In a JSON Lines record of `spacy-lfis annotate` it is each sentence\'s "form".'
        )
    version = data["version"]
    if type(version) is not int or version < 1:
        raise LfisValueError(f"form.version should be a whole number from 1, not {version!r}")
    require_version(version, VERSION, "This form")
    form = _typed(data)
    _check_positions(form)
    return form


def _typed(data: Mapping[str, Any]) -> LogicalForm:
    try:
        return _adapter().validate_json(json.dumps(dict(data), default=dict), strict=True)
    except ValidationError as error:
        fault = error.errors()[0]
        path = "".join(
            f"[{step}]" if isinstance(step, int) else f".{step}" for step in fault["loc"]
        )
        found = "" if fault["type"] == "missing" else f", not {fault['input']!r:.60}"
        raise LfisValueError(f"form{path}: {fault['msg']}{found}") from None
    except TypeError:
        raise LfisValueError("A form holds only the values that JSON has.") from None


@cache
def _adapter() -> TypeAdapter[LogicalForm]:
    return TypeAdapter(LogicalForm)


def _expect(holds: bool, expected: str, value: Any, path: str) -> None:
    if not holds:
        raise LfisValueError(f"{path} should be {expected}, not {value!r:.60}")


def _check_positions(form: LogicalForm) -> None:
    for i, predicate in enumerate(form.predicates):
        path, count = f"form.predicates[{i}]", predicate.oblique_count
        _expect(bool(predicate.args), "one variable or more", [], f"{path}.args")
        fits = 0 <= count < len(predicate.args)
        _expect(fits, "less than the number of args", count, f"{path}.oblique_count")
    for i, word in enumerate(form.words):
        fits = -1 <= word.head < len(form.words) and (word.kind != "verb" or bool(word.features))
        _expect(fits, "a word of the form's tree", word, f"form.words[{i}]")
    lists = [("form.denied", form.denied)]
    lists += [("form.alternatives", choice) for choices in form.alternatives for choice in choices]
    lists += [(f"form.events[{i}].predicatives", e.predicatives) for i, e in enumerate(form.events)]
    for path, positions in lists:
        fits = all(0 <= position < len(form.predicates) for position in positions)
        _expect(fits, "positions in predicates", list(positions), path)
