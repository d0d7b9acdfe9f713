"""The weights with which ``ask`` ranks answers."""
