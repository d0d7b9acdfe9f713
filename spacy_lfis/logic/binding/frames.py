"""A verb's filled slots."""

from dataclasses import dataclass


@dataclass(slots=True)
class Frame:
    subject: str
    """The logical subject: in a passive, the agent."""
    object: str | None
    indirect_object: str | None
    complement: str | None
    obliques: tuple[str, ...]
    surface: str
    """The grammatical subject, which other verbs and adjectives share."""
    passive: bool
