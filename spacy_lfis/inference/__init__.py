"""Reasoning with forms."""
