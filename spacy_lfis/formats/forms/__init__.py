"""Notations for logical forms."""
