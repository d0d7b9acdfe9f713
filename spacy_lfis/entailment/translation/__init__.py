"""From a meaning graph to a formula, by way of a discourse representation structure."""
