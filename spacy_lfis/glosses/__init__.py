"""WordNet's definitions as axioms."""
