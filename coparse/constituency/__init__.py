"""Constituency parsers that learn from sentences alone."""
