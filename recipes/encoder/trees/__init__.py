"""Where the training trees come from."""
