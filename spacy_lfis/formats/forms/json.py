"""A form as JSON, with every field of the data model and a format version."""

import json
from collections.abc import Mapping
from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from types import UnionType
from typing import Any, get_args, get_origin, get_type_hints

from spacy_lfis.data.arguments import require_form
from spacy_lfis.data.form import LogicalForm
from spacy_lfis.errors import LfisValueError

VERSION = 1


def to_json(form: LogicalForm) -> str:
    """One line of JSON that ``from_json`` turns back into an equal form."""
    return json.dumps(to_dict(require_form(form, "to_json")))


def to_dict(form: LogicalForm) -> dict[str, Any]:
    return {"version": VERSION, **_plain(form)}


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
    if version > VERSION:
        raise LfisValueError(
            f"This form has format version {version}, and this spacy_lfis reads up to version "
            f"{VERSION}. Upgrade spacy_lfis."
        )
    form = _typed(data, LogicalForm, "form")
    _check_positions(form)
    return form


def _plain(record: Any) -> dict[str, Any]:
    return {
        name: _listed(value) if type(value := getattr(record, name)) is tuple else value
        for name in record.__slots__
    }


def _listed(items: tuple[Any, ...]) -> list[Any]:
    if not items or isinstance(items[0], str | int):
        return list(items)
    return list(map(_listed if isinstance(items[0], tuple) else _plain, items))


def _typed(value: Any, kind: Any, path: str) -> Any:
    """Build a value of the annotated type. Fields that have a default may be left out."""
    if is_dataclass(kind):
        _expect(isinstance(value, Mapping), "an object", value, path)
        for field in fields(kind):
            if field.default is MISSING and field.name not in value:
                raise LfisValueError(f"{path} lacks {field.name!r}")
        record: Any = kind
        return record(
            **{
                name: _typed(value[name], hint, f"{path}.{name}")
                for name, hint in _hints(record).items()
                if name in value
            }
        )
    if get_origin(kind) is tuple:
        _expect(isinstance(value, list | tuple), "a list", value, path)
        item_kind = get_args(kind)[0]
        return tuple(_typed(item, item_kind, f"{path}[{i}]") for i, item in enumerate(value))
    allowed = get_args(kind) if isinstance(kind, UnionType) else (kind,)
    names = {str: "a string", int: "a whole number", bool: "true or false", type(None): "null"}
    _expect(type(value) in allowed, " or ".join(names[option] for option in allowed), value, path)
    return value


_hints = cache(get_type_hints)


def _expect(holds: bool, expected: str, value: Any, path: str) -> None:
    if not holds:
        raise LfisValueError(f"{path} should be {expected}, not {value!r:.60}")


def _check_positions(form: LogicalForm) -> None:
    for i, predicate in enumerate(form.predicates):
        path, count = f"form.predicates[{i}]", predicate.oblique_count
        _expect(bool(predicate.args), "one variable or more", [], f"{path}.args")
        fits = 0 <= count < len(predicate.args)
        _expect(fits, "less than the number of args", count, f"{path}.oblique_count")
    lists = [("form.denied", form.denied)]
    lists += [("form.alternatives", choice) for choices in form.alternatives for choice in choices]
    lists += [(f"form.events[{i}].predicatives", e.predicatives) for i, e in enumerate(form.events)]
    for path, positions in lists:
        fits = all(0 <= position < len(form.predicates) for position in positions)
        _expect(fits, "positions in predicates", list(positions), path)
