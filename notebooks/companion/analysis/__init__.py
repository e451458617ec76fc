"""Measurements and reference systems that only the book has a use for."""
