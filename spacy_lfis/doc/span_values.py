"""Values that a Doc keeps for stretches of its text, and the extensions that show them.

They lie where spaCy puts a Span extension's values, because ``Doc.from_docs`` and ``Span.as_doc``
know to shift those. The extension API itself will not do: it cannot list or delete values, and it
reaches one only through a Span, which no longer exists once its tokens have been merged.
"""

import warnings
from collections.abc import Callable, Iterator
from typing import Any

from spacy.tokens import Doc, Span

_PREFIX = "._."


class SpanValues:
    """One Doc's values under one name, by start and end character."""

    def __init__(self, doc: Doc, name: str) -> None:
        # spaCy declares the keys as strings, though its own are tuples.
        self._entries: dict[Any, Any] = doc.user_data
        self._name = name

    def get(self, start: int, end: int) -> Any:
        return self._entries.get((_PREFIX, self._name, start, end))

    def put(self, start: int, end: int, value: Any) -> None:
        self._entries[_PREFIX, self._name, start, end] = value

    def remove(self, start: int, end: int) -> None:
        del self._entries[_PREFIX, self._name, start, end]

    def clear(self) -> None:
        for start, end in list(self):
            self.remove(start, end)

    def __iter__(self) -> Iterator[tuple[int, int]]:
        """Each value's start and end, in no order."""
        own = (_PREFIX, self._name)
        return (key[2:] for key in self._entries if isinstance(key, tuple) and key[:2] == own)


def offer_extension(
    owner: type[Doc] | type[Span],
    name: str,
    getter: Callable[..., Any],
    setter: Callable[..., None] | None = None,
    *,
    component: str | None = None,
) -> None:
    """Someone else's extension of that name is replaced only for a ``component`` that needs it."""
    if owner.has_extension(name):
        if component is None or owner.get_extension(name)[2] is getter:
            return
        warnings.warn(
            f"{component} replaces the extension {owner.__name__}._.{name}, which was already "
            "set. Give yours another name to keep both.",
            stacklevel=2,
        )
    owner.set_extension(name, getter=getter, setter=setter, force=True)
