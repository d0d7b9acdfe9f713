"""From a model's evidence to labels, one module for each scheme."""
