"""The tables under ``spacy_lfis/lexicon/data``, built from WordNet 3.0."""
