"""The word and synset vectors that the sense model reads."""
