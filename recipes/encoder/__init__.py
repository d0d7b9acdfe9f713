"""Trains the encoder behind ``lfis_parser``, and writes the files that it runs."""
