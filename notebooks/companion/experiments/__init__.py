"""Experiments: each turns a corpus, settings and seeds into run records."""
