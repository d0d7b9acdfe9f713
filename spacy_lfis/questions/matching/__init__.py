"""A question against one sentence."""
