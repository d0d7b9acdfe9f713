"""From a model's ranked antecedents to chains."""
