"""Trains the status networks on a frozen encoder, or on none. It needs no PyTorch."""
