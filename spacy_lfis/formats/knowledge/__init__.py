"""A collection's entities, triples and matches, as tables and as graphs."""
