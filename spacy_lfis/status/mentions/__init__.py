"""Noun phrases, speakers and chains, whatever the model and the scheme."""
