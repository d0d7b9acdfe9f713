"""Moved to ``status.mentions``."""
