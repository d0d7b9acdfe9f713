"""What a text says, as graphs that are found by their words."""
