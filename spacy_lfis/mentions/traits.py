"""Moved to ``status.mentions.traits``."""

from spacy_lfis.status.mentions.traits import describe, find_traits

__all__ = ["describe", "find_traits"]
