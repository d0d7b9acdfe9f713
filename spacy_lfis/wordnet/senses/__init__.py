"""Word sense disambiguation. Private: see the package's ``__all__``."""
