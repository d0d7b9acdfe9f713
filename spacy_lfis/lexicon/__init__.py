"""WordNet 3.0 and the word lists built from it."""
