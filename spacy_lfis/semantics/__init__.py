"""The meaning graph of a sentence, which proofs, questions and tables of facts all read."""
