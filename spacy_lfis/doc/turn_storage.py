"""When a turn was spoken, and what else its file says of it: how a Doc stores that."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from spacy.tokens import Span

from spacy_lfis.doc.span_values import SpanValues
from spacy_lfis.doc.versions import require_version

FORMAT_VERSION = 1
_NAME = "lfis_turn"


class TurnDetails(NamedTuple):
    start_time: float | None = None
    end_time: float | None = None
    """Seconds from the start of the recording."""
    metadata: Mapping[str, Any] = MappingProxyType({})
    """JSON values by name: a row's other columns, a participant's role, an aside."""


def put_details(turn: Span, details: TurnDetails) -> None:
    start_time, end_time, metadata = details
    if start_time is not None or end_time is not None or metadata:
        stored = (FORMAT_VERSION, start_time, end_time, dict(metadata))
        SpanValues(turn.doc, _NAME).put(turn.start_char, turn.end_char, stored)


def get_details(turn: Span) -> TurnDetails:
    """For a span of ``doc.spans["turns"]``. Empty if nothing is known."""
    stored = SpanValues(turn.doc, _NAME).get(turn.start_char, turn.end_char)
    if stored is None:
        return TurnDetails()
    version, *fields = stored
    require_version(version, FORMAT_VERSION, "A turn of this Doc")
    return TurnDetails(*fields)
