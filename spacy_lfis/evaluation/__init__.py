"""Runs the scorers and writes reports. Private: see the package's ``__all__``."""
