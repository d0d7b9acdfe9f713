"""Gives a flat form its scope, as nested boxes."""
