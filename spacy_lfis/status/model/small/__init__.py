"""The network without an encoder."""
