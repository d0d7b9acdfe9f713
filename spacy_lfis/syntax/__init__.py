"""One tree shape for both label schemes. Private: see the package's ``__all__``."""
