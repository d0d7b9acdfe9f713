"""Checking a random sample of the labels, and what it says of the rest."""
