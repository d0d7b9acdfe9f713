"""Fitting the models. Nothing here is imported to annotate."""
