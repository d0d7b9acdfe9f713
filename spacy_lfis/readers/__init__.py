"""Users' files and the corpora. Private: see the package's ``__all__``."""
