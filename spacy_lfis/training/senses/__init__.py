"""Fitting the sense model."""
