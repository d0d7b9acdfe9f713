"""Distilling the parser from a large one."""
