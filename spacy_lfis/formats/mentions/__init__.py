"""Files that hold labelled mentions, read back to be corrected, compared and learned from."""
