"""Logical forms and noun phrase information status for spaCy.

The names in ``__all__``, the two components and the command line are public. Every submodule is
private and may change.
"""

from importlib import import_module
from typing import Any

# Every spaCy pipeline imports this package through its entry points, so names load on first use.
_HOMES = {
    "Axiom": "logic.axiom",
    "Entity": "logic.form",
    "Event": "logic.form",
    "LogicalForm": "logic.form",
    "Predicate": "logic.form",
    "dialogue": "readers.dialogue",
    "from_json": "formats.json",
    "from_senseval": "formats.senseval",
    "gloss_axioms": "glosses",
    "mention_table": "formats.tables",
    "predicate_table": "formats.tables",
    "status_table": "formats.tables",
    "to_fol": "formats.fol",
    "to_html": "formats.html",
    "to_json": "formats.json",
    "to_prolog": "formats.prolog",
    "to_xwn": "formats.xwn",
}

__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
