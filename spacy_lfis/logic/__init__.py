"""Logical forms from dependency trees. Private: see the package's ``__all__``."""
