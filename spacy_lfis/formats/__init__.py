"""One module per notation. Private: see the package's ``__all__``."""
