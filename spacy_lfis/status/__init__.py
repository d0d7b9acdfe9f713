"""Information status of noun phrases. Private: see the package's ``__all__``."""
