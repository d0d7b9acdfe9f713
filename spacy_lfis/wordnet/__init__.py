"""WordNet 3.0 and tables built from it. Private: see the package's ``__all__``."""
