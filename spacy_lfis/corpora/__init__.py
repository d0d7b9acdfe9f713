"""The public corpora, and other files of gold labels."""
