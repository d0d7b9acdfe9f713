"""How firmly a text may state an event."""

from enum import IntEnum


class Standing(IntEnum):
    """From the firmest to the weakest."""

    FACT = 0
    UNDER_WAY = 1
    """Worked towards, and perhaps not reached: *tried to sell it*, *ran to catch it*."""
    GENERAL = 2
    """Said of a kind of event, and of no single one: *a tool for cutting glass*."""
    PLANNED = 3
    """Decided on, and still to come: *plans to sell it*."""
    POSSIBLE = 4
    """Under a modal, a condition or a wish."""
    REPORTED = 5
    ASKED = 6
    """In a question or an order."""
