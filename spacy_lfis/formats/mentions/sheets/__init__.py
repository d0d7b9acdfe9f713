"""Mention tables that people have edited in a spreadsheet."""
