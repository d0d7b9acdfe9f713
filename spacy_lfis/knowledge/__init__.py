"""Entities, triples and pattern search, on the graphs of sentences."""
