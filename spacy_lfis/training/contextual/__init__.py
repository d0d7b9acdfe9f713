"""Trains the contextual status model: its heads alone, or together with the encoder."""
