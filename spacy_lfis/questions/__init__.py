"""Answering a question by matching its form against the forms of a text."""
