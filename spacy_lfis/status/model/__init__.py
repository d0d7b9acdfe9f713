"""The small information status model, which reads a parse and runs on Thinc."""
