"""The default status model: the small one's features, on top of the parser's encoder."""
