"""From a question's Doc to what it asks."""
