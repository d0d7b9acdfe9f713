"""The sense tagger, and the word and synset vectors that it reads."""
