"""Fitting the small information status model."""
